#include "engine/base/ranges.h"

#include "engine/base/compare.h"

#include <stdlib.h>

int
sw_compare_keys (const void *a, const void *b)
{
  SwKey first = *(const SwKey *) a;
  SwKey second = *(const SwKey *) b;

  return SW_COMPARE (first, second);
}

guint
sw_ranges_fuse (SwRange *ranges, guint n)
{
  guint last = 0;

  if (n == 0)
    return 0;
  qsort (ranges, n, sizeof *ranges, sw_compare_keys);
  /* In this order, the tests cannot overflow at either end of 64 bits. */
  for (guint i = 1; i < n; i++)
    if (ranges[i].low <= ranges[last].high || ranges[i].low - 1 == ranges[last].high)
      ranges[last].high = MAX (ranges[last].high, ranges[i].high);
    else
      ranges[++last] = ranges[i];
  return last + 1;
}

GArray *
sw_range_array_fuse (GArray *ranges)
{
  return g_array_set_size (ranges, sw_ranges_fuse ((SwRange *) ranges->data, ranges->len));
}

GArray *
sw_range_array_new (const SwRange *ranges, guint n)
{
  return g_array_append_vals (g_array_sized_new (FALSE, FALSE, sizeof (SwRange), n), ranges, n);
}

GArray *
sw_range_array_copy (const GArray *ranges)
{
  return sw_range_array_new ((SwRange *) ranges->data, ranges->len);
}

void
sw_range_array_subtract (GArray *ranges, const SwRange *others, guint n_others)
{
  guint n = ranges->len;
  guint next = 0;

  /* What is left goes after the ranges, which are then dropped. */
  for (guint i = 0; i < n; i++)
    {
      SwRange own = g_array_index (ranges, SwRange, i);

      for (; next < n_others && others[next].low <= own.high; next++)
        {
          if (others[next].low > own.low)
            g_array_append_val (ranges, ((SwRange){ own.low, others[next].low - 1 }));
          if (others[next].high >= own.high)
            break;
          own.low = MAX (own.low, others[next].high + 1);
        }
      if (next == n_others || others[next].low > own.high)
        g_array_append_val (ranges, own);
    }
  if (n > 0)
    g_array_remove_range (ranges, 0, n);
}
