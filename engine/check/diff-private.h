/* What the files that compare two machines share. Each array has an item for each side. */
#pragma once

#include "engine/check/diff.h"
#include "engine/run/search.h"

/* The two machines, and numbers for what they have in common. */
typedef struct
{
  SwDiffOptions options;
  const SwMachine *machines[2];
  SwEffects *effects[2];
  guint32 starts[2];

  GArray *key_maps[2];
  const char *key_caveat; /* which inputs the maps leave out or decide, or NULL */
  gboolean lacks_keys;    /* one of them can tell the machines apart */

  guint32 *identities[2]; /* for each user's action; equal for the same action */
  guint32 *questions[2];  /* for each choice; equal for the same question */
  guint32 *marks[2];      /* for each mark; equal for the same variable */
  const char *changed;    /* the name of an action whose code is not the same in both, or NULL */
} SwDiffPair;

/* diff-keys.c: decides which key of each machine an input gives. */
gboolean sw_diff_map_keys (SwDiffPair *pair, GError **error);
/* diff-names.c: fills in the identities, the questions and the marks. */
void sw_diff_match_names (SwDiffPair *pair);

/* What walking both charts side by side proves, for every input and at any depth of calls. */
typedef struct
{
  gboolean same_verdicts;
  gboolean same_actions;
} SwDiffProof;

/* diff-charts.c. Appends to each array as SwDiff.edges says. */
SwDiffProof sw_diff_walk_charts (const SwDiffPair *pair, SwSymbols *symbols, GArray *edges[2]);

/* diff-runs.c: searches for the shortest input that shows this kind of difference. If there is one,
 * sets the diff's kind and all that it says of its witness. */
SwSearchOutcome sw_diff_search_runs (const SwDiffPair *pair, SwSearch *search, SwDiffKind kind,
                                     SwDiff *diff);
