#include "engine/check/analysis/chart-runs.h"

#include "engine/check/analysis/witnesses.h"

/* A long chain of faulty states would otherwise fill the memory with witnesses. */
#define MAX_WITNESS_LENGTH 256

SwMacrostep
sw_chart_get_macrostep (const SwMachine *machine, guint32 edge)
{
  return edge == SW_DIGRAPH_ROOT ? machine->flattening->start
                                 : machine->flattening->macrosteps[edge];
}

/* The edge's transition for a key that the input can have, or NULL. */
static const SwTransition *
find_transition (const SwMachine *machine, guint32 edge, SwKey key)
{
  const SwEdge *own = &machine->edges[edge];
  const SwState *state = &machine->states[own->source];
  const guint8 *is_internal = state->is_transient ? NULL : machine->flattening->is_internal;

  for (const SwTransition *at = state->transitions + own->first_transition;
       at < state->transitions + own->end_transition; at++)
    if (sw_state_get_edge (state, at) == edge && at->low <= key && key <= at->high)
      return is_internal != NULL && is_internal[key] ? NULL : at;
  return NULL;
}

const SwTransition *
sw_chart_pick_key (const SwChecker *checker, guint32 edge, SwKey *key)
{
  const SwMachine *machine = checker->machine;
  const SwTransition *found = find_transition (machine, edge, *key);

  if (found == NULL)
    found = find_transition (machine, edge, *key = sw_checker_pick_key (checker, edge));
  for (guint32 i = 0; found == NULL && i < machine->n_key_names; i++)
    found = find_transition (machine, edge, *key = i);
  return found;
}

guint32
sw_chart_find_edge (const SwMachine *machine, guint32 state, SwKey key)
{
  const SwState *own = &machine->states[state];

  for (const SwTransition *at = own->transitions; at < own->transitions + own->n_transitions; at++)
    if (at->low <= key && key <= at->high && !machine->edges[sw_state_get_edge (own, at)].is_skip)
      return sw_state_get_edge (own, at);
  return SW_NONE;
}

static void
note_first (guint32 *first, guint32 value)
{
  if (*first == SW_NONE)
    *first = value;
}

static void
note_moves (SwChartRuns *runs, const SwMachine *machine, guint32 edge)
{
  SwMacrostep macrostep = sw_chart_get_macrostep (machine, edge);

  for (const SwChartMove *at = macrostep.moves; at < macrostep.moves + macrostep.n_moves; at++)
    if (at->kind == SW_CHART_MOVE_ENTRY)
      note_first (&runs->entries[at->index], edge);
    else if (at->kind == SW_CHART_MOVE_TRANSITION)
      note_first (&runs->firings[at->index], edge);
}

static void
visit (SwChartRuns *runs, const SwChecker *checker, guint32 number, SwIndices *queue)
{
  const SwMachine *machine = checker->machine;
  const SwState *state = &machine->states[number];
  SwList active = machine->flattening->active[number];

  for (guint32 i = 0; i <= active.length; i++)
    {
      guint32 vertex = i < active.length ? active.items[i] : 0;

      note_first (&runs->entries[vertex], runs->arrivals[number]);
      if (!state->is_transient)
        note_first (&runs->rests[vertex], number);
    }
  for (guint32 e = state->first_edge; e < state->first_edge + state->n_edges; e++)
    {
      const SwEdge *edge = &machine->edges[e];
      SwList origins = machine->lists[edge->origins];

      if (edge->is_skip
          || (machine->flattening->is_internal != NULL
              && sw_chart_pick_key (checker, e, &(SwKey){ -1 }) == NULL))
        continue;
      sw_vector_push (&runs->edges, e);
      note_moves (runs, machine, e);
      /* Rows that share an edge are not all among its moves. */
      for (guint32 i = 0; i < origins.length; i++)
        {
          const SwChartTransition *fired =
              &checker->compilation->statechart->transitions[origins.items[i]];

          note_first (&runs->firings[origins.items[i]], e);
          if (checker->compilation->statechart->is_table && fired->n_targets > 0)
            note_first (&runs->entries[fired->targets[0]->index], e);
        }
      if (runs->arrivals[edge->target] == SW_NONE)
        sw_vector_push (queue, edge->target);
      note_first (&runs->arrivals[edge->target], e);
    }
}

static guint32 *
new_unknown (guint32 length)
{
  guint32 *items = g_new (guint32, length);

  for (guint32 i = 0; i < length; i++)
    items[i] = SW_NONE;
  return items;
}

