#include "ui/model/chart/boxes.h"

#include "ui/chart/rules/rules-view.h"

#include <math.h>

#define HANDLE_WIDTH 220
#define HANDLE_HEIGHT 40
#define TITLE_HEIGHT 22
/* Of more uses, the rest are not looked for. */
#define MAX_USES 64

static SwRect
get_handle (SwRect rect)
{
  if (rect.height <= HANDLE_HEIGHT)
    return (SwRect){ rect.x, rect.y, MIN (rect.width, 2 * HANDLE_WIDTH), rect.height };
  return (SwRect){ rect.x, rect.y, MIN (rect.width, HANDLE_WIDTH), TITLE_HEIGHT };
}

static gboolean
is_box (const SwShape *shape)
{
  return shape->part.kind == SW_PART_USE && shape->kind != SW_SHAPE_LINE;
}

/* A box's outline comes before the shapes on it. */
gboolean
sw_boxes_locate (const SwScene *scene, guint32 box, SwRect *handle)
{
  guint n_shapes;
  const SwShape *shapes = sw_scene_get_shapes (scene, &n_shapes);

  for (guint i = 0; i < n_shapes; i++)
    if (is_box (&shapes[i]) && shapes[i].part.index == box)
      {
        *handle = get_handle (shapes[i].rect);
        return TRUE;
      }
  return FALSE;
}

gboolean
sw_boxes_locate_contents (const SwScene *scene, guint32 box, SwRect *outline)
{
  guint n_shapes;
  const SwShape *shapes = sw_scene_get_shapes (scene, &n_shapes);

  for (guint i = n_shapes; i-- > 0;)
    if ((shapes[i].kind == SW_SHAPE_USE || shapes[i].kind == SW_SHAPE_USE_FRAME)
        && is_box (&shapes[i]) && shapes[i].part.index == box)
      {
        *outline = shapes[i].rect;
        return TRUE;
      }
  return FALSE;
}

gboolean
sw_boxes_has_closed (const SwScene *scene)
{
  guint n_shapes;
  const SwShape *shapes = sw_scene_get_shapes (scene, &n_shapes);

  for (guint i = 0; i < n_shapes; i++)
    if (shapes[i].is_closed)
      return TRUE;
  return FALSE;
}

static double
measure_overhang (SwRect rect, SwRect area)
{
  SwRect both = sw_rect_union (rect, area);

  return both.width - area.width + both.height - area.height;
}

guint32
sw_boxes_find_nearest (const SwScene *scene, const SwIndices *uses, SwRect area)
{
  guint32 nearest = SW_NONE;
  double least = INFINITY;
  SwRect handle;

  for (guint32 i = 0; i < MIN (uses->length, MAX_USES); i++)
    {
      guint32 box = sw_rules_scene_find_shown (scene, uses->items[i]);

      if (sw_boxes_locate (scene, box, &handle) && measure_overhang (handle, area) < least - 0.5)
        {
          least = measure_overhang (handle, area);
          nearest = box;
        }
    }
  return nearest;
}

SwRect
sw_boxes_gather (const SwScene *scene, SwRect handle, const SwIndices *uses, SwRect size)
{
  SwRect other;

  for (guint32 i = 0; i < MIN (uses->length, MAX_USES); i++)
    if (sw_boxes_locate (scene, sw_rules_scene_find_shown (scene, uses->items[i]), &other))
      {
        other = sw_rect_union (other, handle);
        if (other.width <= size.width && other.height <= size.height)
          handle = other;
      }
  return handle;
}

/* How far one handle lies from another in a vertical direction; a sideways gap counts too. */
static double
measure_vertically (SwRect from, SwRect to, double direction)
{
  double ahead = (sw_rect_get_center (to).y - sw_rect_get_center (from).y) * direction;
  double gap = MAX (0, MAX (to.x - from.x - from.width, from.x - to.x - to.width));

  return ahead > TITLE_HEIGHT / 2.0 ? ahead + 2 * gap + fabs (to.x - from.x) / 16 : INFINITY;
}

guint32
sw_boxes_find_neighbour (const SwScene *scene, guint32 box, SwPoint direction)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  guint n_shapes;
  const SwShape *shapes = sw_scene_get_shapes (scene, &n_shapes);
  SwRect from = { 0 };
  gboolean has_box = sw_boxes_locate (scene, box, &from);
  guint32 nearest = SW_NONE;
  double least = INFINITY;

  for (const SwShape *shape = shapes; shape < shapes + n_shapes; shape++)
    {
      guint32 other = shape->part.index;

      if (!is_box (shape) || other == box || !g_hash_table_add (seen, GUINT_TO_POINTER (other)))
        continue;
      double distance = !has_box ? 1.0 + other
                        : direction.y == 0
                            ? ((double) other - box) * direction.x
                            : measure_vertically (from, get_handle (shape->rect), direction.y);
      if (distance > 0 && distance < least)
        {
          least = distance;
          nearest = other;
        }
    }
  return nearest;
}
