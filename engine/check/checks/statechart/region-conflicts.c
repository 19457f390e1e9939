/* The moves of an edge give the active states before each of its microsteps, and the interpreter
 * then says which transitions it would give up there. */
#include "engine/check/checks/statechart/region-conflicts.h"

#include "engine/check/checks/statechart/guard-overlap.h"
#include "engine/compile/statechart/index-set.h"
#include "engine/compile/statechart/interpreter.h"

typedef struct
{
  SwChecker *checker;
  const SwStatechart *chart;
  SwInterpreter interpreter; /* it holds the active states before the microstep in hand */
  SwIndices active;          /* those after the moves so far */
  SwChartConflict *conflicts;
} Finder;

gboolean
sw_chart_transition_has_key (const SwChartTransition *transition, SwKey key)
{
  guint32 place = SW_BISECT (k, transition->n_keys, transition->keys[k].high < key);

  return place < transition->n_keys && transition->keys[place].low <= key;
}

/* The event that fired a transition: the edge's own, or else one that was raised before it. */
static SwKey
find_event (const Finder *self, guint32 edge, const SwChartMove *move, gboolean is_first)
{
  const SwMachine *machine = self->checker->machine;
  const SwChartTransition *fired = &self->chart->transitions[move->index];
  SwKey key = fired->keys[0].low;

  if (is_first && edge != SW_DIGRAPH_ROOT
      && !machine->states[machine->edges[edge].source].is_transient)
    sw_chart_pick_key (self->checker, edge, &key);
  else
    for (const SwChartMove *at = sw_chart_get_macrostep (machine, edge).moves; at < move; at++)
      if (at->kind == SW_CHART_MOVE_RAISE && sw_chart_transition_has_key (fired, at->index))
        return at->index;
  return key;
}

static void
check_firing (Finder *self, guint32 edge, const SwChartMove *move, gboolean is_first)
{
  const SwChartTransition *winner = &self->chart->transitions[move->index];
  SwKey key = winner->n_keys > 0 ? find_event (self, edge, move, is_first) : -1;
  SwList pairs =
      sw_interpreter_list_conflicts (&self->interpreter, key < 0 ? SW_NONE : (guint32) key);

  for (guint32 i = 0; i < pairs.length; i += 2)
    {
      const SwChartTransition *loser = &self->chart->transitions[pairs.items[i + 1]];

      if (pairs.items[i] == move->index && self->conflicts[pairs.items[i + 1]].winner == NULL
          && !sw_vertex_contains (loser->source, winner->source)
          && sw_guards_compare (self->chart, winner->condition, loser->condition)
                 != SW_GUARDS_EXCLUSIVE)
        self->conflicts[pairs.items[i + 1]] = (SwChartConflict){ winner, edge, key };
    }
}

static void
check_edge (Finder *self, guint32 edge)
{
  const SwMachine *machine = self->checker->machine;
  SwMacrostep macrostep = sw_chart_get_macrostep (machine, edge);
  SwIndices *before = &self->interpreter.held[SW_HELD_ACTIVE];
  guint n_microsteps = 0;
  gboolean has_entered = TRUE;

  self->active.length = 0;
  sw_vector_push (&self->active, 0);
  if (edge != SW_DIGRAPH_ROOT
      && machine->flattening->active[machine->edges[edge].source].length > 0)
    sw_indices_append (&self->active,
                       machine->flattening->active[machine->edges[edge].source].items,
                       machine->flattening->active[machine->edges[edge].source].length);
  for (const SwChartMove *at = macrostep.moves; at < macrostep.moves + macrostep.n_moves; at++)
    {
      const SwChartTransition *fired =
          at->kind == SW_CHART_MOVE_TRANSITION ? &self->chart->transitions[at->index] : NULL;

      if (fired != NULL && sw_vertex_is_default (fired->source))
        continue;
      if (has_entered && (fired != NULL || at->kind == SW_CHART_MOVE_EXIT))
        {
          before->length = 0;
          sw_indices_append (before, self->active.items, self->active.length);
          n_microsteps++;
          has_entered = FALSE;
        }
      has_entered |= at->kind == SW_CHART_MOVE_ENTRY;
      if (at->kind == SW_CHART_MOVE_EXIT)
        sw_set_remove (&self->active, at->index);
      else if (at->kind == SW_CHART_MOVE_ENTRY
               && !sw_vertex_is_default (self->chart->vertices[at->index]))
        sw_set_add (&self->active, at->index);
      else if (fired != NULL && fired->n_targets > 0)
        check_firing (self, edge, at, n_microsteps == 1);
    }
}

SwChartConflict *
sw_find_region_conflicts (SwChecker *checker)
{
  const SwStatechart *chart = checker->compilation->statechart;
  const SwChartRuns *runs = sw_checker_get_chart_runs (checker);
  Finder self = { checker, chart, .conflicts = g_new0 (SwChartConflict, chart->n_transitions + 1) };
  gboolean has_regions = FALSE;

  for (guint32 i = 0; i < chart->n_vertices; i++)
    has_regions |= chart->vertices[i]->kind == SW_VERTEX_PARALLEL
                   || chart->vertices[i]->kind == SW_VERTEX_FORK;
  if (!has_regions)
    return self.conflicts;
  sw_interpreter_init (&self.interpreter, chart);
  if (runs->is_whole)
    check_edge (&self, SW_DIGRAPH_ROOT);
  for (guint32 i = 0; i < runs->edges.length && !sw_checker_is_cancelled (checker); i++)
    check_edge (&self, runs->edges.items[i]);
  sw_interpreter_clear (&self.interpreter);
  sw_indices_clear (&self.active);
  return self.conflicts;
}
