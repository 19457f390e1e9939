#include "ui/chart/scene.h"

#include "engine/base/bisect.h"

#include <math.h>

#define SAMPLES_PER_SEGMENT 16

struct SwScene
{
  SwView *view;
  SwArena *arena;
  GArray *shapes;
  SwRect extent; /* from (0, 0) to the far sides of the shapes */
};

SwScene *
sw_scene_new (SwView *view)
{
  SwScene *scene = g_atomic_rc_box_new0 (SwScene);

  scene->view = view;
  scene->arena = sw_arena_new ();
  scene->shapes = g_array_new (FALSE, FALSE, sizeof (SwShape));
  scene->extent = (SwRect){ 0, 0, SW_SCENE_MARGIN, SW_SCENE_MARGIN };
  return scene;
}

void
sw_scene_add (SwScene *scene, const SwShape *shape)
{
  SwShape copy = *shape;

  if (shape->kind == SW_SHAPE_LINE)
    {
      g_assert (shape->n_points % 3 == 1);
      copy.points = sw_arena_copy (scene->arena, shape->points, shape->n_points * sizeof (SwPoint));
      copy.rect = sw_rect_enclose (shape->points, shape->n_points);
    }
  scene->extent = sw_rect_union (scene->extent, copy.rect);
  g_array_append_val (scene->shapes, copy);
}

static void
scene_clear (gpointer data)
{
  SwScene *scene = data;

  g_array_unref (scene->shapes);
  sw_arena_free (scene->arena);
  scene->view->funcs->free (scene->view);
}

SwScene *
sw_scene_ref (SwScene *scene)
{
  return g_atomic_rc_box_acquire (scene);
}

void
sw_scene_unref (SwScene *scene)
{
  g_atomic_rc_box_release_full (scene, scene_clear);
}

const SwView *
sw_scene_get_view (const SwScene *scene)
{
  return scene->view;
}

const SwShape *
sw_scene_get_shapes (const SwScene *scene, guint *n_shapes)
{
  *n_shapes = scene->shapes->len;
  return (SwShape *) scene->shapes->data;
}

SwRect
sw_scene_get_bounds (const SwScene *scene)
{
  return (SwRect){ 0, 0, ceil (scene->extent.width + SW_SCENE_MARGIN),
                   ceil (scene->extent.height + SW_SCENE_MARGIN) };
}

/* An arrow between modes leads to a pattern when it is pointed at, but that is drawn elsewhere. */
static gboolean
is_reference (const SwShape *shape)
{
  return shape->part.kind == SW_PART_USE
         && (shape->kind == SW_SHAPE_LINE || shape->kind == SW_SHAPE_LABEL);
}

static const SwShape *
find_part (const SwScene *scene, SwPart part)
{
  for (guint i = scene->shapes->len; i-- > 0;)
    {
      const SwShape *shape = &g_array_index (scene->shapes, SwShape, i);

      if (shape->part.index == part.index && shape->part.kind == part.kind
          && shape->kind != SW_SHAPE_LINE && !is_reference (shape))
        return shape;
    }
  return NULL;
}

gboolean
sw_scene_locate (const SwScene *scene, SwPart part, SwRect *rect)
{
  const SwShape *shape = find_part (scene, part);

  if (shape != NULL && rect != NULL)
    *rect = shape->rect;
  return shape != NULL;
}

static double
measure_to_segment (SwPoint point, SwPoint a, SwPoint b)
{
  SwPoint along = { b.x - a.x, b.y - a.y };
  double square = MAX (along.x * along.x + along.y * along.y, 1e-9);
  double t = CLAMP (((point.x - a.x) * along.x + (point.y - a.y) * along.y) / square, 0, 1);

  return hypot (a.x + t * along.x - point.x, a.y + t * along.y - point.y);
}

static double
measure_to_line (const SwShape *line, SwPoint point)
{
  double distance = INFINITY;

  for (guint i = 0; i + 3 < line->n_points; i += 3)
    for (guint j = 0; j < SAMPLES_PER_SEGMENT; j++)
      {
        SwPoint a = sw_curve_get_point (line->points + i, (double) j / SAMPLES_PER_SEGMENT);
        SwPoint b = sw_curve_get_point (line->points + i, (j + 1.0) / SAMPLES_PER_SEGMENT);

        distance = fmin (distance, measure_to_segment (point, a, b));
      }
  return distance;
}

/* The topmost shape under a point, or else the nearest line, or else the innermost frame. */
static const SwShape *
find_shape (const SwScene *scene, SwPoint point, double tolerance)
{
  const SwShape *nearest = NULL;

  for (guint i = scene->shapes->len; i-- > 0;)
    {
      const SwShape *shape = &g_array_index (scene->shapes, SwShape, i);
      double reach = shape->kind == SW_SHAPE_LINE ? tolerance : 0;
      double distance;

      if (shape->part.kind == SW_PART_NONE
          || !sw_rect_contains (sw_rect_grow (shape->rect, reach), point))
        continue;
      if (shape->kind == SW_SHAPE_FRAME || shape->kind == SW_SHAPE_USE_FRAME)
        nearest = nearest != NULL ? nearest : shape;
      else if (shape->kind != SW_SHAPE_LINE)
        return shape;
      else if ((distance = measure_to_line (shape, point)) <= tolerance)
        {
          tolerance = distance;
          nearest = shape;
        }
    }
  return nearest;
}

SwPart
sw_scene_pick (const SwScene *scene, SwPoint point, double tolerance)
{
  const SwShape *shape = find_shape (scene, point, tolerance);

  return shape != NULL ? shape->part : (SwPart){ SW_PART_NONE, SW_NONE };
}

