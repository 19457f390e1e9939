#include "engine/emit/lower.h"

#include "engine/base/bisect.h"
#include "engine/base/ranges.h"
#include "engine/emit/fallback.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>

#define MAX_CONDITIONS 16

typedef struct
{
  SwLowered *lowered;
  SwArms wide; /* the state's moves by Ragel's wide keys, unless the fallback is the chart's */
  SW_VECTOR (SwKey) starts; /* the keys at which the state's branch may change */
  SwArms arms;
  SwIndices words;
} Scratch;

void
sw_arms_append (SwArms *arms, SwKey low, guint32 branch)
{
  if (arms->length == 0)
    sw_vector_push (arms, (SwArm){ G_MININT64, branch });
  else if (sw_vector_last (arms).branch != branch)
    sw_vector_push (arms, (SwArm){ low, branch });
}

guint32
sw_arms_find (const SwArm *arms, guint32 n_arms, SwKey key)
{
  return arms[SW_BISECT (i, n_arms - 1, arms[i + 1].low <= key)].branch;
}

guint32
sw_lowered_add_move (SwLowered *lowered, guint32 target, guint32 actions)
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
find_move (Scratch *scratch, guint32 state, const SwTransition *where)
{
  SwLowered *lowered = scratch->lowered;
  const SwMachine *machine = lowered->machine;
  guint32 edge;

  if (lowered->fallback != SW_FALLBACK_CHART)
    return sw_arms_find (scratch->wide.items, scratch->wide.length,
                         sw_machine_widen_key (machine, where, where->low));

  edge = sw_machine_find_edge (machine, state, where->low, where->conditions, where->outcome);
  if (edge == SW_NONE)
    return sw_lowered_add_move (lowered, machine->error, 0);
  return sw_lowered_add_move (lowered, machine->edges[edge].target, machine->edges[edge].actions);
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

/* Appends the arms for the keys of the alphabet. */
static void
add_alphabet_arms (Scratch *scratch, guint32 index)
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
        sw_arms_append (
            &scratch->arms, key,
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
add_lower_arms (Scratch *scratch, guint32 index)
{
  guint32 conditions = find_conditions_beyond (scratch, index);

  sw_arms_append (&scratch->arms, G_MININT64, scratch->wide.items[0].branch);
  if (conditions != SW_NONE && !scratch->lowered->machine->alphabet.is_signed)
    for (SwKey key = SW_WINDOW_LOW + 1; key < 0; key++)
      sw_arms_append (&scratch->arms, key, find_branch (scratch, index, key, conditions));
}

/* A signed byte alphabet is often fed unsigned bytes, and Ragel's code then takes 128 to 255 for
 * wide keys. Anything higher goes where the highest wide keys do. */
static void
add_higher_arms (Scratch *scratch, guint32 index)
{
  const SwMachine *machine = scratch->lowered->machine;
  const SwArms *wide = &scratch->wide;
  SwKey max = machine->alphabet.max;
  guint32 conditions = find_conditions_beyond (scratch, index);

  if (conditions != SW_NONE)
    for (SwKey key = max + 1; key <= G_MAXUINT8; key++)
      sw_arms_append (&scratch->arms, key, find_branch (scratch, index, key, conditions));
  else if (max < G_MAXUINT8)
    {
      sw_arms_append (&scratch->arms, max + 1, sw_arms_find (wide->items, wide->length, max + 1));
      for (guint32 i = 0; i < wide->length; i++)
        if (wide->items[i].low > max + 1 && wide->items[i].low <= G_MAXUINT8)
          sw_arms_append (&scratch->arms, wide->items[i].low, wide->items[i].branch);
    }
  sw_arms_append (&scratch->arms, MAX (max, G_MAXUINT8) + 1, sw_vector_last (wide).branch);
}

static void
lower_state (Scratch *scratch, guint32 index)
{
  SwLowered *lowered = scratch->lowered;
  const SwState *state = &lowered->machine->states[index];
  SwLoweredState *result = &lowered->states[index];

  scratch->arms.length = 0;
  if (lowered->fallback == SW_FALLBACK_CHART)
    add_alphabet_arms (scratch, index);
  else
    {
      /* C reads such keys in the alphabet's own type, so none is outside it. */
      gboolean is_whole =
          lowered->machine->alphabet.size >= 4 && lowered->machine->host == SW_HOST_C;

      sw_fallback_list_moves (lowered, index, &scratch->wide);
      if (!is_whole)
        add_lower_arms (scratch, index);
      add_alphabet_arms (scratch, index);
      if (!is_whole)
        add_higher_arms (scratch, index);
    }
  result->n_arms = scratch->arms.length;
  result->arms =
      sw_arena_copy (lowered->arena, scratch->arms.items, result->n_arms * sizeof (SwArm));

  if (state->eof_target != SW_NONE)
    result->eof_move = sw_lowered_add_move (lowered, state->eof_target, state->eof_actions);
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
  Scratch scratch = { .lowered = lowered };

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

  sw_vector_clear (&scratch.wide);
  sw_vector_clear (&scratch.starts);
  sw_vector_clear (&scratch.arms);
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
