/* A Bloom filter that each SwVariables keeps, which spares most writes a look at every binding.
 *
 * A binding *depends* on each cell that its own cell lies under, on the one that its value is a
 * copy of or is counted from and all that this lies under, and on each pointer that its value's
 * target is reached through. */
#pragma once

#include "engine/host/values/cell.h"

/* FALSE only if no binding depends on the cell. */
gboolean sw_variables_may_depend_on (const SwVariables *variables, const SwHostCell *cell);
/* Clears the filter of bindings that are gone. */
void sw_variables_recount_dependents (SwVariables **variables);
