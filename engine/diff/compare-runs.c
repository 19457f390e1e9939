/* Compares the runs from each place where a program can enter both machines: first their verdicts,
 * then their actions, then the code of those. What a bisimulation proves needs no search. Last, it
 * looks for the edits that those changes do not show. */
#include "engine/diff/diff-private.h"

typedef struct
{
  const SwDiffPair *pair;
  SwDiffFound *found;
  GArray **edges;
  SW_VECTOR (SwDiffStart) starts;
  SwInterner start_states; /* numbered as the starts; searches add to it */
  SwSearch *searches[2];   /* without and with resuming after fbreak; NULL if not wanted */
  SwSymbols *symbols;
  SwDiffProof proof; /* from all starts */
  SwDiffExtent extent;
} Comparison;

static void
add_start (Comparison *self, guint32 first, guint32 second, const char *entry)
{
  SwDiffStart start = { { first, second }, entry, FALSE };

  if (first != SW_NONE && second != SW_NONE
      && sw_interner_add (&self->start_states, start.states, 2) == self->starts.length)
    sw_vector_push (&self->starts, start);
}

/* After a host's return or goto, its program can call the machine again. */
static void
add_reentries (Comparison *self)
{
  while (self->starts.length < sw_interner_count (&self->start_states))
    {
      guint32 length;
      const guint32 *states = sw_interner_get (&self->start_states, self->starts.length, &length);

      sw_vector_push (&self->starts, (SwDiffStart){ { states[0], states[1] }, NULL, TRUE });
    }
}

static void
open_searches (Comparison *self)
{
  const SwDiffPair *pair = self->pair;

  if (!pair->options.resume)
    self->searches[FALSE] = sw_diff_search_new (pair, FALSE, FALSE);
  if (pair->options.resume || sw_effects_include (pair->effects[0], SW_EFFECT_BREAK)
      || sw_effects_include (pair->effects[1], SW_EFFECT_BREAK))
    self->searches[TRUE] = sw_diff_search_new (pair, TRUE, FALSE);
  self->symbols = sw_search_get_store (self->searches[pair->options.resume ? 1 : 0])->sets;
}

static gboolean
proves (SwDiffProof proof, SwDiffKind kind)
{
  return kind == SW_DIFF_VERDICT ? proof.same_verdicts : proof.same_actions;
}

static void
note_outcome (Comparison *self, const SwDiffQuery *query, SwSearchOutcome outcome)
{
  SwDiffExtent *extent = &self->extent;
  const GPtrArray *changes = self->found->changes;
  gboolean has_gap = outcome.first_gap != G_MAXUINT32;

  extent->first_gap = MIN (extent->first_gap, outcome.first_gap);
  extent->has_guessed |= outcome.has_guessed;
  extent->has_unproved_code |= query->kind == SW_DIFF_CODE && (has_gap || outcome.has_guessed);
  if (has_gap || outcome.has_guessed)
    extent->open |= query->possible
                    & (query->kind == SW_DIFF_VERDICT ? SW_VERDICT_EVIDENCE : ~SW_VERDICT_EVIDENCE);
  extent->may_hide_more |= has_gap && !sw_diff_has_seen_enough (query);
  for (guint i = 0; i < changes->len; i++)
    extent->may_hide_more |=
        outcome.first_gap < ((const SwChange *) changes->pdata[i])->runs[0].witness->length;
}

static SwDiffQuery
begin_query (const Comparison *self, SwDiffKind kind)
{
  const SwDiffPair *pair = self->pair;

  return (SwDiffQuery){ pair, kind, kind == SW_DIFF_CODE ? &pair->by_code : &pair->by_role,
                        self->found, .possible = self->proof.possible };
}

/* Gives a query those of some starts from which a bisimulation leaves something to find. The caller
 * frees the array. */
static GArray *
choose_starts (const Comparison *self, SwDiffQuery *query, guint32 first, guint32 end)
{
  GArray *open = g_array_new (FALSE, FALSE, sizeof (SwDiffStart));

  query->possible = 0;
  for (const SwDiffStart *start = self->starts.items + first; start < self->starts.items + end;
       start++)
    {
      SwDiffProof proof =
          self->starts.length == 1
              ? self->proof
              : sw_diff_bisimulate (self->pair, query->identities, start, 1, self->symbols, NULL);

      query->possible |= proof.possible;
      if (!proves (proof, query->kind))
        g_array_append_vals (open, start, 1);
    }
  query->starts = (const SwDiffStart *) (gpointer) open->data;
  query->n_starts = open->len;
  return open;
}

static void
search_from (Comparison *self, SwDiffKind kind, guint32 first, guint32 end)
{
  const SwDiffOptions *options = &self->pair->options;
  SwDiffQuery query = begin_query (self, kind);
  g_autoptr (GArray) open = choose_starts (self, &query, first, end);

  for (; query.resumes <= TRUE && open->len > 0; query.resumes++)
    {
      query.search = self->searches[query.resumes];
      query.is_brief = kind == SW_DIFF_CODE || self->found->seen & SW_ACCEPTED_EVIDENCE
                       || ((first > 0 || (query.resumes && !options->resume))
                           && (self->extent.first_gap != G_MAXUINT32 || self->extent.has_guessed));
      if (query.search && !sw_diff_has_seen_enough (&query) && !self->extent.has_unproved_code)
        note_outcome (self, &query, sw_diff_search_runs (&query, &self->start_states));
    }
}

