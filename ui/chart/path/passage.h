/* The steps of a run that a path shows, and the part of the machine that they pass through. */
#pragma once

#include "engine/run/timeline/timeline.h"
#include "ui/chart/states/choose.h"

/* A path has at most this many different edges and jumps. */
#define SW_MAX_PATH_MOVES 500

typedef struct
{
  SwChartPath path;
  guint64 first; /* positions */
  guint64 last;
  const SwResult *result; /* the timeline's, if last is the end of the run; else NULL */
} SwPassage;

/* The whole run, or else as many steps around the position as a path may have. NULL if it was
 * cancelled. */
SwPassage *sw_passage_new (SwTimeline *timeline, guint64 position, GCancellable *cancellable);
void sw_passage_free (SwPassage *passage);

/* Finds the words that the run spelled, for the chart to draw as one edge each. */
void sw_passage_fold (SwPassage *passage, const SwMachine *machine);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwPassage, sw_passage_free)
