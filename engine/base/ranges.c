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
