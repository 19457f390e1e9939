#include "ui/chart/legend/excerpt.h"

typedef struct
{
  SwView view;
  SwScene *whole;
} ExcerptView;

static const SwView *
get_whole (const SwView *view)
{
  return sw_scene_get_view (((const ExcerptView *) view)->whole);
}

static void
highlight_all (const SwView *view, const SwOverlay *overlay, const SwShape *shapes, guint n_shapes,
               SwHighlight *highlights)
{
  sw_view_highlight (get_whole (view), overlay, shapes, n_shapes, highlights);
}

static void
describe (const SwView *view, const SwShape *shape, GString *out)
{
  get_whole (view)->funcs->describe (get_whole (view), shape, out);
}

static void
get_status (const SwView *view, const SwOverlay *overlay, const SwShape *shape, GString *out)
{
  get_whole (view)->funcs->get_status (get_whole (view), overlay, shape, out);
}

static void
excerpt_view_free (SwView *view)
{
  sw_scene_unref (((ExcerptView *) view)->whole);
  g_free (view);
}

SwScene *
sw_excerpt_new (SwScene *whole, SwShapeFilter keeps, gconstpointer data)
{
  static const SwViewFuncs funcs = { .highlight_all = highlight_all,
                                     .describe = describe,
                                     .free = excerpt_view_free,
                                     .get_status = get_status };
  ExcerptView *self = g_new (ExcerptView, 1);
  guint n_shapes;
  const SwShape *shapes = sw_scene_get_shapes (whole, &n_shapes);
  const char *role = "";
  SwScene *scene;

  *self =
      (ExcerptView){ { &funcs, sw_scene_get_view (whole)->machine, FALSE }, sw_scene_ref (whole) };
  scene = sw_scene_new (&self->view);
  for (const SwShape *shape = shapes; shape < shapes + n_shapes; shape++)
    {
      role = shape->role != NULL ? shape->role : role;
      if (keeps (shape, role, data))
        sw_scene_add (scene, shape);
    }
  return scene;
}
