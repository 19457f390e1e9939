/* Searches the product of two machines' runs for the shortest inputs that tell them apart. */
#include "engine/diff/delay.h"
#include "engine/search/explore.h"

#define DEFAULT_BUDGET 300000
/* The steps that a brief search takes, beyond one for each edge. One for code is briefer still. */
#define BRIEF_STEPS 200000
#define CODE_STEPS 20000

typedef struct
{
  const SwDiffQuery *query;
  SwInterner *reentries;
  SwDelays delays;
  guint64 n_steps;
  guint64 max_steps;
  guint32 first_gap; /* the least length of an input that was given up, or that showed too little */
} Search;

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

  if (!sw_node_has_parted (after))
    note_reentry (after, side, step, data);
  else
    self->n_steps++;
  sw_delays_step (&self->delays, after, side, step);
  return SW_NONE;
}

static void
on_extended (SwSearchNode *node, gpointer data)
{
  sw_delays_extend (&((Search *) data)->delays, node);
}

/* The evidence whose witnesses all override the code, less that which stronger evidence outdoes. */
static guint
get_overridden (const SwDiffFound *found)
{
  guint strongest = found->seen != 0 ? 1U << g_bit_nth_msf (found->seen, -1) : 0;

  return found->overridden & (SW_ACCEPTED_EVIDENCE | strongest);
}

/* The evidence for which a witness is wanted that does not override the code. */
static guint
get_retries (const SwDiffQuery *query)
{
  return query->follows_values ? get_overridden (query->found) : 0;
}

static gboolean
is_done (const SwDiffQuery *query)
{
  return query->follows_values ? get_retries (query) == 0 : sw_diff_has_seen_enough (query);
}

/* Each kind of accepted input is wanted once, and other input only while there is nothing better.
 */
static gboolean
is_wanted (const SwDiffQuery *query, SwDiffEvidence evidence)
{
  guint seen = query->found->seen;

  if (evidence == SW_EVIDENCE_NOTHING || get_retries (query) >> evidence & 1)
    return evidence != SW_EVIDENCE_NOTHING;
  return 1U << evidence & SW_ACCEPTED_EVIDENCE ? !(seen >> evidence & 1) : seen >> evidence == 0;
}

static void
limit_steps (Search *self)
{
  const SwDiffQuery *query = self->query;

  self->max_steps =
      MIN (self->max_steps, self->n_steps + query->pair->machines[0]->n_edges
                                + (query->kind == SW_DIFF_CODE ? CODE_STEPS : BRIEF_STEPS));
}

static void
on_arrived (const SwSearchNode *node, gboolean is_last, gpointer data)
{
  Search *self = data;
  const SwDiffQuery *query = self->query;
  SwDiffEvidence expected;

  if (self->n_steps > self->max_steps)
    {
      self->first_gap = MIN (self->first_gap, node->input.length);
      sw_search_stop (query->search);
    }
  if (!is_last || is_done (query))
    return;
  expected = sw_diff_rank_node (query, node, node->tag != SW_TAG_IN_STEP);
  if (!is_wanted (query, expected))
    return;
  sw_diff_try_witness (query, node);
  if (!(query->found->seen >> expected & 1))
    self->first_gap = MIN (self->first_gap, node->input.length);
  if (is_done (query))
    sw_search_stop (query->search);
  else if (query->found->seen & SW_ACCEPTED_EVIDENCE && !query->pair->options.is_quick)
    limit_steps (self);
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

/* Looks for a witness that shows as much with no override. A smaller budget than the default makes
 * this one's smaller alike. */
static void
search_by_values (Search *self, const SwSearchNode *starts, const SwSearchVisitor *visitor,
                  guint64 budget)
{
  const SwDiffQuery *original = self->query;
  SwDiffQuery query = *original;
  g_autoptr (SwSearch) search = sw_diff_search_new (query.pair, query.resumes, TRUE);
  SwSearchEffort effort = { G_MAXUINT,
                            CLAMP (SW_VALUES_BUDGET * budget / DEFAULT_BUDGET, 1, SW_VALUES_BUDGET),
                            .cancellable = query.pair->options.cancellable };

  query.search = search;
  query.follows_values = TRUE;
  self->query = &query;
  self->max_steps = G_MAXUINT64;
  limit_steps (self);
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
  Search self = { query, reentries, .max_steps = G_MAXUINT64, .first_gap = G_MAXUINT32 };
  guint64 budget = query->pair->options.budget;
  SwSearchEffort effort = { .width = G_MAXUINT,
                            .budget = budget > 0 ? budget : DEFAULT_BUDGET,
                            .cancellable = query->pair->options.cancellable };
  g_autofree SwSearchNode *starts = sw_diff_dup_start_nodes (query);
  guint overridden_before = query->found->overridden;
  SwSearchOutcome outcome;

  effort.budget /= query->is_brief ? 4 : 1;
  if (query->is_brief)
    limit_steps (&self);
  sw_delays_init (&self.delays, query);
  outcome = sw_search_run (query->search, starts, query->n_starts, effort, visitor, &self);
  outcome.first_gap = MIN (outcome.first_gap, self.first_gap);
  for (guint side = 0;
       side < 2 && outcome.is_cut_off && !query->is_brief
       && !(query->found->seen & SW_ACCEPTED_EVIDENCE) && !sw_diff_has_seen_enough (query);
       side++)
    {
      effort.verdict_only_sides = 1U << side;
      sw_search_run (query->search, starts, query->n_starts, effort, visitor, &self);
    }
  if (get_overridden (query->found) & ~overridden_before)
    search_by_values (&self, starts, visitor, budget > 0 ? budget : DEFAULT_BUDGET);
  sw_delays_clear (&self.delays);
  return outcome;
}
