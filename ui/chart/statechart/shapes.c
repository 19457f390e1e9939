#include "ui/chart/statechart/nested.h"

#include <math.h>

/* Half the distance between the two ends of a loop. */
#define LOOP_SPREAD 7.0

/* Where a node is in the scene. */
typedef struct
{
  SwRect rect;
  SwRect outline; /* that of a region is its whole cell */
  SwFlow flow;
} Placed;

typedef struct
{
  SwFlow flow; /* the root's */
  SwScene *scene;
  Placed *placed; /* by node */
} Drawing;

typedef SW_VECTOR (SwPoint) Points;

static const SwTextStyle small_print = { SW_INK_NONE, SW_SMALL_PITCH, FALSE };

static SwRect
move_rect (SwRect rect, SwRect origin)
{
  return (SwRect){ rect.x + origin.x, rect.y + origin.y, rect.width, rect.height };
}

static Placed
place (const Drawing *self, const SwNestedNode *node)
{
  const Placed *parent = node->parent != NULL ? &self->placed[node->parent->index] : NULL;
  SwPoint size = node->sizes[self->flow];
  SwRect rect = { SW_SCENE_MARGIN, SW_SCENE_MARGIN, size.x, size.y };
  const SwNestedPlace *own;

  if (parent == NULL)
    return (Placed){ rect, rect, self->flow };
  own = &node->places[parent->flow];
  return (Placed){ move_rect (own->rect, parent->rect),
                   move_rect (sw_nested_node_is_tile (node) ? own->cell : own->rect, parent->rect),
                   own->flow };
}

static SwPart
get_part (const SwNestedNode *node)
{
  return node->vertex != NULL ? (SwPart){ SW_PART_VERTEX, node->vertex->index }
                              : (SwPart){ SW_PART_NONE, SW_NONE };
}

static void
add_rule (const Drawing *self, const SwNestedNode *node, SwPoint from, SwPoint to, SwPaint paint)
{
  SwPoint points[] = { from, from, to, to };

  sw_scene_add (self->scene, &(SwShape){ .kind = SW_SHAPE_LINE,
                                         .data = node,
                                         .paint = paint,
                                         .points = points,
                                         .n_points = 4,
                                         .is_attached = TRUE,
                                         .is_wire = TRUE });
}

/* The lines from the first on, under a point. Returns the height of all. */
static double
add_text (const Drawing *self, SwShape shape, SwParagraph text, guint first, SwPoint top)
{
  shape.kind = SW_SHAPE_TEXT;
  shape.n_lines = 1;
  shape.is_attached = TRUE;
  for (guint i = first; i < text.n_lines; i++)
    {
      double width = text.lines[i].columns * shape.text_style.pitch;

      shape.text = &text.lines[i];
      shape.anchor = (SwPoint){ top.x, top.y + (i + 0.5) * SW_LINE_HEIGHT };
      shape.rect = (SwRect){ top.x - shape.alignment * width, top.y + i * SW_LINE_HEIGHT, width,
                             SW_LINE_HEIGHT };
      sw_scene_add (self->scene, &shape);
    }
  return text.height;
}

static gboolean
ends_row (const SwNestedLabel *label)
{
  const SwNestedLabel *next = label->next;

  while (next != NULL && next->text.n_lines == 0)
    next = next->next;
  return next == NULL || next->rect.x == 0;
}

