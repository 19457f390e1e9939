/* Only real runs make a witness. This runs both machines on an input, and says what it shows. */
#include "engine/diff/diff-private.h"
#include "engine/machine/describe.h"

#define MAX_NAME_CHARACTERS 40

/* One run of an action. */
typedef struct
{
  guint32 action;
  gint64 p;
  gint64 ts; /* outside a token, p */
} Output;

typedef struct
{
  SwRunSetup setup;
  SwWitness *witness;
  SwVerdict verdict;
  SwStop stop;
  gint64 p;
  gint64 last_p; /* where it failed, or else the end */
  SW_VECTOR (Output) outputs;
} Replay;

guint32
sw_diff_get_action (const SwDiffQuery *query, guint side, const SwEvent *event)
{
  const SwChoice *choice;

  if (event->kind != SW_EVENT_ANSWER && event->kind != SW_EVENT_KNOWN)
    return event->kind == SW_EVENT_ACTION ? event->index : SW_NONE;
  choice = &query->pair->effects[side]->choices[event->index];
  return choice->kind == SW_CHOICE_CONDITION && query->identities->is_watched[side][choice->action]
             ? choice->action
             : SW_NONE;
}

static gboolean
starts_token (const SwMachine *machine, const SwStep *step)
{
  SwList list = machine->lists[step->is_eof ? 0 : machine->states[step->cs].from_actions];

  for (guint32 i = 0; i < list.length; i++)
    if (machine->actions[list.items[i]].kind == SW_ACTION_SET_TS)
      return TRUE;
  return FALSE;
}

static void
add_outputs (const SwDiffQuery *query, guint side, const SwStep *step, gint64 ts, Replay *run)
{
  for (const SwEvent *event = step->events; event < step->events + step->n_events; event++)
    {
      guint32 action = sw_diff_get_action (query, side, event);
      gint64 p = event->kind == SW_EVENT_ACTION ? event->from : step->p;

      if (action != SW_NONE)
        sw_vector_push (&run->outputs, (Output){ action, p, ts != SW_NO_OFFSET ? ts : p });
    }
}

/* Runs one side on the input that led to a node: with the search's answers, or with none. */
static Replay
replay (const SwDiffQuery *query, guint side, const SwSearchNode *last, gboolean has_answers)
{
  SwEffects *effects = query->pair->effects[side];
  SwSymbolicInput input = last->input;
  Replay self = { .setup = { effects, .start = query->starts[last->origin].states[side],
                             .no_eof = query->pair->options.no_eof, .resume = query->resumes } };
  g_autoptr (SwRun) run = NULL;
  const SwResult *result;
  gint64 ts = SW_NO_OFFSET;

  input.answer = has_answers ? input.answer : SW_NONE;
  self.witness = sw_search_dup_witness (query->search, input, side);
  self.witness->is_complete = !has_answers;
  if (has_answers && query->follows_values)
    sw_witness_defer_to_code (self.witness, &self.setup);

  run = sw_witness_start_run (self.witness, &self.setup);
  for (const SwStep *step; (step = sw_run_step (run)); ts = sw_run_get_config (run)->ts)
    add_outputs (query, side, step, starts_token (effects->machine, step) ? step->p : ts, &self);
  result = sw_run_get_result (run);
  self.verdict = result->verdict;
  self.stop = result->stop;
  self.p = result->p;
  self.last_p = result->stop != SW_STOP_END ? result->last_p : input.length;
  return self;
}

static gboolean
is_same_output (const SwDiffQuery *query, const Output *first, const Output *second)
{
  guint32 *const *numbers = query->identities->numbers;

  return numbers[0][first->action] == numbers[1][second->action] && first->p == second->p;
}

/* Sets the first outputs that are not the same in both, or NULL for a run that has no more. Returns
 * whether there are any. A run that would never end has more outputs than were seen. */
