/* Transitions that fire each other with no event from outside. Such a loop is a cycle of transient
 * states, and it is endless if no edge leaves its strongly connected component. */
#include "engine/check/analysis/chart-runs.h"
#include "engine/check/checks/checks.h"
#include "engine/check/checks/statechart/guard-overlap.h"

#include <glib/gi18n-lib.h>

#define MAX_FINDINGS 20
#define MAX_PLACES 6
#define MAX_COMPARED 8

typedef struct
{
  SwChecker *checker;
  const SwStatechart *chart;
  SwDigraph graph;     /* its edges are numbered as the machine's */
  guint32 *components; /* by state */
  guint8 *has_exit;    /* by component */
  guint8 *reported;    /* by transition: the gravest severity so far, plus one */
  SwIndices loop;      /* the transitions of the one in hand, in the order in which they fire */
  guint counts[SW_SEVERITY_ERROR + 1];
} Loops;

static void
add_transitions (Loops *self, guint32 edge)
{
  SwMacrostep macrostep = sw_chart_get_macrostep (self->checker->machine, edge);

  for (const SwChartMove *at = macrostep.moves; at < macrostep.moves + macrostep.n_moves; at++)
    {
      gboolean is_new = at->kind == SW_CHART_MOVE_TRANSITION
                        && !sw_vertex_is_default (self->chart->transitions[at->index].source);

      for (guint32 i = 0; i < self->loop.length && is_new; i++)
        is_new = self->loop.items[i] != at->index;
      if (is_new)
        sw_vector_push (&self->loop, at->index);
    }
}

static gboolean
is_wanted (const Loops *self, SwSeverity severity)
{
  for (guint32 i = 0; i < self->loop.length; i++)
    if (self->reported[self->loop.items[i]] > severity)
      return FALSE;
  return self->loop.length > 0 && self->counts[severity] < MAX_FINDINGS
         && sw_checker_wants (self->checker, severity);
}

static const SwChartTransition *
get_transition (const Loops *self, guint32 place)
{
  return &self->chart->transitions[self->loop.items[place]];
}

/* The message names the loop's states, from that of its first transition in the source. */
static void
report (Loops *self, guint32 edge, SwSeverity severity, const char *message)
{
  SwChecker *checker = self->checker;
  g_autoptr (GString) states = g_string_new (NULL);
  guint32 n = self->loop.length, first = 0;
  SwFinding *finding;

  for (guint32 i = 1; i < n; i++)
    if (get_transition (self, i)->span.start < get_transition (self, first)->span.start)
      first = i;
  for (guint32 i = 0; i <= MIN (n, MAX_PLACES); i++)
    {
      const SwVertex *source = get_transition (self, (first + i) % n)->source;

      g_string_append (states, i > 0 ? " → " : "");
      g_string_append (states, i == MAX_PLACES && i < n
                                   ? "…"
                                   : sw_quote_name (checker->quoter, sw_vertex_get_label (source)));
    }
  finding = sw_report_add (
      checker->report, SW_FINDING_ENDLESS_LOOP, severity,
      sw_chart_get_place (self->chart, get_transition (self, first)),
      g_strdup_printf (message, states->str),
      _ ("Let one of these transitions wait for an event, or give it a guard that ends the loop."));
  for (guint32 i = 0; i < n; i++)
    {
      const SwChartTransition *transition = get_transition (self, (first + i) % n);

      self->reported[self->loop.items[i]] = (guint8) (severity + 1);
      sw_checker_mark_transition (checker, finding, transition);
      if (i > 0 && i < MAX_PLACES)
        sw_finding_add_place (finding, sw_chart_get_place (self->chart, transition),
                              g_strdup (_ ("this is part of the cycle too")));
    }
  self->counts[severity]++;
  sw_checker_show_chart_edge (checker, finding, edge, -1);
}

/* Whether all the guards of a loop of one edge can hold at once. */
static SwGuardOverlap
compare_guards (const Loops *self, guint32 edge)
{
  const SwTransition *way = sw_chart_pick_key (self->checker, edge, &(SwKey){ 0 });
  SwGuardOverlap least = SW_GUARDS_OVERLAP;

  if (self->loop.length > MAX_COMPARED || way->conditions == SW_NONE
      || sw_machine_find_evaluated (self->checker->machine, way->conditions, way->outcome)
             != way->outcome)
    least = SW_GUARDS_UNKNOWN;
  for (guint32 i = 0; i < MIN (self->loop.length, MAX_COMPARED); i++)
    for (guint32 j = 0; j < i; j++)
      {
        SwGuardOverlap overlap = sw_guards_compare (
            self->chart, get_transition (self, i)->condition, get_transition (self, j)->condition);

        least = MIN (least, overlap);
      }
  return least;
}

