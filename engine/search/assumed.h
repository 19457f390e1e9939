/* What --assume-ok found: answers to run with, and words for each that it made up. */
#pragma once

#include "engine/run/run.h"

typedef struct SwGuess SwGuess;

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

/* Writes guesses as answers, around those of the setup. */
SwAssumed *sw_assumed_new (const SwRunSetup *setup, const SwGuess *latest);
void sw_assumed_free (SwAssumed *assumed);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwAssumed, sw_assumed_free)
