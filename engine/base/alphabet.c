#include "engine/base/alphabet.h"

#include "engine/base/bisect.h"
#include "engine/base/code.h"
#include "engine/base/compare.h"
#include "engine/base/ranges.h"

#include <stdlib.h>

/* A key with what it is sorted by. */
typedef struct
{
  guint rank;
  SwKey key;
  guint32 number;
} RankedKey;

static int
compare_ranked_keys (const void *a_pointer, const void *b_pointer)
{
  const RankedKey *a = a_pointer;
  const RankedKey *b = b_pointer;

  return a->rank != b->rank ? SW_COMPARE (a->rank, b->rank) : SW_COMPARE (a->key, b->key);
}

void
sw_key_map_append (SwKeyMap *map, SwKey low, guint32 value)
{
  if (map->length == 0)
    sw_vector_push (map, (SwInterval){ G_MININT64, value });
  else if (sw_vector_last (map).value != value)
    sw_vector_push (map, (SwInterval){ low, value });
}

static guint32
find_interval (const SwKeyMap *map, SwKey key)
{
  return SW_BISECT (i, map->length - 1, map->items[i + 1].low <= key);
}

guint32
sw_key_map_lookup (const SwKeyMap *map, SwKey key)
{
  return map->items[find_interval (map, key)].value;
}

/* A set of labels is known by the sum of their 64-bit hashes, so a label costs the same however
 * many intervals it covers. The mixing is repeated so that no sums agree by their arithmetic. */
static guint64
hash_label (guint32 owner, guint32 value)
{
  return sw_hash_mix (sw_hash_mix (sw_hash_mix (1, (guint64) owner << 32 | value), 2), 3);
}

static guint32
intern_64 (SwInterner *interner, guint64 value)
{
  return sw_interner_add (interner, (const guint32[]){ value >> 32, (guint32) value }, 2);
}

static void
add_step (SwKeyClasses *classes, SwKey bound, guint64 step)
{
  guint32 number = intern_64 (&classes->bounds, (guint64) bound);

  if (number == classes->steps.length)
    sw_vector_push (&classes->steps, 0);
  classes->steps.items[number] += step;
}

void
sw_key_classes_label (SwKeyClasses *classes, SwRange keys, guint32 owner, guint32 value)
{
  guint64 hash = hash_label (owner, value);

  add_step (classes, keys.low, hash);
  if (keys.high < G_MAXINT64)
    add_step (classes, keys.high + 1, -hash);
}

void
sw_key_classes_finish (SwKeyClasses *classes, SwRange alphabet)
{
  g_auto (SwInterner) sums = { 0 };
  g_autofree RankedKey *bounds = NULL;
  guint64 sum = 0;

  add_step (classes, alphabet.low, 0);
  bounds = g_new (RankedKey, classes->steps.length);
  for (guint32 i = 0, length; i < classes->steps.length; i++)
    {
      const guint32 *words = sw_interner_get (&classes->bounds, i, &length);

      bounds[i] = (RankedKey){ .key = (SwKey) ((guint64) words[0] << 32 | words[1]), .number = i };
    }
  qsort (bounds, classes->steps.length, sizeof *bounds, compare_ranked_keys);

  for (guint32 i = 0; i < classes->steps.length; i++)
    {
      SwKey low = bounds[i].key;
      guint32 number;

      sum += classes->steps.items[bounds[i].number];
      if (low != alphabet.low && (low < alphabet.low || low > alphabet.high))
        continue;
      number = intern_64 (&sums, sum);
      if (number == classes->lowest.length)
        sw_vector_push (&classes->lowest, low);
      sw_key_map_append (&classes->map, low, number);
    }
}

void
sw_key_classes_clear (SwKeyClasses *classes)
{
  sw_vector_clear (&classes->map);
  sw_vector_clear (&classes->lowest);
  sw_vector_clear (&classes->steps);
  sw_interner_clear (&classes->bounds);
}

void
sw_key_sets_clear (SwKeySets *sets)
{
  sw_vector_clear (&sets->sets);
  sw_vector_clear (&sets->samples);
  sw_interner_clear (&sets->numbers);
  g_clear_pointer (&sets->arena, sw_arena_free);
}

