/* Numbers for traces, tables and charts, which hold so many that printf() would take most of the
 * time. */
#pragma once

#include <glib.h>

/* Appends a number in decimal, with spaces before it if it is shorter than width. */
void sw_append_padded_int (GString *out, gint64 number, guint width);
/* Appends a number with a point in every locale, to at most 9 decimals, and with no final zeroes.
 */
void sw_append_rounded (GString *out, double value, guint decimals);

static inline void
sw_append_int (GString *out, gint64 number)
{
  sw_append_padded_int (out, number, 0);
}
