/* Whether a statechart was written in another notation without loss. This is stricter than a diff,
 * to which all machines that skip events and run no actions are equal. */
#pragma once

#include "engine/machine/machine.h"

/* Whether both test the same guards, run the same actions, and rest in the same states, on every
 * input. The names are, for each vertex of the first, its name in the second, or NULL. */
gboolean sw_have_same_runs (const SwMachine *first, const SwMachine *second,
                            const char *const *names);
