/* Places boxes and the labelled arrows between them, in layers (Sugiyama's method).
 *
 * Boxes stand in every other layer, and labels in the layers between. Each box, label and passing
 * arrow has a slot of its own, and arrows bend only between layers, so no arrow crosses a box or a
 * label. Graphviz orders and positions the slots. */
#pragma once

#include "engine/base/arena.h"
#include "engine/base/code.h"
#include "ui/chart/geometry.h"
#include "ui/chart/layout/layout.h"

typedef struct
{
  guint32 from; /* boxes, which differ */
  guint32 to;
  SwRect label; /* of size 0 if it has none */

  /* Results, as in SwShape. */
  SwPoint *points;
  guint n_points;
  SwPoint tip;
  SwPoint direction;
} SwPlacedArrow;

/* The caller gives the sizes of the rectangles, and gets their positions. */
typedef struct
{
  SwRect *boxes;
  guint32 n_boxes;
  SwPlacedArrow *arrows;
  guint32 n_arrows;
  guint32 root;         /* the box that has the first layer to itself, or SW_NONE */
  gboolean may_grow;    /* a box grows to make room for the arrows that meet it */
  gboolean is_downward; /* the layers are rows; else they are columns */
  /* Each box is as near the root as can be, so arrows may join two in one layer. */
  gboolean is_shallow;
  /* Parts that no arrow joins are packed into rows of this width, or of the widest part's. */
  double room;
  SwPoint origin;

  /* Results. The whole starts at the origin. */
  double width;
  double height;
  guint n_crossings;
} SwMapPlacement;

/* Places several alternatives with one call of solve. The arrows' points are in the arena. */
gboolean sw_map_placements_solve (SwMapPlacement *placements, guint n, SwArena *arena,
                                  SwLayoutSolver solve, gpointer data, GError **error);
