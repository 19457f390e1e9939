#include "engine/check/analysis/witnesses.h"

#include "engine/search/readable-key.h"

/* One step of a run takes about as long as this many of the steps that the limit counts. */
#define RUN_STEP_COST 400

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

SwWitness *
sw_checker_dup_witness (SwChecker *checker, SwGoal goal, guint32 index)
{
  SwReach *reach = sw_checker_get_reach (checker);

  return reach != NULL ? sw_reach_dup_draft (reach, goal, index) : NULL;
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
