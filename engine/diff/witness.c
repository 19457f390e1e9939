/* Only real runs make a witness. This runs both machines on an input, and says what it shows. */
#include "engine/diff/replay.h"
#include "engine/machine/describe.h"

static GStrv
list_outputs (const SwReplay *run, const SwMachine *machine)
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

/* What two runs with these verdicts show to a search for this kind. */
static SwDiffEvidence
rank (const SwDiffQuery *query, SwVerdict first, SwVerdict second, gboolean have_parted)
{
  SwDiffKind kind = query->kind;

  if (query->pair->is_of_acceptance
      && (first == SW_VERDICT_ACCEPTED) == (second == SW_VERDICT_ACCEPTED))
    return SW_EVIDENCE_NOTHING;
  if (first == SW_VERDICT_UNDECIDED || second == SW_VERDICT_UNDECIDED)
    return SW_EVIDENCE_NOTHING;
  if (first != second)
    return second == SW_VERDICT_ACCEPTED  ? SW_EVIDENCE_NOW_ACCEPTED
           : first == SW_VERDICT_ACCEPTED ? SW_EVIDENCE_NOW_REJECTED
                                          : SW_EVIDENCE_FAILURES;
  if (!have_parted || kind == SW_DIFF_VERDICT)
    return SW_EVIDENCE_NOTHING;
  if (kind == SW_DIFF_CODE)
    return SW_EVIDENCE_CODE;
  if (first == SW_VERDICT_ACCEPTED)
    return SW_EVIDENCE_ACCEPTED_ACTIONS;
  return first == SW_VERDICT_REJECTED ? SW_EVIDENCE_REJECTED_ACTIONS : SW_EVIDENCE_ACTIONS;
}

SwDiffEvidence
sw_diff_rank_node (const SwDiffQuery *query, const SwSearchNode *last, gboolean have_parted)
{
  const SwMachine *const *machines = query->pair->machines;

  return rank (query, sw_config_get_verdict (&last->configs[0], machines[0]),
               sw_config_get_verdict (&last->configs[1], machines[1]), have_parted);
}

/* Whether the runs part at one action, and that is because its code was edited. */
static gboolean
is_edit (const SwDiffPair *pair, const SwReplayOutput *const outputs[2])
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

static gboolean
differs_in_token (const SwDiffQuery *query, const SwReplayOutput *const outputs[2])
{
  guint32 *const *numbers = query->identities->numbers;

  return outputs[0] && outputs[1] && outputs[0]->p == outputs[1]->p
         && numbers[0][outputs[0]->action] == numbers[1][outputs[1]->action];
}

static SwChangeKind
get_kind (const SwDiffQuery *query, SwDiffEvidence evidence, const SwParting *by_actions)
{
  if (evidence >= SW_EVIDENCE_NOW_REJECTED)
    return evidence == SW_EVIDENCE_NOW_ACCEPTED ? SW_CHANGE_NOW_ACCEPTED : SW_CHANGE_NOW_REJECTED;
  if (evidence == SW_EVIDENCE_FAILURES || !by_actions)
    return SW_CHANGE_FAILURE;
  return query->kind == SW_DIFF_CODE && is_edit (query->pair, by_actions->outputs)
             ? SW_CHANGE_CODE
             : SW_CHANGE_ACTIONS;
}

/* Takes the runs' witnesses. by_actions is NULL if their actions are the same. */
static SwChange *
change_new (const SwDiffQuery *query, const SwDiffStart *start, SwReplay runs[2],
            SwDiffEvidence evidence, const SwParting *by_actions)
{
  const SwDiffPair *pair = query->pair;
  SwChange *change = g_new (SwChange, 1);
  SwChangeKind kind = get_kind (query, evidence, by_actions);
  gboolean is_of_actions = by_actions && kind >= SW_CHANGE_ACTIONS;
  SwParting parting = is_of_actions ? *by_actions : sw_find_other_control (pair, runs);

  *change = (SwChange){ kind, .resumes = query->resumes, .evidence = evidence,
                        .parts_at = (guint) CLAMP (parting.p, 0, runs[0].witness->length) };
  sw_diff_describe_runs (pair, runs, &parting, change);
  if (kind == SW_CHANGE_CODE)
    sw_diff_blame_code (
        pair, (const guint32[]){ parting.outputs[0]->action, parting.outputs[1]->action }, change);
  else if (!pair->options.is_quick)
    sw_diff_blame (pair, runs, &parting, change);
  for (guint side = 0; side < 2; side++)
    {
      SwChangeRun *run = &change->runs[side];

      sw_witness_shorten_answers (runs[side].witness, &runs[side].setup);
      run->witness = g_steal_pointer (&runs[side].witness);
      run->verdict = runs[side].verdict;
      run->end = runs[side].p;
      run->position = parting.steps[side] + 1;
      run->entry =
          start->is_reentry ? g_strdup_printf ("%u", start->states[side]) : g_strdup (start->entry);
      if (is_of_actions || sw_change_get_recoveries (change) != 0)
        run->actions = list_outputs (&runs[side], pair->machines[side]);
      if (kind == SW_CHANGE_ACTIONS && differs_in_token (query, parting.outputs))
        run->token_start = parting.outputs[side]->ts;
    }
  return change;
}

