/* Ragel's sorted lists put a new item where their binary search first meets an equal one, or ends.
 * That decides the order of equals, and the place in a list that is no longer sorted. */
#pragma once

#include <glib.h>

/* That place. `order` compares the new item with the one at the guint32 that `index` names. */
#define SW_PROBE(index, length, order)                                                             \
  ({                                                                                               \
    guint32 probe_low = 0;                                                                         \
    guint32 probe_high = (length);                                                                 \
                                                                                                   \
    while (probe_low < probe_high)                                                                 \
      {                                                                                            \
        const guint32 index = (probe_low + probe_high - 1) / 2;                                    \
        int probe_order = (order);                                                                 \
                                                                                                   \
        probe_low = probe_order >= 0 ? (index) + (probe_order > 0) : probe_low;                    \
        probe_high = probe_order <= 0 ? (index) : probe_high;                                      \
      }                                                                                            \
    probe_low;                                                                                     \
  })
