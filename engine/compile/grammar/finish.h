/* The last steps for an instance, and for all instances together. */
#pragma once

#include "engine/compile/fsm/fsm.h"

/* Turns leaving and error actions into EOF actions and edges, drops the priorities, and minimises.
 * Every ordinal is 0 afterwards. */
void sw_fsm_finish (SwFsm *fsm, gboolean is_lexer);
/* In a specification with a scanner, ts is cleared at each entry point and wherever a call returns.
 * has_call tells, by action, whether it has an fcall. */
void sw_fsm_clear_ts_on_entry (SwFsm *fsm, const SwSpec *spec, const guint8 *has_call);
