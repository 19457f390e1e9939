#include "engine/check/analysis/witnesses.h"

#include "engine/search/readable-key.h"

/* One step of a run takes about as long as this many of the steps that the limit counts. */
#define RUN_STEP_COST 400
/* A machine with more edges is not explored for a witness that a plain path gives. */
#define MAX_EXPLORED_EDGES 5000

SwReach *
sw_checker_explore (const SwChecker *checker, guint32 start)
{
  SwExploreOptions options = {
    .budget = sw_limits_get (checker->options->limits, SW_LIMIT_CHECK_STEPS) / RUN_STEP_COST + 1,
    .cancellable = checker->options->cancellable,
  };

  return sw_explore (checker->effects, start, &options);
}

static gpointer
explore_from_start (SwChecker *checker)
{
  return sw_checker_explore (checker, checker->compilation->start);
}

SwReach *
sw_checker_get_reach (SwChecker *checker)
{
  return sw_checker_get_analysis (checker, SW_NEEDS_REACH, explore_from_start,
                                  (GDestroyNotify) sw_reach_free);
}

/* Whether a run that reads a key of the edge just goes on at its target, with the next key. */
static gboolean
is_plain (const SwChecker *checker, guint32 edge)
{
  const SwMachine *machine = checker->machine;
  const SwEdge *own = &machine->edges[edge];
  const SwState *state = &machine->states[own->source];

  for (guint32 i = own->first_transition; i < own->end_transition; i++)
    if (state->transitions[i].conditions != SW_NONE)
      return FALSE;
  return own->target != machine->error && own->target != checker->compilation->start
         && machine->states[own->target].from_actions == 0
         && sw_control_summary_get_edge (checker->control, edge) == 0;
}

/* By state, the last edge of the shortest plain path from the start, or SW_NONE. */
static gpointer
find_plain_paths (SwChecker *checker)
{
  const SwMachine *machine = checker->machine;
  guint32 *last_edges = g_new (guint32, machine->n_states);
  g_auto (SwIndices) queue = { 0 };

  for (guint32 s = 0; s < machine->n_states; s++)
    last_edges[s] = SW_NONE;
  sw_vector_push (&queue, checker->compilation->start);
  for (guint32 i = 0; i < queue.length; i++)
    {
      const SwState *state = &machine->states[queue.items[i]];

      for (guint32 e = state->first_edge; e < state->first_edge + state->n_edges; e++)
        if (is_plain (checker, e) && last_edges[machine->edges[e].target] == SW_NONE)
          {
            last_edges[machine->edges[e].target] = e;
            sw_vector_push (&queue, machine->edges[e].target);
          }
    }
  return last_edges;
}

/* NULL if no plain path leads to the state. */
static SwWitness *
dup_plain_witness (SwChecker *checker, guint32 state)
{
  const guint32 *last_edges =
      sw_checker_get_analysis (checker, SW_NEEDS_PLAIN_PATHS, find_plain_paths, g_free);
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (SwKey));

  for (; last_edges[state] != SW_NONE; state = checker->machine->edges[last_edges[state]].source)
    g_array_prepend_vals (keys, &(SwKey){ sw_checker_pick_key (checker, last_edges[state]) }, 1);
  return state == checker->compilation->start
             ? sw_witness_new ((SwKey *) keys->data, keys->len, NULL)
             : NULL;
}

SwWitness *
sw_checker_dup_witness (SwChecker *checker, SwGoal goal, guint32 index)
{
  SwWitness *witness = goal == SW_GOAL_STATE && checker->machine->n_edges > MAX_EXPLORED_EDGES
                           ? dup_plain_witness (checker, index)
                           : NULL;
  SwReach *reach = witness == NULL ? sw_checker_get_reach (checker) : NULL;

  return reach != NULL ? sw_reach_dup_draft (reach, goal, index) : witness;
}

SwRunSetup
sw_checker_get_setup (const SwChecker *checker, guint32 start)
{
  return (SwRunSetup){ .effects = checker->effects,
                       .start = start,
                       .limits = checker->options->limits };
}

