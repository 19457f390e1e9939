/* Ragel's code treats a key and the outcome of its conditions as one wide key. A gap below a
 * state's last wide key fails. Anything above it, or below the alphabet, takes the move that has
 * the most keys. The -G styles also trust the alphabet's ends, and leave out some tests of them. */
#include "engine/emit/fallback.h"

#include <stdlib.h>

typedef struct
{
  SwKey low;
  SwKey high;
  guint32 move;
} Run;

typedef SW_VECTOR (Run) Runs;

static void
append_run (Runs *runs, Run run)
{
  if (runs->length > 0 && sw_vector_last (runs).move == run.move)
    sw_vector_last (runs).high = run.high;
  else
    sw_vector_push (runs, run);
}

static int
compare_lows (const void *a, const void *b)
{
  return (((const Run *) a)->low > ((const Run *) b)->low)
         - (((const Run *) a)->low < ((const Run *) b)->low);
}

static int
compare_moves (const void *a, const void *b)
{
  return (((const Run *) a)->move > ((const Run *) b)->move)
         - (((const Run *) a)->move < ((const Run *) b)->move);
}

/* The state's transitions by wide key, each with its edge for a move. */
static void
list_transitions (const SwMachine *machine, const SwState *state, Runs *runs)
{
  sw_vector_resize (runs, state->n_transitions);
  for (guint32 i = 0; i < state->n_transitions; i++)
    {
      const SwTransition *transition = &state->transitions[i];

      runs->items[i] = (Run){ sw_machine_widen_key (machine, transition, transition->low),
                              sw_machine_widen_key (machine, transition, transition->high),
                              sw_state_get_edge (state, transition) };
    }
  if (machine->n_condition_sets > 1)
    qsort (runs->items, runs->length, sizeof (Run), compare_lows);
}

/* Covers the wide keys from the alphabet's first to its last, or to the state's if that is higher.
 * Moves are numbered in the order in which Ragel meets them, which is how it settles ties. */
static void
fill_gaps (SwLowered *lowered, const Runs *transitions, Runs *runs)
{
  const SwMachine *machine = lowered->machine;
  SwKey next = machine->alphabet.min;

  for (guint32 i = 0; i < transitions->length; i++)
    {
      Run run = transitions->items[i];
      const SwEdge *edge = &machine->edges[run.move];

      run.move = sw_lowered_add_move (lowered, edge->target, edge->actions);
      if (next < run.low && machine->error != SW_NONE)
        append_run (runs, (Run){ next, run.low - 1, sw_lowered_add_move (lowered, 0, 0) });
      append_run (runs, run);
      next = run.high + 1;
    }
  if (next <= machine->alphabet.max)
    append_run (runs, (Run){ next, machine->alphabet.max, sw_lowered_add_move (lowered, 0, 0) });
}

static guint32
find_widest_move (const Runs *runs, Runs *scratch)
{
  guint32 widest = SW_NONE;
  SwKey most = 0;
  SwKey keys = 0;

  sw_vector_resize (scratch, runs->length);
  memcpy (scratch->items, runs->items, runs->length * sizeof (Run));
  qsort (scratch->items, scratch->length, sizeof (Run), compare_moves);
  for (guint32 i = 0; i < scratch->length; i++)
    {
      const Run *run = &scratch->items[i];

      keys = (i > 0 && run[-1].move == run->move ? keys : 0) + (run->high - run->low + 1);
      if (keys > most)
        {
          most = keys;
          widest = run->move;
        }
    }
  return widest;
}

/* The index of the last run that one range test covers, starting from first: it reaches across
 * single keys, which are tested before it, to further runs of its move. */
static guint32
extend_range (const Runs *runs, guint32 first, guint32 widest)
{
  guint32 last = first;

  for (guint32 i = first + 1; i < runs->length; i++)
    if (runs->items[i].move == runs->items[first].move)
      last = i;
    else if (runs->items[i].move == widest || runs->items[i].low != runs->items[i].high)
      break;
  return last;
}

/* The ranges that the -G styles search by halving: neither single keys nor the widest move's. */
static void
list_searched_ranges (const Runs *runs, guint32 widest, Runs *ranges)
{
  ranges->length = 0;
  for (guint32 i = 0; i < runs->length; i++)
    {
      Run range = runs->items[i];

      if (range.move == widest)
        continue;
      i = extend_range (runs, i, widest);
      range.high = runs->items[i].high;
      if (range.low != range.high)
        sw_vector_push (ranges, range);
    }
}

static gboolean
is_searched_last (guint32 index, guint32 count)
{
  guint32 low = 0;
  guint32 high = count - 1;

  for (guint32 middle = high / 2; middle != index; middle = (low + high) / 2)
    if (index < middle)
      high = middle - 1;
    else
      low = middle + 1;
  return low == high;
}

/* The keys above the alphabet that a range ending with it catches, for want of an upper test. */
static Run
find_overreach (const Runs *ranges, SwKey max)
{
  for (guint32 i = 0; i < ranges->length; i++)
    if (ranges->items[i].high == max && is_searched_last (i, ranges->length))
      return (Run){ max + 1, i + 1 < ranges->length ? ranges->items[i + 1].low - 1 : G_MAXINT64,
                    ranges->items[i].move };
  return (Run){ 0, -1, SW_NONE };
}

void
sw_fallback_list_moves (SwLowered *lowered, guint32 state, SwArms *wide)
{
  const SwMachine *machine = lowered->machine;
  Runs runs = { 0 };
  Runs scratch = { 0 };
  Run overreach = { 0, -1, SW_NONE };
  guint32 widest;
  guint32 below;

  list_transitions (machine, &machine->states[state], &scratch);
  fill_gaps (lowered, &scratch, &runs);
  below = widest = find_widest_move (&runs, &scratch);
  if (lowered->fallback == SW_FALLBACK_GOTOS)
    {
      list_searched_ranges (&runs, widest, &scratch);
      overreach = find_overreach (&scratch, machine->alphabet.max);
      if (scratch.length > 0 && scratch.items[0].low == machine->alphabet.min)
        below = scratch.items[0].move;
    }
  append_run (&runs, (Run){ sw_vector_last (&runs).high + 1, G_MAXINT64, widest });

  for (Run *run = runs.items; run < runs.items + runs.length; run++)
    if (run->move == widest && run->low >= overreach.low && run->low <= overreach.high)
      run->move = overreach.move;
  /* These styles compare with unsigned constants, beside which a negative key is a huge one. Wide
   * keys have a signed type. */
  if (lowered->fallback == SW_FALLBACK_GOTOS && !machine->alphabet.is_signed
      && machine->states[state].n_guards == 0)
    below = sw_vector_last (&runs).move;

  wide->length = 0;
  sw_arms_append (wide, G_MININT64, below);
  for (guint32 i = 0; i < runs.length; i++)
    sw_arms_append (wide, runs.items[i].low, runs.items[i].move);
  sw_vector_clear (&runs);
  sw_vector_clear (&scratch);
}