/* Those inside a box have no outline until they are highlighted. */
static void
add_labels (const Drawing *self, const SwNestedLabels *labels, SwPoint corner, gboolean is_internal)
{
  for (const SwNestedLabel *label = labels->first; label != NULL; label = label->next)
    {
      SwRect rect = move_rect (label->rect, (SwRect){ corner.x, corner.y, 0, 0 });
      double alignment = is_internal || labels->first->next != NULL ? 0 : 0.5;

      if (label->text.n_lines == 0)
        continue;
      if (ends_row (label))
        rect.width = labels->size.x - label->rect.x;
      sw_scene_add (
          self->scene,
          &(SwShape){
              .kind = SW_SHAPE_LABEL,
              .part = { SW_PART_TRANSITION, label->transition },
              .data = label,
              .role = "transition",
              .rect = rect,
              .radius = 5,
              .paint = { SW_INK_CARD, is_internal ? SW_INK_NONE : SW_INK_RULE, 1, SW_DASH_NONE },
              .text = label->text.lines,
              .n_lines = label->text.n_lines,
              .text_style = small_print,
              .anchor = { alignment > 0 ? sw_rect_get_center (rect).x : rect.x + SW_LABEL_PADDING_X,
                          sw_rect_get_center (rect).y },
              .alignment = alignment,
              .is_attached = TRUE });
    }
}

static SwPaint
get_paint (const SwNestedNode *node)
{
  gboolean is_region = node->parent != NULL && node->parent->vertex->kind == SW_VERTEX_PARALLEL;
  SwDash dash = is_region && !node->parent->is_tiled ? SW_DASH_DASHED : SW_DASH_NONE;

  if (node->kind == SW_NESTED_ANY)
    return (SwPaint){ SW_INK_PAPER, SW_INK_LINE, 1.4, SW_DASH_DOTTED };
  if (node->is_folded)
    return (SwPaint){ SW_INK_BOX, SW_INK_BOX_OUTLINE, 1.4, dash };
  if (node->kind == SW_NESTED_BOX)
    return (SwPaint){ SW_INK_SURFACE, SW_INK_OUTLINE, 1.4, dash };
  if (sw_nested_node_is_tile (node))
    return (SwPaint){ 0 };
  return (SwPaint){ node->vertex->depth % 2 == 1 ? SW_INK_FRAME : SW_INK_PAPER, SW_INK_LINE, 1.3,
                    dash };
}

/* What comes under the title, from a point on its left. */
static void
add_body (const Drawing *self, const SwNestedNode *node, SwPoint at)
{
  SwRect outline = self->placed[node->index].outline;
  SwPaint rule = { .stroke = SW_INK_FRAME_OUTLINE, .width = 1 };

  if (node->details.height + node->internal.size.y > 0 && node->title.n_lines > 0)
    {
      at.y += SW_NODE_PADDING_Y + 2;
      if (node->kind != SW_NESTED_FRAME)
        add_rule (self, node, (SwPoint){ outline.x + 1, at.y - 4 },
                  (SwPoint){ outline.x + outline.width - 1, at.y - 4 }, rule);
    }
  at.y +=
      add_text (self, (SwShape){ .data = node, .text_style = small_print }, node->details, 0, at);
  if (node->kind == SW_NESTED_FRAME && !sw_nested_node_is_tile (node) && node->header.y > 0)
    add_rule (self, node, (SwPoint){ outline.x + 1, outline.y + node->header.y },
              (SwPoint){ outline.x + outline.width - 1, outline.y + node->header.y }, rule);
  add_labels (self, &node->internal, (SwPoint){ at.x - SW_LABEL_PADDING_X, at.y }, TRUE);
}

/* While a run is inside, it names the active states. */
static void
add_summary (const Drawing *self, const SwNestedNode *node, SwPoint top)
{
  SwPoint middle = { top.x, top.y + 2 + SW_LINE_HEIGHT / 2 };

  sw_scene_add (self->scene,
                &(SwShape){ .kind = SW_SHAPE_STATUS,
                            .data = node,
                            .rect = sw_rect_around (middle, node->header.x - 2 * SW_NODE_PADDING_X,
                                                    SW_LINE_HEIGHT),
                            .text = node->summary.lines,
                            .n_lines = 1,
                            .text_style = small_print,
                            .anchor = middle,
                            .alignment = 0.5,
                            .is_attached = TRUE,
                            .is_tab = TRUE });
}

