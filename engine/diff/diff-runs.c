/* Searches the runs of two machines on the same input for one that tells them apart.
 *
 * A scanner may run an action some keys later than the other machine does. So a node's note is a
 * debt: what one side has done and the other has not yet. After a head, it lists each action's
 * identity and the distance of its position from the end of the input.
 *
 * The end of a token is listed too, but needs no match. One that has none means that the next
 * tokens start at other places, which shows only if they have actions. */
#include "engine/diff/diff-private.h"
#include "engine/search/explore.h"

#include <string.h>

#define DEFAULT_BUDGET 300000
/* The steps that a brief search takes, beyond one for each edge. One for code is briefer still. */
#define BRIEF_STEPS 200000
#define CODE_STEPS 20000
/* An action may see p this far before the first key that can still be read. */
#define SLACK 2

/* In the place of an action's identity. */
#define TOKEN_END SW_NONE
#define FAILURE (SW_NONE - 1)

enum
{
  HEAD_SIDE,   /* the one that is ahead */
  HEAD_SKEWED, /* whether the present tokens started at other places */
  HEAD_LENGTH,
};

enum
{
  TAG_EVEN, /* no action is owed */
  TAG_IN_DEBT,
  TAG_APART,
};

typedef struct
{
  const SwDiffQuery *query;
  SwShows *best;
  SwDiff *diff;
  SwInterner *reentries;
  SwInterner debts;
  SwIndices debt;
  guint64 n_steps;
  guint32 first_doubt; /* the length of the first input that was given up, or whose real runs did
                          not differ */
} Hunt;

static void
load_debt (Hunt *hunt, const SwSearchNode *node)
{
  guint32 length;
  const guint32 *words = sw_interner_get (&hunt->debts, node->note, &length);

  hunt->debt.length = 0;
  sw_indices_append (&hunt->debt, words, length);
}

static void
store_debt (Hunt *hunt, SwSearchNode *node)
{
  SwIndices *debt = &hunt->debt;

  node->note = 0;
  if (node->tag == TAG_APART)
    return;
  node->tag = TAG_EVEN;
  for (guint32 i = HEAD_LENGTH; i < debt->length; i += 2)
    if (debt->items[i] != TOKEN_END)
      node->tag = TAG_IN_DEBT;
  if (debt->length == HEAD_LENGTH)
    debt->items[HEAD_SIDE] = 0;
  node->note = sw_interner_add (&hunt->debts, debt->items, debt->length);
}

static void
drop_oldest (SwIndices *debt, gboolean is_matched)
{
  guint32 *oldest = debt->items + HEAD_LENGTH;

  if (oldest[0] == TOKEN_END)
    debt->items[HEAD_SKEWED] = !is_matched;
  debt->length -= 2;
  memmove (oldest, oldest + 2, (debt->length - HEAD_LENGTH) * sizeof (guint32));
}

/* FALSE if the other side did something else. */
static gboolean
book (SwIndices *debt, guint side, guint32 identity, gint32 distance)
{
  while (debt->length > HEAD_LENGTH && debt->items[HEAD_SIDE] != side)
    {
      guint32 owed = debt->items[HEAD_LENGTH];
      gint32 owed_distance = (gint32) debt->items[HEAD_LENGTH + 1];

      if (owed == identity && owed_distance == distance)
        {
          drop_oldest (debt, TRUE);
          return identity >= FAILURE || !debt->items[HEAD_SKEWED];
        }
      if (owed != TOKEN_END || (identity == TOKEN_END && distance > owed_distance))
        return debt->items[HEAD_SKEWED] = identity == TOKEN_END;
      drop_oldest (debt, FALSE);
    }
  debt->items[HEAD_SIDE] = side;
  sw_vector_push (debt, identity);
  sw_vector_push (debt, (guint32) distance);
  return TRUE;
}

