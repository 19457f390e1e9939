/* Removes epsilon transitions, by merging into each state its epsilon closure. Also Ragel's join
 * operator, which makes state charts of them. */
#pragma once

#include "engine/compile/fsm/fsm.h"

/* For those outside a join. Warns of the span if Ragel skips a state, and that changes the
 * language. */
void sw_fsm_resolve_epsilons (SwFsm *fsm, SwSpan span);
/* Moves the others into the FSM and frees them. The result starts at the entry named start, and
 * only what leads to the name final is final. */
void sw_fsm_join (SwFsm *fsm, SwFsm **others, guint32 n_others, guint32 start, guint32 final);
/* Merges the states of each name that has several entries, and appends the names for which they
 * differed. */
void sw_fsm_merge_entries (SwFsm *fsm, SwIndices *merged);
