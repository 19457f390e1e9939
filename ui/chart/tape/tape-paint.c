/* The tape on a screen. It stands apart so that exports can draw the tape without cairo. */
#include "ui/chart/paint/pen-cairo.h"
#include "ui/chart/tape/tape-view.h"

void
sw_tape_view_paint (const SwTapeView *view, cairo_t *cr, const SwPalette *palette)
{
  SwTapeView unscaled = *view;
  SwPen *pen;

  unscaled.width /= view->scale;
  unscaled.scale = 1;
  cairo_save (cr);
  cairo_rectangle (cr, 0, 0, view->width, sw_tape_view_get_height (view));
  cairo_clip (cr);
  sw_set_source_ink (cr, palette, SW_INK_PAPER, 1);
  cairo_paint (cr);
  cairo_scale (cr, view->scale, view->scale);
  pen = sw_pen_new_cairo (cr, palette);
  sw_tape_view_draw (&unscaled, pen);
  sw_pen_free (pen);
  cairo_restore (cr);
}
