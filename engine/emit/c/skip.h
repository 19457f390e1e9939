/* The states that loop on a set of bytes, and the C that passes over a whole run of them at once.
 */
#pragma once

#include "engine/emit/c/window-set.h"

/* For each state, the move back to it that a skip stands for, or SW_NONE. The caller frees it. */
guint32 *sw_c_find_loops (const SwLowered *lowered, gboolean may_skip);
/* A bit for each kind of action in a list, or G_MAXUINT if it does more than note a scanner's
 * latest match, which need only be done for the last byte of a run. */
guint sw_c_list_notes (const SwMachine *machine, guint32 index);

/* Writes the statement that takes p to the last byte of a run, but for its last argument. */
void sw_c_write_skip (SwWriter *writer, const SwLowered *lowered, guint32 loop, SwWindowSets *sets);
