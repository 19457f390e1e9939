/* Between minimisations, Ragel frees states by reference counting: it drops an orphan, a state
 * whose in-degree falls to 0. So it keeps unreachable cycles, which later operators still visit. */
#pragma once

#include "engine/compile/fsm/fsm.h"

/* Appends each state's in-degree: the edges to it from other states, its entries, and one if it is
 * the start or is pinned. */
void sw_fsm_count_in_degrees (const SwFsm *fsm, SwIndices *in_degrees);
/* Drops the orphans, and those that this makes. A fast build drops all unreachable states. */
void sw_fsm_drop_orphans (SwFsm *fsm);
/* The same, but in a large FSM only once it has grown enough to pay for it. Returns whether states
 * may have new numbers. */
gboolean sw_fsm_trim_if_due (SwFsm *fsm);
/* Pins the present orphans, after a step in which Ragel does not watch the counts. They stay until
 * the FSM is trimmed. */
void sw_fsm_pin_orphans (SwFsm *fsm);
