/* Draws a scene under an overlay, with any pen. */
#pragma once

#include "ui/chart/overlay.h"
#include "ui/chart/paint/pen.h"
#include "ui/chart/scene.h"

/* Marks and arrowheads reach this far beyond a part's own rectangle. */
#define SW_DRAW_BLEED 26.0
/* Further out than this, text cannot be read. */
#define SW_MIN_TEXT_ZOOM 0.3

/* Draws what touches area, with no background. Text is left out at a zoom where it cannot be read.
 * overlay may be NULL. */
void sw_scene_draw (const SwScene *scene, const SwOverlay *overlay, SwPen *pen, SwRect area,
                    double zoom);

/* The arc for a jump that the chart has no arrow for. Returns FALSE if none is drawn. */
gboolean sw_scene_find_jump_arc (const SwScene *scene, const SwOverlay *overlay, SwPoint arc[4]);
