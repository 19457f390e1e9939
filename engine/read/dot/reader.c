/* The reader of automata that are drawn in Graphviz's DOT. */
#include "engine/read/diagram/finish.h"
#include "engine/read/diagram/line.h"
#include "engine/read/dot/automaton.h"
#include "engine/read/encoding.h"

#include <glib/gi18n-lib.h>

/* The author of an NFA means all of a state's edges for an event, but a run takes the first. */
static void
warn_of_nondeterminism (const SwStatechart *chart, GPtrArray *diagnostics)
{
  g_autofree const SwVertex **takers = g_new0 (const SwVertex *, chart->n_events + 1);

  for (guint32 i = 0; i < chart->n_transitions; i++)
    {
      const SwChartTransition *transition = &chart->transitions[i];

      for (guint32 j = 0; j < transition->n_keys; j++)
        for (SwKey key = transition->keys[j].low; key <= transition->keys[j].high; key++)
          if (takers[key] == transition->source)
            {
              sw_diagnostics_add (diagnostics, SW_SEVERITY_WARNING, transition->span,
                                  _ ("“%s” has an earlier edge for “%s”; a run takes only the "
                                     "first, so it may reject what an NFA accepts"),
                                  transition->source->name, chart->events[key].name);
              return;
            }
          else if (transition->condition == NULL)
            takers[key] = transition->source;
    }
}

static SwStatechart *
read_graph (const SwDiagramList *graphs, const SwListedDiagram *chosen,
            const SwReadOptions *options, GPtrArray *diagnostics)
{
  SwSpan text = { chosen->span.source, chosen->first, chosen->end };
  g_autoptr (SwSketch) sketch = sw_sketch_new (text.source, &sw_dot_dialect, options, diagnostics);
  g_auto (SwDotGraph) graph = { 0 };

  if (!sw_check_encoding (text, diagnostics)
      || !sw_dot_graph_read (&graph, text, sketch->arena, options->limits, diagnostics))
    return NULL;
  if (!graph.is_directed)
    sw_sketch_fail (sketch, chosen->span,
                    _ ("the edges of a “graph” have no direction; a state machine is a “digraph”"));
  sketch->builder->root->span = sketch->builder->root->name_span = chosen->span;
  sketch->builder->chart->is_left_to_right = graph.is_left_to_right;
  sw_diagram_list_describe (graphs, chosen, _ ("Graphviz graph"), sketch->builder->chart);
  if (!sw_dot_draw_automaton (sketch, &graph) && sketch->states.length > 1)
    {
      SwStatechart *chart = sketch->builder->chart;
      /* Translators: the first is such as “Graphviz graph”. */
      g_autofree char *form = g_strdup_printf (_ ("%s, starting at its first node"), chart->form);

      chart->form = sw_arena_strdup (chart->arena, form);
    }
  return sw_sketch_finish (sketch);
}

static SwReadResult
read_dot (SwSource *source, const SwReadOptions *options)
{
  SwReadResult result = { .diagnostics = sw_diagnostics_new () };
  g_autoptr (SwArena) arena = sw_arena_new ();
  g_auto (SwDiagramList) graphs = { 0 };
  const SwListedDiagram *chosen = NULL;

  sw_dot_list_graphs (source, arena, &graphs);
  if (graphs.length == 0)
    sw_diagnostics_add (result.diagnostics, SW_SEVERITY_ERROR, (SwSpan){ source, 0, 0 },
                        _ ("this file has no graph, which would start with “%s”"), "digraph {");
  else
    chosen = sw_diagram_list_choose (&graphs, options->spec, result.diagnostics);
  if (chosen != NULL)
    result.statechart = read_graph (&graphs, chosen, options, result.diagnostics);
  if (result.statechart != NULL && result.statechart->has_accepting)
    warn_of_nondeterminism (result.statechart, result.diagnostics);
  return result;
}

/* Most graphs are no machines. One is taken for a machine if it marks its start or its accepting
 * states, and is no picture of a grammar. */
static GPtrArray *
outline_dot (SwSource *source, G_GNUC_UNUSED const SwReadOptions *options)
{
  SwSpan all = { source, 0, source->length };
  g_autoptr (SwArena) arena = sw_arena_new ();
  g_auto (SwDiagramList) graphs = { 0 };

  if (sw_line_has (all, "digraph") && !sw_line_has (all, "\"IN\"")
      && (sw_line_has (all, "doublecircle") || sw_line_has (all, "__start")
          || (sw_line_has (all, "point") && sw_line_has (all, "label")
              && (sw_line_has (all, "start") || sw_line_has (all, "init")))))
    sw_dot_list_graphs (source, arena, &graphs);
  return sw_diagram_list_to_outline (&graphs);
}

const SwReader sw_dot_reader = {
  .name = "dot",
  .title = "Graphviz",
  .tree = SW_TREE_STATECHART,
  .extensions = (const char *const[]){ "dot", "gv", NULL },
  .outline = outline_dot,
  .read = read_dot,
};
