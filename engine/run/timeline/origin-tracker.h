/* Tells just which literals a step matched. Minimisation merges states that came from different
 * literals, so the tracker repeats each step in a second machine, built with SW_ORIGINS_APART, in
 * which they stay distinct.
 *
 * It decides nothing: where it has lost track, a step has the real machine's origins. */
#pragma once

#include "engine/run/step/step.h"

/* Threads may share it. */
typedef struct
{
  const SwMachine *machine;
  SwMachine *apart;      /* may be NULL */
  guint32 *counterparts; /* by real state, its one state in apart; made when first needed */
} SwOriginMachines;

/* A tracker is a configuration of the second machine, of which only cs and the stack count. */
void sw_origin_tracker_start (SwConfig *tracker, SwOriginMachines *machines, guint32 state);
void sw_origin_tracker_lose_track (SwConfig *tracker);
/* Repeats a step, and returns its origins, which the machines own. */
SwList sw_origin_tracker_step (SwConfig *tracker, SwOriginMachines *machines, const SwStep *step);
