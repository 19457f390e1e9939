/* Searches the product of two machines' runs for an input that tells them apart.
 *
 * The machines are transducers whose outputs are actions, and a scanner may give one some keys
 * later than the other machine does. So each node's note is the *delay*: the outputs that one side
 * has given and the other has not yet. After a head, it lists for each the action's identity and
 * the distance of its position from the end of the input.
 *
 * The end of a token is an output too, but needs no match. One that has none means that the next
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
  HEAD_SIDE,          /* the one that is ahead */
  HEAD_STARTS_DIFFER, /* whether the present tokens started at other places */
  HEAD_LENGTH,
};

enum
{
  TAG_IN_STEP, /* the delay has no action */
  TAG_DELAYED,
  TAG_DIFFERENT,
};

typedef struct
{
  const SwDiffQuery *query;
  SwInterner *reentries;
  SwInterner delays;
  SwIndices delay;
  guint64 n_steps;
  guint32 first_gap; /* the least length of an input that was given up, or that showed too little */
} Search;

static void
load_delay (Search *self, const SwSearchNode *node)
{
  guint32 length;
  const guint32 *words = sw_interner_get (&self->delays, node->note, &length);

  self->delay.length = 0;
  sw_indices_append (&self->delay, words, length);
}

static void
store_delay (Search *self, SwSearchNode *node)
{
  SwIndices *delay = &self->delay;

  node->note = 0;
  if (node->tag == TAG_DIFFERENT)
    return;
  node->tag = TAG_IN_STEP;
  for (guint32 i = HEAD_LENGTH; i < delay->length; i += 2)
    if (delay->items[i] != TOKEN_END)
      node->tag = TAG_DELAYED;
  if (delay->length == HEAD_LENGTH)
    delay->items[HEAD_SIDE] = 0;
  node->note = sw_interner_add (&self->delays, delay->items, delay->length);
}

static void
drop_oldest (SwIndices *delay, gboolean is_matched)
{
  guint32 *oldest = delay->items + HEAD_LENGTH;

  if (oldest[0] == TOKEN_END)
    delay->items[HEAD_STARTS_DIFFER] = !is_matched;
  delay->length -= 2;
  memmove (oldest, oldest + 2, (delay->length - HEAD_LENGTH) * sizeof (guint32));
}

/* Matches an output with the oldest of the other side, or else adds it to the delay. FALSE if the
 * other side gave another. */
static gboolean
add_output (SwIndices *delay, guint side, guint32 identity, gint32 distance)
{
  while (delay->length > HEAD_LENGTH && delay->items[HEAD_SIDE] != side)
    {
      guint32 oldest = delay->items[HEAD_LENGTH];
      gint32 oldest_distance = (gint32) delay->items[HEAD_LENGTH + 1];

      if (oldest == identity && oldest_distance == distance)
        {
          drop_oldest (delay, TRUE);
          return identity >= FAILURE || !delay->items[HEAD_STARTS_DIFFER];
        }
      if (oldest != TOKEN_END || (identity == TOKEN_END && distance > oldest_distance))
        return delay->items[HEAD_STARTS_DIFFER] = identity == TOKEN_END;
      drop_oldest (delay, FALSE);
    }
  delay->items[HEAD_SIDE] = side;
  sw_vector_push (delay, identity);
  sw_vector_push (delay, (guint32) distance);
  return TRUE;
}

