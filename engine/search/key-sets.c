#include "engine/search/key-sets.h"

#include "engine/base/ranges.h"
#include "engine/search/witness.h"

#include <stdlib.h>
#include <string.h>

typedef SW_VECTOR (SwKey) Cuts;

typedef struct
{
  guint rank;
  SwKey key;
  guint32 group;
} Sample;

void
sw_key_sets_init (SwKeySets *sets)
{
  *sets = (SwKeySets){ .arena = sw_arena_new () };
}

void
sw_key_sets_clear (SwKeySets *sets)
{
  sw_vector_clear (&sets->sets);
  sw_vector_clear (&sets->samples);
  sw_vector_clear (&sets->fused);
  sw_vector_clear (&sets->words);
  sw_interner_clear (&sets->numbers);
  g_clear_pointer (&sets->arena, sw_arena_free);
}

/* Leaves the ranges in sets->fused. */
static void
fuse (SwKeySets *sets, const SwRange *ranges, guint n)
{
  sw_vector_reserve (&sets->fused, n + 1);
  for (guint i = 0; i < n; i++)
    sets->fused.items[i] = ranges[i];
  sets->fused.length = sw_ranges_fuse (sets->fused.items, n);
  sets->fused.items[sets->fused.length] = (SwRange){ 0, 0 };
}

guint32
sw_key_sets_add (SwKeySets *sets, const SwRange *ranges, guint n)
{
  guint32 number;
  gsize size;

  fuse (sets, ranges, n);
  size = sets->fused.length * sizeof (SwRange);
  sw_vector_resize (&sets->words, size / sizeof (guint32));
  memcpy (sets->words.items, sets->fused.items, size);
  number = sw_interner_add (&sets->numbers, sets->words.items, sets->words.length);
  if (number == sets->sets.length)
    {
      const SwRange *kept = sw_arena_copy (sets->arena, sets->fused.items, size + sizeof (SwRange));

      sw_vector_push (&sets->sets, (SwKeys){ .ranges = kept, .n_ranges = sets->fused.length });
    }
  return number;
}

/* The keys of a that are in b, or those that are not. */
static guint32
select_keys (SwKeySets *sets, SwKeys a, SwKeys b, gboolean inside)
{
  SwRanges result = { 0 };
  guint32 number;

  for (guint i = 0, first = 0; i < a.n_ranges; i++)
    {
      SwRange rest = a.ranges[i];
      gboolean has_rest = TRUE;

      while (first < b.n_ranges && b.ranges[first].high < rest.low)
        first++;
      for (guint j = first; has_rest && j < b.n_ranges && b.ranges[j].low <= rest.high; j++)
        {
          SwRange both = { MAX (rest.low, b.ranges[j].low), MIN (rest.high, b.ranges[j].high) };

          if (inside)
            sw_vector_push (&result, both);
          else if (rest.low < both.low)
            sw_vector_push (&result, (SwRange){ rest.low, both.low - 1 });
          has_rest = both.high < rest.high;
          if (has_rest)
            rest.low = both.high + 1;
        }
      if (has_rest && !inside)
        sw_vector_push (&result, rest);
    }
  number = sw_key_sets_add (sets, result.items, result.length);
  sw_vector_clear (&result);
  return number;
}

guint32
sw_key_sets_intersect (SwKeySets *sets, guint32 a, guint32 b)
{
  return select_keys (sets, sets->sets.items[a], sets->sets.items[b], TRUE);
}

guint32
sw_key_sets_subtract (SwKeySets *sets, guint32 a, guint32 b)
{
  return select_keys (sets, sets->sets.items[a], sets->sets.items[b], FALSE);
}

guint64
sw_keys_count (const SwKeys *keys, SwKey low, SwKey high)
{
  guint64 count = 0;

  for (guint i = 0; i < keys->n_ranges; i++)
    if (keys->ranges[i].low <= high && keys->ranges[i].high >= low)
      count += (guint64) MIN (high, keys->ranges[i].high) - MAX (low, keys->ranges[i].low) + 1;
  return count;
}

