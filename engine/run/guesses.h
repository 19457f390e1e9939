/* Answers that a search has made up for a run, as a list that branches share, the latest first.
 * Each holds from one asking of its choice until the next guess about that choice. */
#pragma once

#include "engine/run/assume-ok.h"

typedef struct SwGuess SwGuess;
struct SwGuess
{
  const SwGuess *previous;
  guint32 choice;
  guint asking;
  gint64 value; /* an offset is relative to p */
  gint64 p;
  SwSpan span;
};

/* The values that are worth a try, as gint64, the likeliest first. The caller frees the array. */
GArray *sw_list_guesses (const SwEffects *effects, guint32 index, const SwConfig *config);

/* Writes guesses as answers, around those of the setup. */
SwAssumed *sw_assumed_new (const SwRunSetup *setup, const SwGuess *latest);
