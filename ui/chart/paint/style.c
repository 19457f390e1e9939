#include "ui/chart/paint/style.h"

#define BADGE_RADIUS 6.5

SwPaint
sw_style_get_node_paint (SwHighlight highlight)
{
  if (highlight & SW_HIGHLIGHT_FAILED)
    return (SwPaint){ SW_INK_BAD_FILL, SW_INK_BAD, 2.6, SW_DASH_NONE };
  if (highlight & SW_HIGHLIGHT_CURRENT)
    return (SwPaint){ SW_INK_CURRENT, SW_INK_CURRENT, 1.5, SW_DASH_NONE };
  if (highlight & SW_MARK_DIFFERS)
    return (SwPaint){ SW_INK_WARNING_FILL, SW_INK_WARNING, 2.4, SW_DASH_NONE };
  if (highlight & SW_MARK_UNCOVERED)
    return (SwPaint){ SW_INK_SURFACE, SW_INK_WARNING, 2, SW_DASH_DOTTED };
  if (highlight & SW_MARK_COVERED)
    return (SwPaint){ SW_INK_GOOD_FILL, SW_INK_GOOD, 1.7, SW_DASH_NONE };
  if (highlight & SW_MARK_VISITED)
    return (SwPaint){ SW_INK_PATH_FILL, SW_INK_PATH, 2, SW_DASH_NONE };
  return (SwPaint){ SW_INK_SURFACE, SW_INK_OUTLINE, 1.4, SW_DASH_NONE };
}

SwPaint
sw_style_get_label_paint (SwHighlight highlight)
{
  if (highlight & SW_HIGHLIGHT_CURRENT)
    return (SwPaint){ SW_INK_PATH_FILL, SW_INK_CURRENT, 2.2, SW_DASH_NONE };
  if (highlight & SW_MARK_DIFFERS)
    return (SwPaint){ SW_INK_WARNING_FILL, SW_INK_WARNING, 1.8, SW_DASH_NONE };
  if (highlight & SW_MARK_UNCOVERED)
    return (SwPaint){ SW_INK_WARNING_FILL, SW_INK_WARNING, 1.6, SW_DASH_DOTTED };
  if (highlight & SW_MARK_COVERED)
    return (SwPaint){ SW_INK_GOOD_FILL, SW_INK_GOOD, 1, SW_DASH_NONE };
  if (highlight & SW_MARK_VISITED)
    return (SwPaint){ SW_INK_PATH_FILL, SW_INK_PATH, 1, SW_DASH_NONE };
  return (SwPaint){ SW_INK_CARD, SW_INK_RULE, 1, SW_DASH_NONE };
}

SwPaint
sw_style_get_line_paint (SwHighlight highlight, gboolean is_jump)
{
  SwDash dash = is_jump ? SW_DASH_DASHED : SW_DASH_NONE;

  if (highlight & SW_HIGHLIGHT_CURRENT)
    return (SwPaint){ SW_INK_NONE, SW_INK_CURRENT, is_jump ? 2.6 : 3.2, dash };
  if (highlight & SW_MARK_DIFFERS)
    return (SwPaint){ SW_INK_NONE, SW_INK_WARNING, 2.6, dash };
  if (highlight & SW_MARK_SELECTED)
    return (SwPaint){ SW_INK_NONE, SW_INK_SELECTED, 2.2, dash };
  if (highlight & SW_MARK_UNCOVERED)
    return (SwPaint){ SW_INK_NONE, SW_INK_WARNING, 2, SW_DASH_DOTTED };
  if (highlight & SW_MARK_COVERED)
    return (SwPaint){ SW_INK_NONE, SW_INK_GOOD, 1.7, dash };
  if (highlight & SW_MARK_VISITED)
    return (SwPaint){ SW_INK_NONE, SW_INK_PATH, 2, dash };
  return (SwPaint){ SW_INK_NONE, is_jump ? SW_INK_JUMP : SW_INK_LINE, 1.25, dash };
}

