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

  *control = (SwControl){ .n_states = machine->n_states };
  control->first_links = g_new (guint32, machine->n_states + 1);
  for (guint32 s = 0; s < machine->n_states; s++)
    {
      const SwState *state = &machine->states[s];
      SwLink link = { s, SW_NONE, SW_NONE, SW_NONE, NULL };

      control->first_links[s] = control->links.length;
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
  control->first_links[machine->n_states] = control->links.length;
}

void
sw_control_clear (SwControl *control)
{
  sw_vector_clear (&control->links);
  g_free (control->first_links);
}

guint32 *
sw_control_search (const SwControl *control, const guint32 *starts, guint32 n_starts)
{
  guint32 *ways = g_new (guint32, control->n_states);
  g_auto (SwIndices) queue = { 0 };

  for (guint32 s = 0; s < control->n_states; s++)
    ways[s] = SW_NONE;
  for (guint32 i = 0; i < n_starts; i++)
    ways[starts[i]] = control->links.length;
  sw_indices_append (&queue, starts, n_starts);
  for (guint32 i = 0; i < queue.length; i++)
    {
      guint32 state = queue.items[i];

      for (guint32 l = control->first_links[state]; l < control->first_links[state + 1]; l++)
        {
          guint32 target = control->links.items[l].target;

          if (target != SW_NONE && ways[target] == SW_NONE)
            {
              ways[target] = l;
              sw_vector_push (&queue, target);
            }
        }
    }
  return ways;
}

guint8 *
sw_control_find_live (const SwControl *control, const SwMachine *machine)
{
  guint8 *is_live = g_new0 (guint8, control->n_states);
  g_autofree guint32 *heads = g_new0 (guint32, control->n_states);
  g_autofree guint32 *chain = g_new0 (guint32, control->links.length + 1);
  g_auto (SwIndices) pending = { 0 };

  for (guint32 l = 0; l < control->links.length; l++)
    {
      const SwLink *link = &control->links.items[l];

      /* A jump leaves on purpose, and any fault beyond it is that machine's own. */
      if (link->effect != NULL)
        sw_vector_push (&pending, link->source);
      else
        {
          chain[l] = heads[link->target];
          heads[link->target] = l + 1;
        }
    }
  for (guint32 s = machine->first_final; s < machine->n_states; s++)
    sw_vector_push (&pending, s);
  while (pending.length > 0)
    {
      guint32 state = pending.items[--pending.length];

      if (is_live[state])
        continue;
      is_live[state] = TRUE;
      for (guint32 l = heads[state]; l != 0; l = chain[l - 1])
        sw_vector_push (&pending, control->links.items[l - 1].source);
    }
  return is_live;
}
