/* The insides of a timeline and its cursors, for the tape and for travel. */
#pragma once

#include "engine/run/run-private.h"
#include "engine/run/timeline/follower.h"
#include "engine/run/timeline/timeline.h"

/* Up to here the follower keeps beside the scan. Later a cursor gives it a run-up instead. */
#define SW_FOLLOWED_STEPS (1 << 20)

/* A stretch of the run from one checkpoint to the next. */
typedef struct
{
  guint64 first; /* positions */
  guint64 last;
  gint64 lowest;  /* no step in it began before this, nor did a token that it matched */
  gint64 highest; /* no position up to its last has a greater p */
} SwLeg;

typedef struct
{
  SwLeg leg;
  SwRunState state; /* at the leg's first position */
  SwConfig follower;
  guint32 *edges; /* that of each step, where steps are slow to take again; else NULL */
} SwCheckpoint;

struct SwCursor
{
  SwTimeline *timeline;
  SwGuide *guide;
  SwRun *run;
  SwConfig follower;
  const SwStep *step;
  SwList origins;
  SwList previous_origins;         /* of the step before */
  SwVariables *previous_variables; /* before the step */
  SwCursor *scout;
};

/* A checkpoint never changes, and lives as long as the timeline. NULL past the last. */
const SwCheckpoint *sw_timeline_get_checkpoint (SwTimeline *timeline, guint index);
/* The last checkpoint at or before a position; 0 if there is none yet. */
guint sw_timeline_find_position (SwTimeline *timeline, guint64 position);
/* The first checkpoint whose leg brings p to an offset, or one past the last. */
guint sw_timeline_find_offset (SwTimeline *timeline, gint64 offset);
SwGuide *sw_timeline_get_guide (SwTimeline *timeline);

/* Takes one step, whether or not it has been scanned. FALSE if there is none. */
gboolean sw_cursor_step (SwCursor *cursor);
/* A second cursor, which the first owns, for looking around. */
SwCursor *sw_cursor_get_scout (SwCursor *cursor);
