#include "engine/read/diagram/line.h"

#define NO_BREAK_SPACE "\xc2\xa0"

void
sw_lines_split (SwLines *lines, SwSource *source)
{
  guint32 start = sw_source_get_start (source);

  for (guint32 i = start; i <= source->length; i++)
    if (i == source->length || source->text[i] == '\n' || source->text[i] == '\r')
      {
        sw_vector_push (lines, (SwSpan){ source, start, i });
        i += source->text[i] == '\r' && source->text[i + 1] == '\n';
        start = i + 1;
      }
}

gboolean
sw_line_starts_with (SwSpan line, const char *text)
{
  if (g_ascii_tolower (sw_line_peek (line)) != g_ascii_tolower (*text))
    return FALSE;

  gsize length = strlen (text);

  return line.start + length <= line.end
         && g_ascii_strncasecmp (line.source->text + line.start, text, length) == 0;
}

gboolean
sw_line_is (SwSpan line, const char *text)
{
  return line.end - line.start == strlen (text) && sw_line_starts_with (line, text);
}

/* The bytes in the white space character that the line starts with; 0 if it starts otherwise. */
static guint
measure_space (SwSpan line)
{
  return sw_line_starts_with (line, NO_BREAK_SPACE) ? 2 : g_ascii_isspace (sw_line_peek (line));
}

SwSpan
sw_line_trim (SwSpan line)
{
  while (measure_space (line) > 0)
    line.start += measure_space (line);
  while (line.end > line.start)
    if (g_ascii_isspace (line.source->text[line.end - 1]))
      line.end--;
    else if (line.end - line.start >= 2
             && sw_line_is ((SwSpan){ line.source, line.end - 2, line.end }, NO_BREAK_SPACE))
      line.end -= 2;
    else
      break;
  return line;
}

guint32
sw_line_find (SwSpan line, const char *text)
{
  while (line.start < line.end && !sw_line_starts_with (line, text))
    line.start++;
  return line.start;
}

SwSpan
sw_line_take_to (SwSpan *line, guint32 offset)
{
  SwSpan taken = { line->source, line->start, offset };

  line->start = offset;
  *line = sw_line_trim (*line);
  return sw_line_trim (taken);
}

gboolean
sw_line_take (SwSpan *line, const char *text)
{
  if (!sw_line_starts_with (*line, text))
    return FALSE;
  sw_line_take_to (line, line->start + (guint32) strlen (text));
  return TRUE;
}

gboolean
sw_line_take_word (SwSpan *line, const char *word)
{
  SwSpan after = { line->source, line->start + (guint32) strlen (word), line->end };
  char next = sw_line_peek (after);

  if (measure_space (after) == 0 && (g_ascii_isalnum (next) || next == '_' || (next & 0x80) != 0))
    return FALSE;
  return sw_line_take (line, word);
}

static gboolean
ends_name (SwSpan rest, const char *const *stops)
{
  for (; *stops != NULL; stops++)
    if (sw_line_starts_with (rest, *stops))
      return TRUE;
  return sw_line_is_empty (rest) || measure_space (rest) > 0;
}

SwSpan
sw_line_take_name (SwSpan *line, const char *const *stops)
{
  SwSpan rest = *line;

  while (!ends_name (rest, stops))
    rest.start++;
  return sw_line_take_to (line, rest.start);
}

gboolean
sw_line_take_between (SwSpan *line, const char *open, const char *close, SwSpan *inside)
{
  SwSpan rest = *line;

  if (!sw_line_take (&rest, open) || !sw_line_has (rest, close))
    return FALSE;
  *inside = sw_line_take_to (&rest, sw_line_find (rest, close));
  sw_line_take (&rest, close);
  *line = rest;
  return TRUE;
}
