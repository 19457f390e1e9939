/* Draws the shapes of railroad diagrams, for draw.c. */
#pragma once

#include "ui/chart/overlay.h"
#include "ui/chart/paint/pen.h"
#include "ui/chart/shape.h"

/* These two take an SW_SHAPE_USE or an SW_SHAPE_USE_FRAME. */
SwPaint sw_use_get_paint (const SwShape *shape, SwHighlight highlight);
void sw_draw_use (SwPen *pen, const SwShape *shape, SwHighlight highlight);

void sw_draw_wire (SwPen *pen, const SwShape *wire, SwHighlight highlight);
/* The own text of an SW_SHAPE_TEXT or an SW_SHAPE_STATUS. */
void sw_draw_remark (SwPen *pen, const SwShape *shape, SwHighlight highlight);
/* What an overlay gives a status instead. */
void sw_draw_status (SwPen *pen, const SwShape *shape, SwLine line, SwHighlight highlight);
