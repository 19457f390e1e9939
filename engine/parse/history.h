/* Follows a run through the subsets of its grammar, and notes what the parse tree needs of it: the
 * transition of each step, and a *mark* wherever the run does anything but read on. */
#pragma once

#include "engine/parse/subsets.h"
#include "engine/run/run.h"

/* A *frame* is the instance that the run is in, or one that waits for a return. */
typedef enum
{
  SW_HISTORY_BEGIN,  /* the frame enters an instance */
  SW_HISTORY_END,    /* and leaves it */
  SW_HISTORY_TOKEN,  /* its scanner ends a token */
  SW_HISTORY_CALL,   /* a new frame, which begins next */
  SW_HISTORY_RETURN, /* the frame, which has just ended, goes */
  SW_HISTORY_MOVE,   /* the step did not just read a key and go on to the next */
  SW_HISTORY_FAIL,   /* the step found no transition */
} SwHistoryMarkKind;

typedef struct
{
  guint32 position; /* that after its step */
  guint32 p;        /* where it happens; for a token, where that ends */
  guint32 subset;   /* these two are the frame's afterwards */
  guint32 caller;
  guint32 ending; /* of an end or a token; SW_NONE for a token that no reading matches */
  guint32 last;   /* of a token: the position after its last key; later steps only looked ahead */
  guint32 next_p; /* of a token: where the run reads on */
  guint kind : 3; /* SwHistoryMarkKind */
  guint is_complete : 1; /* of an end */
  guint pattern : 28;
} SwHistoryMark;

/* A frame that waits. */
typedef struct
{
  guint32 subset;
  guint32 caller; /* the one that waits for it, or SW_NONE */
  guint32 mark;   /* that of its call */
  guint32 token_start;
} SwHistoryCaller;

typedef struct
{
  guint32 action;
  guint32 start;
  guint32 end;
} SwHistoryCapture;

/* A key that found no transition. */
typedef struct
{
  guint32 position; /* that after its step */
  SwKey key;
} SwHistoryFailure;

typedef struct
{
  SwParseSubsets *subsets;
  SwIndices steps; /* by position: the transition, or SW_NONE if the step read no key */
  SW_VECTOR (SwHistoryMark) marks;
  guint32 n_run_marks; /* the others close what was open when the run ended */
  SW_VECTOR (SwHistoryCaller) callers;
  SW_VECTOR (SwHistoryCapture) captures;
  SW_VECTOR (SwHistoryFailure) failures;

  /* If the result has expected keys, these are the frame that expected them. */
  guint32 subset;
  guint32 caller;
} SwHistory;

/* Takes a new run to its end. With is_kept FALSE it is faster, and only the last frames are known.
 * FALSE if it is cancelled or passes a limit, or if the run ends with an error. In any case the
 * caller clears the history. */
gboolean sw_history_follow (SwHistory *history, SwParseSubsets *subsets, SwRun *run,
                            gboolean is_kept, GCancellable *cancellable, GError **error);
void sw_history_clear (SwHistory *history);

/* Sets the error for a tree of this many steps or nodes, if that is past the limit. */
gboolean sw_check_tree_size (const SwLimits *limits, guint64 size, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwHistory, sw_history_clear)
