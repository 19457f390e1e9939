/* Sets of the keys in the window, and the table of bits in which generated C looks them up. */
#pragma once

#include "engine/emit/lower.h"
#include "engine/emit/writer.h"

#define SW_WINDOW_SIZE (SW_WINDOW_HIGH - SW_WINDOW_LOW + 1)

/* All zeroes is the empty set. */
typedef struct
{
  guint64 words[(SW_WINDOW_SIZE + 63) / 64];
} SwWindowSet;

/* Generated code has the sets as _sw_sets[number / 8][key - SW_WINDOW_LOW] & 1 << number % 8. */
typedef SW_VECTOR (SwWindowSet) SwWindowSets;

static inline gboolean
sw_window_set_has (const SwWindowSet *set, int key)
{
  guint bit = (guint) (key - SW_WINDOW_LOW);

  return (set->words[bit / 64] >> bit % 64 & 1) != 0;
}

void sw_window_set_add (SwWindowSet *set, int low, int high);
void sw_window_set_unite (SwWindowSet *set, const SwWindowSet *other);

/* The fewest ranges that cover a set and otherwise only keys of spare. Returns their number, but
 * stores no more than max. */
guint sw_window_set_cover (const SwWindowSet *set, const SwWindowSet *spare, SwRange *ranges,
                           guint max);

/* The number of a set that differs from this one only in keys of spare, which is added if need be.
 */
guint sw_window_sets_find (SwWindowSets *sets, const SwWindowSet *set, const SwWindowSet *spare);
/* Declares _sw_sets, unless there are none. */
void sw_window_sets_declare (const SwWindowSets *sets, SwWriter *writer);
