/* Compares the runs from each place where a program can enter both machines: first their verdicts,
 * then their actions, then the code of those. What a bisimulation proves needs no search. */
#include "engine/diff/diff-private.h"

typedef struct
{
  const SwDiffPair *pair;
  SwDiff *diff;
  SW_VECTOR (SwDiffStart) starts;
  SwInterner start_states; /* numbered as the starts; searches add to it */
  SwSearch *searches[2];   /* without and with resuming after fbreak; NULL if not wanted */
  SwSymbols *symbols;
  SwDiffEvidence best;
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
note_outcome (Comparison *self, SwDiffKind kind, SwSearchOutcome outcome)
{
  SwDiffExtent *extent = &self->extent;
  const SwChange *change = sw_diff_find_change (self->diff, SW_N_CHANGE_KINDS);
  gboolean has_gap = outcome.first_gap != G_MAXUINT32;

  extent->first_gap = MIN (extent->first_gap, outcome.first_gap);
  extent->has_guessed |= outcome.has_guessed;
  extent->has_unproved_code |= kind == SW_DIFF_CODE && (has_gap || outcome.has_guessed);
  if (!sw_diff_has_seen_enough (kind, self->best))
    extent->may_hide_more |= has_gap;
  else
    extent->may_hide_more |= outcome.first_gap < change->runs[0].witness->length;
}

/* Searches from those of some starts for which a bisimulation proves nothing. */
static void
search_from (Comparison *self, SwDiffKind kind, guint32 first, guint32 end)
{
  const SwDiffPair *pair = self->pair;
  g_autoptr (GArray) open = g_array_new (FALSE, FALSE, sizeof (SwDiffStart));
  SwDiffQuery query = { pair, kind, kind == SW_DIFF_CODE ? &pair->by_code : &pair->by_role,
                        self->diff, .best = &self->best };

  for (const SwDiffStart *start = self->starts.items + first; start < self->starts.items + end;
       start++)
    if (self->starts.length == 1
        || !proves (sw_diff_bisimulate (pair, query.identities, start, 1, self->symbols, NULL),
                    kind))
      g_array_append_vals (open, start, 1);
  query.starts = (const SwDiffStart *) (gpointer) open->data;
  query.n_starts = open->len;
  for (; query.resumes <= TRUE && open->len > 0; query.resumes++)
    {
      query.search = self->searches[query.resumes];
      query.is_brief = kind == SW_DIFF_CODE
                       || ((first > 0 || (query.resumes && !pair->options.resume))
                           && (self->extent.first_gap != G_MAXUINT32 || self->extent.has_guessed));
      if (!query.search || sw_diff_has_seen_enough (kind, self->best))
        continue;
      if (!self->extent.has_unproved_code)
        note_outcome (self, kind, sw_diff_search_runs (&query, &self->start_states));
      if (self->extent.has_unproved_code && self->best == SW_EVIDENCE_NOTHING)
        sw_diff_probe_edits (&query);
    }
}

/* The first start is searched alone, since a witness from there is a whole input. */
static void
search_all (Comparison *self, SwDiffKind kind)
{
  for (guint32 first = 0, end = 1; first < end && !sw_diff_has_seen_enough (kind, self->best);
       first = end, end = self->starts.length)
    {
      search_from (self, kind, first, end);
      add_reentries (self);
    }
}

static SwDiffProof
bisimulate_all (Comparison *self, const SwDiffIdentities *identities)
{
  for (guint side = 0; side < 2; side++)
    g_array_set_size (self->diff->edges[side], 0);
  return sw_diff_bisimulate (self->pair, identities, self->starts.items, self->starts.length,
                             self->symbols, self->diff->edges);
}

SwDiffExtent
sw_diff_compare_runs (const SwDiffPair *pair, gboolean all_entries, SwDiff *diff)
{
  Comparison self = { pair, diff, .extent.first_gap = G_MAXUINT32 };
  SwDiffProof proof;

  add_start (&self, pair->compilations[0]->start, pair->compilations[1]->start, NULL);
  for (guint32 i = 0; all_entries && i < pair->machines[0]->n_entries; i++)
    {
      const SwEntry *entry = &pair->machines[0]->entries[i];
      const SwEntry *match = sw_machine_find_entry (pair->machines[1], entry->name);

      add_start (&self, entry->state, match ? match->state : SW_NONE, entry->name);
    }
  open_searches (&self);

  proof = bisimulate_all (&self, &pair->by_role);
  for (SwDiffKind kind = SW_DIFF_VERDICT; kind <= SW_DIFF_ACTIONS; kind++)
    if (!proves (proof, kind))
      search_all (&self, kind);
  if (self.best == SW_EVIDENCE_NOTHING && pair->has_edits
      && !bisimulate_all (&self, &pair->by_code).same_actions)
    search_all (&self, SW_DIFF_CODE);

  sw_search_free (self.searches[FALSE]);
  sw_search_free (self.searches[TRUE]);
  sw_interner_clear (&self.start_states);
  sw_vector_clear (&self.starts);
  return self.extent;
}
