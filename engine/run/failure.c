#include "engine/run/failure.h"

#include "engine/base/digraph.h"

static gboolean
is_named_for_errors (const char *name)
{
  return g_regex_match_simple ("(^|_|(?=[A-Z]))(?i:err|errors?|fail|failed|failure|invalid|bad|"
                               "recover|recovery)($|[^a-z])",
                               name, G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT);
}

static void
mark_targets (const SwEffects *effects, guint32 list, gboolean *states)
{
  SwList actions = effects->machine->lists[list];

  for (guint32 i = 0; i < actions.length; i++)
    {
      const SwActionEffects *code = &effects->actions[actions.items[i]];

      for (const SwEffect *effect = code->effects; effect < code->effects + code->n_effects;
           effect++)
        if (effect->kind >= SW_EFFECT_NEXT && effect->kind <= SW_EFFECT_CALL
            && effect->state < effects->machine->n_states)
          states[effect->state] = TRUE;
    }
}

gboolean *
sw_find_recovery_states (const SwEffects *effects)
{
  const SwMachine *machine = effects->machine;
  gboolean *states = g_new0 (gboolean, machine->n_states + 1);
  g_auto (SwDigraph) graph = { .n_nodes = machine->n_states };
  g_auto (SwIndices) roots = { 0 };
  g_autofree guint32 *from_start = NULL;
  g_autofree guint32 *from_roots = NULL;

  for (const SwEdge *edge = machine->edges; edge < machine->edges + machine->n_edges; edge++)
    if (edge->target == machine->error)
      mark_targets (effects, edge->actions, states);
    else
      sw_digraph_add_edge (&graph, edge->source, edge->target);
  for (guint32 i = 0; i < machine->n_entries; i++)
    if (machine->entries[i].state < machine->n_states)
      states[machine->entries[i].state] |= is_named_for_errors (machine->entries[i].name);
  /* The start is where a machine goes once it has recovered. */
  states[MIN (machine->start, machine->n_states)] = FALSE;
  for (guint32 i = 0; i < machine->n_states; i++)
    if (states[i])
      sw_vector_push (&roots, i);
  from_start = sw_digraph_search (&graph, &machine->start, machine->start != SW_NONE);
  from_roots = sw_digraph_search (&graph, roots.items, roots.length);
  for (guint32 i = 0; i < machine->n_states; i++)
    states[i] |= from_roots[i] != SW_NONE && from_start[i] == SW_NONE;
  return states;
}

gboolean
sw_step_shows_failure (const SwStep *step, const SwMachine *machine,
                       const gboolean *recovery_states)
{
  if (sw_step_fails (step, machine))
    return TRUE;
  if (recovery_states[step->cs])
    return FALSE;
  for (const SwEvent *event = step->events; event < step->events + step->n_events; event++)
    if (event->kind >= SW_EVENT_NEXT && event->kind <= SW_EVENT_CALL && event->to >= 0
        && event->to < machine->n_states && recovery_states[event->to])
      return TRUE;
  return step->is_eof && !sw_machine_is_final (machine, step->cs)
         && !machine->states[step->cs].is_transient
         && machine->states[step->cs].eof_target == SW_NONE;
}
