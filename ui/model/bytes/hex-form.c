#include "ui/model/bytes/hex-form.h"

#include "engine/base/escape.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define DIGITS "0123456789ABCDEF"
#define SEPARATORS ",;:-_{}[]()<>\"'"
#define BOM 0xFEFF

char *
sw_hex_write (GBytes *bytes)
{
  gsize length;
  const guint8 *data = g_bytes_get_data (bytes, &length);
  GString *text = g_string_sized_new (3 * length);

  for (gsize i = 0; i < length; i++)
    {
      if (i > 0)
        g_string_append_c (text, i % SW_HEX_BYTES_IN_ROW == 0 ? '\n' : ' ');
      g_string_append_c (text, DIGITS[data[i] >> 4]);
      g_string_append_c (text, DIGITS[data[i] & 0xF]);
    }
  return g_string_free (text, FALSE);
}

typedef struct
{
  SwByteText read;
  const char *at;
  guint character;
  guint line;
  guint line_start;
} Reader;

static guint
measure_prefix (const char *at)
{
  if ((at[0] == '0' || at[0] == '\\') && g_ascii_tolower (at[1]) == 'x')
    return 2;
  return at[0] == '%';
}

static gboolean
is_separator (gunichar c)
{
  return g_unichar_isspace (c) || c == BOM || (c < 128 && strchr (SEPARATORS, (int) c) != NULL);
}

static void
fail_character (Reader *reader, guint skipped)
{
  const char *at = reader->at + skipped;
  guint character = reader->character + skipped;
  g_autofree char *shown = sw_printable (at, g_utf8_next_char (at) - at);

  reader->read.mistake = (SwOffsets){ character, character + 1 };
  g_set_error (&reader->read.error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
               _ ("“%s” at line %u, column %u is not a hexadecimal digit"), shown, reader->line,
               character - reader->line_start + 1);
}

static void
fail_count (Reader *reader, guint length)
{
  reader->read.mistake = (SwOffsets){ reader->character, reader->character + length };
  g_set_error (&reader->read.error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
               _ ("the number at line %u, column %u needs two hexadecimal digits for each byte"),
               reader->line, reader->character - reader->line_start + 1);
}

static void
read_number (Reader *reader)
{
  const char *at = reader->at;
  guint prefix = measure_prefix (at);
  guint end = prefix;

  while (g_ascii_isxdigit (at[end]) && measure_prefix (at + end) == 0)
    end++;

  guint n_digits = end - prefix;
  guint step = prefix > 0 && n_digits == 1 ? 1 : 2;

  if (at[end] != '\0' && !is_separator (g_utf8_get_char (at + end))
      && measure_prefix (at + end) == 0)
    fail_character (reader, end);
  else if (n_digits == 0 || n_digits % step != 0)
    fail_count (reader, end);

  for (guint i = prefix; reader->read.error == NULL && i < end; i += step)
    {
      int high = step == 2 ? g_ascii_xdigit_value (at[i]) : 0;
      SwOffsets place = { reader->character + (i > prefix ? i : 0), reader->character + i + step };

      sw_byte_text_add (&reader->read,
                        (guint8) (high * 16 + g_ascii_xdigit_value (at[i + step - 1])), place);
    }
  reader->at += end;
  reader->character += end;
}

SwByteText
sw_hex_read (const char *text)
{
  Reader reader = { .at = text, .line = 1 };

  while (*reader.at != '\0' && reader.read.error == NULL)
    {
      if (!is_separator (g_utf8_get_char (reader.at)))
        {
          read_number (&reader);
          continue;
        }
      reader.character++;
      if (*reader.at == '\n')
        {
          reader.line++;
          reader.line_start = reader.character;
        }
      reader.at = g_utf8_next_char (reader.at);
    }
  return reader.read;
}

/* An offset; then pairs with perhaps a wider gap after eight, or else a colon and groups of any
 * width; and after two spaces or more, a column of text. */
#define DUMP_ROW                                                                                   \
  "^\\s*(?:0x)?([[:xdigit:]]{4,16})"                                                               \
  "(?|:? +((?:(?:[[:xdigit:]]{2} ){8} )?[[:xdigit:]]{2}(?: [[:xdigit:]]{2})*)"                     \
  "|: +([[:xdigit:]]+(?: [[:xdigit:]]+)*))?"                                                       \
  "(?:  +(\\S.*))?$"

/* Whether a dump's column of text shows these bytes, apart from spaces, dots and the bars around
 * it. */
static gboolean
is_text_of (const char *column, const SwByteText *row)
{
  g_autoptr (GString) found = g_string_new (column);
  g_autoptr (GString) wanted = g_string_new (NULL);

  g_string_replace (found, " ", "", 0);
  g_string_replace (found, ".", "", 0);
  for (guint i = 0; i < row->bytes.length; i++)
    if (g_ascii_isgraph (row->bytes.items[i]) && row->bytes.items[i] != '.')
      g_string_append_c (wanted, (char) row->bytes.items[i]);

  g_autofree char *barred = g_strconcat ("|", wanted->str, "|", NULL);
  return g_string_equal (found, wanted) || g_str_equal (found->str, barred);
}

GBytes *
sw_hex_read_dump (const char *text)
{
  g_autoptr (GRegex) regex = g_regex_new (DUMP_ROW, 0, 0, NULL);
  g_auto (GStrv) rows = g_strsplit (text, "\n", -1);
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  guint64 first = 0;
  gboolean is_sure = FALSE; /* one row of plain hex could look like a dump */

  for (guint i = 0; rows[i] != NULL; i++)
    {
      g_autoptr (GMatchInfo) match = NULL;

      if (*g_strchomp (rows[i]) == '\0')
        continue;
      if (!g_regex_match (regex, rows[i], 0, &match))
        return NULL;

      g_auto (GStrv) parts = g_match_info_fetch_all (match);
      guint n_parts = g_strv_length (parts);
      guint64 offset = g_ascii_strtoull (parts[1], NULL, 16);
      g_auto (SwByteText) row = sw_hex_read (n_parts > 2 ? parts[2] : "");

      if (bytes->len == 0)
        first = offset;
      if (row.error != NULL || offset != first + bytes->len
          || (n_parts > 3 && !is_text_of (parts[3], &row)))
        return NULL;
      is_sure |= bytes->len > 0 || n_parts > 3 || (offset == 0 && strstr (rows[i], ": ") != NULL);
      g_byte_array_append (bytes, row.bytes.items, row.bytes.length);
    }
  return is_sure ? g_byte_array_free_to_bytes (g_steal_pointer (&bytes)) : NULL;
}
