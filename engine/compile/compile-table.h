/* Builds the machine of a table's tree. */
#pragma once

#include "engine/base/diagnostic.h"
#include "engine/compile/fsm/options.h"
#include "engine/machine/machine.h"
#include "engine/syntax/table.h"

/* Of the options it reads origins, limits and cancellable. The table may be freed afterwards.
 * Returns NULL after adding an error to diagnostics. */
SwMachine *sw_build_table (const SwTable *table, const SwBuildOptions *options,
                           gboolean reject_unmatched, GPtrArray *diagnostics);
