/* States of a statechart or a table that cannot be reached or left, or from which it cannot end. */
#include "engine/check/analysis/chart-runs.h"
#include "engine/check/checks/checks.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  gboolean is_target;   /* some transition from outside it leads to it, or into it */
  gboolean is_left;     /* by a run, for another state */
  gboolean can_end;     /* some run in which it is active */
  gboolean has_final;   /* among its children */
  gboolean has_initial; /* likewise */
  guint n_states;
} Facts;

typedef struct
{
  SwChecker *checker;
  const SwStatechart *chart;
  const SwChartRuns *runs;
  Facts *facts;    /* by vertex */
  guint32 *ending; /* by state: SW_NONE if no run from it can end */
  SwKey n_keys;    /* its events, or the most characters that one state takes */
} States;

static gboolean
is_reached (const States *self, const SwVertex *vertex)
{
  return self->runs->entries[vertex->index] != SW_NONE;
}

static const SwVertex *
find_outermost_unreached (const States *self, const SwVertex *vertex)
{
  while (vertex->parent != NULL && !is_reached (self, vertex->parent))
    vertex = vertex->parent;
  return vertex;
}

/* A state that only unreached ones lead to has the same cause as they. */
static void
study_transition (States *self, const SwChartTransition *transition)
{
  for (guint32 i = 0; i < transition->n_targets; i++)
    {
      const SwVertex *target = find_outermost_unreached (self, transition->targets[i]);

      if (is_reached (self, target) || sw_vertex_contains (target, transition->source))
        continue;
      self->facts[target->index].is_target = TRUE;
      sw_causes_link (&self->checker->causes, target,
                      is_reached (self, transition->source)
                          ? (gconstpointer) transition
                          : find_outermost_unreached (self, transition->source));
    }
}

static void
study_edge (States *self, guint32 edge)
{
  SwMacrostep macrostep = sw_chart_get_macrostep (self->checker->machine, edge);
  const SwMachine *machine = self->checker->machine;
  SwList origins = machine->lists[machine->edges[edge].origins];
  gboolean moves = machine->edges[edge].source != machine->edges[edge].target;

  for (guint32 i = 0; i < origins.length && !moves; i++)
    {
      const SwChartTransition *fired = &self->chart->transitions[origins.items[i]];

      moves = fired->n_targets > 0 && fired->targets[0] != fired->source
              && fired->source->parent != NULL;
    }
  for (guint32 i = 0; i < macrostep.n_moves && moves; i++)
    if (macrostep.moves[i].kind == SW_CHART_MOVE_EXIT)
      self->facts[macrostep.moves[i].index].is_left = TRUE;
}

static gboolean
is_stuck (const States *self, const SwVertex *vertex)
{
  return vertex->n_children == 0 && !self->facts[vertex->index].is_left;
}

/* Outside a table, a state that cannot be left has its own finding, and so counts as an end. */
static gboolean
is_end (const States *self, guint32 state)
{
  SwList active = self->checker->machine->flattening->active[state];

  if (active.length > 0 && !self->chart->is_table
      && is_stuck (self, self->chart->vertices[active.items[active.length - 1]]))
    return TRUE;
  if (self->chart->has_accepting)
    return sw_machine_is_final (self->checker->machine, state);
  return active.length > 0 && self->chart->vertices[active.items[0]]->kind == SW_VERTEX_FINAL;
}

static void
find_endings (States *self)
{
  const SwMachine *machine = self->checker->machine;
  g_auto (SwDigraph) backwards = { .n_nodes = machine->n_states };
  g_auto (SwIndices) ends = { 0 };

  for (guint32 i = 0; i < self->runs->edges.length; i++)
    sw_digraph_add_edge (&backwards, machine->edges[self->runs->edges.items[i]].target,
                         machine->edges[self->runs->edges.items[i]].source);
  for (guint32 s = 1; s < machine->n_states; s++)
    if (self->runs->arrivals[s] != SW_NONE && is_end (self, s))
      sw_vector_push (&ends, s);
  self->ending = sw_digraph_search (&backwards, ends.items, ends.length);
  for (guint32 s = 1; s < machine->n_states; s++)
    for (guint32 i = 0; self->ending[s] != SW_NONE && i < machine->flattening->active[s].length;
         i++)
      self->facts[machine->flattening->active[s].items[i]].can_end = TRUE;
  self->facts[0].can_end = TRUE;
}

static SwFinding *
report (States *self, const SwVertex *vertex, gboolean is_warning, const char *message,
        const char *fix)
{
  SwChecker *checker = self->checker;
  const char *name = sw_quote_name (checker->quoter, sw_vertex_get_label (vertex));
  SwFinding *finding = sw_report_add (checker->report, SW_FINDING_DEAD_PART,
                                      is_warning ? SW_SEVERITY_WARNING : SW_SEVERITY_NOTE,
                                      vertex->name_span, g_strdup_printf (message, name), fix);
  guint32 rest = self->runs->rests[vertex->index];

  finding->group = is_reached (self, vertex) ? SW_GROUP_STUCK_STATES : SW_GROUP_UNREACHED_STATES;
  sw_checker_mark_vertex (checker, finding, vertex);
  sw_checker_show_chart_edge (
      checker, finding,
      rest != SW_NONE ? self->runs->arrivals[rest] : self->runs->entries[vertex->index], -1);
  sw_causes_link (&checker->causes, finding, vertex);
  return finding;
}

