/* Union, intersection, difference, concatenation and repetition. Each changes its first FSM, frees
 * the others, and does not minimise. */
#pragma once

#include "engine/compile/fsm/fsm.h"

/* Accepts one key of the ranges. */
SwFsm *sw_fsm_new_keys (SwBuildContext *context, const SwRange *ranges, guint n_ranges,
                        guint32 attrs);
/* Accepts any one key. With is_loop, any number of them. */
SwFsm *sw_fsm_new_any (SwBuildContext *context, guint32 attrs, gboolean is_loop);
/* Adds one key of the ranges to an FSM whose last state is its only final one, and has no edges. */
void sw_fsm_append_keys (SwFsm *fsm, const SwRange *ranges, guint n_ranges, guint32 attrs);

/* Replaces the start state by a copy that nothing leads to. */
void sw_fsm_isolate_start (SwFsm *fsm);

/* In one subset construction, unless the operands have conditions, or are few in a retracing
 * build. */
void sw_fsm_unite (SwFsm *fsm, SwFsm **others, guint32 n_others);
void sw_fsm_intersect (SwFsm *fsm, SwFsm *other);
void sw_fsm_subtract (SwFsm *fsm, SwFsm *other);
void sw_fsm_concatenate (SwFsm *fsm, SwFsm *other);
void sw_fsm_star (SwFsm *fsm);
/* Ragel's {n} and {,n}, for n of 1 or more. */
void sw_fsm_repeat (SwFsm *fsm, guint32 n);
void sw_fsm_repeat_up_to (SwFsm *fsm, guint32 n);