static void
add_state (const Drawing *self, const SwNestedNode *node)
{
  const Placed *placed = &self->placed[node->index];
  gboolean is_frame = node->kind == SW_NESTED_FRAME;
  SwRect header =
      sw_rect_around (sw_rect_get_center (placed->rect), node->header.x, node->header.y);
  SwShape shape = { .kind = is_frame ? SW_SHAPE_USE_FRAME : SW_SHAPE_USE,
                    .part = get_part (node),
                    .data = node,
                    .role = node->kind == SW_NESTED_ANY ? "any" : "state",
                    .rect = placed->outline,
                    .radius = SW_NODE_RADIUS + (is_frame ? 2 : 0),
                    .paint = get_paint (node),
                    .text = node->title.lines,
                    .n_lines = MIN (node->title.n_lines, 1),
                    .text_style = { node->kind == SW_NESTED_ANY ? SW_INK_FAINT : SW_INK_TEXT,
                                    SW_PITCH, node->kind != SW_NESTED_ANY },
                    .alignment = is_frame ? 0 : 0.5,
                    .is_double =
                        node->vertex->kind == SW_VERTEX_FINAL || node->vertex->is_accepting,
                    .is_closed = node->is_folded,
                    .is_open = is_frame && node->parent != NULL };
  SwPoint top = { sw_rect_get_center (header).x - (node->is_folded ? SW_TRIANGLE_WIDTH / 2 : 0),
                  0 };

  if (is_frame)
    {
      header.x = placed->rect.x + node->header_x[placed->flow];
      header.y = placed->rect.y;
      top.x = header.x + SW_NODE_PADDING_X + (shape.is_open ? SW_TRIANGLE_WIDTH : 0);
    }
  top.y = header.y + SW_NODE_PADDING_Y + 0.5;
  shape.anchor = (SwPoint){ top.x, top.y + SW_LINE_HEIGHT / 2 };
  sw_scene_add (self->scene, &shape);
  top.y += add_text (
      self, (SwShape){ .data = node, .text_style = shape.text_style, .alignment = shape.alignment },
      node->title, 1, top);
  if (node->is_folded)
    {
      add_summary (self, node, (SwPoint){ sw_rect_get_center (header).x, top.y });
      top.y += node->summary.height + 3;
    }
  add_body (self, node, (SwPoint){ header.x + SW_NODE_PADDING_X, top.y });
}

/* Each cell has one on its left and above it, unless the frame's own outline is there. */
static void
add_dividers (const Drawing *self, const SwNestedNode *frame)
{
  const Placed *placed = &self->placed[frame->index];
  SwPaint paint = { SW_INK_NONE, SW_INK_LINE, 1.2, SW_DASH_DASHED };

  for (guint32 i = 0; i < frame->children.length; i++)
    {
      SwRect cell = frame->children.items[i]->places[placed->flow].cell;
      SwRect rect = move_rect (cell, placed->rect);
      SwPoint corner = { rect.x, rect.y };

      if (cell.x > 0.5)
        add_rule (self, frame, corner, (SwPoint){ rect.x, rect.y + rect.height }, paint);
      if (cell.y > frame->header.y + 0.5)
        add_rule (self, frame, corner, (SwPoint){ rect.x + rect.width, rect.y }, paint);
    }
}

static void
add_glyph (const Drawing *self, const SwNestedNode *node)
{
  SwRect rect = self->placed[node->index].rect;

  sw_scene_add (self->scene,
                &(SwShape){ .kind = SW_SHAPE_GLYPH,
                            .glyph = node->glyph,
                            .part = get_part (node),
                            .data = node,
                            .role = node->glyph == SW_GLYPH_DOT ? "entry" : "pseudostate",
                            .rect = rect,
                            .radius = MIN (rect.width, rect.height) / 2,
                            .text = node->title.lines,
                            .n_lines = node->title.n_lines,
                            .text_style = { SW_INK_TEXT, SW_PITCH, TRUE } });
}

/* Where the side of a node is that has its loop, or with -1 its note, and the way out from there.
 */
