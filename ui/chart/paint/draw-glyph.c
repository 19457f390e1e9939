#include "ui/chart/paint/draw-glyph.h"

#include "ui/chart/paint/style.h"

#define RING_GAP 4.5

static void
draw_diamond (SwPen *pen, SwRect rect, SwPaint paint)
{
  SwPoint middle = sw_rect_get_center (rect);
  SwPoint corners[] = { { middle.x, rect.y },
                        { rect.x + rect.width, middle.y },
                        { middle.x, rect.y + rect.height },
                        { rect.x, middle.y } };

  pen->path (pen, SW_PATH_LINES, corners, G_N_ELEMENTS (corners), paint);
}

void
sw_draw_glyph (SwPen *pen, const SwShape *shape, SwHighlight highlight)
{
  SwPaint paint = sw_style_get_node_paint (highlight);
  gboolean is_filled = paint.fill == SW_INK_CURRENT;
  SwPaint solid = { .fill = paint.stroke };
  SwTextStyle style = shape->text_style;

  sw_style_draw_glow (pen, highlight, shape->rect, shape->radius);
  switch (shape->glyph)
    {
    case SW_GLYPH_DOT:
    case SW_GLYPH_BAR:
      pen->box (pen, shape->rect, shape->radius, solid);
      break;
    case SW_GLYPH_RING:
      solid.fill = is_filled ? SW_INK_ON_CURRENT : solid.fill;
      pen->box (pen, shape->rect, shape->radius, paint);
      sw_pen_disc (pen, sw_rect_get_center (shape->rect), shape->radius - RING_GAP, solid);
      break;
    case SW_GLYPH_CIRCLE:
      style.ink = is_filled ? SW_INK_ON_CURRENT : style.ink;
      pen->box (pen, shape->rect, shape->radius, paint);
      sw_pen_centered_text (pen, sw_rect_get_center (shape->rect), *shape->text, style);
      break;
    case SW_GLYPH_DIAMOND:
      draw_diamond (pen, shape->rect, paint);
      break;
    }
}
