/* A view is one way to picture a machine and its runs. It stands between the machine and a scene:
 * it makes the scene's shapes, and afterwards says what they mean.
 *
 * So a new view needs no painter, hit test or exporter. It embeds an SwView at the start of its own
 * struct, hands that to sw_scene_new(), and adds shapes. From then on it must not change, since any
 * thread may call it. states/states-view.h is the state chart. */
#pragma once

#include "ui/chart/overlay.h"
#include "ui/chart/shape.h"

typedef struct SwView SwView;

typedef struct
{
  /* How a run's step, breakpoints, findings and coverage show on a shape. */
  SwHighlight (*get_highlight) (const SwView *view, const SwOverlay *overlay, const SwShape *shape);
  /* The unshortened words for a shape that stands for a part, for tooltips and SVG titles. */
  void (*describe) (const SwView *view, const SwShape *shape, GString *out);
  /* Whether the run has just moved between two parts with no line to show it. May be NULL. */
  gboolean (*find_undrawn_move) (const SwView *view, const SwOverlay *overlay, SwPart *from,
                                 SwPart *to);
  void (*free) (SwView *view);
  /* Appends the text of an SW_SHAPE_STATUS, if it has any. NULL in a view with no such shape. */
  void (*get_status) (const SwView *view, const SwOverlay *overlay, const SwShape *shape,
                      GString *out);
  /* Takes the place of get_highlight, in a view that is quicker to do all of its shapes at once. */
  void (*highlight_all) (const SwView *view, const SwOverlay *overlay, const SwShape *shapes,
                         guint n_shapes, SwHighlight *highlights);
} SwViewFuncs;

struct SwView
{
  const SwViewFuncs *funcs;
  SwMachine *machine; /* the view keeps it alive */
  gboolean is_whole;  /* FALSE if it leaves some of the machine out */
};

/* Fills in a highlight for each of some of its shapes. */
static inline void
sw_view_highlight (const SwView *view, const SwOverlay *overlay, const SwShape *shapes,
                   guint n_shapes, SwHighlight *highlights)
{
  if (view->funcs->highlight_all != NULL)
    view->funcs->highlight_all (view, overlay, shapes, n_shapes, highlights);
  else
    for (guint i = 0; i < n_shapes; i++)
      highlights[i] = view->funcs->get_highlight (view, overlay, &shapes[i]);
}
