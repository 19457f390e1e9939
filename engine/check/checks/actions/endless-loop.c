/* Cycles of fhold, fexec and jumps that consume nothing. */
#include "engine/check/analysis/control-flow.h"
#include "engine/check/analysis/witnesses.h"
#include "engine/check/checks/checks.h"

#include <glib/gi18n-lib.h>

/* Of a longer cycle, this many steps are looked at. */
#define MAX_CYCLE_STEPS 10000
#define MAX_PLACES 4
/* What a search from one more entry point takes from the budget, for each edge of the machine. */
#define ENTRY_COST 8

typedef struct
{
  const SwEffect *culprit; /* the statement that moves p back, or else a jump */
  GPtrArray *others;       /* of SwEffect */
  gboolean rests_on_host;
  gint64 p;
  SwIndices states;
  SwIndices edges;
} Cycle;

static gboolean
comes_before (const SwEffect *a, const SwEffect *b)
{
  gboolean a_moves = a->kind <= SW_EFFECT_EXEC;

  return a_moves != (b->kind <= SW_EFFECT_EXEC) ? a_moves : a->span.start < b->span.start;
}

static void
note_step (Cycle *cycle, const SwStep *step)
{
  cycle->p = MIN (cycle->p, step->p);
  sw_vector_push (&cycle->states, step->cs);
  if (step->edge != SW_NONE)
    sw_vector_push (&cycle->edges, step->edge);
  for (guint32 i = 0; i < step->n_events; i++)
    {
      const SwEvent *event = &step->events[i];

      cycle->rests_on_host |= event->kind == SW_EVENT_ANSWER;
      if (event->effect == NULL || (event->kind != SW_EVENT_MOVE && event->kind < SW_EVENT_NEXT)
          || g_ptr_array_find (cycle->others, event->effect, NULL))
        continue;
      g_ptr_array_add (cycle->others, (gpointer) event->effect);
      if (cycle->culprit == NULL || comes_before (event->effect, cycle->culprit))
        cycle->culprit = event->effect;
    }
}

/* Runs the witness once to learn where the cycle begins, and again to go through it. */
static void
trace_cycle (SwChecker *checker, const SwWitness *witness, guint32 start, Cycle *cycle)
{
  g_autoptr (SwRun) whole = sw_checker_start_run (checker, witness, start);
  g_autoptr (SwRun) run = sw_checker_start_run (checker, witness, start);
  const SwResult *result;
  const SwStep *step;
  guint64 first;

  if (!sw_run_finish (whole, checker->options->cancellable))
    return;
  result = sw_run_get_result (whole);
  if (result->stop != SW_STOP_CYCLE)
    return;
  first = result->n_steps - MIN (result->n_steps, result->cycle_length);
  for (guint64 i = 0; i < first + MAX_CYCLE_STEPS && (step = sw_run_step (run)) != NULL; i++)
    if (i >= first)
      note_step (cycle, step);
  sw_indices_make_set (&cycle->states);
  sw_indices_make_set (&cycle->edges);
}

static SwFinding *
report (SwChecker *checker, const Cycle *cycle, const SwWitness *witness)
{
  SwSeverity severity = witness->assumptions[0] == NULL ? SW_SEVERITY_ERROR : SW_SEVERITY_WARNING;
  SwFinding *finding = sw_report_add (
      checker->report, SW_FINDING_ENDLESS_LOOP, cycle->rests_on_host ? SW_SEVERITY_NOTE : severity,
      cycle->culprit->span,
      g_strdup_printf (cycle->rests_on_host
                           ? _ ("on %s the machine never ends if the host code keeps deciding the "
                                "same way: %s brings it back to p = %ld again and again")
                           : _ ("on %s the machine never ends: %s brings it back to p = %ld again "
                                "and again, so the program hangs"),
                       sw_quote_keys (checker->quoter, witness->keys, witness->length),
                       sw_quote_span (checker->quoter, cycle->culprit->span), (long) cycle->p),
      _ ("Let one step of the cycle consume its key: add a pattern for it, or drop one fhold."));

  for (guint i = 0; i < cycle->others->len && finding->places->len < MAX_PLACES; i++)
    if (cycle->others->pdata[i] != cycle->culprit)
      sw_finding_add_place (finding, ((SwEffect *) cycle->others->pdata[i])->span,
                            g_strdup (_ ("this is part of the cycle too")));
  g_array_append_vals (finding->states, cycle->states.items, cycle->states.length);
  g_array_append_vals (finding->edges, cycle->edges.items, cycle->edges.length);
  return finding;
}