void
sw_style_draw_inner_outline (SwPen *pen, SwPaint paint, SwRect rect, double radius)
{
  SwInk ink = paint.fill == SW_INK_CURRENT ? SW_INK_ON_CURRENT : paint.stroke;

  pen->box (pen, sw_rect_grow (rect, -3.6), radius - 3.6, (SwPaint){ .stroke = ink, .width = 1.2 });
}

void
sw_style_draw_glow (SwPen *pen, SwHighlight highlight, SwRect rect, double radius)
{
  if (highlight & SW_MARK_LIT)
    pen->box (pen, sw_rect_grow (rect, 5), radius + 5, (SwPaint){ .fill = SW_INK_LIT });
}

static void
draw_warning (SwPen *pen, SwPoint at)
{
  SwPoint corners[] = { { at.x, at.y - 8 }, { at.x + 8, at.y + 6 }, { at.x - 8, at.y + 6 } };

  pen->path (pen, SW_PATH_LINES, corners, 3,
             (SwPaint){ SW_INK_WARNING, SW_INK_PAPER, 1.2, SW_DASH_NONE });
  sw_pen_line (pen, (SwPoint){ at.x, at.y - 2.6 }, (SwPoint){ at.x, at.y + 0.6 },
               (SwPaint){ .stroke = SW_INK_ON_CURRENT, .width = 1.6 });
  sw_pen_disc (pen, (SwPoint){ at.x, at.y + 3.3 }, 0.9, (SwPaint){ .fill = SW_INK_ON_CURRENT });
}

static void
draw_diamond (SwPen *pen, SwPoint at)
{
  SwPoint corners[] = {
    { at.x, at.y - 7 }, { at.x + 7, at.y }, { at.x, at.y + 7 }, { at.x - 7, at.y }
  };

  pen->path (pen, SW_PATH_LINES, corners, 4,
             (SwPaint){ SW_INK_WARNING, SW_INK_PAPER, 1.2, SW_DASH_NONE });
}

static void
draw_play (SwPen *pen, SwPoint at)
{
  SwPoint corners[] = { { at.x - 4.5, at.y - 5.5 },
                        { at.x + 4.5, at.y },
                        { at.x - 4.5, at.y + 5.5 } };

  pen->path (pen, SW_PATH_LINES, corners, 3,
             (SwPaint){ SW_INK_CURRENT, SW_INK_PAPER, 1, SW_DASH_NONE });
}

void
sw_style_draw_badges (SwPen *pen, SwHighlight highlight, SwRect rect, double radius)
{
  /* Each badge has a corner of its own, on the outline. */
  SwRect corners = sw_rect_grow (rect, -0.25 * radius);
  double right = corners.x + corners.width;
  double bottom = corners.y + corners.height;
  SwPaint disc = { SW_INK_BAD, SW_INK_PAPER, 1.2, SW_DASH_NONE };

  /* The frame is square, because a ring would make a state highlight final. */
  if (highlight & SW_MARK_SELECTED)
    pen->box (pen, sw_rect_grow (rect, 3), 4, (SwPaint){ .stroke = SW_INK_SELECTED, .width = 1.6 });
  if (highlight & SW_HIGHLIGHT_POSSIBLE)
    draw_play (pen, (SwPoint){ rect.x, sw_rect_get_center (rect).y });
  if (highlight & SW_MARK_BREAKPOINT)
    sw_pen_disc (pen, (SwPoint){ corners.x, corners.y }, BADGE_RADIUS - 0.5, disc);
  if (highlight & SW_MARK_FINDING)
    draw_warning (pen, (SwPoint){ right, corners.y });
  if (highlight & SW_MARK_DIFFERS)
    draw_diamond (pen, (SwPoint){ corners.x, bottom });
  if (highlight & SW_HIGHLIGHT_FAILED)
    {
      sw_pen_disc (pen, (SwPoint){ right, bottom }, BADGE_RADIUS + 1.5, disc);
      sw_pen_cross (pen, (SwPoint){ right, bottom }, 2.8, SW_INK_ON_CURRENT);
    }
}
