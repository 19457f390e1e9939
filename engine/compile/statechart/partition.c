#include "engine/compile/statechart/partition.h"

/* A trigger such as \w has hundreds of ranges. States with more than this share them. */
#define MAX_UNSHARED_RANGES 32
/* The empty list, which the interner has first. */
#define NO_PLACES 1

static const SwChartTransition *
get_transition (const SwPartitions *self, guint32 place)
{
  return &self->chart->transitions[self->transitions.items[place]];
}

static SwList
get_places (const SwPartitions *self, guint32 list, guint32 *single)
{
  SwList places = { single, 1 };

  *single = list / 2;
  if (list % 2 != 0)
    places.items = sw_interner_get (&self->lists, list / 2, &places.length);
  return places;
}

/* Whether the later transitions of its source cannot fire where this one can. */
static gboolean
hides_later (const SwChartTransition *transition)
{
  return transition->condition == NULL && transition->source->kind != SW_VERTEX_FORK;
}

static SwFsmEdge
concatenate (const SwFsmEdge **ranges, guint32 n_ranges, gpointer data)
{
  SwPartitions *self = data;
  SwIndices *words = &self->words;
  guint32 single;

  if (n_ranges == 2
      && (ranges[1]->target == NO_PLACES || (self->first_wins && ranges[0]->target != NO_PLACES)))
    return (SwFsmEdge){ .target = ranges[0]->target };
  words->length = 0;
  for (guint32 i = 0; i < n_ranges; i++)
    {
      SwList places = get_places (self, ranges[i]->target, &single);

      for (guint32 j = 0; j < places.length; j++)
        {
          const SwChartTransition *last =
              words->length > 0 ? get_transition (self, sw_vector_last (words)) : NULL;

          if (last == NULL || !hides_later (last)
              || last->source != get_transition (self, places.items[j])->source)
            sw_vector_push (words, places.items[j]);
        }
    }
  return (SwFsmEdge){
    .target = words->length == 1
                  ? 2 * words->items[0]
                  : 2 * sw_interner_add (&self->lists, words->items, words->length) + 1
  };
}

/* Replaces the last two lists of ranges with one. */
static void
merge_last (SwPartitions *self, guint32 first, guint32 second)
{
  SwFsmEdges *stack = &self->ranges;
  const SwFsmEdges *result = &self->merge.result;

  if (first == second || second == stack->length
      || stack->items[second - 1].high < stack->items[second].low)
    return;
  sw_range_merge_add (&self->merge, stack->items + first, second - first);
  sw_range_merge_add (&self->merge, stack->items + second, stack->length - second);
  sw_range_merge_run (&self->merge, concatenate, self);
  stack->length = first;
  sw_vector_insert (stack, first, result->items, result->length);
}

/* Halving, as in a merge sort, keeps a state of many transitions from being quadratic. */
static void
push_ranges (SwPartitions *self, guint32 place, guint32 n)
{
  guint32 first = self->ranges.length;
  guint32 second;

  if (n == 1)
    {
      const SwChartTransition *transition = get_transition (self, place);

      for (guint32 i = 0; i < transition->n_keys; i++)
        sw_vector_push (&self->ranges, (SwFsmEdge){ transition->keys[i].low,
                                                    transition->keys[i].high, 2 * place, 0 });
    }
  if (n <= 1)
    return;
  push_ranges (self, place, n / 2);
  second = self->ranges.length;
  push_ranges (self, place + n / 2, n - n / 2);
  merge_last (self, first, second);
}

static void
number_classes (SwPartitions *self, SwPartition *partition)
{
  for (guint32 i = partition->first_range; i < self->ranges.length; i++)
    {
      guint32 *list = &self->ranges.items[i].target;

      while (self->numbers.length <= *list)
        sw_vector_push (&self->numbers, SW_NONE);
      if (self->numbers.items[*list] == SW_NONE)
        {
          self->numbers.items[*list] = partition->n_classes++;
          sw_vector_push (&self->classes, *list);
        }
      *list = self->numbers.items[*list];
    }
  for (guint32 i = partition->first_class; i < self->classes.length; i++)
    self->numbers.items[self->classes.items[i]] = SW_NONE;
}

/* Equal triggers of many ranges share them, so their addresses tell them apart. Returns SW_NONE if
 * sharing would not pay. */
static guint32
find_shape (SwPartitions *self)
{
  SwIndices *words = &self->words;
  gsize n_ranges = 0;

  for (guint32 i = 0; i < self->transitions.length; i++)
    n_ranges += get_transition (self, i)->n_keys;
  if (n_ranges <= self->transitions.length + MAX_UNSHARED_RANGES)
    return SW_NONE;
  words->length = 0;
  for (guint32 i = 0; i < self->transitions.length; i++)
    {
      const SwChartTransition *transition = get_transition (self, i);
      guint64 address = transition->n_keys == 1 ? (guint64) transition->keys->low << 32
                                                      | (guint64) transition->keys->high
                                                : (guintptr) transition->keys;
      gboolean is_first = i == 0 || get_transition (self, i - 1)->source != transition->source;

      sw_vector_push (words, (guint32) address);
      sw_vector_push (words, (guint32) (address >> 32));
      sw_vector_push (words, 4 * transition->n_keys + 2 * is_first + hides_later (transition));
    }
  return sw_interner_add (&self->shapes, words->items, words->length);
}

guint32
sw_partitions_add (SwPartitions *self, SwList transitions)
{
  SwPartition partition = { self->ranges.length, .first_class = self->classes.length };
  guint32 shape;

  if (self->all.length == 0)
    sw_interner_add (&self->lists, NULL, 0);
  self->transitions = transitions;
  shape = find_shape (self);
  if (shape < self->shape_partitions.length)
    return self->shape_partitions.items[shape];
  if (shape != SW_NONE)
    sw_vector_push (&self->shape_partitions, self->all.length);
  partition.is_shared = shape != SW_NONE;
  self->first_wins = TRUE;
  for (guint32 i = 0; i < transitions.length; i++)
    self->first_wins &= hides_later (get_transition (self, i))
                        && get_transition (self, i)->source == get_transition (self, 0)->source;
  push_ranges (self, 0, transitions.length);
  if (self->max_key >= 0)
    {
      sw_vector_push (&self->ranges, (SwFsmEdge){ 0, self->max_key, NO_PLACES, 0 });
      merge_last (self, partition.first_range, self->ranges.length - 1);
    }
  partition.n_ranges = self->ranges.length - partition.first_range;
  number_classes (self, &partition);
  sw_vector_push (&self->all, partition);
  return self->all.length - 1;
}

void
sw_partitions_list_candidates (const SwPartitions *self, const SwPartition *partition,
                               guint32 class, SwIndices *candidates)
{
  guint32 single;
  SwList places = get_places (self, self->classes.items[partition->first_class + class], &single);

  candidates->length = 0;
  for (guint32 i = 0; i < places.length; i++)
    sw_vector_push (candidates, self->transitions.items[places.items[i]]);
}

void
sw_partitions_clear (SwPartitions *self)
{
  sw_vector_clear (&self->all);
  sw_vector_clear (&self->ranges);
  sw_vector_clear (&self->classes);
  sw_interner_clear (&self->lists);
  sw_interner_clear (&self->shapes);
  sw_vector_clear (&self->shape_partitions);
  sw_range_merge_clear (&self->merge);
  sw_vector_clear (&self->words);
  sw_vector_clear (&self->numbers);
}