static SwPoint
find_side (const Drawing *self, const SwNestedNode *node, int sign, SwPoint *out)
{
  SwRect rect = self->placed[node->index].rect;
  gboolean is_down = self->placed[node->parent->index].flow == SW_FLOW_DOWN;

  *out = is_down ? (SwPoint){ sign, 0 } : (SwPoint){ 0, -sign };
  return sw_point_move (sw_rect_get_center (rect), *out, (is_down ? rect.width : rect.height) / 2);
}

/* A rectangle that starts at a distance from a point. */
static SwRect
put_beside (SwPoint point, SwPoint out, double distance, SwPoint size)
{
  double half = (fabs (out.x) * size.x + fabs (out.y) * size.y) / 2;

  return sw_rect_around (sw_point_move (point, out, distance + half), size.x, size.y);
}

static void
add_note (const Drawing *self, const SwNestedNode *node)
{
  SwPoint out;
  SwPoint side = find_side (self, node, -1, &out);
  SwRect rect = put_beside (side, out, SW_NOTE_GAP,
                            (SwPoint){ node->note.width + 2 * SW_NODE_PADDING_Y,
                                       node->note.height + 2 * SW_NODE_PADDING_Y });

  sw_scene_add (self->scene,
                &(SwShape){ .kind = SW_SHAPE_BOX,
                            .data = node,
                            .role = "note",
                            .rect = rect,
                            .paint = { SW_INK_BOX, SW_INK_FRAME_OUTLINE, 1, SW_DASH_NONE } });
  add_rule (self, NULL, side, sw_point_move (side, out, SW_NOTE_GAP),
            (SwPaint){ SW_INK_NONE, SW_INK_LINE, 1.4, SW_DASH_DOTTED });
  add_text (self, (SwShape){ .text_style = small_print }, node->note, 0,
            (SwPoint){ rect.x + SW_NODE_PADDING_Y, rect.y + SW_NODE_PADDING_Y });
}

static void
add_line (const Drawing *self, const SwNestedLabels *labels, SwShape line)
{
  line.kind = SW_SHAPE_LINE;
  line.data = labels;
  line.role = labels->first != NULL ? "arrow" : "entry";
  if (labels->first != NULL)
    line.part = (SwPart){ SW_PART_TRANSITION, labels->first->transition };
  sw_scene_add (self->scene, &line);
}

static void
add_loop (const Drawing *self, const SwNestedNode *node)
{
  SwPoint out;
  SwPoint side = find_side (self, node, 1, &out);
  SwPoint along = { fabs (out.y), fabs (out.x) };
  SwRect rect = self->placed[node->index].rect;
  double spread = MIN (LOOP_SPREAD, MIN (rect.width, rect.height) / 2);
  SwPoint start = sw_point_move (side, along, -spread);
  SwPoint tip = sw_point_move (side, along, spread);
  SwPoint points[] = { start, sw_point_move (start, out, SW_LOOP_REACH + 2),
                       sw_point_move (tip, out, SW_LOOP_REACH + 4),
                       sw_point_move (tip, out, SW_ARROW_LENGTH - 2) };
  SwRect labels = put_beside (side, out, SW_LOOP_REACH, node->loops.size);

  add_line (
      self, &node->loops,
      (SwShape){ .points = points, .n_points = 4, .tip = tip, .direction = { -out.x, -out.y } });
  add_labels (self, &node->loops, (SwPoint){ labels.x, labels.y }, FALSE);
}

/* In the order of the flow. */
static void
list_points (const Drawing *self, const SwNestedLink *link, Points *points)
{
  const Placed *frame = &self->placed[link->frame->index];
  const SwNestedRoute *route = &link->routes[frame->flow];

  if (link->inner[0] != NULL)
    list_points (self, link->inner[0], points);
  for (guint i = 0; i < route->n_points; i++)
    sw_vector_push (points, (SwPoint){ frame->rect.x + route->points[i].x,
                                       frame->rect.y + route->points[i].y });
  if (link->inner[1] != NULL)
    list_points (self, link->inner[1], points);
}

