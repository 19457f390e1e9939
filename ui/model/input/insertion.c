#include "ui/model/input/insertion.h"

#include "ui/model/bytes/hex-form.h"
#include "ui/model/input/input-limit.h"

#include <string.h>

/* No way to write a byte takes more than this, not even a dump. */
#define MAX_TEXT_PER_BYTE 8

static GBytes *
read_raw (SwInputEditor *editor, const char *text)
{
  g_auto (SwByteText) reading = sw_lines_read (text);
  g_autoptr (GBytes) bytes = sw_byte_text_dup_bytes (&reading);

  if (sw_input_editor_uses_crlf (editor) && sw_line_ends_find (bytes) == SW_LINE_ENDS_LF
      && strchr (text, '\r') == NULL)
    return sw_line_ends_convert (bytes, SW_LINE_ENDS_CRLF);
  return g_steal_pointer (&bytes);
}

static char *
adapt_to_lines (SwInputEditor *editor, const char *text)
{
  g_autoptr (GBytes) bytes = read_raw (editor, text);

  return sw_lines_write (bytes);
}

/* A mistake stays as it is, to be pointed out, and so does what is typed. */
static char *
adapt_to_hex (const char *text, gboolean touches_before, gboolean touches_after)
{
  g_autoptr (GBytes) bytes = sw_hex_read_dump (text);
  g_auto (SwByteText) reading = sw_hex_read (text);

  if (bytes == NULL && (reading.error != NULL || reading.bytes.length < 2))
    return g_strdup (text);
  if (bytes == NULL)
    bytes = sw_byte_text_dup_bytes (&reading);

  g_autofree char *rows = sw_hex_write (bytes);
  const char *gap = g_bytes_get_size (bytes) > SW_HEX_BYTES_IN_ROW ? "\n" : " ";
  return g_strconcat (touches_before ? gap : "", rows, touches_after ? gap : "", NULL);
}

static gboolean
check_limit (const char *text, gboolean is_hex, GError **error)
{
  g_auto (SwByteText) reading = is_hex ? sw_hex_read (text) : sw_lines_read (text);

  /* Only a mistake keeps a long line of hex from being laid out in rows. */
  if (reading.error != NULL && !sw_input_limit_check_lines (text, NULL))
    {
      g_propagate_error (error, g_steal_pointer (&reading.error));
      return FALSE;
    }
  return sw_input_limit_check_size (MAX (reading.bytes.length, strlen (text) / MAX_TEXT_PER_BYTE),
                                    error)
         && sw_input_limit_check_lines (text, error);
}

char *
sw_insertion_for_editor (SwInputEditor *editor, SwOffsets replaced, const char *text,
                         GError **error)
{
  gboolean is_hex = sw_input_editor_get_form (editor) == SW_FORM_HEX;
  const char *old = sw_input_editor_get_text (editor);
  const char *start = g_utf8_offset_to_pointer (old, replaced.start);
  const char *end = g_utf8_offset_to_pointer (start, replaced.end - replaced.start);

  if (!sw_input_limit_check_size (strlen (text) / MAX_TEXT_PER_BYTE, error))
    return NULL;

  g_autofree char *adapted = is_hex
                                 ? adapt_to_hex (text, start > old && !g_ascii_isspace (start[-1]),
                                                 *end != '\0' && !g_ascii_isspace (*end))
                                 : adapt_to_lines (editor, text);
  g_autoptr (GString) whole = g_string_new_len (old, start - old);

  g_string_append (g_string_append (whole, adapted), end);
  return check_limit (whole->str, is_hex, error) ? g_steal_pointer (&adapted) : NULL;
}

static gboolean
has_stand_in (const char *text)
{
  for (; *text != '\0'; text = g_utf8_next_char (text))
    if (sw_char_is_stand_in (g_utf8_get_char (text)))
      return TRUE;
  return FALSE;
}

char *
sw_insertion_for_field (SwInputEditor *editor, const char *text, gboolean *is_raw)
{
  gsize length = strcspn (text, "\r\n");
  const char *rest = text + length;

  *is_raw = FALSE;
  if (!sw_input_editor_has_forms (editor))
    return *rest != '\0' ? g_strdelimit (g_strdup (text), "\r\n", ',') : NULL;

  *is_raw = has_stand_in (text)
            || (*rest != '\0' && rest[g_str_has_prefix (rest, "\r\n") ? 2 : 1] != '\0');
  if (!*is_raw && *rest == '\0')
    return NULL;

  g_autoptr (GBytes) bytes = read_raw (editor, *is_raw ? text : rest);
  g_autofree char *escaped = sw_lines_escape (bytes);
  g_autofree char *kept = g_strndup (text, *is_raw ? 0 : length);
  return g_strconcat (kept, escaped, NULL);
}

char *
sw_lines_dup_for_clipboard (const char *text)
{
  g_auto (SwByteText) reading = sw_lines_read (text);
  const char *bytes = (const char *) reading.bytes.items;
  g_autofree char *own = NULL;

  if (reading.bytes.length > 0 && g_utf8_validate_len (bytes, reading.bytes.length, NULL))
    own = g_strndup (bytes, reading.bytes.length);
  return own != NULL && !has_stand_in (own) ? g_steal_pointer (&own) : g_strdup (text);
}
