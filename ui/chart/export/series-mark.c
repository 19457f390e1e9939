#include "ui/chart/export/series-mark.h"

#include <string.h>

/* An empty private chunk after IHDR, with its CRC. The last capital declares it unsafe to copy, so
 * an editor that changes the image must drop it. */
static const char png_chunk[] = "\0\0\0\0stEP\xed\x53\xfa\x56";
#define PNG_CHUNK_LENGTH (sizeof png_chunk - 1)
#define PNG_HEADER_LENGTH 33

/* SVG and DOT end with a comment that has the checksum of all before it. */
static char *
dup_comment (const char *text, gsize length, SwFormat format)
{
  g_autofree char *sum =
      g_compute_checksum_for_data (G_CHECKSUM_MD5, (const guchar *) text, length);

  return g_strdup_printf (
      format == SW_FORMAT_SVG ? "<!-- Statewalk step %s -->\n" : "// Statewalk step %s\n", sum);
}

GBytes *
sw_series_mark_add (GBytes *picture, SwFormat format)
{
  GString *out =
      g_string_new_len (g_bytes_get_data (picture, NULL), (gssize) g_bytes_get_size (picture));
  g_autofree char *comment = NULL;

  if (format == SW_FORMAT_PNG)
    return g_string_free_to_bytes (
        g_string_insert_len (out, PNG_HEADER_LENGTH, png_chunk, PNG_CHUNK_LENGTH));
  comment = dup_comment (out->str, out->len, format);
  return g_string_free_to_bytes (g_string_append (out, comment));
}

gboolean
sw_series_mark_is_in (const char *contents, gsize length)
{
  g_autofree char *comment = NULL;
  const char *last_line;

  if (g_str_has_prefix (contents, "\x89PNG"))
    return length >= PNG_HEADER_LENGTH + PNG_CHUNK_LENGTH
           && memcmp (contents + PNG_HEADER_LENGTH, png_chunk, PNG_CHUNK_LENGTH) == 0;
  if (length == 0 || (last_line = g_strrstr_len (contents, (gssize) length - 1, "\n")) == NULL)
    return FALSE;
  last_line++;
  comment = dup_comment (contents, last_line - contents,
                         *last_line == '<' ? SW_FORMAT_SVG : SW_FORMAT_DOT);
  return g_str_equal (last_line, comment);
}