/* Moves an end of an arrow along the flow, to one side of its frame. */
static void
reach_border (const Placed *frame, guint side, SwPoint *end)
{
  if (frame->flow == SW_FLOW_DOWN)
    end->y = frame->outline.y + side * frame->outline.height;
  else
    end->x = frame->outline.x + side * frame->outline.width;
}

/* Each curve leaves and arrives along the flow. Straight ones that follow each other are one. */
static Points
join_points (const Points *points, SwFlow flow)
{
  SwPoint along = sw_flow_turn (flow, (SwPoint){ 0, 1 });
  gboolean was_straight = FALSE;
  Points curves = { 0 };

  sw_vector_push (&curves, points->items[0]);
  for (guint32 i = 1; i < points->length; i++)
    {
      SwPoint to = points->items[i];
      gboolean is_straight =
          fabs (sw_flow_turn (flow, to).x - sw_flow_turn (flow, points->items[i - 1]).x) < 0.01;
      SwPoint from;
      double half;

      curves.length -= is_straight && was_straight ? 3 : 0;
      from = sw_vector_last (&curves);
      half = (sw_flow_turn (flow, to).y - sw_flow_turn (flow, from).y) / 2;
      sw_vector_push (&curves, sw_point_move (from, along, half));
      sw_vector_push (&curves, sw_point_move (to, along, -half));
      sw_vector_push (&curves, to);
      was_straight = is_straight;
    }
  return curves;
}

static void
add_arrow (const Drawing *self, const SwNestedArrow *arrow)
{
  const Placed *frame = &self->placed[arrow->frame->index];
  SwPoint label = arrow->link->routes[frame->flow].label;
  SwShape line = { .direction =
                       sw_flow_turn (frame->flow, (SwPoint){ 0, arrow->is_backward ? -1 : 1 }) };
  Points points = { 0 };
  Points curves;

  list_points (self, arrow->link, &points);
  for (guint side = 0; side < 2; side++)
    if (arrow->link->ends[side] == NULL)
      reach_border (frame, side, &points.items[side == 0 ? 0 : points.length - 1]);
  for (guint32 i = 0; arrow->is_backward && i < points.length / 2; i++)
    {
      SwPoint other = points.items[points.length - 1 - i];

      points.items[points.length - 1 - i] = points.items[i];
      points.items[i] = other;
    }
  line.tip = sw_vector_last (&points);
  sw_vector_last (&points) = sw_point_move (line.tip, line.direction, 2 - SW_ARROW_LENGTH);
  curves = join_points (&points, frame->flow);
  line.points = curves.items;
  line.n_points = curves.length;
  add_line (self, &arrow->labels, line);
  add_labels (self, &arrow->labels,
              (SwPoint){ frame->rect.x + label.x - arrow->labels.size.x / 2,
                         frame->rect.y + label.y - arrow->labels.size.y / 2 },
              FALSE);
  sw_vector_clear (&points);
  sw_vector_clear (&curves);
}

void
sw_nested_chart_add_shapes (const SwNestedChart *chart, SwFlow flow, SwScene *scene)
{
  g_autofree Placed *placed = g_new0 (Placed, chart->nodes.length);
  SwNestedNode *const *nodes = chart->nodes.items;
  Drawing self = { flow, scene, placed };

  for (guint32 i = 0; i < chart->nodes.length; i++)
    {
      placed[i] = place (&self, nodes[i]);
      if (nodes[i]->kind == SW_NESTED_GLYPH)
        add_glyph (&self, nodes[i]);
      else if (i > 0 || chart->shows_root)
        add_state (&self, nodes[i]);
      if (nodes[i]->is_tiled)
        add_dividers (&self, nodes[i]);
      if (nodes[i]->note.n_lines > 0)
        add_note (&self, nodes[i]);
    }
  for (guint32 i = 0; i < chart->nodes.length; i++)
    {
      if (nodes[i]->loops.first != NULL)
        add_loop (&self, nodes[i]);
      for (guint32 j = 0; j < nodes[i]->arrows.length; j++)
        add_arrow (&self, nodes[i]->arrows.items[j]);
    }
}