static gboolean
add_outputs (Search *self, const SwSearchNode *after, guint side, const SwStep *step)
{
  const SwDiffPair *pair = self->query->pair;
  const guint32 *numbers = self->query->identities->numbers[side];
  gint64 length = after->input.length;
  gint64 token_end = SW_NO_OFFSET;

  for (const SwEvent *event = step->events; event < step->events + step->n_events; event++)
    {
      guint32 action = sw_diff_get_action (self->query, side, event);
      gint64 p = event->kind == SW_EVENT_ACTION ? event->from : step->p;

      if (event->kind == SW_EVENT_TOKEN && sw_diff_compares_tokens (pair))
        token_end = event->to - 1;
      if (action != SW_NONE
          && !add_output (&self->delay, side, numbers[action], (gint32) (length - p)))
        return FALSE;
    }
  if (token_end != SW_NO_OFFSET)
    add_output (&self->delay, side, TOKEN_END, (gint32) (length - token_end));
  return step->next != pair->machines[side]->error
         || add_output (&self->delay, side, FAILURE, (gint32) (length - step->next_p));
}

/* Where host code has left both machines, the program can enter them again. */
static guint32
note_reentry (SwSearchNode *after, G_GNUC_UNUSED guint side, G_GNUC_UNUSED const SwStep *step,
              gpointer data)
{
  Search *self = data;
  const SwConfig *configs = after->configs;
  const SwMachine *const *machines = self->query->pair->machines;
  const SwStack *first = configs[0].stack;
  const SwStack *second = configs[1].stack;

  self->n_steps++;
  if (configs[0].stop != SW_STOP_LEAVE || configs[1].stop != SW_STOP_LEAVE
      || configs[0].cs == machines[0]->error || configs[1].cs == machines[1]->error)
    return SW_NONE;
  sw_interner_add (self->reentries, (const guint32[]){ configs[0].cs, configs[1].cs }, 2);
  /* A run that starts there has no stack, so each place that it could return to is a start too. */
  for (; first && second; first = first->below, second = second->below)
    if (first->state != SW_NONE && second->state != SW_NONE)
      sw_interner_add (self->reentries, (const guint32[]){ first->state, second->state }, 2);
  if (first || second)
    self->first_gap = MIN (self->first_gap, after->input.length + 1);
  return SW_NONE;
}

static guint32
on_stepped (SwSearchNode *after, guint side, const SwStep *step, gpointer data)
{
  Search *self = data;

  self->n_steps += after->tag == TAG_DIFFERENT;
  if (after->tag == TAG_DIFFERENT)
    return SW_NONE;
  if (step->n_events > 0 || step->next == self->query->pair->machines[side]->error)
    {
      load_delay (self, after);
      if (!add_outputs (self, after, side, step))
        after->tag = TAG_DIFFERENT;
      store_delay (self, after);
    }
  return note_reentry (after, side, step, data);
}

/* The input has grown by a key. An output that is now too old to be matched is a difference. */
static void
on_extended (SwSearchNode *node, gpointer data)
{
  Search *self = data;
  SwIndices *delay = &self->delay;
  gint64 reach = (gint64) (node->input.length - node->floor) + SLACK;

  if (node->note == 0)
    return;
  load_delay (self, node);
  for (guint32 i = HEAD_LENGTH + 1; i < delay->length; i += 2)
    delay->items[i]++;
  while (delay->length > HEAD_LENGTH && (gint32) delay->items[HEAD_LENGTH + 1] > reach)
    {
      if (delay->items[HEAD_LENGTH] != TOKEN_END)
        node->tag = TAG_DIFFERENT;
      drop_oldest (delay, FALSE);
    }
  store_delay (self, node);
}

/* Whether a witness is wanted that is as strong as the best, but does not override the code. */
static gboolean
wants_retry (const SwDiffQuery *query)
{
  return query->follows_values && sw_diff_overrides_code (query->diff);
}

