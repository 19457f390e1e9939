/* Draws a scene and its highlights, with any pen. */
#pragma once

#include "ui/chart/paint/pen.h"
#include "ui/chart/scene.h"

/* Further out than this, text cannot be read. */
#define SW_MIN_TEXT_ZOOM 0.3

/* Draws what touches area, with no background. At a zoom where text cannot be read, it draws less.
 * highlights may be NULL. */
void sw_scene_draw (const SwScene *scene, const SwHighlights *highlights, SwPen *pen, SwRect area,
                    double zoom);

/* All that drawing a shape can touch, with any highlight. */
SwRect sw_shape_get_reach (const SwShape *shape, double zoom);
