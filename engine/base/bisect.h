/* Binary search, as a macro so that the test is compiled into the loop. */
#pragma once

#include <glib.h>

/* The first index below `length` at which `is_before` is false, or else `length`. `is_before` is
 * an expression in the guint32 that `index` names, and holds for the first items and no others:
 *
 *   SW_BISECT (i, n_keys, keys[i] < key)
 */
#define SW_BISECT(index, length, is_before)                                                        \
  ({                                                                                               \
    guint32 bisect_low = 0;                                                                        \
    guint32 bisect_high = (length);                                                                \
                                                                                                   \
    while (bisect_low < bisect_high)                                                               \
      {                                                                                            \
        const guint32 index = bisect_low + (bisect_high - bisect_low) / 2;                         \
                                                                                                   \
        if (is_before)                                                                             \
          bisect_low = (index) + 1;                                                                \
        else                                                                                       \
          bisect_high = (index);                                                                   \
      }                                                                                            \
    bisect_low;                                                                                    \
  })
