/* One exported picture: the chart, and under it a panel with the tape and a description of one
 * position of a run. */
#pragma once

#include "ui/chart/export/series.h"
#include "ui/chart/paint/pen.h"
#include "ui/chart/states/states-view.h"

/* The states and edges of a scene of the States or the Path view; NULL for one of rules. */
const SwChartContents *sw_figure_get_states (const SwScene *scene);

typedef struct
{
  const SwExport *job;
  const SwPalette *palette;
  char *title;
  SwScene *scene;     /* for the position that it is at */
  SwOverlay *overlay; /* NULL if nothing is marked */
  SwCursor *cursor;   /* NULL for the chart alone */
  double width;       /* the same at every position */
  double height;

  /*< private >*/
  GPtrArray *scenes;
  SwParse *parse; /* or NULL */
  SwRect chart;   /* the bounds of the largest scene */
  double panel_width;
  double tape_height;
  GPtrArray *ending; /* the lines that say how the run ended */
} SwFigure;

/* For these positions, as far as which the job's timeline must have been scanned. */
SwFigure *sw_figure_new (const SwExport *job, SwPositions positions, GCancellable *cancellable,
                         GError **error);
void sw_figure_free (SwFigure *figure);
void sw_figure_seek (SwFigure *figure, guint64 position);

/* Draws at least what touches area, with no background. */
void sw_figure_draw (const SwFigure *figure, SwPen *pen, SwRect area);
/* Draws all of it on its background, and frees the pen. */
void sw_figure_draw_page (const SwFigure *figure, SwPen *pen);
/* "p = 5   cs = 1", and the stack if there is one. */
void sw_figure_append_position (const SwFigure *figure, GString *out);

/* Each is in the file of its format. A PDF has a page for each of the positions; the others show
 * the one that the figure is at. DOT is only for a scene of states. */
GBytes *sw_figure_write_dot (const SwFigure *figure);
GBytes *sw_figure_write_png (const SwFigure *figure, GCancellable *cancellable, GError **error);
GBytes *sw_figure_write_pdf (SwFigure *figure, SwPositions positions, GCancellable *cancellable,
                             GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwFigure, sw_figure_free)
