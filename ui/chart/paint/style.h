/* How highlights look. Every mark changes a shape or a stroke as well as a colour. */
#pragma once

#include "ui/chart/overlay.h"
#include "ui/chart/paint/pen.h"

SwPaint sw_style_get_node_paint (SwHighlight highlight);
SwPaint sw_style_get_label_paint (SwHighlight highlight);
SwPaint sw_style_get_line_paint (SwHighlight highlight, gboolean is_jump);

/* The second outline of a final state that has this paint. */
void sw_style_draw_inner_outline (SwPen *pen, SwPaint paint, SwRect rect, double radius);

/* What goes under a box with corners of this radius, and what goes over it. */
void sw_style_draw_glow (SwPen *pen, SwHighlight highlight, SwRect rect, double radius);
void sw_style_draw_badges (SwPen *pen, SwHighlight highlight, SwRect rect, double radius);
