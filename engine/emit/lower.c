#include "engine/emit/lower.h"

#include "engine/base/ranges.h"
#include "engine/machine/widest-edge.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>

#define MAX_CONDITIONS 16

typedef struct
{
  SwLowered *lowered;
  SwWideState wide_state;
  SwKeyMap wide; /* the state's move for each wide key; not used with SW_FALLBACK_CHART */
  SW_VECTOR (SwKey) starts; /* the keys at which the state's branch may change */
  SwKeyMap map;
  SwIndices words;
} Scratch;

/* Returns the number of the move, which is added only if it is new. */
static guint32
add_move (SwLowered *lowered, guint32 target, guint32 actions)
{
  const guint32 words[] = { SW_NONE, target, actions };
  guint32 number = sw_interner_add (&lowered->numbers, words, G_N_ELEMENTS (words));

  if (number == lowered->branches.length)
    sw_vector_push (&lowered->branches, (SwBranch){ SW_NONE, target, actions, 0 });
  return number;
}

guint32
sw_lowered_count_outcomes (const SwLowered *lowered, const SwBranch *test)
{
  const SwMachine *machine = lowered->machine;

  return 1U << machine->lists[machine->condition_sets[test->conditions].actions].length;
}

static guint32
add_edge_move (SwLowered *lowered, guint32 edge)
{
  const SwMachine *machine = lowered->machine;

  return edge != SW_NONE
             ? add_move (lowered, machine->edges[edge].target, machine->edges[edge].actions)
             : add_move (lowered, machine->error != SW_NONE ? machine->error : 0, 0);
}

static guint32
find_move (Scratch *scratch, guint32 state, const SwTransition *where)
{
  SwLowered *lowered = scratch->lowered;
  const SwMachine *machine = lowered->machine;

  if (lowered->fallback != SW_FALLBACK_CHART)
    return sw_key_map_lookup (&scratch->wide, sw_machine_widen_key (machine, where, where->low));

  return add_edge_move (lowered, sw_machine_find_edge (machine, state, where->low,
                                                       where->conditions, where->outcome));
}

static guint32
find_branch (Scratch *scratch, guint32 state, SwKey key, guint32 conditions)
{
  SwLowered *lowered = scratch->lowered;
  SwTransition where = { .low = key, .conditions = conditions };
  SwBranch test = { conditions, SW_NONE, 0, lowered->outcomes.length };
  SwIndices *words = &scratch->words;
  guint32 number;

  if (conditions == SW_NONE)
    return find_move (scratch, state, &where);

  words->length = 0;
  sw_vector_push (words, conditions);
  for (; where.outcome < sw_lowered_count_outcomes (lowered, &test); where.outcome++)
    sw_vector_push (words, find_move (scratch, state, &where));

  number = sw_interner_add (&lowered->numbers, words->items, words->length);
  if (number == lowered->branches.length)
    {
      sw_vector_push (&lowered->branches, test);
      sw_indices_append (&lowered->outcomes, words->items + 1, words->length - 1);
    }
  return number;
}

static void
add_range (Scratch *scratch, SwKey low, SwKey high)
{
  sw_vector_push (&scratch->starts, low);
  if (high < scratch->lowered->machine->alphabet.max)
    sw_vector_push (&scratch->starts, high + 1);
}

static void
map_alphabet_keys (Scratch *scratch, guint32 index)
{
  const SwMachine *machine = scratch->lowered->machine;
  const SwState *state = &machine->states[index];

  scratch->starts.length = 0;
  sw_vector_push (&scratch->starts, machine->alphabet.min);
  for (guint32 i = 0; i < state->n_transitions; i++)
    add_range (scratch, state->transitions[i].low, state->transitions[i].high);
  for (guint32 i = 0; i < state->n_guards; i++)
    add_range (scratch, state->guards[i].low, state->guards[i].high);
  if (state->n_transitions > 0
      && (state->n_guards > 0
          || state->transitions[state->n_transitions - 1].conditions != SW_NONE))
    qsort (scratch->starts.items, scratch->starts.length, sizeof (SwKey), sw_compare_keys);

  for (guint32 i = 0; i < scratch->starts.length; i++)
    {
      SwKey key = scratch->starts.items[i];

      if (i == 0 || key != scratch->starts.items[i - 1])
        sw_key_map_append (
            &scratch->map, key,
            find_branch (scratch, index, key, sw_machine_find_conditions (machine, index, key)));
    }
}

/* The -G styles have no test for the end of an alphabet, and so take its last key's conditions for
 * those of all higher keys. */
static guint32
find_conditions_beyond (const Scratch *scratch, guint32 index)
{
  const SwMachine *machine = scratch->lowered->machine;

  return scratch->lowered->fallback == SW_FALLBACK_GOTOS
             ? sw_machine_find_conditions (machine, index, machine->alphabet.max)
             : SW_NONE;
}

/* An unsigned alphabet is often fed signed bytes, which those styles compare as huge numbers. */
static void
map_lower_keys (Scratch *scratch, guint32 index)
{
  guint32 conditions = find_conditions_beyond (scratch, index);

  sw_key_map_append (&scratch->map, G_MININT64, scratch->wide.items[0].value);
  if (conditions != SW_NONE && !scratch->lowered->machine->alphabet.is_signed)
    for (SwKey key = SW_BYTE_RANGE_LOW + 1; key < 0; key++)
      sw_key_map_append (&scratch->map, key, find_branch (scratch, index, key, conditions));
}

