#include "engine/machine/widest-edge.h"

/* Whether two edges are one move in generated code. SW_NONE is the failure with no action. */
static gboolean
is_same_move (const SwMachine *machine, guint32 a, guint32 b)
{
  return a == SW_NONE || b == SW_NONE
             ? a == b
             : machine->edges[a].target == machine->edges[b].target
                   && machine->edges[a].actions == machine->edges[b].actions;
}

/* Ragel settles a tie for the move that it met first, by state and then by key. It meets a gap only
 * after the transition that follows it. */
static guint32
choose_earlier (const SwMachine *machine, guint32 a, guint32 b)
{
  gboolean has_failure = a == SW_NONE || b == SW_NONE;

  for (const SwState *state = machine->states + (machine->error != SW_NONE);; state++)
    {
      SwKey last = machine->alphabet.min - 1; /* an alphabet that leaves keys out is narrow */

      for (const SwTransition *transition = state->transitions;
           transition < state->transitions + state->n_transitions; transition++)
        {
          guint32 edge = sw_state_get_edge (state, transition);

          if (is_same_move (machine, edge, a) || is_same_move (machine, edge, b))
            return is_same_move (machine, edge, a) ? a : b;
          if (has_failure && sw_machine_widen_key (machine, transition, transition->low) > last + 1)
            return SW_NONE;
          last = sw_machine_widen_key (machine, transition, transition->high);
        }
      if (has_failure && last < machine->alphabet.max)
        return SW_NONE;
    }
}

/* SW_NONE if most keys fail. */
static guint32
find_widest_edge (const SwMachine *machine, const SwState *state)
{
  g_autofree double *widths = g_new0 (double, state->n_edges + 1);
  double most =
      (double) sw_machine_find_last_wide_key (machine, state) - (double) machine->alphabet.min + 1;
  guint32 widest = SW_NONE;

  for (guint32 i = 0; i < state->n_transitions; i++)
    {
      double width = (double) state->transitions[i].high - (double) state->transitions[i].low + 1;

      widths[state->transitions[i].edge_offset] += width;
      most -= width;
    }
  for (guint32 i = 0; i < state->n_edges; i++)
    {
      if (widths[i] > most)
        widest = state->first_edge + i;
      else if (widths[i] == most)
        widest = choose_earlier (machine, widest, state->first_edge + i);
      most = MAX (most, widths[i]);
    }
  return widest;
}

guint32
sw_find_edge_taken (const SwMachine *machine, guint32 state, SwKey key, guint32 conditions,
                    guint32 outcome)
{
  guint32 edge = sw_machine_find_edge (machine, state, key, conditions, outcome);

  if (G_UNLIKELY (key < machine->alphabet.min || key > machine->alphabet.max)
      || (edge == SW_NONE && conditions != SW_NONE
          && sw_machine_widen_key (
                 machine, &(SwTransition){ .conditions = conditions, .outcome = outcome }, key)
                 > sw_machine_find_last_wide_key (machine, &machine->states[state])))
    return find_widest_edge (machine, &machine->states[state]);
  return edge;
}
