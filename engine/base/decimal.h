/* Numbers for traces, tables and charts, which hold so many that printf() would take most of the
 * time. */
#pragma once

#include <glib.h>

/* Appends a number in decimal, with spaces before it if it is shorter than width. */
void sw_append_padded_int (GString *out, gint64 number, guint width);

static inline void
sw_append_int (GString *out, gint64 number)
{
  sw_append_padded_int (out, number, 0);
}
