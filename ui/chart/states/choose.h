/* Which states a chart shows: all of them, or the neighbourhood of one. */
#pragma once

#include "engine/base/limits.h"
#include "engine/host/jumps.h"

/* A neighbourhood of this many edges is laid out at once. */
#define SW_NEIGHBOURHOOD_EDGES 60

typedef struct
{
  guint32 start;          /* the state marked IN */
  guint32 around;         /* draw this state's neighbourhood; SW_NONE draws the whole machine */
  gboolean never_fold;    /* draw every state of a chain */
  const SwLimits *limits; /* SW_LIMIT_CHART_STATES refuses a whole chart; may be NULL */
  /* Show a scanner's own actions under Ragel's names: ts, te, initts, act, last(word). */
  gboolean shows_bookkeeping;
} SwChartOptions;

/* The states, nearest to the start first. The error state is never among them. The caller clears
 * the result. */
SwIndices sw_choose_states (const SwMachine *machine, const GArray *jumps,
                            const SwChartOptions *options);
