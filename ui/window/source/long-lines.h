/* Hides the ends of very long lines, since a text view lays a line out whole, again and again, and
 * takes a second for a megabyte. The text stays in the buffer. */
#pragma once

#include <gtksourceview/gtksource.h>

#define SW_LONGEST_LINE 5000

/* For all that is pasted or loaded into the buffer from now on. A buffer with such a
 * line also stops highlighting its syntax, which is how others can tell. */
void sw_long_lines_hide (GtkSourceBuffer *buffer);
