/* The pen for a chart seen from far away, where thousands of shapes of a few pixels each must fit
 * in one frame. It writes pixels itself, many times faster than cairo, and draws no text. */
#pragma once

#include "ui/chart/paint/pen.h"

#include <cairo.h>

/* The current state stays a visible dot, which reaches this many pixels beyond its shape. */
#define SW_SKETCH_BLEED 6.0

/* surface is an opaque image of 32-bit pixels that shows area, at scale pixels to the unit. */
SwPen *sw_pen_new_sketch (cairo_surface_t *surface, SwRect area, double scale,
                          const SwPalette *palette);
