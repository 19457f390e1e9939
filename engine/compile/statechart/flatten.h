/* From a statechart to a machine: see engine/machine/flattening.h. */
#pragma once

#include "engine/compile/grammar/build.h"
#include "engine/syntax/statechart.h"

/* Returns NULL after adding an error. Its edges always have origins. If the entry is not NULL and
 * names vertices that no run makes active together, they get a state too. */
SwMachine *sw_flatten (const SwStatechart *chart, const SwBuildOptions *options,
                       gboolean reject_unmatched, const char *entry, GPtrArray *diagnostics);
