/* Compares two versions of a fragment through the files that include it: those that `check` takes
 * for the working file, and those beside it in either revision. A file that only lacks an include
 * folder gets the one that `check` finds. */
#pragma once

#include "app/commands/diff/task.h"

/* For a pair that did not compile. Prints the comparison that tells most, so a fragment is equal
 * only if it is so through each includer; with none, the pair's errors. Returns an exit status. */
int sw_diff_through_includers (const SwDiffCommand *options, const SwDiffTask *alone);
