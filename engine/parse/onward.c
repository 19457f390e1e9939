#include "engine/parse/onward.h"

#include "engine/base/bisect.h"

#include <stdlib.h>

/* Gives each key the class of those that all of a subset's paths treat alike. */
static void
classify_keys (SwParseSubsets *self, const SwParseSubset *subset, SwKeyClasses *classes)
{
  SwNfaClosures *closures = &subset->instance->closures;
  g_auto (SwIndices) sets = { 0 };

  for (guint32 item = 0; item < subset->n_items; item++)
    {
      guint32 count;
      guint32 first = sw_nfa_closures_get (
          closures, sw_parse_subsets_get_item (self, subset, item)->node, &count);

      for (guint32 i = first; i < first + count; i++)
        if (closures->nfa->nodes.items[closures->paths.items[i].node].kind == SW_NFA_KEY)
          sw_vector_push (&sets, closures->nfa->nodes.items[closures->paths.items[i].node].keys);
    }
  sw_indices_make_set (&sets);
  for (guint32 i = 0; i < sets.length; i++)
    {
      const SwKeys *keys = &self->context->keys.sets.items[sets.items[i]];

      for (guint32 j = 0; j < keys->n_ranges; j++)
        sw_key_classes_label (classes, keys->ranges[j], sets.items[i], 0);
    }
  sw_key_classes_finish (classes,
                         (SwRange){ self->machine->alphabet.min, self->machine->alphabet.max });
}

/* Adds the number of each path that can read a key of a transition of the DFA. */
static void
add_onward (SwParseSubsets *self, const SwParseSubset *subset, const SwKeyMap *classes,
            const SwTransition *transition, SwInterner *found)
{
  SwStep step = { .conditions = transition->conditions, .outcome = transition->outcome };
  guint32 after =
      SW_BISECT (i, classes->length, i == 0 || classes->items[i].low <= transition->low);

  for (step.key = transition->low; step.key <= transition->high;
       step.key = classes->items[after++].low)
    {
      sw_parse_subsets_list_candidates (self, subset, &step);
      for (guint32 i = 0; i < self->candidates.length; i++)
        {
          SwNfaCandidate candidate = self->candidates.items[i];

          sw_interner_add (
              found, (const guint32[]){ candidate.item - subset->first_item, candidate.path }, 2);
        }
      if (after == classes->length)
        break;
    }
}

static int
compare_pairs (const void *a, const void *b)
{
  const guint32 *first = a;
  const guint32 *second = b;
  guint at = first[0] == second[0];

  return (first[at] > second[at]) - (first[at] < second[at]);
}

guint32
sw_parse_subsets_list_onward (SwParseSubsets *self, guint32 number)
{
  SwParseSubset *subset = &self->subsets.items[number];
  g_auto (SwKeyClasses) classes = { 0 };
  g_auto (SwInterner) found = { 0 };
  const SwState *state;
  guint32 length;

  if (number == SW_LOST_SUBSET || subset->onward != SW_NONE)
    return number == SW_LOST_SUBSET ? 0 : subset->onward;
  state = &self->machine->states[subset->state];
  classify_keys (self, subset, &classes);
  for (const SwTransition *t = state->transitions; t < state->transitions + state->n_transitions;
       t++)
    if (self->machine->edges[sw_state_get_edge (state, t)].target != self->machine->error)
      add_onward (self, subset, &classes.map, t, &found);
  self->words.length = 0;
  for (guint32 i = 0; i < sw_interner_count (&found); i++)
    sw_indices_append (&self->words, sw_interner_get (&found, i, &length), 2);
  qsort (self->words.items, self->words.length / 2, 2 * sizeof (guint32), compare_pairs);
  return subset->onward = sw_parse_subsets_add_list (self, &self->words);
}