/* The low keys of the intervals that no range of any set cuts. */
static Cuts
list_cuts (const SwKeySets *sets, const SwAlphabet *alphabet)
{
  Cuts cuts = { 0 };
  guint32 length = 1;

  sw_vector_push (&cuts, alphabet->min);
  for (guint32 s = 0; s < sets->sets.length; s++)
    for (guint i = 0; i < sets->sets.items[s].n_ranges; i++)
      {
        SwRange range = sets->sets.items[s].ranges[i];

        sw_vector_push (&cuts, range.low);
        if (range.high < alphabet->max)
          sw_vector_push (&cuts, range.high + 1);
      }
  qsort (cuts.items, cuts.length, sizeof (SwKey), sw_compare_keys);
  for (guint32 i = 1; i < cuts.length; i++)
    if (cuts.items[i] != cuts.items[length - 1])
      cuts.items[length++] = cuts.items[i];
  cuts.length = length;
  return cuts;
}

static void
list_intervals (const SwKeys *keys, const Cuts *cuts, SwIndices *intervals)
{
  intervals->length = 0;
  for (guint i = 0; i < keys->n_ranges; i++)
    {
      const SwKey *cut = bsearch (&keys->ranges[i].low, cuts->items, cuts->length, sizeof (SwKey),
                                  sw_compare_keys);

      for (; cut < cuts->items + cuts->length && *cut <= keys->ranges[i].high; cut++)
        sw_vector_push (intervals, (guint32) (cut - cuts->items));
    }
}

static int
compare_samples (const void *a, const void *b)
{
  const Sample *first = a;
  const Sample *second = b;

  if (first->rank != second->rank)
    return first->rank < second->rank ? -1 : 1;
  return sw_compare_keys (&first->key, &second->key);
}

/* Makes a class of the intervals that share a signature. Returns the class of each interval. */
static guint32 *
number_classes (SwKeySets *sets, const SwMachine *machine, const Cuts *cuts,
                const guint64 *signatures)
{
  g_auto (SwInterner) groups = { 0 };
  g_autofree Sample *samples = g_new (Sample, cuts->length);
  g_autofree guint32 *group_classes = g_new (guint32, cuts->length);
  guint32 *classes = g_new0 (guint32, cuts->length);

  for (guint32 i = 0; i < cuts->length; i++)
    {
      SwRange range = { cuts->items[i],
                        i + 1 < cuts->length ? cuts->items[i + 1] - 1 : machine->alphabet.max };
      guint32 words[] = { signatures[i] >> 32, (guint32) signatures[i] };

      samples[i].key = sw_pick_readable_key (machine, &range, 1, &samples[i].rank);
      samples[i].group = classes[i] = sw_interner_add (&groups, words, 2);
      group_classes[i] = SW_NONE;
    }
  qsort (samples, cuts->length, sizeof *samples, compare_samples);
  for (guint32 i = 0; i < cuts->length; i++)
    if (group_classes[samples[i].group] == SW_NONE)
      {
        group_classes[samples[i].group] = sets->samples.length;
        sw_vector_push (&sets->samples, samples[i].key);
      }
  for (guint32 i = 0; i < cuts->length; i++)
    classes[i] = group_classes[classes[i]];
  return classes;
}

gboolean
sw_key_sets_classify (SwKeySets *sets, const SwMachine *machine, gint64 *budget)
{
  Cuts cuts = list_cuts (sets, &machine->alphabet);
  g_autofree guint64 *signatures = g_new0 (guint64, cuts.length);
  g_autofree guint32 *classes = NULL;
  g_auto (SwIndices) list = { 0 };

  for (guint32 s = 0; *budget > 0 && s < sets->sets.length; s++)
    {
      list_intervals (&sets->sets.items[s], &cuts, &list);
      for (guint32 i = 0; i < list.length; i++)
        signatures[list.items[i]] = sw_hash_mix (signatures[list.items[i]], s + 1);
      *budget -= list.length;
    }
  classes = number_classes (sets, machine, &cuts, signatures);
  for (guint32 s = 0; *budget > 0 && s < sets->sets.length; s++)
    {
      SwKeys *keys = &sets->sets.items[s];

      list_intervals (keys, &cuts, &list);
      for (guint32 i = 0; i < list.length; i++)
        list.items[i] = classes[list.items[i]];
      sw_indices_make_set (&list);
      keys->n_classes = list.length;
      if (list.length > 0)
        keys->classes = sw_arena_copy (sets->arena, list.items, list.length * sizeof (guint32));
    }
  sw_vector_clear (&cuts);
  return *budget > 0;
}
