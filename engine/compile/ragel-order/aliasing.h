/* When Ragel copies a machine for a repetition, the copies of an edge share one list of priorities
 * and one of actions, as if copied on write. A list is unshared when it grows, but not when an item
 * is overwritten. So a new value for a priority, or a new ordinal for an action, shows in every
 * copy. A retracing build marks the edges that share a list with one number, their alias. */
#pragma once

#include "engine/compile/fsm/fsm.h"

/* A copy whose edges alias the original's, and whose states are allocated now, by position. */
SwFsm *sw_fsm_copy_for_repeat (SwFsm *fsm);
/* Given an edge's attributes before and after a change, returns the new ones with the aliases that
 * survive it, and records a write to aliased priorities. */
guint32 sw_attrs_write_aliased (SwBuildContext *context, guint32 before, guint32 after);
/* Applies the recorded writes to the FSM's edges, and warns if a value changes. */
void sw_fsm_propagate_priorities (SwFsm *fsm);
/* Gives the start state's actions, which have new ordinals, to the edges that alias them. */
void sw_fsm_propagate_start_actions (SwFsm *fsm);
