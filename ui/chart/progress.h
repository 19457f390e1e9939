/* Shows on an overlay where a run stands, or what some runs have covered. */
#pragma once

#include "engine/cases/coverage.h"
#include "engine/run/timeline/timeline.h"
#include "ui/chart/overlay.h"

/* Sets the current state, the edge just taken, the jump or failure, and SW_MARK_VISITED. On a long
 * run, the path is that of the last few thousand steps. A NULL cursor takes all that off. */
void sw_overlay_show_position (SwOverlay *overlay, SwCursor *cursor);
/* Sets SW_MARK_COVERED and SW_MARK_UNCOVERED from a finished coverage. NULL takes them off. */
void sw_overlay_show_coverage (SwOverlay *overlay, const SwCoverage *coverage);
