/* Finds the states that loop on a set of bytes, and writes the vector test that ends such a run. */
#include "engine/emit/c-dispatch.h"

#include <stdlib.h>

/* A vector test with more ranges than this leaves the smallest ones to the state's own code. */
#define MAX_RANGES 5

/* A scanner's note of the latest match need only be made for the last byte of a run. */
static gboolean
is_idempotent (const SwMachine *machine, guint32 index)
{
  const SwList *list = &machine->lists[index];

  for (guint32 i = 0; i < list->length; i++)
    if (machine->actions[list->items[i]].kind != SW_ACTION_SET_TE
        && machine->actions[list->items[i]].kind != SW_ACTION_STORE)
      return FALSE;
  return TRUE;
}

/* The bytes, as unsigned, that take a move whichever sign the program gives them. */
static guint
collect_bytes (const SwLowered *lowered, guint32 index, guint32 move, SwWindowSet *bytes)
{
  const SwLoweredState *state = &lowered->states[index];
  gboolean is_exact = lowered->fallback == SW_FALLBACK_CHART;
  gboolean is_signed = lowered->machine->alphabet.is_signed;
  guint count = 0;

  *bytes = (SwWindowSet){ 0 };
  for (int byte = 0; byte <= G_MAXUINT8; byte++)
    if ((sw_arms_find (state->arms, state->n_arms, byte) == move
         || (is_exact && is_signed && byte > G_MAXINT8))
        && (byte <= G_MAXINT8 || (is_exact && !is_signed)
            || sw_arms_find (state->arms, state->n_arms, byte - 256) == move))
      {
        sw_window_set_add (bytes, byte, byte);
        count++;
      }
  return count;
}

guint32
sw_c_find_loop (const SwLowered *lowered, guint32 index)
{
  const SwMachine *machine = lowered->machine;
  const SwLoweredState *state = &lowered->states[index];
  guint32 best = SW_NONE;
  guint most = 0;

  if (machine->states[index].to_actions != 0 || machine->states[index].from_actions != 0)
    return SW_NONE;
  for (guint32 i = 0; i < state->n_arms; i++)
    {
      guint32 move = state->arms[i].branch;
      const SwBranch *branch = &lowered->branches.items[move];
      SwWindowSet bytes;
      guint count;

      if (branch->target != index || move == best || !is_idempotent (machine, branch->actions))
        continue;
      count = collect_bytes (lowered, index, move, &bytes);
      if (count > most)
        {
          best = move;
          most = count;
        }
    }
  return best;
}

static int
compare_widths (const void *a, const void *b)
{
  const SwRange *first = a;
  const SwRange *second = b;
  SwKey wider = (second->high - second->low) - (first->high - first->low);

  return (int) (wider != 0 ? wider : first->low - second->low);
}

static void
write_ranges (SwWriter *writer, const SwRange *ranges, guint n_ranges)
{
  for (guint i = 0; i < n_ranges; i++)
    {
      sw_writer_add (writer, "%s", i > 0 ? " | " : "");
      if (ranges[i].low == ranges[i].high)
        sw_writer_add (writer, "STATEWALK_IS (%d)", (int) ranges[i].low);
      else
        sw_writer_add (writer, "STATEWALK_IN (%d, %d)", (int) ranges[i].low, (int) ranges[i].high);
    }
}

void
sw_c_write_skip (const SwDispatch *dispatch)
{
  SwWriter *writer = dispatch->exec->writer;
  const SwWindowSet nothing = { 0 };
  SwWindowSet no_bytes = { 0 };
  SwWindowSet others = { 0 };
  SwWindowSet bytes;
  SwRange inside[128];
  SwRange outside[128];
  guint n_inside;
  guint n_outside;
  guint set;

  collect_bytes (dispatch->exec->lowered, dispatch->state, dispatch->loop, &bytes);
  for (int byte = 0; byte <= G_MAXUINT8; byte++)
    if (!sw_window_set_has (&bytes, byte))
      sw_window_set_add (&others, byte, byte);
  n_inside = sw_window_set_cover (&bytes, &nothing, inside, G_N_ELEMENTS (inside));
  n_outside = sw_window_set_cover (&others, &nothing, outside, G_N_ELEMENTS (outside));
  sw_window_set_add (&no_bytes, SW_WINDOW_LOW, -1);
  sw_window_set_add (&no_bytes, SW_WINDOW_HIGH, SW_WINDOW_HIGH);
  set = sw_window_sets_find (dispatch->sets, &bytes, &no_bytes);

  sw_writer_add (writer, "$skip _sw_sets[%u] + %d, %u,\n  ", set / 8, -SW_WINDOW_LOW,
                 1U << set % 8);
  if (n_outside == 0)
    sw_writer_add (writer, "_sw_bytes & 0");
  else if (n_outside <= MIN (n_inside, MAX_RANGES))
    write_ranges (writer, outside, n_outside);
  else
    {
      qsort (inside, n_inside, sizeof (SwRange), compare_widths);
      sw_writer_add (writer, "~(");
      write_ranges (writer, inside, MIN (n_inside, MAX_RANGES));
      sw_writer_add (writer, ")");
    }
  sw_writer_add (writer, ",\n  ");
}
