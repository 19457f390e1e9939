/* Finds the states that loop on a set of bytes, and writes a *skip* for each: C that passes over a
 * whole run of those bytes with vector instructions. */
#pragma once

#include "engine/emit/c/byte-set.h"

/* For each state, the move back to it that a skip stands for, or SW_NONE. The caller frees it. */
guint32 *sw_c_find_loops (const SwLowered *lowered, gboolean may_skip);

/* Writes the statement that takes p to the last byte of a run, but for its last argument. */
void sw_c_write_skip (SwWriter *writer, const SwLowered *lowered, guint32 loop, SwByteSets *sets);
