/* A line of the input with a caret under one key, and its line and column. The text on either side
 * is cut to fit. */
#pragma once

#include "engine/input/input-line.h"

#include <gtk/gtk.h>

#define SW_TYPE_CARET_LINE (sw_caret_line_get_type ())
G_DECLARE_FINAL_TYPE (SwCaretLine, sw_caret_line, SW, CARET_LINE, GtkBox)

/* With NULL, it hides. */
void sw_caret_line_show (SwCaretLine *self, const SwInputLine *line);
