/* A pen is a renderer for the few primitives that every picture is made of. One pen paints them
 * with cairo and another prints them as SVG, so all outputs show the same thing. */
#pragma once

#include "ui/chart/geometry.h"
#include "ui/chart/text.h"

typedef enum
{
  SW_PATH_LINES,  /* closed if it is filled */
  SW_PATH_CURVES, /* a start, then three points for each cubic segment */
} SwPathKind;

typedef struct SwPen SwPen;

struct SwPen
{
  const SwPalette *palette;
  void (*box) (SwPen *pen, SwRect rect, double radius, SwPaint style);
  void (*path) (SwPen *pen, SwPathKind kind, const SwPoint *points, guint n_points, SwPaint style);
  /* at is the middle of the line's left end. */
  void (*text) (SwPen *pen, SwPoint at, SwLine line, SwTextStyle style);
  /* Both NULL in a pen that has no use for titles. */
  void (*begin_group) (SwPen *pen, const char *kind, const char *title);
  void (*end_group) (SwPen *pen);
  /* Moves the origin of all that follows. */
  void (*translate) (SwPen *pen, double dx, double dy);
  void (*finish) (SwPen *pen);
};

void sw_pen_free (SwPen *pen);

/* Sets the lengths of a dash and of its gap, for round caps. FALSE for a solid line. */
gboolean sw_paint_get_dashes (SwPaint style, double lengths[2]);
/* How far the baseline lies below the middle of a line. */
double sw_text_style_get_baseline (SwTextStyle style);
/* The length of the text from start on that has one ink, which it sets. */
gsize sw_line_measure_run (SwLine line, gsize start, SwTextStyle style, SwInk *ink);

void sw_pen_line (SwPen *pen, SwPoint from, SwPoint to, SwPaint style);
void sw_pen_disc (SwPen *pen, SwPoint center, double radius, SwPaint style);
void sw_pen_centered_text (SwPen *pen, SwPoint center, SwLine line, SwTextStyle style);
/* direction is a unit vector towards the tip. */
void sw_pen_arrowhead (SwPen *pen, SwPoint tip, SwPoint direction, double length, SwInk ink);
void sw_pen_cross (SwPen *pen, SwPoint center, double reach, SwInk ink);
