#include "ui/chart/paint/draw.h"

#include "ui/chart/paint/draw-glyph.h"
#include "ui/chart/paint/draw-rules.h"
#include "ui/chart/paint/style.h"

/* Marks and arrowheads reach this far beyond a shape's own rectangle. */
#define BLEED 26.0
/* In pixels on the screen, however far out the zoom is. */
#define MIN_LINE_WIDTH 0.45
#define MIN_CURRENT_RADIUS 4.5
#define MIN_CORNER_RADIUS 2.0 /* a square corner is far quicker to paint */

/* From the bottom up. Where lines cross, the one that matters most is on top. */
typedef enum
{
  LAYER_FRAMES,
  LAYER_PLAIN,
  LAYER_MARKED,
  LAYER_CURRENT,
  LAYER_NODES,
} Layer;

/* A shape that touches the area to draw. */
typedef struct
{
  const SwShape *shape;
  SwHighlight highlight;
  Layer layer;
  const SwLine *status;
} Item;

static void
draw_text (SwPen *pen, const SwShape *shape, SwTextStyle style)
{
  double top = shape->anchor.y - (shape->n_lines - 1) * SW_LINE_HEIGHT / 2;

  for (guint i = 0; i < shape->n_lines; i++)
    {
      double left = shape->anchor.x - shape->alignment * shape->text[i].columns * style.pitch;

      pen->text (pen, (SwPoint){ left, top + i * SW_LINE_HEIGHT }, shape->text[i], style);
    }
}

static gboolean
is_use (const SwShape *shape)
{
  return shape->kind == SW_SHAPE_USE || shape->kind == SW_SHAPE_USE_FRAME;
}

static gboolean
is_outline (const SwShape *shape)
{
  return shape->kind == SW_SHAPE_NODE || shape->kind == SW_SHAPE_FRAME
         || shape->kind == SW_SHAPE_GLYPH || is_use (shape);
}

/* A frame that is filled like the current node would hide what it holds. */
static SwPaint
get_outline_paint (const SwShape *shape, SwHighlight highlight)
{
  if (is_use (shape))
    return sw_use_get_paint (shape, highlight);
  return shape->kind == SW_SHAPE_FRAME ? sw_style_get_label_paint (highlight)
                                       : sw_style_get_node_paint (highlight);
}

static void
draw_outline (SwPen *pen, const SwShape *shape, SwHighlight highlight)
{
  SwPaint paint = get_outline_paint (shape, highlight);
  gboolean is_filled = paint.fill == SW_INK_CURRENT;
  SwTextStyle style = shape->text_style;

  sw_style_draw_glow (pen, highlight, shape->rect, shape->radius);
  pen->box (pen, shape->rect, shape->radius, paint);
  if (shape->is_double)
    sw_style_draw_inner_outline (pen, paint, shape->rect, shape->radius);
  if (is_filled)
    style.ink = SW_INK_ON_CURRENT;
  draw_text (pen, shape, style);
}

static void
draw_line (SwPen *pen, const SwShape *line, SwHighlight highlight)
{
  SwPaint paint = sw_style_get_line_paint (highlight, line->is_jump);

  if (line->paint.dash != SW_DASH_NONE)
    paint.dash = line->paint.dash;
  if (line->is_wire)
    {
      sw_draw_wire (pen, line, highlight);
      return;
    }
  if (line->paint.stroke != SW_INK_NONE && highlight == 0)
    paint.stroke = line->paint.stroke;
  if (highlight & SW_MARK_LIT)
    pen->path (pen, SW_PATH_CURVES, line->points, line->n_points,
               (SwPaint){ .stroke = SW_INK_LIT, .width = 7 });
  pen->path (pen, SW_PATH_CURVES, line->points, line->n_points, paint);
  if (line->direction.x != 0 || line->direction.y != 0)
    sw_pen_arrowhead (pen, line->tip, line->direction, SW_ARROW_LENGTH + (paint.width - 1.25) * 1.7,
                      paint.stroke);
}

static SwRect
get_box (const SwShape *shape)
{
  return sw_rect_grow (shape->rect, shape->is_in_list ? -1 : 0);
}

