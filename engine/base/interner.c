#include "engine/base/interner.h"

#include <string.h>

static void
grow (SwInterner *interner)
{
  guint32 n_slots = MAX (interner->n_slots * 2, 16);
  guint64 *slots = g_new0 (guint64, n_slots);

  for (guint32 i = 0; i < interner->n_slots; i++)
    if (interner->slots[i] != 0)
      {
        guint32 at = (guint32) (interner->slots[i] >> 32) & (n_slots - 1);

        while (slots[at] != 0)
          at = (at + 1) & (n_slots - 1);
        slots[at] = interner->slots[i];
      }
  g_free (interner->slots);
  interner->slots = slots;
  interner->n_slots = n_slots;
}

guint32
sw_interner_add (SwInterner *interner, const guint32 *words, guint32 length)
{
  guint64 mixed = sw_hash_mix (1, length);

  for (guint32 i = 0; i < length; i++)
    mixed = sw_hash_mix (mixed, words[i]);
  if (interner->ends.length >= interner->n_slots / 2)
    grow (interner);

  guint32 hash = (guint32) (mixed >> 32);
  guint32 at = hash & (interner->n_slots - 1);

  for (; interner->slots[at] != 0; at = (at + 1) & (interner->n_slots - 1))
    if (interner->slots[at] >> 32 == hash)
      {
        guint32 number = (guint32) interner->slots[at] - 1;
        guint32 known_length = 0;
        const guint32 *known = sw_interner_get (interner, number, &known_length);

        if (known_length == length
            && (length == 0 || memcmp (known, words, length * sizeof *words) == 0))
          return number;
      }

  sw_vector_reserve (&interner->words, 1);
  sw_indices_append (&interner->words, words, length);
  sw_vector_push (&interner->ends, interner->words.length);
  interner->slots[at] = (guint64) hash << 32 | interner->ends.length;
  return interner->ends.length - 1;
}

guint32
sw_interner_unite (SwInterner *interner, guint32 a, guint32 b)
{
  g_auto (SwIndices) both = { 0 };
  guint32 lengths[2];
  const guint32 *first = sw_interner_get (interner, a, &lengths[0]);
  const guint32 *second = sw_interner_get (interner, b, &lengths[1]);

  if (a == b || lengths[0] == 0 || lengths[1] == 0)
    return lengths[0] > 0 ? a : b;
  sw_indices_append (&both, first, lengths[0]);
  sw_indices_append (&both, second, lengths[1]);
  sw_indices_make_set (&both);
  return sw_interner_add (interner, both.items, both.length);
}

void
sw_interner_clear (SwInterner *interner)
{
  sw_vector_clear (&interner->words);
  sw_vector_clear (&interner->ends);
  g_clear_pointer (&interner->slots, g_free);
  interner->n_slots = 0;
}

gsize
sw_interner_get_size (const SwInterner *interner)
{
  return ((gsize) interner->words.capacity + interner->ends.capacity) * sizeof (guint32)
         + interner->n_slots * sizeof (guint64);
}
