/* Asks Graphviz where boxes go. The boxes stand in columns, and each edge joins a box to one in the
 * next column. Graphviz's dot orders each column so that few edges cross, and then gives the boxes
 * the heights that keep the edges most level.
 *
 * There is no text here, so Graphviz loads no font and parses nothing of the user's. */
#pragma once

#include <gio/gio.h>

#include "engine/base/vector.h"

typedef struct
{
  guint32 above; /* how far it reaches from where its edges meet it, with the space around it */
  guint32 below;
} SwLayoutBox;

/* An edge of this weight joins two boxes of one column, and keeps the first above the second. */
#define SW_LAYOUT_ABOVE 0

typedef struct
{
  guint32 left; /* boxes */
  guint32 right;
  guint32 weight;     /* how much it matters that the edge is level, or SW_LAYOUT_ABOVE */
  gint32 left_offset; /* how far below the box's other edges it meets each box */
  gint32 right_offset;
} SwLayoutEdge;

typedef struct
{
  SW_VECTOR (SwLayoutBox) boxes; /* where no edges cross, a column keeps them in this order */
  SW_VECTOR (SwLayoutEdge) edges;
} SwLayout;

/* Fills y with the height at which each box's edges meet it. Each connected component
 * is laid out alone, from a height of its own. */
typedef gboolean (*SwLayoutSolver) (const SwLayout *layout, double *y, gpointer data,
                                    GError **error);

/* graphviz.c: runs Graphviz in this process, which only one thread may do. */
gboolean sw_layout_solve (const SwLayout *layout, double *y, gpointer unused, GError **error);

typedef struct
{
  const char *helper;
  GCancellable *cancellable; /* ends the child */
} SwLayoutChild;

/* layout-child.c: given an SwLayoutChild, runs `HELPER layout` and waits for it. A child that dies
 * is started once more before that is an error. */
gboolean sw_layout_solve_in_child (const SwLayout *layout, double *y, gpointer child,
                                   GError **error);

/* graphviz.c: the child's side. The request is a GVariant of this type, with the boxes and the
 * edges, and the answer is the bytes of y. */
#define SW_LAYOUT_REQUEST_TYPE "(a(uu)a(uuuii))"
GBytes *sw_layout_answer (GBytes *request, GError **error);