/* A machine that is meant to be called has nowhere to return to if a run starts in it. That is
 * worth telling only if nothing else differs. */
static gboolean
lacks_caller (const SwDiffQuery *query, const SwDiffStart *start, const SwReplay runs[2])
{
  return query->found->seen != 0 && (start->entry || start->is_reentry) && !query->edit
         && (runs[0].stop == SW_STOP_EMPTY_STACK || runs[1].stop == SW_STOP_EMPTY_STACK);
}

/* Returns NULL if the runs show nothing. */
static SwChange *
try_answers (const SwDiffQuery *query, const SwSearchNode *last, gboolean has_answers,
             const SwOtherKey *other)
{
  SwReplay runs[] = { sw_replay (query, 0, last, has_answers, other),
                      sw_replay (query, 1, last, has_answers, other) };
  SwParting parting;
  gboolean outputs_differ = sw_find_other_actions (query, runs, &parting);
  gboolean ends_differ = runs[0].verdict == SW_VERDICT_REJECTED && runs[0].p != runs[1].p;
  SwDiffEvidence shown =
      rank (query, runs[0].verdict, runs[1].verdict, outputs_differ || ends_differ);
  SwChange *change = NULL;

  if (query->edit && shown != SW_EVIDENCE_NOTHING)
    shown = outputs_differ ? SW_EVIDENCE_CODE : SW_EVIDENCE_NOTHING;
  if (shown != SW_EVIDENCE_NOTHING && !lacks_caller (query, &query->starts[last->origin], runs)
      && sw_witness_complete (runs[0].witness, &runs[0].setup, NULL)
      && sw_witness_complete (runs[1].witness, &runs[1].setup, NULL))
    change = change_new (query, &query->starts[last->origin], runs, shown,
                         outputs_differ ? &parting : NULL);
  sw_replay_clear (&runs[0]);
  sw_replay_clear (&runs[1]);
  return change;
}

/* Returns where the runs part, or SW_NONE if they show nothing. */
static guint
try_input (const SwDiffQuery *query, const SwSearchNode *last, const SwOtherKey *other)
{
  SwChange *changes[] = { try_answers (query, last, TRUE, other), NULL };
  guint parts_at = SW_NONE;

  if (last->input.answer != SW_NONE && (!changes[0] || sw_change_overrides_code (changes[0])))
    changes[1] = try_answers (query, last, FALSE, other);
  for (guint i = 0; i < G_N_ELEMENTS (changes); i++)
    if (changes[i])
      {
        parts_at = changes[i]->parts_at;
        sw_diff_add_change (query->found, changes[i]);
      }
  return parts_at;
}

/* Keys that take one edge are all the same to a search, though they may come from several edits. */
static void
try_other_keys (const SwDiffQuery *query, const SwSearchNode *last, guint position)
{
  const SwDiffPair *pair = query->pair;
  const SwEdits *edits = pair->edits;
  SwOtherKey other = { .position = position };

  if (position >= last->input.length || edits->tree.length > SW_MAX_TOUCHED_EDITS
      || pair->machines[0]->alphabet.min != pair->machines[1]->alphabet.min
      || pair->machines[0]->alphabet.max != pair->machines[1]->alphabet.max)
    return;
  for (guint32 i = 0; i < edits->tree.length; i++)
    if (!sw_diff_has_cause (query->found->changes, edits->tree.items[i].shown.cause)
        && sw_tree_edit_find_key (&edits->tree.items[i], &other.key))
      try_input (query, last, &other);
}

gboolean
sw_diff_try_witness (const SwDiffQuery *query, const SwSearchNode *last)
{
  guint parts_at = try_input (query, last, NULL);

  if (query->varies_keys)
    try_other_keys (query, last, parts_at);
  return parts_at != SW_NONE;
}