/* Adds the transitions of a shortest way from an edge's target back to its source. */
static void
close_loop (Loops *self, const SwEdge *edge)
{
  g_autofree guint32 *tree = sw_digraph_search (&self->graph, &edge->target, 1);
  g_auto (SwIndices) path = { 0 };

  for (guint32 at = tree[edge->source]; at != SW_DIGRAPH_ROOT;
       at = tree[self->graph.edges.items[at].from])
    sw_vector_push (&path, at);
  while (path.length > 0)
    add_transitions (self, path.items[--path.length]);
}

/* An action may change what a guard tests. In a diagram, a guarded arrow from a state to itself
 * says that the state waits. */
static void
check_cycle (Loops *self, guint32 number)
{
  const SwEdge *edge = &self->checker->machine->edges[number];
  SwSeverity severity =
      self->has_exit[self->components[edge->source]] ? SW_SEVERITY_NOTE : SW_SEVERITY_ERROR;

  if (severity == SW_SEVERITY_NOTE && edge->source == edge->target && edge->actions == 0
      && is_wanted (self, SW_SEVERITY_WARNING))
    {
      SwGuardOverlap overlap = compare_guards (self, number);

      if (overlap == SW_GUARDS_EXCLUSIVE)
        return;
      if (overlap == SW_GUARDS_OVERLAP
          && (self->loop.length > 1 || self->chart->semantics != SW_SEMANTICS_UML))
        severity = SW_SEVERITY_WARNING;
    }
  if (!is_wanted (self, severity))
    return;
  close_loop (self, edge);
  report (self, number, severity,
          severity == SW_SEVERITY_ERROR
              ? _ ("the machine goes round %s for ever, and never waits for an event")
          : severity == SW_SEVERITY_WARNING
              ? _ ("the machine goes round %s while the guards hold, and no action on the way can "
                   "change them")
              : _ ("the machine goes round %s, and waits for no event, while the guards keep their "
                   "answers"));
}

static gboolean
is_overflow (const SwMachine *machine, guint32 state)
{
  for (guint32 i = 0; i < machine->flattening->overflows.length; i++)
    if (machine->flattening->overflows.items[i] == state)
      return TRUE;
  return FALSE;
}

static void
check_overflow (Loops *self, guint32 edge)
{
  SwSeverity severity = SW_SEVERITY_WARNING;

  if (sw_chart_pick_key (self->checker, edge, &(SwKey){ 0 })->conditions != SW_NONE)
    severity = SW_SEVERITY_NOTE;
  if (is_wanted (self, severity))
    report (self, edge, severity,
            _ ("the machine raises events faster than it takes them as it goes round %s"));
}

void
sw_check_chart_loops (SwChecker *checker)
{
  const SwMachine *machine = checker->machine;
  const SwStatechart *chart = checker->compilation->statechart;
  Loops self = { checker, chart, .graph = { .n_nodes = machine->n_states } };
  const SwIndices *edges = &sw_checker_get_chart_runs (checker)->edges;

  for (const SwEdge *at = machine->edges; at < machine->edges + machine->n_edges; at++)
    sw_digraph_add_edge (
        &self.graph, machine->states[at->source].is_transient ? at->source : SW_NONE, at->target);
  self.components = sw_digraph_find_components (&self.graph);
  self.has_exit = g_malloc0 (machine->n_states);
  self.reported = g_malloc0 (chart->n_transitions + 1);
  for (const SwEdge *at = machine->edges; at < machine->edges + machine->n_edges; at++)
    self.has_exit[self.components[at->source]] |=
        self.components[at->source] != self.components[at->target];
  for (guint32 i = 0; i < edges->length && !sw_checker_is_cancelled (checker); i++)
    {
      const SwEdge *edge = &machine->edges[edges->items[i]];

      if (!machine->states[edge->target].is_transient)
        continue;
      self.loop.length = 0;
      add_transitions (&self, edges->items[i]);
      if (is_overflow (machine, edge->target))
        check_overflow (&self, edges->items[i]);
      else if (self.components[edge->source] == self.components[edge->target])
        check_cycle (&self, edges->items[i]);
    }
  sw_digraph_clear (&self.graph);
  sw_indices_clear (&self.loop);
  g_free (self.components);
  g_free (self.has_exit);
  g_free (self.reported);
}
