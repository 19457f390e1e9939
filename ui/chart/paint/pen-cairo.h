/* The pen for the screen, PNG and PDF. */
#pragma once

#include "ui/chart/paint/pen.h"

#include <cairo.h>

SwPen *sw_pen_new_cairo (cairo_t *cr, const SwPalette *palette);

void sw_set_source_ink (cairo_t *cr, const SwPalette *palette, SwInk ink, double alpha);
