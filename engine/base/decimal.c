#include "engine/base/decimal.h"

void
sw_append_padded_int (GString *out, gint64 number, guint width)
{
  char digits[sizeof "-9223372036854775808"];
  char *end = digits + sizeof digits;
  char *start = end;
  guint64 rest = number < 0 ? -(guint64) number : (guint64) number;

  do
    *--start = (char) ('0' + rest % 10);
  while ((rest /= 10) != 0);
  if (number < 0)
    *--start = '-';
  for (gssize length = end - start; length < (gssize) width; length++)
    g_string_append_c (out, ' ');
  g_string_append_len (out, start, end - start);
}
