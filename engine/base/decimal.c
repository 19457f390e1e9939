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

void
sw_append_rounded (GString *out, double value, guint decimals)
{
  static const double scales[] = { 1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9 };
  guint64 rest = (guint64) (ABS (value) * scales[decimals] + 0.5);
  gboolean is_negative = value < 0 && rest > 0;
  char digits[sizeof "-18446744073709551615."];
  char *end = digits + sizeof digits;
  char *start = end;

  for (; decimals > 0; decimals--, rest /= 10)
    if (start < end || rest % 10 != 0)
      *--start = (char) ('0' + rest % 10);
  if (start < end)
    *--start = '.';
  do
    *--start = (char) ('0' + rest % 10);
  while ((rest /= 10) != 0);
  if (is_negative)
    *--start = '-';
  g_string_append_len (out, start, end - start);
}