static void
draw_label (SwPen *pen, const SwShape *label, SwHighlight highlight)
{
  SwPaint paint = sw_style_get_label_paint (highlight);
  SwTextStyle style = label->text_style;

  if (highlight & SW_MARK_LIT)
    paint.fill = SW_INK_LIT;
  if (paint.fill == SW_INK_CARD)
    paint = label->paint;
  if (highlight & SW_HIGHLIGHT_POSSIBLE
      && !(highlight & ~(SW_HIGHLIGHT_POSSIBLE | SW_MARK_VISITED)))
    paint = (SwPaint){ highlight & SW_MARK_VISITED ? SW_INK_PATH_FILL : SW_INK_SURFACE,
                       SW_INK_CURRENT, 1.3, SW_DASH_NONE };
  if (!label->is_in_list)
    sw_style_draw_glow (pen, highlight, label->rect, label->radius);
  if (paint.fill != SW_INK_NONE)
    pen->box (pen, get_box (label), label->radius - (label->is_in_list ? 1 : 0), paint);
  if (highlight & SW_HIGHLIGHT_CURRENT)
    style = (SwTextStyle){ label->is_jump ? SW_INK_CURRENT : style.ink, style.pitch, TRUE };
  draw_text (pen, label, style);
}

static void
draw_tag (SwPen *pen, const SwShape *tag, SwHighlight highlight)
{
  SwPoint tip = { tag->rect.x - 1.5, tag->anchor.y };
  SwPaint line = sw_style_get_line_paint (highlight, tag->is_jump);
  SwPaint pill = { SW_INK_SURFACE, SW_INK_LINE, 1, SW_DASH_NONE };
  SwTextStyle style = tag->text_style;

  if (tag->is_error || highlight & SW_HIGHLIGHT_CURRENT)
    {
      pill = (SwPaint){ .fill = tag->is_error ? SW_INK_BAD_FILL : SW_INK_CURRENT };
      style.ink = tag->is_error ? SW_INK_BAD : SW_INK_ON_CURRENT;
    }
  sw_pen_line (pen, (SwPoint){ tip.x - SW_TAG_ARROW_WIDTH + 8, tip.y },
               (SwPoint){ tip.x - 5, tip.y },
               (SwPaint){ .stroke = line.stroke, .width = MIN (line.width, 2) });
  sw_pen_arrowhead (pen, tip, (SwPoint){ 1, 0 }, 7.5, line.stroke);
  pen->box (pen, tag->rect, tag->radius, pill);
  draw_text (pen, tag, style);
}

static void
draw_bar (SwPen *pen, const SwShape *bar, SwHighlight highlight)
{
  SwPaint paint = sw_style_get_line_paint (
      highlight & SW_HIGHLIGHT_PASSED ? SW_HIGHLIGHT_CURRENT : highlight, FALSE);

  if (pen->begin_group != NULL)
    pen->box (pen, bar->rect, 0, (SwPaint){ 0 });
  if (paint.stroke != SW_INK_LINE && paint.dash == SW_DASH_NONE)
    sw_pen_line (pen, bar->anchor, (SwPoint){ bar->anchor.x + bar->rect.width, bar->anchor.y },
                 paint);
}

static SwInk
get_dot_ink (SwHighlight highlight)
{
  if (highlight & (SW_HIGHLIGHT_FAILED | SW_MARK_BREAKPOINT))
    return SW_INK_BAD;
  if (highlight & (SW_HIGHLIGHT_CURRENT | SW_HIGHLIGHT_PASSED))
    return SW_INK_CURRENT;
  return highlight & SW_MARK_SELECTED ? SW_INK_SELECTED : SW_INK_LINE;
}

/* Where text cannot be read, thousands of shapes must fit in one frame. Labels are plain blocks and
 * lines are solid. */
static void
draw_from_afar (SwPen *pen, const SwShape *shape, SwHighlight highlight, double zoom)
{
  SwPaint paint;

  if (shape->kind == SW_SHAPE_LABEL)
    {
      paint = sw_style_get_label_paint (highlight);
      pen->box (pen, get_box (shape), 0,
                (SwPaint){ .fill = highlight & SW_MARK_LIT ? SW_INK_LIT : paint.stroke });
      return;
    }
  paint = shape->kind == SW_SHAPE_LINE ? sw_style_get_line_paint (highlight, shape->is_jump)
                                       : get_outline_paint (shape, highlight);
  paint.width *= MAX (MIN_LINE_WIDTH / zoom, 1);
  paint.dash = SW_DASH_NONE;
  if (shape->kind == SW_SHAPE_LINE)
    pen->path (pen, SW_PATH_CURVES, shape->points, shape->n_points, paint);
  else if (is_outline (shape))
    {
      sw_style_draw_glow (pen, highlight, shape->rect, shape->radius);
      pen->box (pen, shape->rect, shape->radius * zoom < MIN_CORNER_RADIUS ? 0 : shape->radius,
                paint);
    }
}