/* The first start is searched alone, since a witness from there is a whole input. */
static void
search_all (Comparison *self, SwDiffKind kind)
{
  SwDiffQuery query = begin_query (self, kind);

  for (guint32 first = 0, end = 1; first < end && !sw_diff_has_seen_enough (&query);
       first = end, end = self->starts.length)
    {
      search_from (self, kind, first, end);
      add_reentries (self);
    }
}

static gboolean
has_unshown_edit (const Comparison *self)
{
  const SwEdits *edits = self->pair->edits;

  for (guint32 i = 0; i < edits->tree.length; i++)
    if (!sw_diff_has_cause (self->found->changes, edits->tree.items[i].shown.cause))
      return TRUE;
  return FALSE;
}

/* Whether the shortest witnesses may leave something out: there are several edits, or a witness
 * goes through an error action. */
static gboolean
may_show_more (const Comparison *self)
{
  const GPtrArray *changes = self->found->changes;

  for (guint i = 0; i < changes->len; i++)
    {
      const SwChange *change = changes->pdata[i];

      if (sw_change_get_recoveries (change) != 0 || change->n_more_alike > 0
          || change->cause != ((const SwChange *) changes->pdata[0])->cause)
        return TRUE;
    }
  return self->pair->machines[1]->has.state_names || has_unshown_edit (self);
}

static void
search_causes_from (Comparison *self, SwDiffKind kind, guint32 first, guint32 end)
{
  SwDiffQuery query = begin_query (self, kind);
  g_autoptr (GArray) open = choose_starts (self, &query, first, end);

  for (; query.resumes <= TRUE && open->len > 0; query.resumes++)
    {
      gboolean is_first = first == 0 && !query.resumes == !self->pair->options.resume;

      query.search = self->searches[query.resumes];
      if (query.search && (is_first || has_unshown_edit (self)))
        sw_diff_search_causes (&query);
    }
}

static void
search_causes (Comparison *self)
{
  for (guint32 first = 0, end = 1; first < end && (first == 0 || has_unshown_edit (self));
       first = end, end = self->starts.length)
    for (SwDiffKind kind = SW_DIFF_VERDICT; kind <= SW_DIFF_ACTIONS; kind++)
      if (kind == SW_DIFF_VERDICT
              ? self->found->seen & (SW_VERDICT_EVIDENCE | 1U << SW_EVIDENCE_FAILURES)
              : self->found->seen >> SW_EVIDENCE_ACCEPTED_ACTIONS & 1 || has_unshown_edit (self))
        search_causes_from (self, kind, first, end);
}

static void
probe_edits (Comparison *self)
{
  SwDiffQuery query = begin_query (self, SW_DIFF_CODE);

  for (guint32 first = 0, end = 1; first < end; first = end, end = self->starts.length)
    for (query.resumes = FALSE; query.resumes <= TRUE; query.resumes++)
      {
        query.starts = self->starts.items + first;
        query.n_starts = end - first;
        query.search = self->searches[query.resumes];
        if (query.search)
          sw_diff_probe_edits (&query);
      }
}

static void
bisimulate_all (Comparison *self, const SwDiffIdentities *identities)
{
  for (guint side = 0; side < 2; side++)
    g_array_set_size (self->edges[side], 0);
  self->proof = sw_diff_bisimulate (self->pair, identities, self->starts.items, self->starts.length,
                                    self->symbols, self->edges);
}

static void
compare (Comparison *self)
{
  const SwDiffPair *pair = self->pair;

  bisimulate_all (self, &pair->by_role);
  for (SwDiffKind kind = SW_DIFF_VERDICT;
       kind <= (pair->is_of_acceptance ? SW_DIFF_VERDICT : SW_DIFF_ACTIONS); kind++)
    if (!proves (self->proof, kind))
      search_all (self, kind);
  if (self->found->seen != 0 && !pair->options.is_quick && may_show_more (self))
    search_causes (self);
  if (pair->is_of_acceptance)
    return;
  if (self->found->seen == 0 && pair->has_edits)
    {
      guint open = self->extent.open;

      bisimulate_all (self, &pair->by_code);
      if (!self->proof.same_actions)
        search_all (self, SW_DIFF_CODE);
      self->extent.open = open;
    }
  if (self->found->seen != 0 || self->extent.has_unproved_code)
    {
      if (!pair->options.is_quick)
        probe_edits (self);
      sw_diff_add_edited_code (pair, self->found);
    }
}

SwDiffExtent
sw_diff_compare_runs (const SwDiffPair *pair, gboolean all_entries, SwDiffFound *found,
                      GArray *edges[2])
{
  Comparison self = { pair, found, edges, .extent.first_gap = G_MAXUINT32 };

  add_start (&self, pair->compilations[0]->start, pair->compilations[1]->start, NULL);
  for (guint32 i = 0; all_entries && i < pair->machines[0]->n_entries; i++)
    {
      const SwEntry *entry = &pair->machines[0]->entries[i];
      const SwEntry *match = sw_machine_find_entry (pair->machines[1], entry->name);

      add_start (&self, entry->state, match ? match->state : SW_NONE, entry->name);
    }
  open_searches (&self);
  compare (&self);

  sw_search_free (self.searches[FALSE]);
  sw_search_free (self.searches[TRUE]);
  sw_interner_clear (&self.start_states);
  sw_vector_clear (&self.starts);
  return self.extent;
}
