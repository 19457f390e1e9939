#include "ui/chart/export/pen-pdf.h"

#include "engine/base/decimal.h"

/* How far the control points of a quarter circle lie from the corner around it, in radii. */
#define CORNER_INSET 0.4477

typedef struct
{
  SwPen pen;
  GString *out;
  SwPdfFont **fonts;
  SwPaint paint; /* what the page is set to */
  SwTextStyle font;
} PdfPen;

/* Each operand ends in a space, and its operator follows. */
static void
put_number (PdfPen *self, double value, guint decimals)
{
  sw_append_rounded (self->out, value, decimals);
  g_string_append_c (self->out, ' ');
}

static void
put_points (PdfPen *self, const SwPoint *points, guint n_points, const char *verb)
{
  for (guint i = 0; i < n_points; i++)
    {
      put_number (self, points[i].x, 2);
      put_number (self, points[i].y, 2);
    }
  g_string_append (self->out, verb);
}

static void
set_ink (PdfPen *self, SwInk *current, SwInk ink)
{
  if (ink == SW_INK_NONE || ink == *current)
    return;
  *current = ink;
  for (int shift = 16; shift >= 0; shift -= 8)
    put_number (self, (self->pen.palette->colors[ink] >> shift & 0xff) / 255.0, 3);
  g_string_append (self->out, current == &self->paint.fill ? "rg " : "RG ");
}

static void
begin_shape (PdfPen *self, SwPaint style)
{
  double dashes[2];

  set_ink (self, &self->paint.fill, style.fill);
  set_ink (self, &self->paint.stroke, style.stroke);
  if (style.stroke == SW_INK_NONE
      || (style.width == self->paint.width && style.dash == self->paint.dash))
    return;
  self->paint.width = style.width;
  self->paint.dash = style.dash;
  put_number (self, style.width * self->pen.palette->line_scale, 2);
  g_string_append (self->out, "w[");
  if (sw_paint_get_dashes (style, dashes))
    {
      put_number (self, dashes[0], 2);
      put_number (self, dashes[1], 2);
    }
  g_string_append (self->out, "]0 d ");
}

static void
end_shape (PdfPen *self, SwPaint style)
{
  static const char *const operators[2][2] = { { "n\n", "S\n" }, { "f\n", "b\n" } };

  g_string_append (self->out, operators[style.fill != SW_INK_NONE][style.stroke != SW_INK_NONE]);
}

/* Clockwise from the top right corner. */
static void
put_rounded_box (PdfPen *self, SwRect rect, double radius)
{
  static const SwPoint sides[] = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } };
  SwPoint corner = { rect.x, rect.y };

  for (guint i = 0; i < 4; i++)
    {
      SwPoint next = sides[(i + 1) % 4];
      double length = i % 2 == 0 ? rect.width : rect.height;

      corner = sw_point_move (corner, sides[i], length);
      if (i == 0 || length > 2 * radius)
        put_points (self, (SwPoint[]){ sw_point_move (corner, sides[i], -radius) }, 1,
                    i == 0 ? "m " : "l ");
      put_points (self,
                  (SwPoint[]){ sw_point_move (corner, sides[i], -CORNER_INSET * radius),
                               sw_point_move (corner, next, CORNER_INSET * radius),
                               sw_point_move (corner, next, radius) },
                  3, "c ");
    }
  g_string_append (self->out, "h ");
}

static void
draw_box (SwPen *pen, SwRect rect, double radius, SwPaint style)
{
  PdfPen *self = (PdfPen *) pen;

  begin_shape (self, style);
  if (radius > 0)
    put_rounded_box (self, rect, radius);
  else
    put_points (self, (SwPoint[]){ { rect.x, rect.y }, { rect.width, rect.height } }, 2, "re ");
  end_shape (self, style);
}

static void
draw_path (PdfPen *self, const SwPoint *points, guint n_points, guint step, SwPaint style)
{
  begin_shape (self, style);
  put_points (self, points, 1, "m ");
  for (guint i = 1; i < n_points; i += step)
    put_points (self, points + i, step, step == 3 ? "c " : "l ");
  end_shape (self, style);
}

static void
draw_curve (SwPen *pen, const SwPoint *points, guint n_points, SwPaint style)
{
  draw_path ((PdfPen *) pen, points, n_points, 3, style);
}

static void
draw_polygon (SwPen *pen, const SwPoint *points, guint n_points, SwPaint style)
{
  draw_path ((PdfPen *) pen, points, n_points, 1, style);
}

static void
set_font (PdfPen *self, SwTextStyle style)
{
  if (self->font.pitch == style.pitch && self->font.is_bold == style.is_bold)
    return;
  self->font = style;
  g_string_append (self->out, style.is_bold ? "/F1 " : "/F0 ");
  put_number (self, style.pitch / SW_PITCH_PER_EM, 3);
  g_string_append (self->out, "Tf ");
}

static void
put_characters (PdfPen *self, const char *text, gsize length)
{
  g_string_append_c (self->out, '<');
  for (const char *at = text; at < text + length; at = g_utf8_next_char (at))
    {
      gunichar character = g_utf8_get_char (at);

      sw_pdf_font_use (self->fonts[self->font.is_bold ? 1 : 0], character);
      for (int shift = 12; shift >= 0; shift -= 4)
        g_string_append_c (self->out, "0123456789ABCDEF"[character >> shift & 15]);
    }
  g_string_append (self->out, ">Tj ");
}

static void
draw_text (SwPen *pen, SwPoint at, SwLine line, SwTextStyle style)
{
  PdfPen *self = (PdfPen *) pen;
  SwInk ink;

  g_string_append (self->out, "BT 1 0 0 -1 ");
  put_points (self, &(SwPoint){ at.x, at.y + sw_text_style_get_drop (style) }, 1, "Tm ");
  set_font (self, style);
  for (gsize start = 0, length; line.text[start] != '\0'; start += length)
    {
      length = sw_line_measure_run (line, start, style, &ink);
      set_ink (self, &self->paint.fill, ink);
      put_characters (self, line.text + start, length);
    }
  g_string_append (self->out, "ET\n");
}

static void
translate (SwPen *pen, double dx, double dy)
{
  g_string_append (((PdfPen *) pen)->out, "1 0 0 1 ");
  put_points ((PdfPen *) pen, &(SwPoint){ dx, dy }, 1, "cm\n");
}

static void
finish (SwPen *pen)
{
  g_string_append (((PdfPen *) pen)->out, "Q\n");
}

SwPen *
sw_pen_new_pdf (GString *out, SwPdfFont *fonts[2], const SwPalette *palette)
{
  PdfPen *self = g_new (PdfPen, 1);

  *self = (PdfPen){ .pen = { .palette = palette,
                             .box = draw_box,
                             .curve = draw_curve,
                             .polygon = draw_polygon,
                             .text = draw_text,
                             .translate = translate,
                             .finish = finish },
                    .out = out,
                    .fonts = fonts };
  /* Round caps and joins. */
  g_string_append (out, "q 1 J 1 j\n");
  return &self->pen;
}
