/* Numbers each distinct sequence of 32-bit words once, from 0 in order of first appearance. */
#pragma once

#include "engine/base/vector.h"

/* All zeroes is an empty interner. */
typedef struct
{
  /*< private >*/
  SwIndices words;
  SwIndices ends;
  guint64 *slots; /* the hash above, and the number plus one below; 0 if free */
  guint32 n_slots;
} SwInterner;

/* The words must not lie in the interner itself. */
guint32 sw_interner_add (SwInterner *interner, const guint32 *words, guint32 length);
/* The union of two sequences that ascend. */
guint32 sw_interner_unite (SwInterner *interner, guint32 a, guint32 b);
void sw_interner_clear (SwInterner *interner);
/* The bytes that it holds. */
gsize sw_interner_get_size (const SwInterner *interner);

static inline guint32
sw_interner_count (const SwInterner *interner)
{
  return interner->ends.length;
}

/* The result is valid until the next addition. */
static inline const guint32 *
sw_interner_get (const SwInterner *interner, guint32 number, guint32 *length)
{
  guint32 start = number > 0 ? interner->ends.items[number - 1] : 0;

  *length = interner->ends.items[number] - start;
  return interner->words.items + start;
}

/* Adds a value to a running hash, whose upper half is the better one. */
static inline guint64
sw_hash_mix (guint64 hash, guint64 value)
{
  hash = (hash ^ value) * G_GUINT64_CONSTANT (0x9E3779B97F4A7C15);
  return hash ^ (hash >> 29);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwInterner, sw_interner_clear)