char *
sw_scene_dup_tooltip (const SwScene *scene, SwPoint point, double tolerance)
{
  const SwShape *shape = find_shape (scene, point, tolerance);
  GString *words;

  if (shape == NULL)
    return NULL;
  words = g_string_new (NULL);
  scene->view->funcs->describe (scene->view, shape, words);
  return g_string_free (words, FALSE);
}

/* An open box is found by its title, since its middle belongs to what it holds. */
static SwPoint
get_focus (const SwShape *shape)
{
  return shape->kind == SW_SHAPE_USE_FRAME ? shape->anchor : sw_rect_get_center (shape->rect);
}

guint32
sw_scene_find_neighbour (const SwScene *scene, SwPart part, SwPoint direction)
{
  const SwShape *origin = find_part (scene, part);
  guint32 nearest = SW_NONE;
  double least = INFINITY;

  for (guint i = 0; origin != NULL && i < scene->shapes->len; i++)
    {
      const SwShape *shape = &g_array_index (scene->shapes, SwShape, i);
      SwPoint from = get_focus (origin);
      SwPoint to = get_focus (shape);
      double ahead = (to.x - from.x) * direction.x + (to.y - from.y) * direction.y;
      double aside = fabs ((to.x - from.x) * direction.y - (to.y - from.y) * direction.x);

      if (shape->part.kind == part.kind && shape->part.index != part.index && !is_reference (shape)
          && ahead > 1e-3 && ahead + 2 * aside < least)
        {
          least = ahead + 2 * aside;
          nearest = shape->part.index;
        }
    }
  return nearest;
}

/* The arc hangs from the bottom of one part to the bottom of the other. */
static gboolean
find_arc (const SwScene *scene, const SwOverlay *overlay, SwPoint arc[4])
{
  const SwView *view = scene->view;
  double bottom = sw_scene_get_bounds (scene).height;
  SwPart parts[2];
  SwRect from;
  SwRect to;
  double sag;

  if (view->funcs->find_undrawn_move == NULL
      || !view->funcs->find_undrawn_move (view, overlay, &parts[0], &parts[1])
      || !sw_scene_locate (scene, parts[0], &from) || !sw_scene_locate (scene, parts[1], &to))
    return FALSE;
  arc[0] = (SwPoint){ sw_rect_get_center (from).x, from.y + from.height };
  arc[3] = (SwPoint){ sw_rect_get_center (to).x, to.y + to.height + SW_ARROW_LENGTH };
  sag = MIN (40 + fabs (arc[3].x - arc[0].x) * 0.1, 120);
  arc[1] = (SwPoint){ arc[0].x, MIN (arc[0].y + sag, bottom) };
  arc[2] = (SwPoint){ arc[3].x, MIN (arc[3].y + sag, bottom) };
  return TRUE;
}

/* Appends each text with its NUL, and the index of its shape. */
static void
list_statuses (const SwScene *scene, const SwOverlay *overlay, GString *texts, SwIndices *shapes)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < scene->shapes->len; i++)
    {
      const SwShape *shape = &g_array_index (scene->shapes, SwShape, i);

      if (shape->kind != SW_SHAPE_STATUS)
        continue;
      scene->view->funcs->get_status (scene->view, overlay, shape, g_string_truncate (text, 0));
      if (text->len == 0)
        continue;
      sw_text_shorten (text, (guint) (shape->rect.width / shape->text_style.pitch));
      g_string_append_len (texts, text->str, (gssize) text->len + 1);
      sw_vector_push (shapes, i);
    }
}

/* One block holds the highlights, then the statuses, then their texts. */
static SwHighlights *
allocate_highlights (const SwScene *scene, const SwOverlay *overlay)
{
  gsize size = sizeof (SwHighlights) + scene->shapes->len * sizeof (SwHighlight);
  gsize offset = size - size % sizeof (SwShapeStatus) + sizeof (SwShapeStatus);
  g_autoptr (GString) texts = g_string_new (NULL);
  g_auto (SwIndices) shapes = { 0 };
  SwHighlights *highlights;
  SwShapeStatus *statuses;
  const char *text;

  list_statuses (scene, overlay, texts, &shapes);
  highlights = g_malloc0 (offset + shapes.length * sizeof *statuses + texts->len);
  statuses = G_STRUCT_MEMBER_P (highlights, offset);
  text = memcpy (statuses + shapes.length, texts->str, texts->len);
  for (guint i = 0; i < shapes.length; i++, text += strlen (text) + 1)
    statuses[i] = (SwShapeStatus){ shapes.items[i], sw_line_from_text (text) };
  highlights->statuses = statuses;
  highlights->n_statuses = shapes.length;
  return highlights;
}

SwHighlights *
sw_scene_highlight (const SwScene *scene, const SwOverlay *overlay)
{
  const SwView *view = scene->view;
  SwHighlights *highlights;

  if (overlay == NULL || overlay->n_states != view->machine->n_states
      || overlay->n_edges != view->machine->n_edges)
    return NULL;
  highlights = allocate_highlights (scene, overlay);
  highlights->has_arc = find_arc (scene, overlay, highlights->arc);
  sw_view_highlight (view, overlay, (SwShape *) scene->shapes->data, scene->shapes->len,
                     highlights->shapes);
  return highlights;
}

const SwLine *
sw_highlights_find_status (const SwHighlights *highlights, guint shape)
{
  guint n = highlights != NULL ? highlights->n_statuses : 0;
  guint found = SW_BISECT (i, n, highlights->statuses[i].shape < shape);

  return found < n && highlights->statuses[found].shape == shape ? &highlights->statuses[found].line
                                                                 : NULL;
}
