/* The table loop in C, for a machine that is too large for code of its own for each state. */
#pragma once

#include "engine/emit/exec.h"

/* Writes the inside of the block of `write exec`, up to the label "out". */
void sw_c_write_loop (SwExec *exec);
