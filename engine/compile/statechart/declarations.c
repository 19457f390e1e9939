#include "engine/compile/statechart/declarations.h"

static void
add_names (SwMachine *machine, const SwStatechart *chart)
{
  guint32 n_actions = chart->n_actions + chart->n_guards;
  SwAction *actions = sw_arena_new0 (machine->arena, SwAction, n_actions);
  SwKeyName *events = sw_arena_new0 (machine->arena, SwKeyName, chart->n_events);

  for (guint32 i = 0; i < n_actions; i++)
    {
      const SwChartName *name =
          i < chart->n_actions ? &chart->actions[i] : &chart->guards[i - chart->n_actions];

      actions[i].name = name->name;
      actions[i].span = name->span;
    }
  for (guint32 i = 0; i < chart->n_events; i++)
    events[i] = (SwKeyName){ chart->events[i].name, i, FALSE };
  machine->actions = actions;
  machine->n_actions = n_actions;
  machine->key_names = events;
  machine->n_key_names = chart->n_events;
}

static void
add_origins (SwMachine *machine, const SwStatechart *chart)
{
  SwOrigin *origins = sw_arena_new0 (machine->arena, SwOrigin, chart->n_transitions);
  const char **triggers = sw_arena_new0 (machine->arena, const char *, chart->n_transitions);

  for (guint32 i = 0; i < chart->n_transitions; i++)
    {
      const SwChartTransition *transition = &chart->transitions[i];

      origins[i] = (SwOrigin){ transition->trigger_span, transition->span, SW_NONE, i };
      triggers[i] = transition->trigger != NULL ? transition->trigger : "";
    }
  machine->origins = origins;
  machine->row_conditions = triggers;
  machine->n_origins = chart->n_transitions;
}

static gboolean
is_plain (const SwChartTransition *transition)
{
  for (const SwStatement *at = transition->effect; at != NULL; at = at->next)
    if (at->kind != SW_STATEMENT_ACTION)
      return FALSE;
  return transition->n_keys > 0 || transition->source->kind == SW_VERTEX_INITIAL;
}

static SwFlattening *
add_flattening (SwMachine *machine, const SwStatechart *chart)
{
  SwFlattening *flattening = sw_arena_new0 (machine->arena, SwFlattening, 1);
  SwFlatVertex *vertices = sw_arena_new0 (machine->arena, SwFlatVertex, chart->n_vertices);

  flattening->is_plain = TRUE;
  for (guint32 i = 0; i < chart->n_vertices; i++)
    {
      const SwVertex *vertex = chart->vertices[i];

      vertices[i] = (SwFlatVertex){
        .name = sw_vertex_get_label (vertex),
        .end = vertex->end,
        .is_pseudostate = sw_vertex_is_pseudostate (vertex),
        .is_default = sw_vertex_is_pseudostate (vertex) && vertex->kind < SW_VERTEX_CHOICE,
        .is_unnamed_region =
            vertex->name == NULL && vertex->title == NULL && vertex->n_children > 0,
      };
      flattening->is_plain &= vertex->depth <= 1 && vertex->kind != SW_VERTEX_PARALLEL
                              && vertex->on_entry == NULL && vertex->on_exit == NULL;
    }
  for (guint32 i = 0; i < chart->n_transitions; i++)
    flattening->is_plain &= is_plain (&chart->transitions[i]);
  flattening->vertices = vertices;
  flattening->n_vertices = chart->n_vertices;
  flattening->first_guard = chart->n_actions;
  flattening->matching = chart->semantics == SW_SEMANTICS_SCXML    ? SW_MATCH_PREFIXES
                         : chart->semantics == SW_SEMANTICS_XSTATE ? SW_MATCH_WILDCARDS
                                                                   : SW_MATCH_NAMES;
  machine->flattening = flattening;
  return flattening;
}

SwFlattening *
sw_declare_statechart (SwMachine *machine, const SwStatechart *chart)
{
  SwKey max = chart->reads_characters ? SW_LAST_CODE_POINT : MAX (chart->n_events, 1) - 1;

  machine->name = chart->name;
  machine->reads = chart->reads_characters ? SW_READS_CHARACTERS : SW_READS_EVENTS;
  machine->has = (SwFeatures){ .state_names = TRUE, .unmatched_rule = TRUE };
  machine->alphabet = (SwAlphabet){ "unsigned int", 0, max, 4, FALSE };
  machine->error = 0;
  add_names (machine, chart);
  add_origins (machine, chart);
  return add_flattening (machine, chart);
}
