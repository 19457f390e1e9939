#include "ui/chart/paint/pen.h"

void
sw_pen_free (SwPen *pen)
{
  pen->finish (pen);
  g_free (pen);
}

gboolean
sw_paint_get_dashes (SwPaint style, double lengths[2])
{
  lengths[0] = style.dash == SW_DASH_DASHED ? 3.5 + style.width : 0.1;
  lengths[1] = style.dash == SW_DASH_DASHED ? 3 + 1.4 * style.width : 1 + 1.8 * style.width;
  return style.dash != SW_DASH_NONE;
}

double
sw_text_style_get_baseline (SwTextStyle style)
{
  return 0.35 * style.pitch / SW_PITCH_PER_EM;
}

gsize
sw_line_measure_run (SwLine line, gsize start, SwTextStyle style, SwInk *ink)
{
  gboolean has_inks = style.ink == SW_INK_NONE && line.inks != NULL;
  gsize end = start;

  while (line.text[end] != '\0' && (!has_inks || line.inks[end] == line.inks[start]))
    end++;
  *ink = has_inks ? line.inks[start] : style.ink != SW_INK_NONE ? style.ink : SW_INK_TEXT;
  return end - start;
}

void
sw_pen_line (SwPen *pen, SwPoint from, SwPoint to, SwPaint style)
{
  pen->path (pen, SW_PATH_LINES, (SwPoint[]){ from, to }, 2, style);
}

void
sw_pen_disc (SwPen *pen, SwPoint center, double radius, SwPaint style)
{
  pen->box (pen, sw_rect_around (center, 2 * radius, 2 * radius), radius, style);
}

void
sw_pen_centered_text (SwPen *pen, SwPoint center, SwLine line, SwTextStyle style)
{
  pen->text (pen, (SwPoint){ center.x - line.columns * style.pitch / 2, center.y }, line, style);
}

void
sw_pen_arrowhead (SwPen *pen, SwPoint tip, SwPoint direction, double length, SwInk ink)
{
  SwPoint back = { -direction.x * length, -direction.y * length };
  SwPoint side = { back.y * 0.42, -back.x * 0.42 };
  SwPoint points[] = {
    tip,
    { tip.x + back.x + side.x, tip.y + back.y + side.y },
    { tip.x + back.x * 0.8, tip.y + back.y * 0.8 },
    { tip.x + back.x - side.x, tip.y + back.y - side.y },
  };

  pen->path (pen, SW_PATH_LINES, points, G_N_ELEMENTS (points), (SwPaint){ .fill = ink });
}

void
sw_pen_cross (SwPen *pen, SwPoint center, double reach, SwInk ink)
{
  for (int slope = -1; slope <= 1; slope += 2)
    sw_pen_line (pen, (SwPoint){ center.x - reach, center.y - slope * reach },
                 (SwPoint){ center.x + reach, center.y + slope * reach },
                 (SwPaint){ .stroke = ink, .width = 1.8 });
}
