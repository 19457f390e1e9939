/* Bit sets of the keys in the byte range (see lower.h), and the table of bits in which generated C
 * looks them up. */
#pragma once

#include "engine/emit/lower.h"
#include "engine/emit/writer.h"

#define SW_BYTE_RANGE_SIZE (SW_BYTE_RANGE_HIGH - SW_BYTE_RANGE_LOW + 1)

/* All zeroes is the empty set. */
typedef struct
{
  guint64 words[(SW_BYTE_RANGE_SIZE + 63) / 64];
} SwByteSet;

/* Generated code has the sets as _sw_sets[number / 8][key - SW_BYTE_RANGE_LOW] & 1 << number % 8.
 */
typedef SW_VECTOR (SwByteSet) SwByteSets;

static inline gboolean
sw_byte_set_has (const SwByteSet *set, int key)
{
  guint bit = (guint) (key - SW_BYTE_RANGE_LOW);

  return (set->words[bit / 64] >> bit % 64 & 1) != 0;
}

void sw_byte_set_add (SwByteSet *set, int low, int high);
void sw_byte_set_unite (SwByteSet *set, const SwByteSet *other);

/* The fewest ranges that cover a set and otherwise only keys of dont_care. Returns their number,
 * but stores no more than max. */
guint sw_byte_set_cover (const SwByteSet *set, const SwByteSet *dont_care, SwRange *ranges,
                         guint max);

/* The number of a set that differs from this one only in keys of dont_care, which is added if need
 * be.
 */
guint sw_byte_sets_find (SwByteSets *sets, const SwByteSet *set, const SwByteSet *dont_care);
/* Declares _sw_sets, unless there are none. */
void sw_byte_sets_declare (const SwByteSets *sets, SwWriter *writer);