guint32
sw_key_sets_add (SwKeySets *sets, const SwRange *ranges, guint n)
{
  g_autofree SwRange *fused = g_memdup2 (ranges, n * sizeof *ranges);
  guint32 length = sw_ranges_fuse (fused, n);
  gsize size = length * sizeof *fused;
  g_autofree guint32 *words = g_memdup2 (fused, size);
  guint32 number = sw_interner_add (&sets->numbers, words, size / sizeof *words);

  if (sets->arena == NULL)
    sets->arena = sw_arena_new ();
  if (number == sets->sets.length)
    sw_vector_push (&sets->sets, (SwKeys){ .ranges = sw_arena_copy (sets->arena, fused, size),
                                           .n_ranges = length });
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

void
sw_key_sets_split (SwKeySets *sets, guint32 set, SwKeyLabelFunc func, gpointer user_data,
                   SwIndices *parts, SwIndices *labels)
{
  SwKeys keys = sets->sets.items[set];
  g_auto (SwInterner) found = { 0 };
  SW_VECTOR (SwRanges) groups = { 0 }; /* by the label's number in found */

  for (guint32 i = 0; i < keys.n_ranges; i++)
    for (SwRange rest = keys.ranges[i];;)
      {
        SwRange range = rest;
        guint32 label = func (range.low, &range.high, user_data);
        guint32 group = sw_interner_add (&found, &label, 1);

        if (group == groups.length)
          sw_vector_push (&groups, (SwRanges){ 0 });
        sw_vector_push (&groups.items[group], range);
        if (range.high == rest.high)
          break;
        rest.low = range.high + 1;
      }

  sw_vector_resize (parts, groups.length);
  if (labels != NULL)
    sw_vector_resize (labels, groups.length);
  for (guint32 i = 0, length; i < groups.length; i++)
    {
      parts->items[i] = sw_key_sets_add (sets, groups.items[i].items, groups.items[i].length);
      if (labels != NULL)
        labels->items[i] = *sw_interner_get (&found, i, &length);
      sw_vector_clear (&groups.items[i]);
    }
  sw_vector_clear (&groups);
}

/* Fills in the samples, and renumbers the classes of the map in their order. */
static void
sort_classes (SwKeySets *sets, SwKeyMap *map, SwRange alphabet, SwKeyPickFunc pick,
              gconstpointer user_data)
{
  g_autofree RankedKey *picks = g_new (RankedKey, map->length);
  g_autofree guint32 *numbers = g_new (guint32, map->length);

  for (guint32 i = 0; i < map->length; i++)
    {
      SwRange keys = { i > 0 ? map->items[i].low : alphabet.low,
                       i + 1 < map->length ? map->items[i + 1].low - 1 : alphabet.high };

      picks[i].key = pick (keys, &picks[i].rank, user_data);
      picks[i].number = map->items[i].value;
      numbers[i] = SW_NONE;
    }
  qsort (picks, map->length, sizeof *picks, compare_ranked_keys);
  for (guint32 i = 0; i < map->length; i++)
    if (numbers[picks[i].number] == SW_NONE)
      {
        numbers[picks[i].number] = sets->samples.length;
        sw_vector_push (&sets->samples, picks[i].key);
      }
  for (guint32 i = 0; i < map->length; i++)
    map->items[i].value = numbers[map->items[i].value];
}

gboolean
sw_key_sets_classify (SwKeySets *sets, SwRange alphabet, SwKeyPickFunc pick,
                      gconstpointer user_data, gint64 *budget)
{
  g_auto (SwKeyClasses) classes = { 0 };
  g_auto (SwIndices) list = { 0 };
  const SwKeyMap *map = &classes.map;

  g_assert (sets->samples.length == 0);
  for (guint32 s = 0; s < sets->sets.length; s++)
    for (guint32 i = 0; i < sets->sets.items[s].n_ranges; i++)
      sw_key_classes_label (&classes, sets->sets.items[s].ranges[i], s, 0);
  sw_key_classes_finish (&classes, alphabet);
  sort_classes (sets, &classes.map, alphabet, pick, user_data);

  for (guint32 s = 0; *budget > 0 && s < sets->sets.length; s++)
    {
      SwKeys *keys = &sets->sets.items[s];

      list.length = 0;
      for (const SwRange *range = keys->ranges; range < keys->ranges + keys->n_ranges; range++)
        for (guint32 i = find_interval (map, range->low);
             i < map->length && map->items[i].low <= range->high; i++)
          sw_vector_push (&list, map->items[i].value);
      *budget -= list.length;
      sw_indices_make_set (&list);
      keys->n_classes = list.length;
      if (list.length > 0)
        keys->classes = sw_arena_copy (sets->arena, list.items, list.length * sizeof (guint32));
    }
  return *budget > 0;
}

guint32
sw_key_sets_merge_classes (const SwKeySets *sets, const SwIndices *some, guint32 *groups)
{
  g_autofree guint64 *sums = g_new0 (guint64, sets->samples.length);
  g_auto (SwInterner) numbers = { 0 };

  for (guint32 i = 0; i < some->length; i++)
    {
      const SwKeys *keys = &sets->sets.items[some->items[i]];
      guint64 hash = hash_label (i, 0);

      for (guint32 c = 0; c < keys->n_classes; c++)
        sums[keys->classes[c]] += hash;
    }
  for (guint32 c = 0; c < sets->samples.length; c++)
    groups[c] = sums[c] != 0 ? intern_64 (&numbers, sums[c]) : SW_NONE;
  return sw_interner_count (&numbers);
}
