/* Lines, blanks and names, as flex finds them. */
#include "engine/base/host-text.h"
#include "engine/read/flex/parser.h"

gboolean
sw_flex_ends_line (const SwSource *source, guint32 at)
{
  const char *text = source->text + at;

  return at >= source->length || text[0] == '\n' || (text[0] == '\r' && text[1] == '\n');
}

gboolean
sw_flex_has_text (const SwSource *source, guint32 at, const char *text)
{
  return g_ascii_strncasecmp (source->text + at, text, strlen (text)) == 0;
}

guint32
sw_flex_find_next_line (const SwSource *source, guint32 at)
{
  const char *newline = memchr (source->text + at, '\n', source->length - at);

  return newline != NULL ? (guint32) (newline + 1 - source->text) : source->length;
}

guint32
sw_flex_find_line_end (const SwSource *source, guint32 at)
{
  guint32 end = sw_flex_find_next_line (source, at);

  if (end > at && source->text[end - 1] == '\n')
    end -= end - 1 > at && source->text[end - 2] == '\r' ? 2 : 1;
  return end;
}

guint32
sw_flex_skip_blanks (const SwSource *source, guint32 at)
{
  while (sw_flex_is_blank (source->text[at]))
    at++;
  return at;
}

guint32
sw_flex_skip_name (const SwSource *source, guint32 at)
{
  if (!sw_is_word_start (source->text[at]))
    return at;
  while (g_ascii_isalnum (source->text[at]) || source->text[at] == '_' || source->text[at] == '-')
    at++;
  return at;
}

SwSpan
sw_flex_trim (SwSpan span)
{
  while (span.end > span.start && g_ascii_isspace (span.source->text[span.end - 1]))
    span.end--;
  return span;
}
