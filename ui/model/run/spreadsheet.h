/* Text for a spreadsheet, in which a user's words must not become formulas. */
#pragma once

#include <glib.h>

/* Appends printable text as one cell of tab-separated values, and then the terminator. */
void sw_append_cell (GString *out, const char *text, char terminator);
