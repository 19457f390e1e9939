/* A place in an input as an editor shows it: its line and column, and the text around it. */
#pragma once

#include "engine/input/input.h"

/* The line of the input that holds an offset, to print with a caret under it. */
typedef struct
{
  gint64 line; /* both from 1; a column counts characters */
  gint64 column;
  char *before; /* the end of the line's text before the offset, printable */
  char *at;     /* the key there; empty at the end of the input */
  char *after;
} SwInputLine;

/* Each side is cut with an ellipsis after max_keys. FALSE if the input is not text, or is a pipe
 * that no longer holds its beginning. It reads all that comes before the offset. */
gboolean sw_input_line_init (SwInputLine *line, SwInput *input, const SwMachine *machine,
                             gint64 offset, guint max_keys);
void sw_input_line_clear (SwInputLine *line);
/* "Line 2, column 5 of the input", translated. The caller frees it. */
char *sw_input_line_dup_place (const SwInputLine *line);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwInputLine, sw_input_line_clear)
