/* Takes a line of a diagram apart. A span is the cursor: what is taken leaves its front, and so
 * does the white space after that. */
#pragma once

#include "engine/base/source.h"
#include "engine/base/vector.h"

typedef SW_VECTOR (SwSpan) SwLines;

/* Appends each line of a source, without its line end. */
void sw_lines_split (SwLines *lines, SwSource *source);

static inline void
sw_lines_clear (SwLines *lines)
{
  sw_vector_clear (lines);
}

static inline gboolean
sw_line_is_empty (SwSpan line)
{
  return line.start >= line.end;
}

/* Its first byte, or NUL. */
static inline char
sw_line_peek (SwSpan line)
{
  return sw_line_is_empty (line) ? '\0' : line.source->text[line.start];
}

/* Without the white space at either end, which may be no-break spaces. */
SwSpan sw_line_trim (SwSpan line);
/* These ignore the case of letters. */
gboolean sw_line_is (SwSpan line, const char *text);
gboolean sw_line_starts_with (SwSpan line, const char *text);
/* The offset in the source at which the text first stands, or else the line's end. */
guint32 sw_line_find (SwSpan line, const char *text);

static inline gboolean
sw_line_has (SwSpan line, const char *text)
{
  return sw_line_find (line, text) < line.end;
}

gboolean sw_line_take (SwSpan *line, const char *text);
/* The same, unless the text is only the start of a longer word. */
gboolean sw_line_take_word (SwSpan *line, const char *word);
/* Takes all before an offset in the source, and returns it trimmed. */
SwSpan sw_line_take_to (SwSpan *line, guint32 offset);
/* Takes all up to white space, or up to one of the texts, which end with NULL. */
SwSpan sw_line_take_name (SwSpan *line, const char *const *stops);
/* Takes a text with its brackets or quotes, if the line starts with one that it also closes. */
gboolean sw_line_take_between (SwSpan *line, const char *open, const char *close, SwSpan *inside);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwLines, sw_lines_clear)
