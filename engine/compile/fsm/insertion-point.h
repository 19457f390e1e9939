/* Where Ragel inserts into a sorted list: at the first equal item that its binary search meets, or
 * where the search ends. That decides the order of equal items, and the place in a list that is no
 * longer sorted. */
#pragma once

#include <glib.h>

/* That place. `order` compares the new item with the one at the guint32 that `index` names. */
#define SW_INSERTION_POINT(index, length, order)                                                   \
  ({                                                                                               \
    guint32 point_low = 0;                                                                         \
    guint32 point_high = (length);                                                                 \
                                                                                                   \
    while (point_low < point_high)                                                                 \
      {                                                                                            \
        const guint32 index = (point_low + point_high - 1) / 2;                                    \
        int point_order = (order);                                                                 \
                                                                                                   \
        point_low = point_order >= 0 ? (index) + (point_order > 0) : point_low;                    \
        point_high = point_order <= 0 ? (index) : point_high;                                      \
      }                                                                                            \
    point_low;                                                                                     \
  })