static void
on_arrived (const SwSearchNode *node, gboolean is_last, gpointer data)
{
  Search *self = data;
  const SwDiffQuery *query = self->query;
  const SwMachine *const *machines = query->pair->machines;
  SwDiffEvidence expected;

  if (query->is_brief
      && self->n_steps > (guint64) machines[0]->n_edges
                             + (query->kind == SW_DIFF_CODE ? CODE_STEPS : BRIEF_STEPS))
    {
      self->first_gap = MIN (self->first_gap, node->input.length);
      sw_search_stop (query->search);
    }
  if (!is_last || (sw_diff_has_seen_enough (query->kind, *query->best) && !wants_retry (query)))
    return;
  expected = sw_diff_rank (query->kind, sw_config_get_verdict (&node->configs[0], machines[0]),
                           sw_config_get_verdict (&node->configs[1], machines[1]),
                           node->tag != TAG_IN_STEP);
  if (expected < *query->best + !wants_retry (query))
    return;
  if (sw_diff_try_witness (query, node) < expected)
    self->first_gap = MIN (self->first_gap, node->input.length);
  if (sw_diff_has_seen_enough (query->kind, *query->best) && !wants_retry (query))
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

SwSearch *
sw_diff_search_new (const SwDiffPair *pair, gboolean resumes, gboolean follows_values)
{
  const SwSearchSide sides[] = {
    { pair->effects[0], pair->symbol_maps[0], pair->questions[0] },
    { pair->effects[1], pair->symbol_maps[1], pair->questions[1] },
  };

  return sw_search_new (sides, 2, pair->options.no_eof, resumes, follows_values);
}

/* Looks for a witness that shows as much with no override. */
static void
search_by_values (Search *self, const SwSearchNode *starts, const SwSearchVisitor *visitor)
{
  const SwDiffQuery *original = self->query;
  SwDiffQuery query = *original;
  g_autoptr (SwSearch) search = sw_diff_search_new (query.pair, query.resumes, TRUE);
  SwSearchEffort effort = { G_MAXUINT, SW_VALUES_BUDGET,
                            .cancellable = query.pair->options.cancellable };

  query.search = search;
  query.follows_values = query.is_brief = TRUE;
  self->query = &query;
  self->n_steps = 0;
  sw_search_run (search, starts, query.n_starts, effort, visitor, self);
  self->query = original;
}

/* Where the pairs of states are too many, a search through each machine's own states may still find
 * a difference, though not the shortest. */
SwSearchOutcome
sw_diff_search_runs (const SwDiffQuery *query, SwInterner *reentries)
{
  static const SwSearchVisitor for_verdicts = { .stepped = note_reentry, .arrived = on_arrived };
  static const SwSearchVisitor for_actions = { .stepped = on_stepped,
                                               .extended = on_extended,
                                               .arrived = on_arrived };
  const SwSearchVisitor *visitor = query->kind == SW_DIFF_VERDICT ? &for_verdicts : &for_actions;
  Search self = { query, reentries, .first_gap = G_MAXUINT32 };
  guint64 budget = query->pair->options.budget;
  SwSearchEffort effort = { .width = G_MAXUINT,
                            .budget = budget > 0 ? budget : DEFAULT_BUDGET,
                            .cancellable = query->pair->options.cancellable };
  g_autofree SwSearchNode *starts = sw_diff_dup_start_nodes (query);
  SwDiffEvidence best_before = *query->best;
  SwSearchOutcome outcome;

  effort.budget /= query->is_brief ? 4 : 1;
  sw_interner_add (&self.delays, (const guint32[HEAD_LENGTH]){ 0 }, HEAD_LENGTH);
  outcome = sw_search_run (query->search, starts, query->n_starts, effort, visitor, &self);
  outcome.first_gap = MIN (outcome.first_gap, self.first_gap);
  for (guint side = 0; side < 2 && outcome.is_cut_off && !query->is_brief
                       && !sw_diff_has_seen_enough (query->kind, *query->best);
       side++)
    {
      effort.verdict_only_sides = 1U << side;
      sw_search_run (query->search, starts, query->n_starts, effort, visitor, &self);
    }
  if (*query->best > best_before && sw_diff_overrides_code (query->diff))
    search_by_values (&self, starts, visitor);
  sw_interner_clear (&self.delays);
  sw_vector_clear (&self.delay);
  return outcome;
}
