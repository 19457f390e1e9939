/* The width of valid UTF-8 on a fixed pitch, as in a terminal or a chart. */
#pragma once

#include <glib.h>

/* A negative length means up to the NUL. */
guint sw_text_count_columns (const char *text, gssize length);
/* Cuts text to at most this many columns, with an ellipsis if anything is lost. */
void sw_text_shorten (GString *text, guint columns);
