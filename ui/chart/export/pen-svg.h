/* The pen for SVG. cairo's SVG surface turns text into outlines; this keeps it searchable, and
 * gives states and edges their titles. */
#pragma once

#include "ui/chart/paint/pen.h"

/* Appends a document to out, which is complete once the pen is freed. */
SwPen *sw_pen_new_svg (GString *out, double width, double height, const char *title,
                       const SwPalette *palette);
