/* Links the source and the chart: keeps the overlay and the source marks in step with the
 * run, the selection, the cursor in the source, the breakpoints and the diagnostics. */
#pragma once

#include "ui/model/workspace.h"

/* From now on, for as long as the workspace lives. */
void sw_highlights_follow (SwWorkspace *workspace);
