/* Sums up each action list of two machines in numbers that are equal where the lists are alike. */
#pragma once

#include "engine/base/interner.h"
#include "engine/diff/diff-private.h"

typedef struct
{
  guint32 actions;  /* which user's actions run; 0 if none */
  guint32 steering; /* what they do to the run, whichever states they name; 0 if nothing */
  guint32 jumps;    /* the states that they name, in order; see sw_list_summaries_get_jumps() */
  gboolean has_computed_jump;
} SwListSummary;

typedef struct SwListSummaries SwListSummaries;

/* The pair must outlive the summaries. */
SwListSummaries *sw_list_summaries_new (const SwDiffPair *pair, const SwDiffIdentities *identities);
void sw_list_summaries_free (SwListSummaries *summaries);

SwListSummary sw_list_summaries_get (SwListSummaries *summaries, guint side, guint32 list);
/* Valid until the next sw_list_summaries_get(). */
SwList sw_list_summaries_get_jumps (const SwListSummaries *summaries, SwListSummary summary);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwListSummaries, sw_list_summaries_free)
