/* Builds the machine of a transition table. Private to engine/compile. */
#pragma once

#include "engine/compile/compile.h"
#include "engine/syntax/table.h"

/* Of the options it reads reject_unmatched, origins, limits and cancellable. The machine does not
 * depend on the table. Returns NULL after adding an error to diagnostics. */
SwMachine *sw_build_table (const SwTable *table, const SwCompileOptions *options,
                           GPtrArray *diagnostics);