SwRun *
sw_checker_start_run (const SwChecker *checker, const SwWitness *witness, guint32 start)
{
  SwRunSetup setup = sw_checker_get_setup (checker, start);

  return sw_witness_start_run (witness, &setup);
}

static gboolean
is_same_step (const SwStep *step, gconstpointer data)
{
  const SwStep *other = data;

  return step->p == other->p && step->edge == other->edge;
}

void
sw_checker_complete_witness (const SwChecker *checker, SwFinding *finding)
{
  SwRunSetup setup = sw_checker_get_setup (checker, checker->compilation->start);
  g_autoptr (SwRun) run = NULL;
  SwStep last = { .edge = SW_NONE };
  const SwStep *step;

  if (finding->witness == NULL || finding->witness->is_complete)
    return;
  if (finding->entry != NULL)
    setup.start = sw_compilation_find_start (checker->compilation, finding->entry);
  run = sw_witness_start_run (finding->witness, &setup);
  while ((step = sw_run_step (run)) != NULL)
    for (guint i = 0; i < finding->edges->len; i++)
      last = step->edge == g_array_index (finding->edges, guint32, i) ? *step : last;
  if ((last.edge != SW_NONE || finding->edges->len == 0)
      && sw_witness_complete (finding->witness, &setup,
                              last.edge != SW_NONE ? &(SwClaim){ is_same_step, &last } : NULL))
    return;
  g_clear_pointer (&finding->witness, sw_witness_free);
  for (guint r = 0; r < 2; r++)
    g_array_set_size (finding->readings[r], 0);
}

void
sw_checker_show_edge (SwChecker *checker, SwFinding *finding, guint32 edge)
{
  g_array_append_val (finding->edges, edge);
  if (finding->witness == NULL && sw_checker_wants (checker, finding->severity))
    finding->witness = sw_checker_dup_witness (checker, SW_GOAL_EDGE, edge);
}

/* Takes the witness, which leads to the state. */
static void
show_next_key (SwChecker *checker, SwFinding *finding, SwWitness *witness, guint32 state, SwKey key)
{
  guint32 edge = sw_machine_find_edge (checker->machine, state, key, SW_NONE, 0);

  if (witness == NULL
      || (finding->witness != NULL && finding->witness->length <= witness->length + 1))
    {
      sw_witness_free (witness);
      return;
    }
  witness->keys = g_renew (SwKey, witness->keys, witness->length + 1);
  witness->keys[witness->length++] = key;
  sw_witness_free (finding->witness);
  finding->witness = witness;
  g_array_set_size (finding->edges, 0);
  if (edge != SW_NONE)
    g_array_append_val (finding->edges, edge);
}

void
sw_checker_show_key (SwChecker *checker, SwFinding *finding, guint32 state, SwKey key)
{
  show_next_key (checker, finding, sw_checker_dup_witness (checker, SW_GOAL_STATE, state), state,
                 key);
}

void
sw_checker_show_edge_and_key (SwChecker *checker, SwFinding *finding, guint32 edge, SwKey key)
{
  show_next_key (checker, finding, sw_checker_dup_witness (checker, SW_GOAL_EDGE, edge),
                 checker->machine->edges[edge].target, key);
}

SwKey
sw_checker_pick_key (const SwChecker *checker, guint32 edge)
{
  const SwMachine *machine = checker->machine;
  const SwState *state = &machine->states[machine->edges[edge].source];
  guint best = G_MAXUINT;
  SwKey key = 0;

  for (guint32 i = machine->edges[edge].first_transition; i < machine->edges[edge].end_transition;
       i++)
    if (sw_state_get_edge (state, &state->transitions[i]) == edge)
      {
        SwRange range = { state->transitions[i].low, state->transitions[i].high };
        guint rank;
        SwKey candidate = sw_pick_readable_key (machine, &range, 1, &rank);

        if (rank < best)
          key = candidate;
        best = MIN (best, rank);
      }
  return key;
}
