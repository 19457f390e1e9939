#include "engine/check/analysis/control-flow.h"

static void
add_edge (SwControlFlow *flow, SwControlEdge edge)
{
  sw_vector_push (&flow->edges, edge);
  sw_digraph_add_edge (&flow->graph, edge.source, edge.target);
}

/* Adds a copy of edge for each jump, call and exit in a list's actions. */
static void
add_jumps (SwControlFlow *flow, const SwEffects *effects, SwControlEdge edge, guint32 list)
{
  SwActionIter iter = sw_machine_iterate_actions (effects->machine, list);

  while (sw_action_iter_next (&iter, &edge.action))
    for (guint32 i = 0; i < effects->actions[edge.action].n_effects; i++)
      {
        edge.effect = &effects->actions[edge.action].effects[i];
        if (edge.effect->kind < SW_EFFECT_NEXT || edge.effect->kind > SW_EFFECT_LEAVE)
          continue;
        edge.target = edge.effect->kind <= SW_EFFECT_CALL ? edge.effect->state : SW_NONE;
        flow->has_computed_jump |= edge.effect->kind <= SW_EFFECT_CALL && edge.target == SW_NONE;
        add_edge (flow, edge);
      }
}

static gpointer
compute (SwChecker *checker)
{
  const SwMachine *machine = checker->machine;
  SwControlFlow *flow = g_new0 (SwControlFlow, 1);

  flow->graph.n_nodes = machine->n_states;
  for (guint32 s = 0; s < machine->n_states; s++)
    {
      const SwState *state = &machine->states[s];
      SwControlEdge edge = { s, SW_NONE, SW_NONE, SW_NONE, NULL };

      add_jumps (flow, checker->effects, edge, state->eof_actions);
      add_jumps (flow, checker->effects, edge, state->to_actions);
      add_jumps (flow, checker->effects, edge, state->from_actions);
      for (edge.edge = state->first_edge; edge.edge < state->first_edge + state->n_edges;
           edge.edge++)
        {
          guint32 actions = machine->edges[edge.edge].actions;

          add_jumps (flow, checker->effects, edge, actions);
          edge.target = machine->edges[edge.edge].target;
          if (!(checker->control->lists[actions] & SW_CONTROL_JUMPS)
              && edge.target != machine->error)
            add_edge (flow, edge);
        }
    }
  return flow;
}

static void
destroy (gpointer data)
{
  SwControlFlow *flow = data;

  sw_vector_clear (&flow->edges);
  sw_digraph_clear (&flow->graph);
  g_free (flow);
}

SwControlFlow *
sw_checker_get_control_flow (SwChecker *checker)
{
  return sw_checker_get_analysis (checker, SW_NEEDS_CONTROL_FLOW, compute, destroy);
}
