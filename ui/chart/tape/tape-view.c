#include "ui/chart/tape/tape-view.h"

#include "ui/chart/paint/pen-cairo.h"
#include "ui/chart/tape/tape-parts.h"

#include <math.h>

#define BOTTOM_MARGIN 7.0
/* A character in view can begin or end this many bytes outside it. */
#define SPARE_CELLS 4

static const SwRunSetup *
get_setup (const SwTapeView *view)
{
  return sw_timeline_get_setup (sw_cursor_get_timeline (view->cursor));
}

double
sw_tape_view_get_cell_width (const SwTapeView *view)
{
  return sw_tape_measure_cell (get_setup (view), view->is_hex) * view->scale;
}

double
sw_tape_view_get_height (const SwTapeView *view)
{
  return ceil ((sw_tape_draw_lanes (NULL, get_setup (view)->effects) + BOTTOM_MARGIN)
               * view->scale);
}

gboolean
sw_tape_view_pick (const SwTapeView *view, double x, gint64 *offset)
{
  *offset = (gint64) floor (view->first + x / sw_tape_view_get_cell_width (view));
  return *offset >= 0 && *offset <= sw_input_get_length (get_setup (view)->input);
}

void
sw_tape_view_draw (const SwTapeView *view, SwPen *pen)
{
  const SwRunSetup *setup = get_setup (view);
  double cell_width = sw_tape_measure_cell (setup, view->is_hex);
  g_autoptr (SwTape) tape = sw_tape_new (view->cursor, MAX ((gint64) view->first - SPARE_CELLS, 0),
                                         (guint) (view->width / cell_width) + 2 * SPARE_CELLS + 2);
  SwTapePainter painter = { .pen = pen,
                            .machine = setup->effects->machine,
                            .effects = setup->effects,
                            .input = setup->input,
                            .config = sw_cursor_get_config (view->cursor),
                            .tape = tape,
                            .is_hex = view->is_hex,
                            .first = view->first,
                            .width = view->width,
                            .cell_width = cell_width };

  sw_tape_draw_cells (&painter);
  sw_tape_draw_lanes (&painter, setup->effects);
}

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
