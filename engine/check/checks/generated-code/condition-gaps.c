/* Outcomes of conditions for which the chart has no transition, but Ragel's code takes one. */
#include "engine/check/analysis/syntax.h"
#include "engine/check/analysis/witnesses.h"
#include "engine/check/checks/checks.h"
#include "engine/machine/widest-edge.h"
#include "engine/search/readable-key.h"

#include <glib/gi18n-lib.h>

/* Outcomes are tried for up to this many conditions on a key. */
#define MAX_CONDITIONS 8
/* So many of the states with one gap are tried for a witness that the host code agrees with. */
#define MAX_TRIES 32

typedef struct
{
  guint32 state;
  const SwGuard *guard; /* NULL if there is no gap */
  SwKey key;
  guint32 outcome;
  guint32 edge; /* that the generated code takes; SW_NONE if that is in doubt */
} Gap;

static const SwList *
get_tested (const SwMachine *machine, const SwGuard *guard)
{
  return &machine->lists[machine->condition_sets[guard->conditions].actions];
}

static SwKey
widen (const SwMachine *machine, const SwGuard *guard, guint32 outcome, SwKey key)
{
  return sw_machine_widen_key (
      machine, &(SwTransition){ .conditions = guard->conditions, .outcome = outcome }, key);
}

static gboolean
fails (const SwMachine *machine, guint32 edge)
{
  return edge == SW_NONE || machine->edges[edge].target == machine->error;
}

/* Table code takes a state's widest edge for any key above its last wide key, and so for an outcome
 * that comes after all those with a transition. */
static Gap
find_table_gap (const SwWideState *wide)
{
  const SwMachine *machine = wide->machine;
  const SwState *state = &machine->states[wide->state];

  if (fails (machine, wide->widest) && !wide->ties_with_failure)
    return (Gap){ 0 };
  for (const SwGuard *guard = state->guards; guard < state->guards + state->n_guards; guard++)
    {
      guint32 all_true = (1u << MIN (get_tested (machine, guard)->length, 30)) - 1;
      SwRange keys = { guard->low, guard->high };

      if (widen (machine, guard, all_true, guard->low) > sw_vector_last (&wide->ranges).high)
        return (Gap){ wide->state, guard, sw_pick_readable_key (machine, &keys, 1, NULL), all_true,
                      fails (machine, wide->widest) ? SW_NONE : wide->widest };
    }
  return (Gap){ 0 };
}

/* -G2 can take the range that ends the alphabet to reach further, over wide keys that it does not
 * test since they fail. */
static Gap
find_goto_gap (const SwWideState *wide)
{
  const SwMachine *machine = wide->machine;
  const SwState *state = &machine->states[wide->state];
  SwWideRange overreach = sw_wide_state_find_overreach (wide);

  if (fails (machine, overreach.edge))
    return (Gap){ 0 };
  for (const SwGuard *guard = state->guards; guard < state->guards + state->n_guards; guard++)
    {
      SwRange range = { guard->low, guard->high };
      SwKey keys[] = { sw_pick_readable_key (machine, &range, 1, NULL), range.low, range.high };
      guint32 n_outcomes = 1u << MIN (get_tested (machine, guard)->length, MAX_CONDITIONS);

      for (guint32 i = 0; i < n_outcomes * G_N_ELEMENTS (keys); i++)
        {
          Gap gap = { wide->state, guard, keys[i / n_outcomes], i % n_outcomes, overreach.edge };
          guint32 edge =
              sw_machine_find_edge (machine, gap.state, gap.key, guard->conditions, gap.outcome);

          if (widen (machine, guard, gap.outcome, gap.key) <= overreach.high
              && (edge == SW_NONE || (edge == wide->widest && fails (machine, edge))))
            return gap;
        }
    }
  return (Gap){ 0 };
}

/* The first embedding of a condition that a value fails. */
static SwSpan
find_condition_span (SwChecker *checker, guint32 action, gboolean value)
{
  const SwBuiltSyntax *syntax = sw_checker_get_syntax (checker);

  for (guint32 i = 0; i < syntax->embeddings.length; i++)
    {
      const SwEmbedding *embedding = syntax->embeddings.items[i];

      if (embedding->kind == SW_EMBED_CONDITION && embedding->action->index == action
          && !embedding->is_negated == !value)
        return embedding->span;
    }
  return checker->machine->actions[action].span;
}

/* Answers a condition where the witness's last key asks it. */
static void
assume_last (SwChecker *checker, SwWitness *witness, guint32 choice, gboolean value)
{
  g_autoptr (SwRun) run = sw_checker_start_run (checker, witness, checker->compilation->start);
  g_autoptr (SwAnswers) answers = sw_answers_new ();
  const SwStep *step;
  guint asking = 0;

  while ((step = sw_run_step (run)) != NULL && step->p + 1 < witness->length)
    for (guint32 i = 0; i < step->n_events; i++)
      asking += step->events[i].kind == SW_EVENT_ANSWER && step->events[i].index == choice;
  for (guint i = 0; witness->assumptions[i] != NULL; i++)
    sw_answers_assume (answers, witness->assumptions[i], NULL);
  sw_answers_set (answers, checker->effects->choices[choice].id, asking, value ? "yes" : "no",
                  TRUE);
  g_strfreev (witness->assumptions);
  witness->assumptions = sw_answers_list (answers);
}

