/* Prints the code that runs a machine, in C. */
#pragma once

#include "engine/emit/exec.h"

/* Writes one block. Besides the variables of exec.h it needs $labels; $is_byte, a constant that is
 * true if every key fits a byte; and the tests $is_at_end, $is_at_eof and $steps_to_end, which
 * advances p. Host code needs $keep_labels. If it may skip, $skip begins a call that takes the last
 * arguments of STATEWALK_SKIP. */
void sw_c_write_exec (SwExec *exec, gboolean may_skip);
