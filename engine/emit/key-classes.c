#include "engine/emit/key-classes.h"

#include "engine/base/bisect.h"

/* The number of classes whose lowest keys are below a key, or not above it. */
static guint32
count_classes (const SwKeyClasses *classes, SwKey key, gboolean is_included)
{
  const SwKey *lowest = classes->lowest.items;

  return SW_BISECT (i, classes->lowest.length, is_included ? lowest[i] <= key : lowest[i] < key);
}

guint32
sw_find_class_after (const SwKeyClasses *classes, const SwKeyMap *map, guint32 interval)
{
  return interval + 1 < map->length ? count_classes (classes, map->items[interval + 1].low, FALSE)
                                    : classes->lowest.length;
}

void
sw_lowered_find_classes (const SwLowered *lowered, SwKeyClasses *classes)
{
  for (guint32 state = 0; state < lowered->machine->n_states; state++)
    {
      const SwKeyMap *map = &lowered->states[state].map;

      /* The first branch needs no label: its keys are those that have none for this state. */
      for (guint32 i = 1; i < map->length; i++)
        if (map->items[i].value != map->items[0].value)
          {
            SwKey high = i + 1 < map->length ? map->items[i + 1].low - 1 : G_MAXINT64;

            sw_key_classes_label (classes, (SwRange){ map->items[i].low, high }, state,
                                  map->items[i].value);
          }
    }
  sw_key_classes_finish (classes, (SwRange){ G_MININT64, G_MAXINT64 });
}

static void
translate_transitions (SwState *state, const SwKeyClasses *classes, SwArena *arena)
{
  SwTransition *transitions = sw_arena_new0 (arena, SwTransition, state->n_transitions);
  guint32 length = 0;

  for (guint32 i = 0; i < state->n_transitions; i++)
    {
      SwTransition transition = state->transitions[i];

      transition.low = count_classes (classes, transition.low, FALSE);
      transition.high = (SwKey) count_classes (classes, transition.high, TRUE) - 1;
      if (transition.low <= transition.high)
        transitions[length++] = transition;
    }
  state->transitions = transitions;
  state->n_transitions = length;
}

/* States that share their transitions are done once, which is what saves the time. */
void
sw_machine_copy_for_classes (SwMachine *copy, const SwMachine *machine, SwKeyClasses *classes,
                             SwArena *arena)
{
  g_autoptr (GHashTable) firsts = g_hash_table_new (NULL, NULL); /* by their transitions */
  SwState *states = sw_arena_copy (arena, machine->states, machine->n_states * sizeof (SwState));

  for (guint32 i = 0; i < machine->n_states; i++)
    if (states[i].n_transitions > 0 && !g_hash_table_contains (firsts, states[i].transitions))
      {
        g_hash_table_insert (firsts, (gpointer) states[i].transitions, &states[i]);
        for (const SwTransition *t = states[i].transitions;
             t < states[i].transitions + states[i].n_transitions; t++)
          sw_key_classes_label (classes, (SwRange){ t->low, t->high }, i, t->edge_offset);
      }
  sw_key_classes_finish (classes, (SwRange){ machine->alphabet.min, machine->alphabet.max });

  for (SwState *state = states; state < states + machine->n_states; state++)
    if (state->n_transitions > 0)
      {
        const SwState *first = g_hash_table_lookup (firsts, state->transitions);

        if (first == state)
          translate_transitions (state, classes, arena);
        state->transitions = first->transitions;
        state->n_transitions = first->n_transitions;
      }
  *copy = *machine;
  copy->states = states;
  copy->alphabet.min = 0;
  copy->alphabet.max = classes->lowest.length - 1;
}