static gboolean
book_step (Hunt *hunt, const SwSearchNode *after, guint side, const SwStep *step)
{
  const SwDiffPair *pair = hunt->query->pair;
  const guint32 *numbers = sw_diff_get_identities (pair, hunt->query->kind)->numbers[side];
  gint64 length = after->input.length;
  gint64 token_end = SW_NO_OFFSET;

  for (const SwEvent *event = step->events; event < step->events + step->n_events; event++)
    {
      guint32 action = sw_diff_get_call (hunt->query, side, event);
      gint64 p = event->kind == SW_EVENT_ACTION ? event->from : step->p;

      if (event->kind == SW_EVENT_TOKEN && sw_diff_compares_tokens (pair))
        token_end = event->to - 1;
      if (action != SW_NONE && !book (&hunt->debt, side, numbers[action], (gint32) (length - p)))
        return FALSE;
    }
  if (token_end != SW_NO_OFFSET)
    book (&hunt->debt, side, TOKEN_END, (gint32) (length - token_end));
  return step->next != pair->machines[side]->error
         || book (&hunt->debt, side, FAILURE, (gint32) (length - step->next_p));
}

static guint32
note_reentry (SwSearchNode *after, G_GNUC_UNUSED guint side, G_GNUC_UNUSED const SwStep *step,
              gpointer data)
{
  Hunt *hunt = data;
  const SwConfig *configs = after->configs;
  const SwMachine *const *machines = hunt->query->pair->machines;
  const SwStack *first = configs[0].stack;
  const SwStack *second = configs[1].stack;

  hunt->n_steps++;
  if (configs[0].stop != SW_STOP_LEAVE || configs[1].stop != SW_STOP_LEAVE
      || configs[0].cs == machines[0]->error || configs[1].cs == machines[1]->error)
    return SW_NONE;
  sw_interner_add (hunt->reentries, (const guint32[]){ configs[0].cs, configs[1].cs }, 2);
  /* A run that starts there has no stack, so each place that it could return to is a start too. */
  for (; first && second; first = first->below, second = second->below)
    if (first->state != SW_NONE && second->state != SW_NONE)
      sw_interner_add (hunt->reentries, (const guint32[]){ first->state, second->state }, 2);
  if (first || second)
    hunt->first_doubt = MIN (hunt->first_doubt, after->input.length + 1);
  return SW_NONE;
}

static guint32
on_stepped (SwSearchNode *after, guint side, const SwStep *step, gpointer data)
{
  Hunt *hunt = data;

  hunt->n_steps += after->tag == TAG_APART;
  if (after->tag == TAG_APART)
    return SW_NONE;
  if (step->n_events > 0 || step->next == hunt->query->pair->machines[side]->error)
    {
      load_debt (hunt, after);
      if (!book_step (hunt, after, side, step))
        after->tag = TAG_APART;
      store_debt (hunt, after);
    }
  return note_reentry (after, side, step, data);
}

static void
on_extended (SwSearchNode *node, gpointer data)
{
  Hunt *hunt = data;
  SwIndices *debt = &hunt->debt;
  gint64 reach = (gint64) (node->input.length - node->floor) + SLACK;

  if (node->note == 0)
    return;
  load_debt (hunt, node);
  for (guint32 i = HEAD_LENGTH + 1; i < debt->length; i += 2)
    debt->items[i]++;
  while (debt->length > HEAD_LENGTH && (gint32) debt->items[HEAD_LENGTH + 1] > reach)
    {
      if (debt->items[HEAD_LENGTH] != TOKEN_END)
        node->tag = TAG_APART;
      drop_oldest (debt, FALSE);
    }
  store_debt (hunt, node);
}

static gboolean
wants_retry (const Hunt *hunt)
{
  return hunt->query->follows_values && sw_diff_overrides_code (hunt->diff);
}

static void
on_arrived (const SwSearchNode *node, G_GNUC_UNUSED guint32 number, gboolean is_last, gpointer data)
{
  Hunt *hunt = data;
  const SwDiffQuery *query = hunt->query;
  const SwMachine *const *machines = query->pair->machines;
  SwShows expected;
  SwShows shown;

  if (query->is_brief
      && hunt->n_steps > (guint64) machines[0]->n_edges
                             + (query->kind == SW_DIFF_CODE ? CODE_STEPS : BRIEF_STEPS))
    {
      hunt->first_doubt = MIN (hunt->first_doubt, node->input.length);
      sw_search_stop (query->search);
    }
  if (!is_last || (sw_diff_has_seen_enough (query->kind, *hunt->best) && !wants_retry (hunt)))
    return;
  expected =
      sw_diff_rank (query->kind, sw_config_get_verdict (&node->configs[0], machines[0]),
                    sw_config_get_verdict (&node->configs[1], machines[1]), node->tag != TAG_EVEN);
  if (expected < *hunt->best + !wants_retry (hunt))
    return;
  shown = sw_diff_try_witness (query, node, *hunt->best, hunt->diff);
  if (shown < expected)
    hunt->first_doubt = MIN (hunt->first_doubt, node->input.length);
  *hunt->best = MAX (*hunt->best, shown);
  if (sw_diff_has_seen_enough (query->kind, *hunt->best) && !wants_retry (hunt))
    sw_search_stop (query->search);
}