static void
draw_shape (SwPen *pen, const SwShape *shape, SwHighlight highlight, double zoom)
{
  if (zoom < SW_MIN_TEXT_ZOOM)
    {
      draw_from_afar (pen, shape, highlight, zoom);
      return;
    }

  switch (shape->kind)
    {
    case SW_SHAPE_FRAME:
    case SW_SHAPE_NODE:
      draw_outline (pen, shape, highlight);
      break;
    case SW_SHAPE_LINE:
      draw_line (pen, shape, highlight);
      break;
    case SW_SHAPE_LABEL:
      draw_label (pen, shape, highlight);
      break;
    case SW_SHAPE_TAG:
      draw_tag (pen, shape, highlight);
      break;
    case SW_SHAPE_BAR:
      draw_bar (pen, shape, highlight);
      break;
    case SW_SHAPE_DOT:
      sw_pen_disc (pen, sw_rect_get_center (shape->rect),
                   highlight & SW_MARK_BREAKPOINT ? 2.8 : 1.3,
                   (SwPaint){ .fill = get_dot_ink (highlight) });
      break;
    case SW_SHAPE_BOX:
      if (shape->paint.fill != SW_INK_NONE || pen->begin_group != NULL)
        pen->box (pen, shape->rect, shape->radius, shape->paint);
      break;
    case SW_SHAPE_USE:
    case SW_SHAPE_USE_FRAME:
      sw_draw_use (pen, shape, highlight);
      break;
    case SW_SHAPE_TEXT:
    case SW_SHAPE_STATUS:
      sw_draw_remark (pen, shape, highlight);
      break;
    case SW_SHAPE_GLYPH:
      sw_draw_glyph (pen, shape, highlight);
      break;
    }
}

static void
draw_layer (const SwView *view, const GArray *items, Layer layer, SwPen *pen, double zoom)
{
  g_autoptr (GString) title = g_string_new (NULL);
  gboolean is_in_group = FALSE;

  for (guint i = 0; i < items->len; i++)
    {
      Item item = g_array_index (items, Item, i);

      if (item.layer != layer)
        continue;
      if (item.shape->role != NULL && pen->begin_group != NULL)
        {
          if (is_in_group)
            pen->end_group (pen);
          view->funcs->describe (view, item.shape, g_string_truncate (title, 0));
          pen->begin_group (pen, item.shape->role, title->str);
          is_in_group = TRUE;
        }
      if (item.status != NULL && zoom >= SW_MIN_TEXT_ZOOM)
        sw_draw_status (pen, item.shape, *item.status, item.highlight);
      else
        draw_shape (pen, item.shape, item.highlight, zoom);
    }
  if (is_in_group)
    pen->end_group (pen);
}

/* A ring around a current node, under the lines that meet it. */
static void
draw_halo (SwPen *pen, Item item)
{
  if (item.shape->kind == SW_SHAPE_NODE && item.highlight & SW_HIGHLIGHT_CURRENT)
    pen->box (pen, sw_rect_grow (item.shape->rect, 6), item.shape->radius + 6,
              (SwPaint){ .fill = SW_INK_PATH_FILL });
}

static void
draw_arc (SwPen *pen, const SwPoint arc[4], double zoom)
{
  SwShape line = { .kind = SW_SHAPE_LINE,
                   .points = arc,
                   .n_points = 4,
                   .tip = { arc[3].x, arc[3].y - SW_ARROW_LENGTH + 1 },
                   .direction = { 0, -1 },
                   .is_jump = TRUE };

  draw_shape (pen, &line, SW_HIGHLIGHT_CURRENT, zoom);
}

static void
draw_tab (SwPen *pen, const SwShape *dot, SwInk ink)
{
  SwPoint center = { dot->anchor.x, dot->anchor.y - 15 };

  sw_pen_arrowhead (pen, dot->anchor, (SwPoint){ 0, 1 }, 11, ink);
  pen->box (pen, sw_rect_around (center, dot->text->columns * dot->text_style.pitch + 12, 17), 8.5,
            (SwPaint){ .fill = ink });
  sw_pen_centered_text (pen, center, *dot->text, dot->text_style);
}

