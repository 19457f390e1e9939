/* Where the changes between two grammars show among the boxes of the Rules view. */
#pragma once

#include "engine/diff/diff.h"

/* The boxes of one side that were edited, or whose action was. If the text does not tell, they are
 * those that the differing edges came from; the machine is the side's, with origins. The caller
 * clears the vector. */
SwIndices sw_diff_list_boxes (const SwDiff *diff, guint side, const SwMachine *machine);
/* The first box at a change's place on one side, or SW_NONE. */
guint32 sw_change_find_box (const SwChange *change, const SwDiff *diff, guint side);
