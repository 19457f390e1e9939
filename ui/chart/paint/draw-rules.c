#include "ui/chart/paint/draw-rules.h"

#include "ui/chart/paint/style.h"

#define WIRE_ARROW_LENGTH 7.0
/* Two readings that share a wire run side by side, this far from its middle. */
#define RIVAL_OFFSET 2.0
#define DISC_RADIUS 7.0
#define TAB_PADDING 5.0
#define RIVALS (SW_HIGHLIGHT_RIVAL (0) | SW_HIGHLIGHT_RIVAL (1))

static const SwPaint rival_paints[2] = { { SW_INK_GOOD_FILL, SW_INK_GOOD, 2.4, SW_DASH_NONE },
                                         { SW_INK_WARNING_FILL, SW_INK_WARNING, 2.4,
                                           SW_DASH_DASHED } };

/* A frame keeps a pale fill, so that what it holds stands out. */
static SwPaint
get_frame_paint (const SwShape *frame, SwHighlight highlight)
{
  SwPaint own = frame->paint;

  if (own.stroke == SW_INK_NONE)
    return own;
  if (highlight & SW_HIGHLIGHT_FAILED)
    return (SwPaint){ own.fill, SW_INK_BAD, 1.6, own.dash };
  if (highlight & SW_HIGHLIGHT_CURRENT)
    return (SwPaint){ SW_INK_CURRENT_FRAME, SW_INK_CURRENT, 1.7, own.dash };
  if (highlight & SW_HIGHLIGHT_WAITING)
    return (SwPaint){ own.fill, SW_INK_CURRENT, 1.4, SW_DASH_DASHED };
  if (highlight & SW_MARK_DIFFERS)
    return (SwPaint){ own.fill, SW_INK_WARNING, 2, own.dash };
  if (highlight & SW_MARK_UNCOVERED)
    return (SwPaint){ own.fill, SW_INK_WARNING, 1.8, SW_DASH_DOTTED };
  if (highlight & SW_MARK_COVERED)
    return (SwPaint){ own.fill, SW_INK_GOOD, 1.2, own.dash };
  if (highlight & SW_MARK_VISITED)
    return (SwPaint){ own.fill, SW_INK_PATH, 1.2, own.dash };
  return own;
}

SwPaint
sw_use_get_paint (const SwShape *shape, SwHighlight highlight)
{
  if (shape->kind == SW_SHAPE_USE_FRAME)
    return get_frame_paint (shape, highlight);
  if (highlight & SW_HIGHLIGHT_FAILED)
    return (SwPaint){ SW_INK_BAD_FILL, SW_INK_BAD, 2, SW_DASH_NONE };
  if (highlight & SW_HIGHLIGHT_CURRENT)
    return sw_style_get_node_paint (highlight);
  if (highlight & SW_HIGHLIGHT_WAITING)
    return (SwPaint){ SW_INK_PATH_FILL, SW_INK_CURRENT, 2.2, SW_DASH_DASHED };
  if (highlight & SW_HIGHLIGHT_DROPPED)
    return (SwPaint){ SW_INK_RULE, SW_INK_LINE, 1, SW_DASH_DOTTED };
  if (highlight & RIVALS && (highlight & RIVALS) != RIVALS)
    return rival_paints[highlight & SW_HIGHLIGHT_RIVAL (0) ? 0 : 1];
  if (highlight & (SW_MARK_DIFFERS | SW_MARK_UNCOVERED | SW_MARK_COVERED | SW_MARK_VISITED))
    return sw_style_get_node_paint (highlight);
  return shape->paint;
}

/* Of text on a closed box. */
static SwInk
get_ink (SwInk own, SwHighlight highlight)
{
  if (highlight & SW_HIGHLIGHT_FAILED)
    return own;
  if (highlight & SW_HIGHLIGHT_CURRENT)
    return SW_INK_ON_CURRENT;
  return highlight & SW_HIGHLIGHT_DROPPED ? SW_INK_FAINT : own;
}

/* Returns where it begins. */
static SwPoint
draw_line (SwPen *pen, const SwShape *shape, SwLine line, SwTextStyle style)
{
  SwPoint left = { shape->anchor.x - shape->alignment * line.columns * style.pitch,
                   shape->anchor.y };

  if (line.columns > 0)
    pen->text (pen, left, line, style);
  return left;
}

static void
draw_triangle (SwPen *pen, SwPoint at, gboolean points_down, SwInk ink)
{
  SwPoint right[] = { { at.x - 2.5, at.y - 3.5 },
                      { at.x + 3.5, at.y },
                      { at.x - 2.5, at.y + 3.5 } };
  SwPoint down[] = { { at.x - 3.5, at.y - 2.5 }, { at.x + 3.5, at.y - 2.5 }, { at.x, at.y + 3.5 } };

  pen->path (pen, SW_PATH_LINES, points_down ? down : right, 3, (SwPaint){ .fill = ink });
}

