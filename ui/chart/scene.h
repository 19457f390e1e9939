/* A picture that has been laid out: shapes and text, made once by a view for every output.
 *
 * A scene is reference-counted, and immutable once its view has added the shapes. Text is set on a
 * fixed pitch, so making one loads no font and any thread may do it. To follow the system's text
 * size, multiply the zoom by it. */
#pragma once

#include "ui/chart/view.h"

/* A view leaves this much empty above and left of its shapes. The scene adds the other sides. */
#define SW_SCENE_MARGIN 24.0
/* What a first picture fits, where there is no window to ask. */
#define SW_SCREEN_WIDTH 1600.0
#define SW_SCREEN_HEIGHT 900.0

typedef struct SwScene SwScene;

/* Takes the view. */
SwScene *sw_scene_new (SwView *view);
/* Copies the shape and its points. Of shapes that overlap, add the one underneath first. */
void sw_scene_add (SwScene *scene, const SwShape *shape);
SwScene *sw_scene_ref (SwScene *scene);
void sw_scene_unref (SwScene *scene);

const SwView *sw_scene_get_view (const SwScene *scene);
const SwShape *sw_scene_get_shapes (const SwScene *scene, guint *n_shapes);
/* It starts at (0, 0) and includes the margins. */
SwRect sw_scene_get_bounds (const SwScene *scene);

/* Where a part is drawn, lines aside. FALSE if the scene leaves it out. rect may be NULL. */
gboolean sw_scene_locate (const SwScene *scene, SwPart part, SwRect *rect);
/* What lies at a point. A line counts within tolerance. */
SwPart sw_scene_pick (const SwScene *scene, SwPoint point, double tolerance);
/* The unshortened words for what lies at a point, as plain text, or NULL. The caller frees it. */
char *sw_scene_dup_tooltip (const SwScene *scene, SwPoint point, double tolerance);
/* For arrow keys: the index of the nearest part of the same kind in a direction such as (1, 0), or
 * SW_NONE. */
guint32 sw_scene_find_neighbour (const SwScene *scene, SwPart part, SwPoint direction);

typedef struct
{
  guint shape;
  SwLine line; /* it fits the shape */
} SwShapeStatus;

/* An overlay in the terms of one scene, which is all that a painter knows of it. */
typedef struct
{
  gboolean has_arc; /* for a move that the scene has no line for */
  SwPoint arc[4];
  guint n_statuses;
  const SwShapeStatus *statuses; /* by shape */
  SwHighlight shapes[];
} SwHighlights;

/* NULL if the overlay is NULL or of another machine. The caller frees the result with g_free(). */
SwHighlights *sw_scene_highlight (const SwScene *scene, const SwOverlay *overlay);
/* The text that they give a shape, or NULL. The highlights may be NULL. */
const SwLine *sw_highlights_find_status (const SwHighlights *highlights, guint shape);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwScene, sw_scene_unref)
