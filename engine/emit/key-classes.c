#include "engine/emit/key-classes.h"

#include "engine/base/bisect.h"
#include "engine/base/ranges.h"

#include <stdlib.h>

typedef SW_VECTOR (SwKey) Keys;

/* The number of keys, in an ascending list, that are below this one. */
static guint32
count_below (const SwKey *keys, guint32 n_keys, SwKey key)
{
  return SW_BISECT (i, n_keys, keys[i] < key);
}

guint32
sw_key_classes_find_end (const SwKeyClasses *classes, const SwLoweredState *state, guint32 arm)
{
  return arm + 1 < state->n_arms ? count_below (classes->samples.items, classes->samples.length,
                                                state->arms[arm + 1].low)
                                 : classes->samples.length;
}

static void
list_arm_starts (const SwLoweredState *states, guint32 n_states, Keys *starts)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_int64_hash, g_int64_equal);

  sw_vector_reserve (starts, 1);
  for (guint32 state = 0; state < n_states; state++)
    for (guint32 i = 0; i < states[state].n_arms; i++)
      if (g_hash_table_add (seen, (gpointer) &states[state].arms[i].low))
        sw_vector_push (starts, states[state].arms[i].low);
  qsort (starts->items, starts->length, sizeof (SwKey), sw_compare_keys);
}

/* Two stretches of keys are in one class if every state has the same branch for both. Each gets the
 * sum of a 64-bit hash of every state and its branch, at a cost of one addition for each arm. */
void
sw_key_classes_init (SwKeyClasses *classes, const SwLoweredState *states, guint32 n_states)
{
  g_auto (SwInterner) sums = { 0 };
  g_autofree guint64 *steps = NULL;
  Keys starts = { 0 };
  guint64 sum = 0;

  *classes = (SwKeyClasses){ 0 };
  list_arm_starts (states, n_states, &starts);
  steps = g_new0 (guint64, starts.length);
  for (guint32 state = 0; state < n_states; state++)
    {
      guint64 before = 0;

      for (guint32 i = 0; i < states[state].n_arms; i++)
        {
          const SwArm *arm = &states[state].arms[i];
          guint64 hash = sw_hash_mix (sw_hash_mix (sw_hash_mix (1, state), arm->branch), state);

          steps[count_below (starts.items, starts.length, arm->low)] += hash - before;
          before = hash;
        }
    }

  for (guint32 i = 0; i < starts.length; i++)
    {
      guint32 number;

      sum += steps[i];
      number = sw_interner_add (&sums, (guint32[]){ (guint32) sum, (guint32) (sum >> 32) }, 2);
      if (number == classes->samples.length)
        sw_vector_push (&classes->samples, starts.items[i]);
      sw_arms_append (&classes->arms, starts.items[i], number);
    }
  sw_vector_clear (&starts);
}

void
sw_key_classes_clear (SwKeyClasses *classes)
{
  sw_vector_clear (&classes->arms);
  sw_vector_clear (&classes->samples);
}

/* The state's edge for every key, as arms. */
static SwLoweredState
list_edges (const SwMachine *machine, const SwState *state, SwArena *arena)
{
  SwKey next = machine->alphabet.min;
  SwLoweredState result = { 0 };
  SwArms arms = { 0 };

  for (guint32 i = 0; i < state->n_transitions; i++)
    {
      const SwTransition *transition = &state->transitions[i];

      if (next < transition->low)
        sw_arms_append (&arms, next, SW_NONE);
      sw_arms_append (&arms, transition->low, transition->edge_offset);
      next = transition->high + 1;
    }
  if (next <= machine->alphabet.max)
    sw_arms_append (&arms, next, SW_NONE);
  result.n_arms = arms.length;
  result.arms = sw_arena_copy (arena, arms.items, arms.length * sizeof (SwArm));
  sw_vector_clear (&arms);
  return result;
}

static void
set_transitions (SwState *state, const SwLoweredState *edges, const SwKeyClasses *classes,
                 SwArena *arena)
{
  SwTransition *transitions = sw_arena_new0 (arena, SwTransition, edges->n_arms);
  guint32 first = 0;

  state->transitions = transitions;
  state->n_transitions = 0;
  for (guint32 i = 0; i < edges->n_arms; i++)
    {
      guint32 end = sw_key_classes_find_end (classes, edges, i);

      if (first < end && edges->arms[i].branch != SW_NONE)
        transitions[state->n_transitions++] =
            (SwTransition){ first, end - 1, SW_NONE, 0, edges->arms[i].branch };
      first = end;
    }
}

/* States that share their transitions are done once, which is what saves the time. */
void
sw_machine_copy_for_classes (SwMachine *copy, const SwMachine *machine, SwKeyClasses *classes,
                             SwArena *arena)
{
  g_autoptr (GHashTable) models = g_hash_table_new (NULL, NULL);
  SwState *states = sw_arena_copy (arena, machine->states, machine->n_states * sizeof (SwState));
  g_autofree SwLoweredState *edges = g_new0 (SwLoweredState, machine->n_states);

  for (guint32 i = 0; i < machine->n_states; i++)
    if (states[i].n_transitions == 0)
      edges[i] = list_edges (machine, &states[i], arena);
    else if (!g_hash_table_contains (models, states[i].transitions))
      {
        g_hash_table_insert (models, (gpointer) states[i].transitions, &states[i]);
        edges[i] = list_edges (machine, &states[i], arena);
      }
  sw_key_classes_init (classes, edges, machine->n_states);

  for (guint32 i = 0; i < machine->n_states; i++)
    if (edges[i].n_arms > 0)
      set_transitions (&states[i], &edges[i], classes, arena);
    else
      {
        const SwState *model = g_hash_table_lookup (models, states[i].transitions);

        states[i].transitions = model->transitions;
        states[i].n_transitions = model->n_transitions;
      }
  *copy = *machine;
  copy->states = states;
  copy->alphabet.min = 0;
  copy->alphabet.max = classes->samples.length - 1;
}
