/* A real run of one side on a witness, and where two such runs part. */
#pragma once

#include "engine/diff/diff-private.h"

typedef struct
{
  gint64 p;
  gint64 next_p;
  SwKey key;
  guint32 cs;
  guint32 edge;
  guint32 next;
  guint32 pattern; /* the number of the one whose token it ends, or 0 */
  gint64 token[2]; /* from and to */
  /* The last of the user's actions that steers, what that does, and the state that it names. */
  guint32 steerer; /* or SW_NONE */
  SwEventKind control;
  guint32 jump;    /* or SW_NONE */
  gboolean is_end; /* at the end of the input, or where the run stopped */
  gboolean fails;
  gboolean recovers;
} SwReplayStep;

/* One run of an action. */
typedef struct
{
  guint32 action;
  guint32 step;
  gint64 p;
  gint64 ts; /* outside a token, p */
} SwReplayOutput;

typedef struct
{
  SwRunSetup setup;
  SwWitness *witness;
  SwVerdict verdict;
  SwStop stop;
  gint64 p;
  gint64 last_p;                  /* where it failed, or else the end */
  SW_VECTOR (SwReplayStep) steps; /* never empty */
  SW_VECTOR (SwReplayOutput) outputs;
} SwReplay;

/* A key to put in the place of one that the search picked. */
typedef struct
{
  guint position;
  SwKey key;
} SwOtherKey;

/* Runs one side on the input that led to a node: with the search's answers, or with none. The other
 * key may be NULL. */
SwReplay sw_replay (const SwDiffQuery *query, guint side, const SwSearchNode *last,
                    gboolean has_answers, const SwOtherKey *other);
void sw_replay_clear (SwReplay *run);

typedef struct
{
  gint64 p;
  guint32 steps[2];
  const SwReplayOutput *outputs[2]; /* the first that differ; NULL for a run that has none there */
} SwParting;

/* Where their actions first differ; or with query->edit, where both run that. FALSE if nowhere. */
gboolean sw_find_other_actions (const SwDiffQuery *query, const SwReplay runs[2],
                                SwParting *parting);
/* Where one first fails, jumps or moves p as the other does not; or else where they end. */
SwParting sw_find_other_control (const SwDiffPair *pair, const SwReplay runs[2]);

/* describe-runs.c: sets the step and the recovery of each of the change's runs. */
void sw_diff_describe_runs (const SwDiffPair *pair, const SwReplay runs[2],
                            const SwParting *parting, SwChange *change);
/* blame.c: sets what is responsible for a change of the verdict or of actions. */
void sw_diff_blame (const SwDiffPair *pair, const SwReplay runs[2], const SwParting *parting,
                    SwChange *change);
/* code-changes.c: makes edited code responsible. */
void sw_diff_blame_code (const SwDiffPair *pair, const guint32 actions[2], SwChange *change);