SwSearchNode *
sw_diff_dup_start_nodes (const SwDiffQuery *query)
{
  SwSearchNode *starts = g_new0 (SwSearchNode, query->n_starts);

  for (guint i = 0; i < query->n_starts; i++)
    {
      starts[i].input = SW_EMPTY_SYMBOLIC_INPUT;
      for (guint side = 0; side < 2; side++)
        sw_config_init (&starts[i].configs[side], query->starts[i].states[side]);
    }
  return starts;
}

/* Looks for a witness that shows as much with no override. It clears the starts. */
static void
search_by_values (Hunt *hunt, SwSearchNode *starts, const SwSearchVisitor *visitor)
{
  const SwDiffQuery *original = hunt->query;
  SwDiffQuery query = *original;
  SwSearchEffort effort = { .width = G_MAXUINT,
                            .budget = SW_VALUES_BUDGET,
                            .cancellable = query.pair->options.cancellable };

  query.follows_values = query.is_brief = TRUE;
  hunt->query = &query;
  hunt->n_steps = 0;
  for (guint i = 0; i < query.n_starts; i++)
    sw_search_follow_values (query.search, &starts[i]);
  sw_search_run_all (query.search, starts, query.n_starts, effort, visitor, hunt);
  for (guint i = 0; i < query.n_starts; i++)
    sw_search_node_clear (&starts[i]);
  sw_search_ignore_values (query.search);
  hunt->query = original;
}

/* Where the pairs of states are too many, a search through each machine's own states may still find
 * a difference, though not the shortest. */
SwSearchOutcome
sw_diff_search_runs (const SwDiffQuery *query, SwShows *best, SwDiff *diff, SwInterner *reentries)
{
  static const SwSearchVisitor for_verdicts = { .stepped = note_reentry, .arrived = on_arrived };
  static const SwSearchVisitor for_actions = { .stepped = on_stepped,
                                               .extended = on_extended,
                                               .arrived = on_arrived };
  const SwSearchVisitor *visitor = query->kind == SW_DIFF_VERDICT ? &for_verdicts : &for_actions;
  Hunt hunt = { query, best, diff, reentries, .first_doubt = G_MAXUINT32 };
  guint64 budget = query->pair->options.budget;
  SwSearchEffort effort = { .width = G_MAXUINT,
                            .budget = budget > 0 ? budget : DEFAULT_BUDGET,
                            .cancellable = query->pair->options.cancellable };
  g_autofree SwSearchNode *starts = sw_diff_dup_start_nodes (query);
  SwShows best_before = *best;
  SwSearchOutcome outcome;

  effort.budget /= query->is_brief ? 4 : 1;
  sw_interner_add (&hunt.debts, (const guint32[HEAD_LENGTH]){ 0 }, HEAD_LENGTH);
  outcome = sw_search_run_all (query->search, starts, query->n_starts, effort, visitor, &hunt);
  outcome.first_gap = MIN (outcome.first_gap, hunt.first_doubt);
  for (guint side = 0; side < 2 && outcome.is_cut_off && !query->is_brief
                       && !sw_diff_has_seen_enough (query->kind, *best);
       side++)
    {
      effort.verdict_only_sides = 1U << side;
      sw_search_run_all (query->search, starts, query->n_starts, effort, visitor, &hunt);
    }
  if (*best > best_before && sw_diff_overrides_code (diff))
    search_by_values (&hunt, starts, visitor);
  sw_interner_clear (&hunt.debts);
  sw_vector_clear (&hunt.debt);
  return outcome;
}
