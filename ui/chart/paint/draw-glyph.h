/* Draws the pseudostates of a statechart. */
#pragma once

#include "ui/chart/paint/pen.h"
#include "ui/chart/scene.h"

void sw_draw_glyph (SwPen *pen, const SwShape *shape, SwHighlight highlight);
