/* Named ranges of the tape's cells, packed into rows so that no two boxes or names overlap.
 *
 * A name is never cut. One that is wider than its range hangs under a thin bar, in the same row if
 * there is room, or else lower, on a line. */
#pragma once

#include "ui/chart/tape/tape-parts.h"

#define SW_BAND_ROW_HEIGHT 17.0

/* From left to right, in pixels. */
typedef struct
{
  double left;
  double right;
} SwBandExtent;

typedef struct
{
  gint64 from; /* the cells [from, to) */
  gint64 to;
  guint32 node;  /* of the parse tree, or SW_NONE */
  double weight; /* the heavier are named first, where there is not room for all */
  SwPaint paint; /* of the part that has been read */
  SwInk ink;
  gboolean needs_name; /* it is left out if its name finds no room */

  /* The packing sets these. */
  char *name;
  guint row;
  SwBandExtent box;
  gboolean is_name_inside;
  guint name_row; /* SW_NONE if the name found no room */
  SwBandExtent name_box;
  double line_x; /* of the line down to a name in a lower row */
} SwBand;

typedef struct
{
  const SwTapePainter *painter;
  guint n_rows;
  SW_VECTOR (SwBand) all;
} SwBands;

/* Whether a name fits inside the part of a range that is in view. */
gboolean sw_bands_has_room (const SwBands *bands, gint64 from, gint64 to, const char *name);
/* Puts a band in the first free row from first_row on, and returns that row, or else SW_NONE. It
 * takes the first of the names that fits, or else the last. They end with NULL. */
guint sw_bands_add (SwBands *bands, SwBand band, const char *const *names, guint first_row);
/* After the last band, finds places for the names that do not fit. */
void sw_bands_finish (SwBands *bands);
void sw_bands_clear (SwBands *bands);

/* Cells from `reached` on have not been read, and bands are only outlined there. */
void sw_bands_draw (const SwBands *bands, double top, gint64 reached);
/* The band whose box or name is at a point, with y from the top of the rows; or NULL. */
const SwBand *sw_bands_pick (const SwBands *bands, SwPoint point);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwBands, sw_bands_clear)
