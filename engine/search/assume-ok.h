/* Assume the Checks Pass: answers for every choice that the host code and the user leave open.
 *
 * They accept the input, or else take it furthest before anything fails. To fail is to run an error
 * action, to jump to a machine that recovers from errors, to abort, to be rejected, or to leave the
 * machine early where another answer goes on. */
#pragma once

#include "engine/run/run.h"

/* The search goes through the input once. To try other answers it may take this many more steps,
 * and a few for each key that it has passed. */
#define SW_ASSUME_OK_STEPS 200000
#define SW_ASSUME_OK_STEPS_PER_KEY 8

/* What was found for one choice. It holds only where the code does not decide. */
typedef struct
{
  guint32 choice;
  gint64 p;      /* where it is first needed */
  SwSpan span;   /* the code that asks there; it may have no source */
  char *summary; /* for people: "no", or "yes, then no" */
  char *assume;  /* "ID=ANSWER,ANSWER", for sw_answers_assume() */
  char *flip;    /* the same with each yes and no that was found swapped; NULL for other choices */
} SwAssumption;

typedef struct
{
  SwAnswers *answers;    /* the setup's own and those found: run with these */
  GArray *assumptions;   /* of SwAssumption, in the order that they are first needed */
  gboolean is_cut_short; /* the run fails, and there were answers that the budget left untried */
} SwAssumed;

/* The input must not be a pipe that is still open. Any thread may call it. NULL only if it was
 * cancelled. To flip an answer, add its flip to the setup's own answers and search again. */
SwAssumed *sw_assume_ok (const SwRunSetup *setup, GCancellable *cancellable);
void sw_assumed_free (SwAssumed *assumed);

/* As sw_run_new(), but first searches if the setup's answers ask for that. NULL if cancelled. */
SwRun *sw_run_new_assuming (const SwRunSetup *setup, GCancellable *cancellable);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwAssumed, sw_assumed_free)