/* What nothing may hide: badges and tabs, and from afar a dot for the run and for the selection. */
static void
draw_on_top (SwPen *pen, Item item, double zoom)
{
  const SwShape *shape = item.shape;
  gboolean is_box = is_outline (shape) || shape->kind == SW_SHAPE_LABEL;
  gboolean is_pointed_at =
      (item.highlight & (SW_HIGHLIGHT_CURRENT | SW_HIGHLIGHT_FAILED | SW_MARK_SELECTED)) != 0;

  if (shape->kind == SW_SHAPE_USE_FRAME)
    item.highlight &= ~SW_HIGHLIGHT_FAILED;
  if (is_box)
    sw_style_draw_badges (pen, item.highlight, get_box (shape), shape->radius);
  if (!is_pointed_at)
    return;
  if (zoom >= SW_MIN_TEXT_ZOOM)
    {
      if (shape->kind == SW_SHAPE_DOT)
        draw_tab (pen, shape, get_dot_ink (item.highlight));
    }
  else if (shape->kind == SW_SHAPE_NODE || shape->kind == SW_SHAPE_DOT
           || shape->kind == SW_SHAPE_USE || (is_box && item.highlight & SW_MARK_SELECTED))
    sw_pen_disc (pen, sw_rect_get_center (shape->rect), MIN_CURRENT_RADIUS / zoom,
                 (SwPaint){ .fill = get_dot_ink (item.highlight) });
}

SwRect
sw_shape_get_reach (const SwShape *shape, double zoom)
{
  return sw_rect_grow (shape->rect, MAX (shape->kind == SW_SHAPE_DOT ? 4 * BLEED : BLEED,
                                         (MIN_CURRENT_RADIUS + 1) / zoom));
}

static Layer
get_layer (const SwShape *shape, SwHighlight highlight)
{
  if (shape->kind == SW_SHAPE_FRAME || shape->kind == SW_SHAPE_USE_FRAME)
    return LAYER_FRAMES;
  if (shape->kind == SW_SHAPE_NODE || shape->kind == SW_SHAPE_USE || shape->kind == SW_SHAPE_STATUS
      || shape->kind == SW_SHAPE_GLYPH)
    return LAYER_NODES;
  return highlight & SW_HIGHLIGHT_CURRENT ? LAYER_CURRENT
         : highlight != 0                 ? LAYER_MARKED
                                          : LAYER_PLAIN;
}

static GArray *
list_items (const SwScene *scene, const SwHighlights *highlights, SwRect area, double zoom)
{
  GArray *items = g_array_new (FALSE, FALSE, sizeof (Item));
  guint n_shapes;
  const SwShape *shapes = sw_scene_get_shapes (scene, &n_shapes);
  Item item = { 0 };

  for (guint i = 0; i < n_shapes; i++)
    {
      item.shape = &shapes[i];
      item.highlight = highlights != NULL ? highlights->shapes[i] : 0;
      if (item.shape->is_fleeting && item.highlight == 0)
        continue;
      item.status =
          item.shape->kind == SW_SHAPE_STATUS ? sw_highlights_find_status (highlights, i) : NULL;
      if (!item.shape->is_attached)
        item.layer = get_layer (item.shape, item.highlight);
      if (sw_rect_touches (sw_shape_get_reach (item.shape, zoom), area))
        g_array_append_val (items, item);
    }
  return items;
}

void
sw_scene_draw (const SwScene *scene, const SwHighlights *highlights, SwPen *pen, SwRect area,
               double zoom)
{
  const SwView *view = sw_scene_get_view (scene);
  g_autoptr (GArray) items = list_items (scene, highlights, area, zoom);

  draw_layer (view, items, LAYER_FRAMES, pen, zoom);
  for (guint i = 0; i < items->len; i++)
    draw_halo (pen, g_array_index (items, Item, i));
  for (Layer layer = LAYER_PLAIN; layer <= LAYER_CURRENT; layer++)
    draw_layer (view, items, layer, pen, zoom);
  if (highlights != NULL && highlights->has_arc)
    draw_arc (pen, highlights->arc, zoom);
  draw_layer (view, items, LAYER_NODES, pen, zoom);
  for (guint i = 0; i < items->len; i++)
    draw_on_top (pen, g_array_index (items, Item, i), zoom);
}