static gboolean
find_difference (const SwDiffQuery *query, const Replay runs[2], const Output *outputs[2])
{
  for (guint32 i = 0; i < MAX (runs[0].outputs.length, runs[1].outputs.length); i++)
    {
      for (guint side = 0; side < 2; side++)
        outputs[side] = i < runs[side].outputs.length ? &runs[side].outputs.items[i] : NULL;
      if (!outputs[0] || !outputs[1])
        return runs[outputs[0] != NULL].stop != SW_STOP_CYCLE;
      if (!is_same_output (query, outputs[0], outputs[1])
          || (sw_diff_compares_tokens (query->pair) && outputs[0]->ts != outputs[1]->ts))
        return TRUE;
    }
  return FALSE;
}

static GStrv
list_outputs (const Replay *run, const SwMachine *machine)
{
  GStrv list = g_new0 (char *, run->outputs.length + 1);

  for (guint32 i = 0; i < run->outputs.length; i++)
    {
      GString *item = g_string_new (NULL);

      sw_describe_action_identity (item, machine, run->outputs.items[i].action);
      g_string_append_printf (item, "@%" G_GINT64_FORMAT, run->outputs.items[i].p);
      list[i] = g_string_free (item, FALSE);
    }
  return list;
}

SwDiffEvidence
sw_diff_rank (SwDiffKind kind, SwVerdict first, SwVerdict second, gboolean have_parted)
{
  if (first == SW_VERDICT_UNDECIDED || second == SW_VERDICT_UNDECIDED)
    return SW_EVIDENCE_NOTHING;
  if (first != second)
    return first == SW_VERDICT_ACCEPTED || second == SW_VERDICT_ACCEPTED ? SW_EVIDENCE_ACCEPTANCE
                                                                         : SW_EVIDENCE_FAILURES;
  if (!have_parted || kind == SW_DIFF_VERDICT)
    return SW_EVIDENCE_NOTHING;
  if (kind == SW_DIFF_CODE)
    return SW_EVIDENCE_CODE;
  if (first == SW_VERDICT_ACCEPTED)
    return SW_EVIDENCE_ACCEPTED_ACTIONS;
  return first == SW_VERDICT_REJECTED ? SW_EVIDENCE_REJECTED_ACTIONS : SW_EVIDENCE_ACTIONS;
}

void
sw_diff_explain_edit (const SwDiffPair *pair, const guint32 actions[2], SwCodeChange *change)
{
  GString *name = g_string_new (NULL);

  sw_describe_action (name, pair->machines[0], actions[0], MAX_NAME_CHARACTERS);
  change->name = g_string_free (name, FALSE);
  change->subject = pair->effects[0]->actions[actions[0]].condition != SW_NONE
                        ? SW_SUBJECT_CONDITION
                        : SW_SUBJECT_ACTION;
  change->definition = g_strdup (sw_diff_code_find_change (
      pair->codes[0]->pdata[actions[0]], pair->codes[1]->pdata[actions[1]], change->places));
}

/* Whether the runs part at one action, and that is because its code was edited. */
static gboolean
is_edit (const SwDiffPair *pair, const Output *const outputs[2])
{
  guint32 first = outputs[0] ? outputs[0]->action : SW_NONE;
  guint32 second = outputs[1] ? outputs[1]->action : SW_NONE;

  if (first == SW_NONE || second == SW_NONE || outputs[0]->p != outputs[1]->p
      || pair->by_code.numbers[0][first] == pair->by_code.numbers[1][second])
    return FALSE;
  return pair->by_role.numbers[0][first] == pair->by_role.numbers[1][second]
         || (pair->effects[0]->actions[first].condition != SW_NONE
             && pair->effects[1]->actions[second].condition != SW_NONE);
}

