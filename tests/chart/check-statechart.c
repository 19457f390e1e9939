#include "tests/chart/test-statechart.h"

#include <math.h>

#define SAMPLES_PER_SEGMENT 24

typedef struct
{
  const SwNestedChart *chart;
  const SwShape *shapes;
  guint n_shapes;
  SwRect *rects; /* by node */
} Check;

static gboolean
is_node (const SwShape *shape)
{
  return shape->kind == SW_SHAPE_USE || shape->kind == SW_SHAPE_USE_FRAME
         || shape->kind == SW_SHAPE_GLYPH;
}

static gboolean
holds (const SwNestedNode *outer, const SwNestedNode *inner)
{
  while (inner != NULL && inner != outer)
    inner = inner->parent;
  return inner != NULL;
}

static gboolean
overlap (SwRect a, SwRect b)
{
  return sw_rect_touches (sw_rect_grow (a, -0.25), sw_rect_grow (b, -0.25));
}

/* What nothing may cross. Of a frame, that is the first line of its title. */
static SwRect
get_solid (const SwShape *shape)
{
  if (shape->kind != SW_SHAPE_USE_FRAME)
    return shape->rect;
  if (shape->n_lines == 0)
    return (SwRect){ NAN, NAN, 0, 0 };
  return (SwRect){ shape->anchor.x - SW_TRIANGLE_WIDTH, shape->anchor.y - SW_LINE_HEIGHT / 2,
                   SW_TRIANGLE_WIDTH + shape->text->columns * SW_PITCH, SW_LINE_HEIGHT };
}

/* Text and internal transitions follow the box or the note that they are on. */
static gboolean
is_written_on (const SwShape *box, const SwShape *shape)
{
  if (box->kind != SW_SHAPE_USE && box->kind != SW_SHAPE_BOX)
    return FALSE;
  for (const SwShape *next = box + 1; next <= shape; next++)
    if (!next->is_attached)
      return FALSE;
  g_assert_true (sw_rect_covers (box->rect, shape->rect));
  return TRUE;
}

static void
check_pair (const SwShape *a, const SwShape *b)
{
  if (overlap (get_solid (a), get_solid (b)) && !is_written_on (a, b))
    g_error ("shapes of kinds %d and %d overlap at %g, %g", a->kind, b->kind, b->rect.x, b->rect.y);
  if (a->kind != SW_SHAPE_USE_FRAME)
    return;
  if (is_node (b) ? holds (a->data, b->data) : overlap (a->rect, b->rect))
    g_assert_true (sw_rect_covers (sw_rect_grow (a->rect, 0.25), b->rect));
  else
    g_assert_false (overlap (a->rect, b->rect));
}

/* An arrow's own labels follow it. */
static gboolean
is_label_of (const SwShape *line, const SwShape *shape)
{
  for (const SwShape *next = line + 1; next <= shape; next++)
    if (next->kind != SW_SHAPE_LABEL)
      return FALSE;
  return shape > line;
}

static void
check_point (const Check *self, const SwShape *line, SwNestedNode *const ends[2], SwPoint point)
{
  for (const SwShape *shape = self->shapes; shape < self->shapes + self->n_shapes; shape++)
    {
      gboolean is_end = is_node (shape) && (shape->data == ends[0] || shape->data == ends[1]);

      if (shape->kind == SW_SHAPE_LINE
          || !sw_rect_contains (sw_rect_grow (shape->rect, -0.5), point))
        continue;
      if (shape->kind == SW_SHAPE_USE_FRAME && !holds (shape->data, ends[0])
          && !holds (shape->data, ends[1]))
        g_error ("an arrow passes through a frame at %g, %g", point.x, point.y);
      if (sw_rect_contains (get_solid (shape), point) && !is_label_of (line, shape)
          && !(is_end && shape->kind == SW_SHAPE_GLYPH))
        g_error ("an arrow crosses a shape of kind %d at %g, %g", shape->kind, point.x, point.y);
    }
}

static void
assert_on_outline (const Check *self, const SwNestedNode *node, SwPoint point)
{
  g_assert_true (sw_rect_contains (sw_rect_grow (self->rects[node->index], 0.5), point));
  if (node->kind != SW_NESTED_GLYPH)
    g_assert_false (sw_rect_contains (sw_rect_grow (self->rects[node->index], -0.5), point));
}

static void
check_arrow (const Check *self, const SwNestedLabels *labels, SwNestedNode *const ends[2])
{
  const SwShape *line = self->shapes;

  while (line->kind != SW_SHAPE_LINE || line->data != labels)
    g_assert_true (++line < self->shapes + self->n_shapes);
  assert_on_outline (self, ends[0], line->points[0]);
  assert_on_outline (self, ends[1], line->tip);
  for (guint i = 0; i + 3 < line->n_points; i += 3)
    {
      double length = hypot (line->points[i + 3].x - line->points[i].x,
                             line->points[i + 3].y - line->points[i].y);
      guint n = MAX (SAMPLES_PER_SEGMENT, (guint) length / 12);

      for (guint j = 0; j <= n; j++)
        check_point (self, line, ends, sw_curve_get_point (line->points + i, (double) j / n));
    }
}

/* Each has a label, unless it has no words or its source is folded away. */
static void
check_transitions (const Check *self, const SwScene *scene)
{
  const SwStatechart *statechart = self->chart->statechart;

  for (guint32 i = 0; i < statechart->n_transitions; i++)
    {
      const SwChartTransition *transition = &statechart->transitions[i];
      const SwNestedNode *from = self->chart->by_vertex[transition->source->index];
      gboolean is_inside = transition->n_targets == 0
                           || self->chart->by_vertex[transition->targets[0]->index] == from;

      if (transition->trigger != NULL && !(from->is_folded && is_inside))
        g_assert_true (sw_scene_locate (
            scene, (SwPart){ SW_PART_TRANSITION, self->chart->by_transition[i] }, NULL));
    }
}

void
check_geometry (const SwNestedChart *chart, const SwScene *scene)
{
  g_autofree SwRect *rects = g_new0 (SwRect, chart->nodes.length);
  Check self = { .chart = chart, .rects = rects };

  self.shapes = sw_scene_get_shapes (scene, &self.n_shapes);
  for (const SwShape *a = self.shapes; a < self.shapes + self.n_shapes; a++)
    {
      g_assert_true (a->rect.x > 0 && a->rect.y > 0);
      if (is_node (a))
        rects[((const SwNestedNode *) a->data)->index] = a->rect;
      for (const SwShape *b = a + 1; a->kind != SW_SHAPE_LINE && b < self.shapes + self.n_shapes;
           b++)
        if (b->kind != SW_SHAPE_LINE)
          check_pair (a, b);
    }
  for (guint32 i = 0; i < chart->nodes.length; i++)
    {
      SwNestedNode *node = chart->nodes.items[i];

      if (node->loops.first != NULL)
        check_arrow (&self, &node->loops, (SwNestedNode *[]){ node, node });
      for (guint32 j = 0; j < node->arrows.length; j++)
        {
          const SwNestedArrow *arrow = node->arrows.items[j];

          check_arrow (&self, &arrow->labels, (SwNestedNode *[]){ arrow->from, arrow->to });
        }
    }
  check_transitions (&self, scene);
}
