/* Merges equivalent states: those that agree, after every input, on finality and on the signature
 * of their attributes. */
#pragma once

#include "engine/compile/fsm/fsm.h"

void sw_fsm_minimize (SwFsm *fsm);
/* Call it after each operator. It trims, and minimises if Ragel does there. In a chain such as a |
 * b | c, only the last operator is_last. */
void sw_fsm_after_operator (SwFsm *fsm, gboolean is_last);