static gpointer
search (SwChecker *checker)
{
  const SwStatechart *chart = checker->compilation->statechart;
  SwChartRuns *runs = g_new (SwChartRuns, 1);
  g_auto (SwIndices) queue = { 0 };

  *runs = (SwChartRuns){
    .arrivals = new_unknown (checker->machine->n_states),
    .entries = new_unknown (chart->n_vertices),
    .rests = new_unknown (chart->n_vertices),
    .firings = new_unknown (chart->n_transitions),
    .is_whole = checker->compilation->start == checker->machine->start,
  };
  runs->arrivals[checker->compilation->start] = SW_DIGRAPH_ROOT;
  if (runs->is_whole)
    note_moves (runs, checker->machine, SW_DIGRAPH_ROOT);
  sw_vector_push (&queue, checker->compilation->start);
  for (guint32 i = 0; i < queue.length; i++)
    visit (runs, checker, queue.items[i], &queue);
  return runs;
}

static void
runs_free (gpointer data)
{
  SwChartRuns *runs = data;

  sw_indices_clear (&runs->edges);
  g_free (runs->arrivals);
  g_free (runs->entries);
  g_free (runs->rests);
  g_free (runs->firings);
  g_free (runs);
}

const SwChartRuns *
sw_checker_get_chart_runs (SwChecker *checker)
{
  return sw_checker_get_analysis (checker, SW_NEEDS_CHART_RUNS, search, runs_free);
}

/* Answers the guards on the way to a transition's outcome. n_askings is by choice. */
static void
add_answers (const SwChecker *checker, const SwTransition *transition, SwAnswers *answers,
             guint *n_askings)
{
  const SwConditionSet *set = &checker->machine->condition_sets[transition->conditions];

  for (guint32 node = 0; node != SW_NONE;)
    {
      guint32 bit = set->decisions[node].bit;
      guint32 guard = checker->machine->lists[set->actions].items[bit];
      guint32 choice = checker->effects->actions[guard].condition;
      guint32 holds = transition->outcome >> bit & 1;

      sw_answers_set (answers, checker->effects->choices[choice].id, n_askings[choice]++,
                      holds ? "yes" : "no", TRUE);
      node = set->decisions[node].next[holds];
    }
}

void
sw_checker_show_chart_edge (SwChecker *checker, SwFinding *finding, guint32 edge, SwKey key)
{
  const SwMachine *machine = checker->machine;
  const SwChartRuns *runs = sw_checker_get_chart_runs (checker);
  g_auto (SwIndices) path = { 0 };

  if (!sw_checker_wants (checker, finding->severity))
    return;
  for (; edge != SW_DIGRAPH_ROOT; edge = runs->arrivals[machine->edges[edge].source])
    {
      if (edge == SW_NONE || path.length > MAX_WITNESS_LENGTH)
        return;
      sw_vector_push (&path, edge);
    }

  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (SwKey));
  g_autoptr (SwAnswers) answers = sw_answers_new ();
  g_autofree guint *n_askings = g_new0 (guint, checker->effects->n_choices);
  g_auto (GStrv) assumptions = NULL;

  for (guint32 i = path.length; i-- > 0;)
    {
      SwKey own = i == 0 ? key : -1;
      const SwTransition *transition = sw_chart_pick_key (checker, path.items[i], &own);

      if (transition == NULL)
        return;
      if (!machine->states[machine->edges[path.items[i]].source].is_transient)
        g_array_append_val (keys, own);
      if (transition->conditions != SW_NONE)
        add_answers (checker, transition, answers, n_askings);
    }
  assumptions = sw_answers_list (answers);
  finding->witness =
      sw_witness_new ((SwKey *) keys->data, keys->len, (const char *const *) assumptions);
}

void
sw_checker_mark_vertex (SwChecker *checker, SwFinding *finding, const SwVertex *vertex)
{
  guint32 state = sw_checker_get_chart_runs (checker)->rests[vertex->index];

  sw_vector_push (&finding->vertices, vertex->index);
  if (state != SW_NONE && vertex->parent != NULL
      && checker->machine->flattening->active[state].length == 1)
    g_array_append_val (finding->states, state);
}

void
sw_checker_mark_transition (SwChecker *checker, SwFinding *finding,
                            const SwChartTransition *transition)
{
  sw_vector_push (&finding->transitions,
                  (guint32) (transition - checker->compilation->statechart->transitions));
}