/* The code is a phrase for the generated code that has the gap. */
static char *
describe (SwChecker *checker, Gap gap, const SwWitness *witness, const char *code)
{
  SwQuoter quoter = checker->quoter;
  const char *condition =
      sw_quote_action (quoter, get_tested (checker->machine, gap.guard)->items[0]);
  const char *key = sw_quote_keys (quoter, &gap.key, 1);
  g_autofree char *rule = g_strdup_printf (
      gap.outcome & 1 ? _ ("the grammar rejects %s at the end of %s while %s is true")
                      : _ ("the grammar rejects %s at the end of %s while %s is false"),
      key, witness != NULL ? sw_quote_keys (quoter, witness->keys, witness->length) : key,
      condition);
  SwKey like = gap.edge != SW_NONE ? sw_checker_pick_key (checker, gap.edge) : gap.key;

  if (like == gap.key)
    /* Translators: the first %s is “the grammar rejects …”, and the second “code from …”. */
    return g_strdup_printf (
        _ ("%s, but %s can let it through, so the program reads on in bad input"), rule, code);
  /* Translators: the first %s is “the grammar rejects …”, and the second “code from …”. */
  return g_strdup_printf (_ ("%s, but %s lets it through as if it were %s, so the program reads on "
                             "in bad input"),
                          rule, code, sw_quote_keys (quoter, &like, 1));
}

/* The gaps that one condition has in one style of code. */
typedef struct
{
  SwFinding *finding;
  guint n_tries;
} Reported;

static gboolean
is_real (const SwWitness *witness)
{
  return witness != NULL && !witness->overrides_code;
}

/* Lets a finding show this gap, if it has no witness yet or this one's is better. */
static void
show (SwChecker *checker, SwFinding *finding, Gap gap, const char *code)
{
  const SwList *tested = get_tested (checker->machine, gap.guard);
  g_autoptr (SwWitness) earlier = g_steal_pointer (&finding->witness);

  sw_checker_show_key (checker, finding, gap.state, gap.key);
  for (guint32 i = 0; finding->witness != NULL && i < tested->length; i++)
    assume_last (checker, finding->witness, checker->effects->actions[tested->items[i]].condition,
                 i < 32 && gap.outcome >> i & 1);
  sw_checker_complete_witness (checker, finding);
  if (finding->message != NULL && !is_real (finding->witness))
    {
      sw_witness_free (finding->witness);
      finding->witness = g_steal_pointer (&earlier);
      return;
    }
  g_free (finding->message);
  finding->message = describe (checker, gap, finding->witness, code);
  g_array_set_size (finding->states, 0);
  g_array_append_val (finding->states, gap.state);
}

/* reported is from the first condition of a gap to its Reported. */
static void
report (SwChecker *checker, GHashTable *reported, Gap gap, SwSeverity severity, const char *code,
        const char *fix)
{
  guint32 condition = get_tested (checker->machine, gap.guard)->items[0];
  Reported *own = g_hash_table_lookup (reported, GUINT_TO_POINTER (condition));

  if (own == NULL || own->finding->severity < severity)
    {
      own = g_new0 (Reported, 1);
      own->finding =
          sw_report_add (checker->report, SW_FINDING_PORTABILITY, severity,
                         find_condition_span (checker, condition, gap.outcome & 1), NULL, fix);
      g_hash_table_insert (reported, GUINT_TO_POINTER (condition), own);
    }
  if (own->finding->severity == severity && !is_real (own->finding->witness)
      && own->n_tries++ < MAX_TRIES)
    show (checker, own->finding, gap, code);
}

void
sw_check_condition_gaps (SwChecker *checker)
{
  const SwMachine *machine = checker->machine;
  g_autoptr (GHashTable) in_tables = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (GHashTable) in_gotos = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_auto (SwWideState) wide = { .machine = machine };

  for (guint32 s = 0; s < machine->n_states && machine->alphabet.size <= 4; s++)
    {
      SwSeverity severity;
      Gap gap;

      if (machine->states[s].n_guards == 0)
        continue;
      sw_wide_state_load (&wide, s);
      severity = wide.ties_with_failure ? SW_SEVERITY_NOTE : SW_SEVERITY_WARNING;
      gap = find_table_gap (&wide);
      if (gap.guard != NULL && sw_checker_wants (checker, severity))
        report (checker, in_tables, gap, severity, _ ("code from Ragel's table styles (-T and -F)"),
                _ ("Negate the condition in its own code, and write `when` without `!`."));
      if ((gap.guard == NULL || severity == SW_SEVERITY_NOTE) && sw_checker_has_goto_style (checker)
          && (gap = find_goto_gap (&wide)).guard != NULL)
        report (checker, in_gotos, gap, SW_SEVERITY_WARNING, _ ("code from `ragel -G2`"),
                _ ("Use a table code style, or move the test into an action."));
    }
}
