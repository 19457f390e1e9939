/* Which states a chart shows: all of them, the neighbourhood of one, or those of a path. */
#pragma once

#include "engine/base/limits.h"
#include "engine/host/jumps.h"

/* A neighbourhood of this many edges is laid out at once. */
#define SW_NEIGHBOURHOOD_EDGES 60

/* The part of a machine that a run passed through. */
typedef struct
{
  SwIndices states; /* both in the order that the run first met them */
  SwIndices edges;
  GArray *jumps;   /* as sw_jumps_find() gives them */
  guint8 *has_eof; /* by state: the file ended there */
  guint32 *onward; /* as sw_fold_words() sets it, or NULL */
  double width;    /* that its chart wraps to */
} SwChartPath;

typedef struct
{
  guint32 start;          /* the state marked IN */
  guint32 around;         /* draw this state's neighbourhood; SW_NONE draws the whole machine */
  gboolean never_fold;    /* draw every state of a chain */
  const SwLimits *limits; /* SW_LIMIT_CHART_STATES refuses a whole chart; may be NULL */
  /* Show a scanner's own actions under Ragel's names: ts, te, initts, act, last(word). */
  gboolean shows_bookkeeping;
  const SwChartPath *path; /* draw only this; may be NULL */
  /* The machine with merged origins, for the names of classes. If it is NULL, one within the usual
   * limit on states is built again here. */
  SwMachine *origins;
  GCancellable *cancellable; /* of that build; may be NULL */
} SwChartOptions;

/* The states, nearest to the start first. The error state is never among them. The caller clears
 * the result. */
SwIndices sw_choose_states (const SwMachine *machine, const GArray *jumps,
                            const SwChartOptions *options);