/* A signed byte alphabet is often fed unsigned bytes, and Ragel's code then takes 128 to 255 for
 * wide keys. Anything higher goes where the highest wide keys do. */
static void
map_higher_keys (Scratch *scratch, guint32 index)
{
  const SwMachine *machine = scratch->lowered->machine;
  const SwKeyMap *wide = &scratch->wide;
  SwKey max = machine->alphabet.max;
  guint32 conditions = find_conditions_beyond (scratch, index);

  if (conditions != SW_NONE)
    for (SwKey key = max + 1; key <= G_MAXUINT8; key++)
      sw_key_map_append (&scratch->map, key, find_branch (scratch, index, key, conditions));
  else if (max < G_MAXUINT8)
    {
      sw_key_map_append (&scratch->map, max + 1, sw_key_map_lookup (wide, max + 1));
      for (guint32 i = 0; i < wide->length; i++)
        if (wide->items[i].low > max + 1 && wide->items[i].low <= G_MAXUINT8)
          sw_key_map_append (&scratch->map, wide->items[i].low, wide->items[i].value);
    }
  sw_key_map_append (&scratch->map, MAX (max, G_MAXUINT8) + 1, sw_vector_last (wide).value);
}

static void
lower_state (Scratch *scratch, guint32 index)
{
  SwLowered *lowered = scratch->lowered;
  const SwState *state = &lowered->machine->states[index];
  SwLoweredState *result = &lowered->states[index];

  scratch->map.length = 0;
  if (lowered->fallback == SW_FALLBACK_CHART)
    map_alphabet_keys (scratch, index);
  else
    {
      /* C reads such keys in the alphabet's own type, so none is outside it. */
      gboolean is_whole =
          lowered->machine->alphabet.size >= 4 && lowered->machine->host == SW_HOST_C;

      sw_wide_state_load (&scratch->wide_state, index);
      sw_wide_state_map_edges (&scratch->wide_state, lowered->fallback == SW_FALLBACK_GOTOS,
                               &scratch->wide);
      for (guint32 i = 0; i < scratch->wide.length; i++)
        scratch->wide.items[i].value = add_edge_move (lowered, scratch->wide.items[i].value);
      if (!is_whole)
        map_lower_keys (scratch, index);
      map_alphabet_keys (scratch, index);
      if (!is_whole)
        map_higher_keys (scratch, index);
    }
  result->map.length = scratch->map.length;
  result->map.items =
      sw_arena_copy (lowered->arena, scratch->map.items, scratch->map.length * sizeof (SwInterval));

  if (state->eof_target != SW_NONE)
    result->eof_move = add_move (lowered, state->eof_target, state->eof_actions);
  lowered->has_to_actions |= state->to_actions != 0;
  lowered->has_from_actions |= state->from_actions != 0;
  lowered->has_eof_actions |= state->eof_target == SW_NONE && state->eof_actions != 0;
  lowered->has_eof_moves |= state->eof_target != SW_NONE;
}

void
sw_lower_check (const SwMachine *machine, GPtrArray *diagnostics)
{
  if (machine->interface.high_key.source != NULL)
    sw_diagnostics_add (diagnostics, SW_SEVERITY_ERROR, machine->interface.high_key,
                        _ ("generated code cannot tell the keys from 0x7ffffffffffffffe to "
                           "0xfffffffffffffffe apart; use a signed alphtype"));
  for (const SwState *state = machine->states; state < machine->states + machine->n_states; state++)
    for (guint32 i = 0; i < state->n_guards; i++)
      {
        const SwConditionSet *set = &machine->condition_sets[state->guards[i].conditions];
        const SwList *list = &machine->lists[set->actions];

        if (list->length <= MAX_CONDITIONS)
          continue;
        sw_diagnostics_add (diagnostics, SW_SEVERITY_ERROR,
                            machine->actions[list->items[MAX_CONDITIONS]].span,
                            _ ("generated code can test at most %d conditions on one key; join "
                               "some of them into one action"),
                            MAX_CONDITIONS);
        return;
      }
}

SwLowered *
sw_lower (const SwMachine *machine, SwFallback fallback)
{
  SwLowered *lowered = g_new0 (SwLowered, 1);
  Scratch scratch = { .lowered = lowered, .wide_state.machine = machine };

  lowered->machine = machine;
  /* No key lies outside a 64-bit alphabet, and Ragel has no wide keys for one. */
  lowered->fallback = machine->alphabet.size < 8 ? fallback : SW_FALLBACK_CHART;
  lowered->arena = sw_arena_new ();
  lowered->states = sw_arena_new0 (lowered->arena, SwLoweredState, machine->n_states);
  for (guint32 i = 0; i < machine->n_states; i++)
    {
      lowered->states[i].eof_move = SW_NONE;
      if (i != machine->error)
        lower_state (&scratch, i);
    }

  sw_wide_state_clear (&scratch.wide_state);
  sw_vector_clear (&scratch.wide);
  sw_vector_clear (&scratch.starts);
  sw_vector_clear (&scratch.map);
  sw_vector_clear (&scratch.words);
  return lowered;
}

void
sw_lowered_free (SwLowered *lowered)
{
  sw_vector_clear (&lowered->branches);
  sw_vector_clear (&lowered->outcomes);
  sw_interner_clear (&lowered->numbers);
  sw_arena_free (lowered->arena);
  g_free (lowered);
}
