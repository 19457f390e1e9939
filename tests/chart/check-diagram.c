/* The geometry of a railroad diagram, judged by its shapes alone. */
#include "tests/chart/test-rules.h"

#include <math.h>

#define SAMPLES 8
/* Outlines may touch. */
#define SLACK 0.6
#define TAB_PADDING 5.0

#define require(condition, shape, other)                                                           \
  G_STMT_START                                                                                     \
  {                                                                                                \
    if (!(condition))                                                                              \
      g_error ("not %s, for “%s” at %g, %g and “%s”", #condition, get_text (shape),                \
               (shape)->rect.x, (shape)->rect.y, get_text (other));                                \
  }                                                                                                \
  G_STMT_END

static const char *
get_text (const SwShape *shape)
{
  return shape->n_lines > 0 ? shape->text->text : shape->kind == SW_SHAPE_LINE ? "a wire" : "";
}

/* A pattern's outcome stands beside it, in its row. */
static const SwRailItem *
get_item (const SwShape *shape)
{
  const SwRailShape *data = get_rail_shape (shape);

  return data->role == SW_RAIL_ROLE_OUTCOME ? data->item->parent : data->item;
}

static gboolean
overlap (SwRect a, SwRect b)
{
  return sw_rect_touches (sw_rect_grow (a, -SLACK), b);
}

static gboolean
encloses (SwRect outer, SwRect inner)
{
  outer = sw_rect_grow (outer, SLACK);
  return sw_rect_contains (outer, (SwPoint){ inner.x, inner.y })
         && sw_rect_contains (outer, (SwPoint){ inner.x + inner.width, inner.y + inner.height });
}

static SwRect
get_text_rect (const SwShape *shape)
{
  double width = shape->text->columns * shape->text_style.pitch;
  double before = shape->is_open ? SW_TRIANGLE_WIDTH : 0;

  return (SwRect){ shape->anchor.x - shape->alignment * width - before, shape->anchor.y - 6,
                   before + width + (shape->is_closed ? SW_TRIANGLE_WIDTH : 0), 12 };
}

/* What nothing else may cover. A status counts with the most that a run can put there. */
static gboolean
find_solid (const SwShape *shape, SwRect *solid)
{
  *solid = shape->rect;
  if (shape->kind == SW_SHAPE_USE_FRAME && shape->n_lines > 0)
    *solid = get_text_rect (shape);
  if (shape->is_tab)
    *solid =
        (SwRect){ solid->x - TAB_PADDING, solid->y, solid->width + 2 * TAB_PADDING, solid->height };
  return shape->kind == SW_SHAPE_STATUS || shape->n_lines > 0;
}

static gboolean
is_within (const SwRailItem *item, const SwRailItem *outer)
{
  while (item != NULL && item != outer)
    item = item->parent;
  return item != NULL;
}

static void
check_wire (const SwShape *wire, const SwShape *other, SwRect solid)
{
  if (!overlap (solid, wire->rect))
    return;
  for (guint i = 0; i + 3 < wire->n_points; i += 3)
    for (guint j = 0; j < SAMPLES; j++)
      {
        SwPoint stretch[] = { sw_curve_get_point (wire->points + i, (double) j / SAMPLES),
                              sw_curve_get_point (wire->points + i, (j + 1.0) / SAMPLES) };

        require (!overlap (solid, sw_rect_enclose (stretch, 2)), wire, other);
      }
}

static void
check_pair (const SwShape *shape, const SwShape *other)
{
  SwRect solid;
  SwRect others;
  gboolean is_solid = find_solid (shape, &solid);

  if (other->kind == SW_SHAPE_USE_FRAME && other->paint.stroke != SW_INK_NONE)
    {
      if (!is_within (get_item (shape), get_item (other)))
        require (!is_solid || !overlap (solid, other->rect), shape, other);
      else if (get_item (shape) != get_item (other) || is_solid)
        require (encloses (other->rect, shape->rect), shape, other);
    }
  if (!find_solid (other, &others))
    return;
  if (shape->kind == SW_SHAPE_LINE)
    check_wire (shape, other, others);
  else if (get_item (shape) != get_item (other) || !sw_rail_item_is_closed (get_item (shape)))
    require (!is_solid || !overlap (solid, others), shape, other);
  else if (shape->kind == SW_SHAPE_TEXT && shape->is_attached && other->kind == SW_SHAPE_USE)
    require (encloses (others, solid) && !overlap (solid, get_text_rect (other)), shape, other);
}

static gboolean
are_one (SwPoint a, SwPoint b)
{
  return fabs (a.x - b.x) + fabs (a.y - b.y) < SLACK;
}

/* Whether a wire's end meets another wire, a side of a box or a panel, a sign or a name. */
static gboolean
is_connected (const SwShape *shapes, guint n, const SwShape *wire, SwPoint end)
{
  for (const SwShape *other = shapes; other < shapes + n; other++)
    {
      gboolean is_frame = other->kind == SW_SHAPE_USE_FRAME;

      if (other == wire || !sw_rect_contains (sw_rect_grow (other->rect, 4), end))
        continue;
      if (other->kind == SW_SHAPE_LINE
              ? are_one (other->points[0], end) || are_one (other->points[other->n_points - 1], end)
              : !is_frame || get_item (other)->kind >= SW_RAIL_PANEL)
        return TRUE;
    }
  /* A row of a list, or a member of a panel, starts and ends in the open. */
  return get_item (wire)->parent->kind == SW_RAIL_ROW
         || get_item (wire)->parent->kind == SW_RAIL_PANEL;
}

static void
free_view (SwView *view G_GNUC_UNUSED)
{
}

void
check_diagram (SwDiagram *diagram)
{
  SwView view = { .funcs = &(SwViewFuncs){ .free = free_view } };
  g_autoptr (SwScene) scene = sw_scene_new (&view);
  /* The marks of actions stand on the top side. */
  SwRect room = { 0, -2, diagram->width, diagram->height + 2 };
  const SwShape *shapes;
  guint n;

  sw_diagram_add_to_scene (diagram, scene, (SwPoint){ 0, 0 });
  shapes = sw_scene_get_shapes (scene, &n);
  for (const SwShape *shape = shapes; shape < shapes + n; shape++)
    {
      require (encloses (room, shape->rect), shape, shape);
      if (shape->n_lines > 0)
        require (encloses (shape->rect, get_text_rect (shape)), shape, shape);
      if (shape->kind == SW_SHAPE_LINE)
        require (is_connected (shapes, n, shape, shape->points[0])
                     && is_connected (shapes, n, shape, shape->points[shape->n_points - 1]),
                 shape, shape);
      for (const SwShape *other = shapes; other < shapes + n; other++)
        if (other != shape && sw_rect_touches (sw_rect_grow (shape->rect, 10), other->rect))
          check_pair (shape, other);
        else if (other->kind == SW_SHAPE_USE_FRAME && other != shape
                 && other->paint.stroke != SW_INK_NONE)
          require (!is_within (get_item (shape), get_item (other)), shape, other);
    }
}
