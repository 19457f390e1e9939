/* What the files that compare two machines share. A *side* is one of the two, and each array has
 * an item for each side.
 *
 * The alphabets, actions and choices of the sides are matched first. Then compare-runs.c tries to
 * prove the machines alike, and searches their runs for a witness where it cannot. */
#pragma once

#include "engine/base/interner.h"
#include "engine/diff/code.h"
#include "engine/diff/diff.h"
#include "engine/diff/edits/hybrids.h"
#include "engine/diff/edits/touches.h"
#include "engine/search/search.h"

/* An action list, in numbers that are equal where lists are alike. */
typedef struct
{
  guint32 actions;  /* which user's actions run */
  guint32 steering; /* what they do to the run, whichever states they name */
  SwList jumps;     /* the states that they name, in order */
  gboolean has_computed_jump;
  gboolean steers;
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
  const char *key_caveat;    /* which inputs the maps leave out or decide, or NULL */
  gboolean is_of_acceptance; /* as in SwDiff */
  gboolean lacks_keys;       /* one of them can tell the machines apart */

  SwDiffScope *scopes[2];   /* NULL unless both have host code */
  GPtrArray *codes[2];      /* for each action, its SwDiffCode; NULL if it is unused or has none */
  SwDiffIdentities by_role; /* an action whose code was edited is still the same action */
  SwDiffIdentities by_code; /* it is another action */
  gboolean has_edits;       /* those two are not alike */
  guint32 *questions[2];    /* for each choice, as in SwSearchSide */
  guint32 *marks[2];        /* for each mark; equal for the same variable */

  guint8 *is_error_action[2]; /* for each action: some failure runs it */
  SwEdits *edits;
  SwTouches *touches;
  SwHybrids *hybrids;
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
/* Whether the other side lacks an entry point of this one. */
gboolean sw_diff_is_lone_entry (const SwDiffPair *pair, guint side, guint32 entry,
                                SwCodeChange *change);

/* What a witness shows, the strongest last. A set of these has a bit for each. */
typedef enum
{
  SW_EVIDENCE_NOTHING,
  SW_EVIDENCE_CODE,
  SW_EVIDENCE_ACTIONS,          /* on an input that is incomplete, or on which both are stuck */
  SW_EVIDENCE_REJECTED_ACTIONS, /* on one that both reject */
  SW_EVIDENCE_FAILURES,         /* neither accepts it, but they fail in other ways */
  SW_EVIDENCE_ACCEPTED_ACTIONS,
  SW_EVIDENCE_NOW_REJECTED,
  SW_EVIDENCE_NOW_ACCEPTED,
} SwDiffEvidence;

#define SW_VERDICT_EVIDENCE (1U << SW_EVIDENCE_NOW_REJECTED | 1U << SW_EVIDENCE_NOW_ACCEPTED)
#define SW_ACCEPTED_EVIDENCE (SW_VERDICT_EVIDENCE | 1U << SW_EVIDENCE_ACCEPTED_ACTIONS)

/* What a bisimulation proves, for every input and at any depth of calls. */
typedef struct
{
  gboolean same_verdicts;
  gboolean same_actions;
  guint possible; /* the evidence of SW_ACCEPTED_EVIDENCE that it does not rule out */
} SwDiffProof;

/* bisimulation.c. Appends to each array as SwDiff.edges says, unless edges is NULL. */
SwDiffProof sw_diff_bisimulate (const SwDiffPair *pair, const SwDiffIdentities *identities,
                                const SwDiffStart *starts, guint n_starts, SwSymbols *symbols,
                                GArray *edges[2]);

/* The changes that have been found. */
typedef struct
{
  GPtrArray *changes;
  guint seen;       /* their evidence */
  guint overridden; /* that for which each witness overrides the host code */
} SwDiffFound;

/* changes.c */

void sw_change_free (SwChange *change);
/* A bit for each side that goes on after an error. */
guint sw_change_get_recoveries (const SwChange *change);
/* Takes a change, and drops it if one with its cause shows as much. */
void sw_diff_add_change (SwDiffFound *found, SwChange *change);
gboolean sw_diff_has_cause (const GPtrArray *changes, gconstpointer cause);
/* Drops the changes that add nothing to the others, and puts the rest in order. */
void sw_diff_settle_changes (GPtrArray *changes);

/* One search for witnesses. */
typedef struct
{
  const SwDiffPair *pair;
  SwDiffKind kind;
  const SwDiffIdentities *identities;
  SwDiffFound *found;
  guint possible; /* as in SwDiffProof, from these starts */
  const SwDiffStart *starts;
  guint n_starts;
  SwSearch *search;
  gboolean resumes;        /* as the search does */
  gboolean is_brief;       /* the result can no longer be "equal", so it gives up early */
  gboolean follows_values; /* as the search does */
  const guint8 *ignored;   /* for each role, whether its action is left out; or NULL */
  gboolean varies_keys;    /* a witness is also tried with the keys of other edits */
  const SwCodeEdit *edit;  /* what a witness is to run on both sides, or NULL */
} SwDiffQuery;

/* Whether a search can find nothing that is still wanted. */
static inline gboolean
sw_diff_has_seen_enough (const SwDiffQuery *query)
{
  guint seen = query->found->seen;

  if (query->kind == SW_DIFF_CODE)
    return seen != 0;
  if (query->kind == SW_DIFF_VERDICT)
    return (query->possible & SW_VERDICT_EVIDENCE & ~seen) == 0;
  if (query->possible >> SW_EVIDENCE_ACCEPTED_ACTIONS & 1)
    return seen >> SW_EVIDENCE_ACCEPTED_ACTIONS & 1;
  return seen >> SW_EVIDENCE_REJECTED_ACTIONS != 0;
}

static inline gboolean
sw_diff_is_ignored (const SwDiffQuery *query, guint side, guint32 action)
{
  return query->ignored && query->ignored[query->pair->by_role.numbers[side][action]];
}

/* Whether the place where a token starts counts for its actions. */
static inline gboolean
sw_diff_compares_tokens (const SwDiffPair *pair)
{
  return pair->machines[0]->n_patterns > 0 && pair->machines[1]->n_patterns > 0;
}

/* witness.c */

/* What a last node would show, if its runs are real. */
SwDiffEvidence sw_diff_rank_node (const SwDiffQuery *query, const SwSearchNode *last,
                                  gboolean have_parted);
/* Runs both machines on the input that led to a node, and adds the change that this shows. Returns
 * whether there is one. */
gboolean sw_diff_try_witness (const SwDiffQuery *query, const SwSearchNode *last);

/* replay.c */

/* The action that an event of a step runs, or the watched condition that it tests; or SW_NONE. */
guint32 sw_diff_get_action (const SwDiffQuery *query, guint side, const SwEvent *event);
/* Whether the step meets an error, and an error action takes the run on. */
gboolean sw_diff_recovers (const SwDiffPair *pair, guint side, const SwStep *step);

/* search-runs.c: searches for the shortest input of each kind. Adds to reentries each pair of
 * states in which host code can leave both machines. */
SwSearchOutcome sw_diff_search_runs (const SwDiffQuery *query, SwInterner *reentries);
SwSearch *sw_diff_search_new (const SwDiffPair *pair, gboolean resumes, gboolean follows_values);
/* A node for each start, none of which owns anything. The caller frees the array. */
SwSearchNode *sw_diff_dup_start_nodes (const SwDiffQuery *query);

/* search-causes.c: searches briefly for an input for each cause. */
void sw_diff_search_causes (const SwDiffQuery *query);

/* code-changes.c */

/* Says how the code of an action of each side differs. */
void sw_diff_explain_edit (const SwDiffPair *pair, const guint32 actions[2], SwCodeChange *change);
/* Adds a change for each edited piece of code that has none, where it finds an input that runs it.
 */
void sw_diff_probe_edits (const SwDiffQuery *query);
/* Adds the rest, with no witness. */
void sw_diff_add_edited_code (const SwDiffPair *pair, SwDiffFound *found);
/* Adds the changes that no run shows. */
void sw_diff_add_statements (const SwDiffPair *pair, gboolean all_entries, SwDiffFound *found);

/* How far the searches went. */
typedef struct
{
  guint32 first_gap;          /* as in SwSearchOutcome, of all searches */
  gboolean may_hide_more;     /* an input that was left out could be a shorter or another witness */
  gboolean has_guessed;       /* as in SwSearchOutcome */
  gboolean has_unproved_code; /* edited code may run on an input that was not tried */
  guint open;                 /* the evidence that was not ruled out */
} SwDiffExtent;

/* compare-runs.c: compares the runs from the sides' starts, and from each entry point that both
 * have if all are wanted. Sets the edges as in SwDiff. */
SwDiffExtent sw_diff_compare_runs (const SwDiffPair *pair, gboolean all_entries, SwDiffFound *found,
                                   GArray *edges[2]);