/* A numbered disc for each reading, on the top side. */
static void
draw_rivals (SwPen *pen, SwRect rect, SwHighlight highlight)
{
  static const SwLine numbers[2] = { { "1", NULL, 1 }, { "2", NULL, 1 } };
  SwPoint at = { rect.x + DISC_RADIUS, rect.y - 2 };

  for (guint i = 0; i < 2; i++)
    if (highlight & SW_HIGHLIGHT_RIVAL (i))
      {
        sw_pen_disc (pen, at, DISC_RADIUS,
                     (SwPaint){ rival_paints[i].stroke, SW_INK_PAPER, 1, SW_DASH_NONE });
        sw_pen_centered_text (pen, at, numbers[i], (SwTextStyle){ SW_INK_ON_CURRENT, 6, TRUE });
        at.x += 2 * DISC_RADIUS;
      }
}

void
sw_draw_use (SwPen *pen, const SwShape *shape, SwHighlight highlight)
{
  SwPaint paint = sw_use_get_paint (shape, highlight);
  SwTextStyle style = shape->text_style;
  SwPoint left;

  sw_style_draw_glow (pen, highlight, shape->rect, shape->radius);
  if (paint.stroke != SW_INK_NONE || pen->begin_group != NULL)
    pen->box (pen, shape->rect, shape->radius, paint);
  if (shape->is_double)
    sw_style_draw_inner_outline (pen, paint, shape->rect, shape->radius);
  if (shape->kind == SW_SHAPE_USE)
    {
      style.ink = get_ink (style.ink, highlight);
      draw_rivals (pen, shape->rect, highlight);
    }
  else if (highlight & (SW_HIGHLIGHT_CURRENT | SW_HIGHLIGHT_FAILED) && style.is_bold)
    style.ink = highlight & SW_HIGHLIGHT_FAILED ? SW_INK_BAD : SW_INK_CURRENT;
  if (shape->n_lines == 0)
    return;

  left = draw_line (pen, shape, *shape->text, style);
  if (shape->is_open)
    draw_triangle (pen, (SwPoint){ left.x - SW_TRIANGLE_WIDTH + 4, left.y }, TRUE, style.ink);
  if (shape->is_closed)
    draw_triangle (
        pen,
        (SwPoint){ left.x + shape->text->columns * style.pitch + SW_TRIANGLE_WIDTH - 4, left.y },
        FALSE, style.ink);
}

static void
draw_stroke (SwPen *pen, const SwShape *wire, SwPaint paint)
{
  paint.fill = SW_INK_NONE;
  pen->path (pen, SW_PATH_CURVES, wire->points, wire->n_points, paint);
}

void
sw_draw_wire (SwPen *pen, const SwShape *wire, SwHighlight highlight)
{
  SwPaint paint = wire->paint;

  if (highlight & SW_MARK_VISITED)
    paint = (SwPaint){ SW_INK_NONE, SW_INK_PATH, 2.4, paint.dash };
  if (!(highlight & RIVALS))
    draw_stroke (pen, wire, paint);
  for (guint i = 0; i < 2; i++)
    if (highlight & SW_HIGHLIGHT_RIVAL (i))
      {
        double offset = i == 0 ? -RIVAL_OFFSET : RIVAL_OFFSET;

        pen->translate (pen, offset, offset);
        draw_stroke (pen, wire, rival_paints[i]);
        pen->translate (pen, -offset, -offset);
      }
  if (!(highlight & RIVALS) && (wire->direction.x != 0 || wire->direction.y != 0))
    sw_pen_arrowhead (pen, wire->tip, wire->direction, WIRE_ARROW_LENGTH + 2 * (paint.width - 1.25),
                      paint.stroke);
}

void
sw_draw_remark (SwPen *pen, const SwShape *shape, SwHighlight highlight)
{
  SwTextStyle style = shape->text_style;
  SwPoint left;

  if (shape->n_lines == 0)
    return;
  if (shape->is_attached)
    style.ink = get_ink (style.ink, highlight);
  left = draw_line (pen, shape, *shape->text, style);
  if (!shape->is_attached && shape->kind == SW_SHAPE_TEXT && highlight & SW_HIGHLIGHT_DROPPED)
    sw_pen_line (pen, (SwPoint){ left.x - 2, left.y },
                 (SwPoint){ left.x + shape->text->columns * style.pitch + 2, left.y },
                 (SwPaint){ .stroke = style.ink, .width = 1.2 });
}

void
sw_draw_status (SwPen *pen, const SwShape *shape, SwLine line, SwHighlight highlight)
{
  SwTextStyle style = { highlight & SW_HIGHLIGHT_FAILED ? SW_INK_BAD : SW_INK_CURRENT,
                        shape->text_style.pitch, shape->is_tab };
  double width = line.columns * style.pitch;

  if (shape->is_tab)
    {
      SwRect tab = { shape->anchor.x - shape->alignment * width - TAB_PADDING, shape->rect.y,
                     width + 2 * TAB_PADDING, shape->rect.height };

      style.ink = highlight & SW_HIGHLIGHT_DROPPED ? SW_INK_FAINT : style.ink;
      pen->box (pen, tab, tab.height / 2, (SwPaint){ SW_INK_PAPER, style.ink, 1.2, SW_DASH_NONE });
    }
  draw_line (pen, shape, line, style);
}
