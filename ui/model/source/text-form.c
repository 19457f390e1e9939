#include "ui/model/source/text-form.h"

#include "engine/base/bisect.h"

#include <string.h>

#define BOM "\xEF\xBB\xBF"
#define BOM_LENGTH 3
#define SYMBOL_FOR_NUL 0x2400

/* A character of several bytes. Between two of these, bytes and characters advance together. */
typedef struct
{
  guint byte;
  guint character;
  guint length;
} Wide;

struct SwTextIndex
{
  guint start;  /* the bytes before the first character */
  GArray *wide; /* of Wide, in order */
};

static char *
decode (const char *bytes, gsize length, gboolean may_be_utf8, SwTextForm *form)
{
  form->has_bom = length >= BOM_LENGTH && memcmp (bytes, BOM, BOM_LENGTH) == 0;
  if (form->has_bom)
    {
      bytes += BOM_LENGTH;
      length -= BOM_LENGTH;
    }

  const char *newline = memchr (bytes, '\n', length);
  form->uses_crlf = newline != NULL && newline > bytes && newline[-1] == '\r';
  form->is_utf8 = may_be_utf8 && g_utf8_validate_len (bytes, length, NULL);
  if (form->is_utf8)
    return g_strndup (bytes, length);

  GString *text = g_string_sized_new (length);
  for (gsize i = 0; i < length; i++)
    g_string_append_unichar (text, bytes[i] == '\0' ? SYMBOL_FOR_NUL : (guchar) bytes[i]);
  return g_string_free (text, FALSE);
}

char *
sw_text_decode (const char *bytes, gsize length, SwTextForm *form)
{
  return decode (bytes, length, TRUE, form);
}

char *
sw_text_decode_bytewise (const char *bytes, gsize length, SwTextForm *form)
{
  return decode (bytes, length, FALSE, form);
}

GString *
sw_text_encode (const char *text, const SwTextForm *form, SwTextIndex **index)
{
  GString *bytes = g_string_new (form->has_bom ? BOM : "");
  SwTextIndex *made = g_new (SwTextIndex, 1);
  made->start = bytes->len;
  made->wide = g_array_new (FALSE, FALSE, sizeof (Wide));

  for (guint character = 0; *text != '\0'; text = g_utf8_next_char (text), character++)
    {
      gunichar code = (guchar) *text < 0x80 ? (guchar) *text : g_utf8_get_char (text);
      if (code < 0x80 || (!form->is_utf8 && (code <= 0xFF || code == SYMBOL_FOR_NUL)))
        {
          g_string_append_c (bytes, code == SYMBOL_FOR_NUL ? '\0' : (char) code);
          continue;
        }
      Wide wide = { bytes->len, character, g_utf8_next_char (text) - text };
      g_array_append_val (made->wide, wide);
      g_string_append_len (bytes, text, wide.length);
    }

  *index = made;
  return bytes;
}

/* The last wide character that starts at or before an offset, or NULL. */
static const Wide *
find_wide (const SwTextIndex *index, guint offset, gboolean is_byte)
{
  const Wide *wide = (const Wide *) index->wide->data;
  gsize after =
      SW_BISECT (i, index->wide->len, (is_byte ? wide[i].byte : wide[i].character) <= offset);

  return after > 0 ? &wide[after - 1] : NULL;
}

guint
sw_text_index_find_character (const SwTextIndex *index, guint byte)
{
  const Wide *wide = find_wide (index, byte, TRUE);
  if (wide == NULL)
    return byte - MIN (byte, index->start);
  if (byte < wide->byte + wide->length)
    return wide->character;
  return wide->character + 1 + (byte - wide->byte - wide->length);
}

guint
sw_text_index_find_byte (const SwTextIndex *index, guint character)
{
  const Wide *wide = find_wide (index, character, FALSE);
  if (wide == NULL)
    return index->start + character;
  if (character == wide->character)
    return wide->byte;
  return wide->byte + wide->length + (character - wide->character - 1);
}

void
sw_text_index_free (SwTextIndex *index)
{
  g_array_unref (index->wide);
  g_free (index);
}
