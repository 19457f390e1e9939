/* Outcomes of conditions for which the chart has no transition, but Ragel's code takes one. */
#include "engine/check/checker.h"

#include <glib/gi18n-lib.h>

/* Outcomes are tried for up to this many conditions on a key. */
#define MAX_CONDITIONS 8

typedef struct
{
  guint32 state;
  const SwGuard *guard; /* NULL if there is no gap */
  SwKey key;
  guint32 outcome;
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

/* Table code takes a state's widest edge for any key above its last one, and so for an outcome that
 * comes after all those with a transition. If the way to the error state is just as wide, Ragel may
 * take either. */
static Gap
find_table_gap (const SwMachine *machine, guint32 number, gboolean *is_tie)
{
  const SwState *state = &machine->states[number];
  g_autofree SwKey *widths = g_new0 (SwKey, state->n_edges + 1);
  SwKey last = sw_machine_find_last_wide_key (machine, state);
  SwKey widest = 0;
  SwKey total = 0;

  for (const SwTransition *t = state->transitions; t < state->transitions + state->n_transitions;
       t++)
    {
      total += t->high - t->low + 1;
      widths[t->edge_offset] += t->high - t->low + 1;
      if (machine->edges[sw_state_get_edge (state, t)].target != machine->error)
        widest = MAX (widest, widths[t->edge_offset]);
      else
        total -= t->high - t->low + 1;
    }
  *is_tie = widest == last - machine->alphabet.min + 1 - total;
  if (widest < last - machine->alphabet.min + 1 - total)
    return (Gap){ 0 };
  for (const SwGuard *guard = state->guards; guard < state->guards + state->n_guards; guard++)
    {
      guint32 all_true = (1u << MIN (get_tested (machine, guard)->length, 30)) - 1;
      SwRange keys = { guard->low, guard->high };

      if (widen (machine, guard, all_true, guard->low) > last)
        return (Gap){ number, guard, sw_pick_readable_key (machine, &keys, 1, NULL), all_true };
    }
  return (Gap){ 0 };
}

/* The last transition of the range that one begins: it goes on past single keys of other edges. */
static const SwTransition *
extend_range (const SwMachine *machine, const SwState *state, const SwTransition *last)
{
  for (const SwTransition *t = last + 1; t < state->transitions + state->n_transitions; t++)
    {
      if (sw_machine_widen_key (machine, t, t->low)
              != sw_machine_widen_key (machine, t - 1, t[-1].high) + 1
          || sw_state_get_edge (state, t) == state->default_edge)
        break;
      if (t->edge_offset == last->edge_offset)
        last = t;
      else if (t->low < t->high)
        break;
    }
  return last;
}

/* -G2 tests single keys first, and then halves the list of ranges. It takes the range that ends
 * the alphabet to have no upper end, unless it has a range above it to choose. Returns the wide key
 * up to which that range then reaches, or the alphabet's last if the range is tested in full. */
static SwKey
find_open_end (const SwMachine *machine, const SwState *state)
{
  guint32 n_ranges = 0;
  guint32 top = SW_NONE;
  SwKey next = G_MAXINT64;

  for (const SwTransition *t = state->transitions, *last;
       t < state->transitions + state->n_transitions; t = last + 1)
    {
      gboolean is_default = sw_state_get_edge (state, t) == state->default_edge;

      last = is_default ? t : extend_range (machine, state, t);
      if (is_default || (last == t && t->low == t->high))
        continue;
      if (top != SW_NONE && n_ranges == top + 1)
        next = sw_machine_widen_key (machine, t, t->low) - 1;
      if (sw_machine_widen_key (machine, last, last->high) == machine->alphabet.max
          && machine->edges[sw_state_get_edge (state, t)].target != machine->error)
        top = n_ranges;
      n_ranges++;
    }
  for (guint32 low = 0, high = n_ranges - 1; top != SW_NONE;)
    {
      guint32 middle = (low + high) / 2;

      if (middle == top)
        return middle == high ? next : machine->alphabet.max;
      low = top > middle ? middle + 1 : low;
      high = top < middle ? middle - 1 : high;
    }
  return machine->alphabet.max;
}

/* Whether a key fails by default, and so is not among those that -G2 tests. */
static gboolean
is_left_out (const SwMachine *machine, Gap gap)
{
  guint32 edge =
      sw_machine_find_edge (machine, gap.state, gap.key, gap.guard->conditions, gap.outcome);

  return edge == SW_NONE
         || (edge == machine->states[gap.state].default_edge
             && machine->edges[edge].target == machine->error);
}

static Gap
find_goto_gap (const SwMachine *machine, guint32 number)
{
  const SwState *state = &machine->states[number];
  SwKey end = find_open_end (machine, state);

  for (const SwGuard *guard = state->guards; guard < state->guards + state->n_guards; guard++)
    {
      SwKey keys[] = { sw_pick_readable_key (machine, &(SwRange){ guard->low, guard->high }, 1,
                                             NULL),
                       guard->low, guard->high };
      guint32 n_outcomes = 1u << MIN (get_tested (machine, guard)->length, MAX_CONDITIONS);

      for (guint32 i = 0; i < n_outcomes * G_N_ELEMENTS (keys); i++)
        {
          Gap gap = { number, guard, keys[i / n_outcomes], i % n_outcomes };

          if (widen (machine, guard, gap.outcome, gap.key) <= end && is_left_out (machine, gap))
            return gap;
        }
    }
  return (Gap){ 0 };
}

/* The first embedding of a condition that a value fails. */
static SwSpan
find_condition_span (const SwChecker *checker, guint32 action, gboolean value)
{
  for (guint32 i = 0; i < checker->built.length; i++)
    {
      const SwExpr *expr = checker->built.items[i];

      for (guint j = 0; expr->kind == SW_EXPR_AUGMENTED && j < expr->augmented.n_embeddings; j++)
        {
          const SwEmbedding *embedding = &expr->augmented.embeddings[j];

          if (embedding->kind == SW_EMBED_CONDITION && embedding->action->index == action
              && !embedding->is_negated == !value)
            return embedding->span;
        }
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

/* The message has one %s, for the first condition. */
static void
report (SwChecker *checker, Gap gap, SwSeverity severity, const char *message, const char *fix)
{
  const SwList *tested = get_tested (checker->machine, gap.guard);
  SwFinding *finding =
      sw_checker_add (checker, SW_FINDING_PORTABILITY, severity,
                      find_condition_span (checker, tested->items[0], gap.outcome & 1),
                      g_strdup_printf (message, sw_quote_action (checker, tested->items[0])), fix);

  g_array_append_val (finding->states, gap.state);
  sw_checker_show_key (checker, finding, gap.state, gap.key);
  for (guint32 i = 0; finding->witness != NULL && i < tested->length; i++)
    assume_last (checker, finding->witness, checker->effects->actions[tested->items[i]].condition,
                 i < 32 && gap.outcome >> i & 1);
}

static void
check_state (SwChecker *checker, guint32 state, GHashTable *reported)
{
  const SwMachine *machine = checker->machine;
  gboolean is_tie;
  Gap gap = find_table_gap (machine, state, &is_tie);

  if (gap.guard != NULL && (!is_tie || checker->options->with_notes)
      && g_hash_table_add (reported, (gpointer) get_tested (machine, gap.guard)))
    report (checker, gap, is_tie ? SW_SEVERITY_NOTE : SW_SEVERITY_WARNING,
            _ ("where %s is true the chart has no transition, but Ragel's table code styles take "
               "one anyway"),
            _ ("Negate the condition in its own code, and write `when` without `!`."));
  if (!sw_checker_has_goto_style (checker) || (gap = find_goto_gap (machine, state)).guard == NULL
      || !g_hash_table_add (reported, (gpointer) get_tested (machine, gap.guard)))
    return;
  report (checker, gap, SW_SEVERITY_WARNING,
          _ ("where the test of %s fails the chart has no transition, but with -G2 the key takes "
             "that of the alphabet's last keys"),
          _ ("Use a table code style, or move the test into an action."));
}

void
sw_check_condition_gaps (SwChecker *checker)
{
  const SwMachine *machine = checker->machine;
  g_autoptr (GHashTable) reported = g_hash_table_new (NULL, NULL);

  for (guint32 s = 0; s < machine->n_states && machine->alphabet.size <= 4; s++)
    if (machine->states[s].n_guards > 0)
      check_state (checker, s, reported);
}
