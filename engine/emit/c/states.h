/* Direct-coded C: each state is code of its own. */
#pragma once

#include "engine/emit/exec.h"

/* Writes the inside of the block of `write exec`, up to the label "out". */
void sw_c_write_states (SwExec *exec, gboolean may_skip);
