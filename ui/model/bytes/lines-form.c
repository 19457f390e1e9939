#include "ui/model/bytes/lines-form.h"

#include "engine/base/escape.h"

#define FIRST_STAND_IN 0x10FE00
/* A text view takes it for a picture. */
#define OBJECT_REPLACEMENT 0xFFFC

gboolean
sw_char_is_stand_in (gunichar c)
{
  return c >= FIRST_STAND_IN && c <= FIRST_STAND_IN + G_MAXUINT8;
}

/* The size of the visible character that the bytes begin with, or 0. */
static gsize
measure_visible (const char *bytes, gsize length)
{
  if (g_ascii_isprint (*bytes))
    return 1;

  gunichar c = g_utf8_get_char_validated (bytes, (gssize) length);

  if (!g_unichar_validate (c) || sw_char_is_disruptive (c) || sw_char_is_stand_in (c)
      || g_unichar_type (c) == G_UNICODE_FORMAT || c == OBJECT_REPLACEMENT)
    return 0;
  return (gsize) (g_utf8_next_char (bytes) - bytes);
}

static gboolean
is_crlf_at (const char *bytes, gsize length, gsize i)
{
  return bytes[i] == '\r' && i + 1 < length && bytes[i + 1] == '\n';
}

char *
sw_lines_write (GBytes *bytes)
{
  gsize length;
  const char *data = g_bytes_get_data (bytes, &length);
  GString *text = g_string_sized_new (length);

  for (gsize i = 0, size; i < length; i += MAX (size, 1))
    {
      size = data[i] == '\n' || data[i] == '\t' || is_crlf_at (data, length, i)
                 ? 1
                 : measure_visible (data + i, length - i);
      if (size > 0)
        g_string_append_len (text, data + i, (gssize) size);
      else
        g_string_append_unichar (text, FIRST_STAND_IN + (guint8) data[i]);
    }
  return g_string_free (text, FALSE);
}

SwByteText
sw_lines_read (const char *text)
{
  SwByteText read = { 0 };

  for (guint i = 0; *text != '\0'; text = g_utf8_next_char (text), i++)
    {
      gunichar c = g_utf8_get_char (text);

      if (sw_char_is_stand_in (c))
        sw_byte_text_add (&read, (guint8) (c - FIRST_STAND_IN), (SwOffsets){ i, i + 1 });
      else
        for (const char *at = text; at < g_utf8_next_char (text); at++)
          sw_byte_text_add (&read, (guint8) *at, (SwOffsets){ i, i + 1 });
    }
  return read;
}

char *
sw_lines_escape (GBytes *bytes)
{
  gsize length;
  const char *data = g_bytes_get_data (bytes, &length);
  GString *text = g_string_sized_new (length);

  for (gsize i = 0, size; i < length; i += MAX (size, 1))
    {
      size = data[i] != '\\' ? measure_visible (data + i, length - i) : 0;

      g_autofree char *escape = size == 0 ? sw_escape ((const guint8 *) data + i, 1) : NULL;
      g_string_append_len (text, size > 0 ? data + i : escape, size > 0 ? (gssize) size : -1);
    }
  return g_string_free (text, FALSE);
}

SwLineEnds
sw_line_ends_find (GBytes *bytes)
{
  gsize length;
  const char *data = g_bytes_get_data (bytes, &length);
  SwLineEnds ends = SW_LINE_ENDS_NONE;

  for (gsize i = 0; i < length; i++)
    if (data[i] == '\n')
      ends |= i > 0 && data[i - 1] == '\r' ? SW_LINE_ENDS_CRLF : SW_LINE_ENDS_LF;
  return ends;
}

GBytes *
sw_line_ends_convert (GBytes *bytes, SwLineEnds ends)
{
  gsize length;
  const char *data = g_bytes_get_data (bytes, &length);
  GString *converted = g_string_sized_new (length);

  for (gsize i = 0; i < length; i++)
    if (data[i] == '\n')
      g_string_append (converted, ends == SW_LINE_ENDS_CRLF ? "\r\n" : "\n");
    else if (!is_crlf_at (data, length, i))
      g_string_append_c (converted, data[i]);
  return g_string_free_to_bytes (converted);
}