static void
report_unreached (States *self, const SwVertex *vertex)
{
  const SwStatechart *chart = self->chart;
  gboolean is_target = self->facts[vertex->index].is_target;
  /* Its author has not said where the diagram starts, so the start is a guess. */
  gboolean lacks_start = chart->semantics == SW_SEMANTICS_UML && !chart->is_table
                         && !self->facts[vertex->parent->index].has_initial;
  const char *fix = _ ("Add a transition that leads to it, or correct its name.");

  if (chart->is_table)
    fix = _ ("Add a row that leads to it, or correct its name.");
  else if (lacks_start)
    fix = _ ("Mark the state to start in, which is now the first one.");
  report (self, vertex, !lacks_start,
          is_target
              ? _ ("the state %s cannot be reached from the start, since no transition to it "
                   "can fire")
              : _ ("the state %s cannot be reached from the start, since nothing leads to it"),
          fix)
      ->impact = !is_target;
}

static SwKey
count_keys (const SwStatechart *chart, const SwVertex *vertex)
{
  SwKey n_keys = 0;

  for (guint32 i = 0; i < vertex->transitions.length; i++)
    {
      const SwChartTransition *own = &chart->transitions[vertex->transitions.items[i]];

      for (guint32 k = 0; k < own->n_keys; k++)
        n_keys += own->keys[k].high - own->keys[k].low + 1;
    }
  return n_keys;
}

/* Whether it loops on every key, as the sink of a complete automaton does. */
static gboolean
is_sink (const States *self, const SwVertex *vertex)
{
  return count_keys (self->chart, vertex) >= MAX (self->n_keys, 1);
}

/* Where nothing is marked as an end, a state with no way out is likely one. A parallel region may
 * stay where it is while the others go on. */
static void
check_exits (States *self, const SwVertex *vertex)
{
  const SwStatechart *chart = self->chart;
  const SwMachine *machine = self->checker->machine;
  gboolean has_others = FALSE, has_final = FALSE, is_in_region = FALSE;
  guint32 entry = self->runs->entries[vertex->index];
  const char *fix = chart->is_table
                        ? _ ("Add a row that leads on from it, correct its name, or mark it in a "
                             "“final” column.")
                        : _ ("Add a transition that leads on from it, correct its name, or mark it "
                             "as final.");

  for (const SwVertex *at = vertex; at->parent != NULL; at = at->parent)
    {
      if (at->is_accepting)
        return;
      is_in_region |= at->parent->kind == SW_VERTEX_PARALLEL;
      has_others |= !is_in_region && self->facts[at->parent->index].n_states > 1;
      has_final |= !is_in_region && self->facts[at->parent->index].has_final;
    }
  if (is_stuck (self, vertex) && has_others)
    report (
        self, vertex,
        (has_final || (chart->has_accepting && !is_in_region) || sw_vertex_is_pseudostate (vertex))
            && !is_sink (self, vertex),
        chart->has_accepting && !is_in_region
            ? _ ("the state %s cannot be left, so every input that gets there is rejected")
            : _ ("the state %s cannot be left"),
        fix);
  else if ((chart->has_accepting || self->facts[0].has_final) && !is_in_region
           && self->runs->rests[vertex->index] != SW_NONE && !self->facts[vertex->index].can_end
           && self->facts[vertex->parent->index].can_end
           && (entry == SW_DIGRAPH_ROOT ? chart->is_table
                                        : self->ending[machine->edges[entry].source] != SW_NONE))
    report (self, vertex, TRUE, _ ("no final state can be reached from the state %s"), fix);
}

void
sw_check_chart_states (SwChecker *checker)
{
  const SwStatechart *chart = checker->compilation->statechart;
  g_autofree Facts *facts = g_new0 (Facts, chart->n_vertices);
  States self = { checker, chart, sw_checker_get_chart_runs (checker), .facts = facts,
                  .n_keys = chart->n_events };

  for (guint32 i = 1; i < chart->n_vertices; i++)
    {
      const SwVertex *vertex = chart->vertices[i];

      facts[vertex->parent->index].has_final |= vertex->kind == SW_VERTEX_FINAL;
      facts[vertex->parent->index].has_initial |= vertex->kind == SW_VERTEX_INITIAL;
      facts[vertex->parent->index].n_states += !sw_vertex_is_pseudostate (vertex);
      if (chart->reads_characters)
        self.n_keys = MAX (self.n_keys, count_keys (chart, vertex));
    }
  for (guint32 i = 0; i < chart->n_transitions; i++)
    study_transition (&self, &chart->transitions[i]);
  for (guint32 i = 0; i < self.runs->edges.length; i++)
    study_edge (&self, self.runs->edges.items[i]);
  find_endings (&self);
  for (guint32 i = 1; i < chart->n_vertices && !sw_checker_is_cancelled (checker); i++)
    {
      const SwVertex *vertex = chart->vertices[i];

      if (sw_vertex_is_default (vertex) || !is_reached (&self, vertex->parent))
        continue;
      if (!is_reached (&self, vertex) && self.runs->is_whole)
        report_unreached (&self, vertex);
      else if (self.runs->rests[i] != SW_NONE && vertex->kind != SW_VERTEX_FINAL)
        check_exits (&self, vertex);
    }
  g_free (self.ending);
}
