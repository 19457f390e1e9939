/* What the states and edges of a machine stand for, if it was made from a statechart. Vertices,
 * transitions and events are indices in that tree. An edge's origins are the transitions that it
 * takes. */
#pragma once

#include "engine/machine/machine.h"

typedef enum
{
  SW_CHART_MOVE_EXIT,       /* index is a vertex */
  SW_CHART_MOVE_TRANSITION, /* a transition, between the exits and its effect */
  SW_CHART_MOVE_ENTRY,      /* a vertex, which may be a pseudostate */
  SW_CHART_MOVE_ACTION,     /* an action of the machine */
  SW_CHART_MOVE_RAISE,      /* an event, when it is queued */
} SwChartMoveKind;

typedef struct
{
  SwChartMoveKind kind;
  guint32 index;
} SwChartMove;

/* All that one event's run to completion does, in order. */
typedef struct
{
  const SwChartMove *moves;
  guint32 n_moves;
} SwMacrostep;

struct SwFlattening
{
  const SwList *active;          /* by state: its active vertices, but for the root, ascending */
  const SwMacrostep *macrosteps; /* by edge */
  SwMacrostep start;             /* what happens before the first event */
};
