/* Takes the place of ui/chart/export-cairo.c in export.so. Loading cairo and Pango would add half
 * to the time of a small SVG or PDF, which do not need them. */
#include "app/module.h"
#include "ui/chart/figure.h"

G_GNUC_INTERNAL GBytes *
sw_figure_paint (SwFigure *figure, SwFormat format, SwPositions positions,
                 GCancellable *cancellable, GError **error)
{
  typeof (&sw_figure_paint) paint = sw_module_load ("paint.so", "sw_figure_paint");

  return paint (figure, format, positions, cancellable, error);
}
