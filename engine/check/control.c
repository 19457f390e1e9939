#include "engine/check/control.h"

/* Adds the links of a list's actions. Returns whether a run can get past them all. */
static gboolean
link_actions (SwControl *control, const SwChecker *checker, SwLink link, guint32 list,
              SwIndices *actions)
{
  actions->length = 0;
  sw_checker_list_actions (checker, list, actions);
  for (guint32 i = 0; i < actions->length; i++)
    {
      const SwActionEffects *effects = &checker->effects->actions[actions->items[i]];

      link.action = actions->items[i];
      for (guint32 j = 0; j < effects->n_effects; j++)
        {
          SwEffectKind kind = effects->effects[j].kind;

          link.effect = &effects->effects[j];
          link.target = kind <= SW_EFFECT_CALL ? link.effect->state : SW_NONE;
          if (kind >= SW_EFFECT_NEXT && kind <= SW_EFFECT_LEAVE)
            sw_vector_push (&control->links, link);
          control->has_computed_jump |=
              kind >= SW_EFFECT_NEXT && kind <= SW_EFFECT_CALL && link.target == SW_NONE;
        }
    }
  return !(checker->list_flows[list] & SW_FLOW_JUMPS);
}

void
sw_control_init (SwControl *control, const SwChecker *checker)
{
  const SwMachine *machine = checker->machine;
  g_auto (SwIndices) actions = { 0 };

  *control = (SwControl){ .graph.n_nodes = machine->n_states };
  for (guint32 s = 0; s < machine->n_states; s++)
    {
      const SwState *state = &machine->states[s];
      SwLink link = { s, SW_NONE, SW_NONE, SW_NONE, NULL };

      link_actions (control, checker, link, state->eof_actions, &actions);
      link_actions (control, checker, link, state->to_actions, &actions);
      link_actions (control, checker, link, state->from_actions, &actions);
      for (link.edge = state->first_edge; link.edge < state->first_edge + state->n_edges;
           link.edge++)
        {
          link.target = machine->edges[link.edge].target;
          if (link_actions (control, checker, link, machine->edges[link.edge].actions, &actions)
              && link.target != machine->error)
            sw_vector_push (&control->links, link);
        }
    }
  for (guint32 l = 0; l < control->links.length; l++)
    sw_digraph_add_edge (&control->graph, control->links.items[l].source,
                         control->links.items[l].target);
}

void
sw_control_clear (SwControl *control)
{
  sw_vector_clear (&control->links);
  sw_digraph_clear (&control->graph);
}

guint32 *
sw_control_find_ways_out (const SwControl *control, const SwMachine *machine)
{
  g_auto (SwDigraph) backwards = { .n_nodes = machine->n_states };
  g_auto (SwIndices) ends = { 0 };

  for (guint32 l = 0; l < control->links.length; l++)
    {
      const SwLink *link = &control->links.items[l];

      /* A jump leaves on purpose, and any fault beyond it is that machine's own. */
      if (link->effect != NULL)
        sw_vector_push (&ends, link->source);
      else
        sw_digraph_add_edge (&backwards, link->target, link->source);
    }
  for (guint32 s = machine->first_final; s < machine->n_states; s++)
    sw_vector_push (&ends, s);
  return sw_digraph_search (&backwards, ends.items, ends.length);
}
