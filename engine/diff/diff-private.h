/* What the files that compare two machines share. A *side* is one of the two, and each array has
 * an item for each side.
 *
 * The alphabets, actions and choices of the sides are matched first. Then compare-runs.c tries to
 * prove the machines alike, and searches their runs for a witness where it cannot. */
#pragma once

#include "engine/base/interner.h"
#include "engine/diff/code.h"
#include "engine/diff/diff.h"
#include "engine/search/search.h"

/* An action list, in numbers that are equal where lists are alike. */
typedef struct
{
  guint32 actions;  /* which user's actions run */
  guint32 steering; /* what they do to the run, whichever states they name */
  SwList jumps;     /* the states that they name, in order */
  gboolean has_computed_jump;
  gboolean is_known; /* FALSE for a list of something else, such as origins */
} SwListSummary;

/* An equivalence on the actions of both machines. */
typedef struct
{
  guint32 *numbers[2]; /* for each user's action, from 1; equal for the same action */
  /* For each condition, whether testing it counts as running an action. */
  guint8 *is_watched[2];
  SwListSummary *lists[2];
} SwDiffIdentities;

/* The two machines, and numbers for what they have in common. */
typedef struct
{
  SwDiffOptions options;
  SwArena *arena; /* holds the identities, the questions and the marks */
  const SwCompilation *compilations[2];
  const SwMachine *machines[2];
  SwEffects *effects[2];

  GArray *symbol_maps[2];
  const char *key_caveat; /* which inputs the maps leave out or decide, or NULL */
  gboolean lacks_keys;    /* one of them can tell the machines apart */

  SwDiffScope *scopes[2];   /* NULL unless both have host code */
  GPtrArray *codes[2];      /* for each action, its SwDiffCode; NULL if it is unused or has none */
  SwDiffIdentities by_role; /* an action whose code was edited is still the same action */
  SwDiffIdentities by_code; /* it is another action */
  gboolean has_edits;       /* those two are not alike */
  guint32 *questions[2];    /* for each choice, as in SwSearchSide */
  guint32 *marks[2];        /* for each mark; equal for the same variable */
} SwDiffPair;

/* Where two runs that are compared begin. */
typedef struct
{
  guint32 states[2];
  const char *entry;   /* its name in both, or NULL */
  gboolean is_reentry; /* host code left the machines in these states */
} SwDiffStart;

/* keys.c: decides which key of each machine an input gives. */
gboolean sw_diff_map_keys (SwDiffPair *pair, GError **error);
/* includes.c: fails if a side was given the other's file. Else sets *shared to a file from a
 * shared folder that files in two folders both read, or to NULL. */
gboolean sw_diff_check_includes (const SwDiffPair *pair, const SwSource **shared, GError **error);

/* Fails if an action steers by a definition that the other side cannot find, so that the runs of
 * the two would differ for that reason alone. */
gboolean sw_diff_check_unseen (const SwDiffPair *pair, GError **error);

/* identities.c: fills in the scopes, the codes, the identities and the marks. */
void sw_diff_match_actions (SwDiffPair *pair);
/* Interns a text, which it takes, as a number from 1. The table frees its keys. */
guint32 sw_diff_number (GHashTable *numbers, char *text);
/* An action of the second side that has the role of one of the first, but other code; or SW_NONE.
 * Sets whether the second side has its code too. */
guint32 sw_diff_find_edited (const SwDiffPair *pair, guint32 action, gboolean *is_kept);
/* questions.c: then fills in the questions, and which conditions are watched. */
void sw_diff_match_questions (SwDiffPair *pair);
/* list-summaries.c: and last, the lists of one of the identities. */
void sw_diff_summarise_lists (const SwDiffPair *pair, SwDiffIdentities *identities);

/* statements.c. Each fills in the change and returns TRUE if there is one. */
gboolean sw_diff_compare_statements (const SwDiffPair *pair, SwCodeChange *change);
gboolean sw_diff_compare_callers (const SwDiffPair *pair, SwCodeChange *change);
gboolean sw_diff_find_lone_entry (const SwDiffPair *pair, SwCodeChange *change);

/* What a bisimulation proves, for every input and at any depth of calls. */
typedef struct
{
  gboolean same_verdicts;
  gboolean same_actions;
} SwDiffProof;

