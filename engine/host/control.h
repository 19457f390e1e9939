/* Sums up an action's effects, and those of a list of actions, in a few flags: where the run is
 * sure to go, whichever way the host code branches. */
#pragma once

#include "engine/host/effects.h"

/* All but the last hold on every path through the code. The host's return has them all. */
typedef enum
{
  SW_CONTROL_JUMPS = 1 << 0, /* fgoto, fnext or fret: the run does not go on at the edge's target */
  SW_CONTROL_CALLS = 1 << 1,
  SW_CONTROL_MOVES = 1 << 2, /* fhold or fexec */
  SW_CONTROL_BREAKS = 1 << 3,
  SW_CONTROL_MAY_STEER = 1 << 4, /* any of those, on some path */
} SwControlFlags;

typedef struct
{
  const SwMachine *machine;
  guint8 *actions; /* SwControlFlags, by action */
  guint8 *lists;   /* by list of actions, without those that a scanner runs for its patterns */
} SwControlSummary;

/* The effects must outlive the summary. */
SwControlSummary *sw_control_summary_new (const SwEffects *effects);
void sw_control_summary_free (SwControlSummary *summary);

/* The flags of the lists that a step along an edge runs. */
guint sw_control_summary_get_edge (const SwControlSummary *summary, guint32 edge);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwControlSummary, sw_control_summary_free)
