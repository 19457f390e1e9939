/* Shows on an overlay where a run stands. */
#pragma once

#include "ui/chart/overlay.h"

typedef struct SwTimeline SwTimeline;

/* Sets the current state, the edge just taken, the jump or failure, and SW_MARK_VISITED, for the
 * moment before step position. On a long run, the path is that of the last few thousand steps. */
void sw_overlay_show_position (SwOverlay *overlay, SwTimeline *timeline, guint64 position);