/* bisimulation.c. Appends to each array as SwDiff.edges says, unless edges is NULL. */
SwDiffProof sw_diff_bisimulate (const SwDiffPair *pair, const SwDiffIdentities *identities,
                                const SwDiffStart *starts, guint n_starts, SwSymbols *symbols,
                                GArray *edges[2]);

/* What a witness shows, the strongest last. */
typedef enum
{
  SW_EVIDENCE_NOTHING,
  SW_EVIDENCE_CODE,
  SW_EVIDENCE_ACTIONS,          /* on an input that is incomplete, or on which both are stuck */
  SW_EVIDENCE_REJECTED_ACTIONS, /* on one that both reject */
  SW_EVIDENCE_FAILURES,         /* neither accepts it, but they fail in other ways */
  SW_EVIDENCE_ACCEPTED_ACTIONS,
  SW_EVIDENCE_ACCEPTANCE, /* only one accepts it */
} SwDiffEvidence;

/* Whether a search for this kind of difference can find nothing stronger. */
static inline gboolean
sw_diff_has_seen_enough (SwDiffKind kind, SwDiffEvidence best)
{
  return best >= (kind == SW_DIFF_VERDICT   ? SW_EVIDENCE_ACCEPTANCE
                  : kind == SW_DIFF_ACTIONS ? SW_EVIDENCE_ACCEPTED_ACTIONS
                                            : SW_EVIDENCE_CODE);
}

/* One search for a witness. */
typedef struct
{
  const SwDiffPair *pair;
  SwDiffKind kind;
  const SwDiffIdentities *identities;
  SwDiff *diff;         /* has the best witness so far */
  SwDiffEvidence *best; /* what that shows */
  const SwDiffStart *starts;
  guint n_starts;
  SwSearch *search;
  gboolean resumes;        /* as the search does */
  gboolean is_brief;       /* the result can no longer be "equal", so it gives up early */
  gboolean follows_values; /* as the search does */
} SwDiffQuery;

/* witness.c */

/* What two runs with these verdicts show to a search for this kind. */
SwDiffEvidence sw_diff_rank (SwDiffKind kind, SwVerdict first, SwVerdict second,
                             gboolean have_parted);
/* Runs both machines on the input that led to a node, and returns what that shows. If it is more
 * than the best, or as much with no override, it becomes the best witness. */
SwDiffEvidence sw_diff_try_witness (const SwDiffQuery *query, const SwSearchNode *last);
/* The action that an event of a step runs, or the watched condition that it tests; or SW_NONE. */
guint32 sw_diff_get_action (const SwDiffQuery *query, guint side, const SwEvent *event);
/* Says how the code of an action of each side differs. */
void sw_diff_explain_edit (const SwDiffPair *pair, const guint32 actions[2], SwCodeChange *change);
void sw_change_free (SwChange *change);
gboolean sw_diff_overrides_code (const SwDiff *diff);

/* Whether the place where a token starts counts for its actions. */
static inline gboolean
sw_diff_compares_tokens (const SwDiffPair *pair)
{
  return pair->machines[0]->n_patterns > 0 && pair->machines[1]->n_patterns > 0;
}

/* search-runs.c: searches for the shortest input that shows the most. Adds to reentries each pair
 * of states in which host code can leave both machines. */
SwSearchOutcome sw_diff_search_runs (const SwDiffQuery *query, SwInterner *reentries);
SwSearch *sw_diff_search_new (const SwDiffPair *pair, gboolean resumes, gboolean follows_values);
/* A node for each start, none of which owns anything. The caller frees the array. */
SwSearchNode *sw_diff_dup_start_nodes (const SwDiffQuery *query);

/* probe-edits.c: looks quickly for any input that runs edited code, and tries it as a witness. */
void sw_diff_probe_edits (const SwDiffQuery *query);

/* How far the searches went. */
typedef struct
{
  guint32 first_gap;      /* as in SwSearchOutcome, of all searches */
  gboolean may_hide_more; /* an input that was left out could be a shorter or stronger witness */
  gboolean has_guessed;   /* as in SwSearchOutcome */
  gboolean has_unproved_code; /* edited code may run on an input that was not tried */
} SwDiffExtent;

/* compare-runs.c: compares the runs from the sides' starts, and from each entry point that both
 * have if all are wanted. Sets the diff's edges, and its kind and witness if there is one. */
SwDiffExtent sw_diff_compare_runs (const SwDiffPair *pair, gboolean all_entries, SwDiff *diff);