/* outputs is NULL if the verdicts differ. */
static void
keep (const SwDiffQuery *query, const SwDiffStart *start, Replay runs[2],
      const Output *const *outputs)
{
  const SwDiffPair *pair = query->pair;
  SwDiff *diff = query->diff;
  SwChange *change = g_new0 (SwChange, 1);
  gint64 parting = runs[0].witness->length;

  g_ptr_array_set_size (diff->changes, 0);
  g_ptr_array_add (diff->changes, change);
  change->kind = outputs                                  ? SW_CHANGE_ACTIONS
                 : runs[1].verdict == SW_VERDICT_ACCEPTED ? SW_CHANGE_NOW_ACCEPTED
                 : runs[0].verdict == SW_VERDICT_ACCEPTED ? SW_CHANGE_NOW_REJECTED
                                                          : SW_CHANGE_FAILURE;
  diff->kind = outputs ? SW_DIFF_ACTIONS : SW_DIFF_VERDICT;
  change->resumes = query->resumes;
  for (guint side = 0; side < 2; side++)
    {
      change->runs[side].witness = g_steal_pointer (&runs[side].witness);
      change->runs[side].verdict = runs[side].verdict;
      change->runs[side].end = runs[side].p;
      change->runs[side].entry =
          start->is_reentry ? g_strdup_printf ("%u", start->states[side]) : g_strdup (start->entry);
      change->runs[side].actions =
          outputs ? list_outputs (&runs[side], pair->machines[side]) : NULL;
      if (!outputs || outputs[side])
        parting = MIN (parting, outputs ? outputs[side]->p : runs[side].last_p);
      if (outputs && outputs[0] && outputs[1] && is_same_output (query, outputs[0], outputs[1]))
        change->runs[side].token_start = outputs[side]->ts;
    }
  change->parts_at = (guint) MAX (parting, 0);
  if (outputs && query->kind == SW_DIFF_CODE && is_edit (pair, outputs))
    {
      diff->kind = SW_DIFF_CODE;
      change->kind = SW_CHANGE_CODE;
      sw_diff_explain_edit (pair, (const guint32[]){ outputs[0]->action, outputs[1]->action },
                            &change->code);
    }
}

gboolean
sw_diff_overrides_code (const SwDiff *diff)
{
  return diff->changes->len > 0 && sw_change_overrides_code (diff->changes->pdata[0]);
}

static SwDiffEvidence
try_answers (const SwDiffQuery *query, const SwSearchNode *last, gboolean has_answers)
{
  Replay runs[] = { replay (query, 0, last, has_answers), replay (query, 1, last, has_answers) };
  const Output *outputs[2] = { NULL, NULL };
  gboolean outputs_differ = find_difference (query, runs, outputs);
  gboolean ends_differ = runs[0].verdict == SW_VERDICT_REJECTED && runs[0].p != runs[1].p;
  SwDiffEvidence shown =
      sw_diff_rank (query->kind, runs[0].verdict, runs[1].verdict, outputs_differ || ends_differ);
  SwDiffEvidence best = *query->best;
  gboolean overrides_code = FALSE;

  for (guint side = 0; side < 2 && shown >= MAX (best, SW_EVIDENCE_CODE); side++)
    {
      if (!sw_witness_complete (runs[side].witness, &runs[side].setup, NULL))
        shown = SW_EVIDENCE_NOTHING;
      overrides_code |= runs[side].witness->overrides_code;
    }
  if (shown > best || (shown == best && !overrides_code && sw_diff_overrides_code (query->diff)))
    keep (query, &query->starts[last->origin], runs,
          outputs_differ && runs[0].verdict == runs[1].verdict ? outputs : NULL);
  *query->best = MAX (best, shown);
  for (guint side = 0; side < 2; side++)
    {
      sw_witness_free (runs[side].witness);
      sw_vector_clear (&runs[side].outputs);
    }
  return shown;
}

SwDiffEvidence
sw_diff_try_witness (const SwDiffQuery *query, const SwSearchNode *last)
{
  SwDiffEvidence shown = try_answers (query, last, TRUE);
  SwDiffEvidence shown_by_code = SW_EVIDENCE_NOTHING;

  if (last->input.answer != SW_NONE
      && (shown == SW_EVIDENCE_NOTHING || sw_diff_overrides_code (query->diff)))
    shown_by_code = try_answers (query, last, FALSE);
  return MAX (shown, shown_by_code);
}