/* reported holds the best finding so far for each culprit. */
static void
check_state (SwChecker *checker, SwReach *reach, const SwEntry *entry, guint32 state,
             GHashTable *reported)
{
  g_autoptr (SwWitness) witness = sw_reach_dup_witness (reach, SW_GOAL_STUCK, state);
  Cycle cycle = { .others = g_ptr_array_new (), .p = G_MAXINT64 };

  if (witness != NULL && witness->is_complete)
    trace_cycle (checker, witness, entry != NULL ? entry->state : checker->compilation->start,
                 &cycle);
  if (cycle.culprit != NULL)
    {
      SwFinding *old = g_hash_table_lookup (reported, cycle.culprit);
      SwFinding *finding = report (checker, &cycle, witness);

      finding->witness = g_steal_pointer (&witness);
      finding->entry = entry != NULL ? g_strdup (entry->name) : NULL;
      if (old == NULL || finding->severity > old->severity
          || (finding->severity == old->severity && entry == NULL
              && finding->witness->length < old->witness->length))
        g_hash_table_insert (reported, (gpointer) cycle.culprit, finding);
      else
        old = finding;
      if (old != NULL)
        g_ptr_array_remove_fast (checker->report->findings, old);
    }
  g_ptr_array_unref (cycle.others);
  sw_indices_clear (&cycle.states);
  sw_indices_clear (&cycle.edges);
}

static void
check_from (SwChecker *checker, SwReach *reach, const SwEntry *entry, GHashTable *reported)
{
  for (guint32 s = 0; reach != NULL && s < checker->machine->n_states; s++)
    if (sw_reach_has (reach, SW_GOAL_STUCK, s))
      check_state (checker, reach, entry, s, reported);
}

/* Only a move, or a jump at the end of the file, can keep p from advancing. */
static gboolean
may_stand_still (const SwChecker *checker)
{
  const SwMachine *machine = checker->machine;

  if (sw_effects_include (checker->effects, SW_EFFECT_MOVE)
      || sw_effects_include (checker->effects, SW_EFFECT_EXEC))
    return TRUE;
  for (guint32 s = 0; s < machine->n_states; s++)
    if (checker->control->lists[machine->states[s].eof_actions] & SW_CONTROL_MAY_STEER)
      return TRUE;
  return FALSE;
}

static void
report_rest (SwChecker *checker, const SwEntry *entry)
{
  g_autofree char *limit = sw_limits_describe (checker->options->limits, SW_LIMIT_CHECK_STEPS);

  sw_diagnostics_add (checker->report->unchecked, SW_SEVERITY_NOTE, entry->span,
                      _ ("`%s` and the later machines that nothing jumps to "
                         "were not checked for endless loops: they are %s"),
                      entry->name, limit);
}

/* An instance that nothing leads to is one where the host program starts. */
static void
check_other_starts (SwChecker *checker, GHashTable *reported)
{
  const SwMachine *machine = checker->machine;
  SwDigraph *graph = &sw_checker_get_control_flow (checker)->graph;
  g_autofree guint32 *tree = sw_digraph_search (graph, &checker->compilation->start, 1);
  gint64 budget = (gint64) sw_limits_get (checker->options->limits, SW_LIMIT_CHECK_STEPS);
  g_auto (SwIndices) queue = { 0 };

  for (const SwEntry *entry = machine->entries; entry < machine->entries + machine->n_entries;
       entry++)
    {
      g_autoptr (SwReach) reach = NULL;

      if (!entry->is_instance || tree[entry->state] != SW_NONE)
        continue;
      if ((budget -= ENTRY_COST * (gint64) machine->n_edges) < 0 && queue.length > 0)
        {
          report_rest (checker, entry);
          break;
        }
      reach = sw_checker_explore (checker, entry->state);
      check_from (checker, reach, entry, reported);
      tree[entry->state] = SW_DIGRAPH_ROOT;
      queue.length = 0;
      sw_vector_push (&queue, entry->state);
      sw_digraph_continue_search (graph, tree, &queue);
    }
}

void
sw_check_endless_loops (SwChecker *checker)
{
  g_autoptr (GHashTable) reported = g_hash_table_new (NULL, NULL);
  SwReach *reach;

  if (!may_stand_still (checker) || (reach = sw_checker_get_reach (checker)) == NULL)
    return;
  check_from (checker, reach, NULL, reported);
  /* Every step has been tried with each caller, so this is worth no more than a note. */
  if (!sw_reach_is_complete (reach) && checker->options->with_notes)
    sw_diagnostics_add (
        checker->report->unchecked, SW_SEVERITY_NOTE, checker->compilation->spec->span,
        _ ("endless loops were not looked for behind deeply nested calls, long rewinds "
           "or positions that host code computes"));
  check_other_starts (checker, reported);
}
