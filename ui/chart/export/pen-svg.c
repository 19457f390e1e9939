#include "ui/chart/export/pen-svg.h"

#include "engine/base/decimal.h"

#include <string.h>

#define DECIMALS 1

typedef struct
{
  SwPen pen;
  GString *out;
  SwPoint origin;
} SvgPen;

static void
put_attribute (GString *out, const char *name, double value)
{
  g_string_append_printf (out, " %s=\"", name);
  sw_append_rounded (out, value, DECIMALS);
  g_string_append_c (out, '"');
}

static void
put_ink (SvgPen *self, const char *name, SwInk ink)
{
  if (ink != SW_INK_NONE)
    g_string_append_printf (self->out, " %s=\"#%06x\"", name, self->pen.palette->colors[ink]);
}

/* Quotes stay as they are, so that a search for 'a' finds it. */
static void
put_text (GString *out, const char *text, gsize length)
{
  for (const char *at = text; at < text + length; at++)
    if (*at == '<')
      g_string_append (out, "&lt;");
    else if (*at == '>')
      g_string_append (out, "&gt;");
    else if (*at == '&')
      g_string_append (out, "&amp;");
    else if ((guchar) *at == 0xef && (g_utf8_get_char (at) | 1) == 0xffff)
      {
        /* XML has no way to hold these two. */
        g_string_append_printf (out, "U+%04X", g_utf8_get_char (at));
        at += 2;
      }
    else
      g_string_append_c (out, *at);
}

static void
put_point (SvgPen *self, char command, SwPoint point)
{
  g_string_append_c (self->out, command);
  sw_append_rounded (self->out, self->origin.x + point.x, DECIMALS);
  g_string_append_c (self->out, ',');
  sw_append_rounded (self->out, self->origin.y + point.y, DECIMALS);
}

static void
end_shape (SvgPen *self, SwPaint style)
{
  double dashes[2];

  put_ink (self, "fill", style.fill);
  put_ink (self, "stroke", style.stroke);
  if (style.stroke != SW_INK_NONE)
    put_attribute (self->out, "stroke-width", style.width * self->pen.palette->line_scale);
  if (style.stroke != SW_INK_NONE && sw_paint_get_dashes (style, dashes))
    {
      g_string_append (self->out, " stroke-dasharray=\"");
      sw_append_rounded (self->out, dashes[0], DECIMALS);
      g_string_append_c (self->out, ' ');
      sw_append_rounded (self->out, dashes[1], DECIMALS);
      g_string_append_c (self->out, '"');
    }
  if (style.fill == SW_INK_NONE && style.stroke == SW_INK_NONE)
    g_string_append (self->out, " pointer-events=\"all\"");
  g_string_append (self->out, "/>\n");
}

static void
draw_box (SwPen *pen, SwRect rect, double radius, SwPaint style)
{
  SvgPen *self = (SvgPen *) pen;

  if (rect.width == 2 * radius && rect.height == 2 * radius)
    {
      g_string_append (self->out, "<circle");
      put_attribute (self->out, "cx", self->origin.x + rect.x + radius);
      put_attribute (self->out, "cy", self->origin.y + rect.y + radius);
      put_attribute (self->out, "r", radius);
    }
  else
    {
      g_string_append (self->out, "<rect");
      put_attribute (self->out, "x", self->origin.x + rect.x);
      put_attribute (self->out, "y", self->origin.y + rect.y);
      put_attribute (self->out, "width", rect.width);
      put_attribute (self->out, "height", rect.height);
      if (radius > 0)
        put_attribute (self->out, "rx", radius);
    }
  end_shape (self, style);
}

static void
draw_path (SwPen *pen, SwPathKind kind, const SwPoint *points, guint n_points, SwPaint style)
{
  SvgPen *self = (SvgPen *) pen;

  g_string_append (self->out, "<path d=\"");
  put_point (self, 'M', points[0]);
  put_point (self, kind == SW_PATH_CURVES ? 'C' : 'L', points[1]);
  for (guint i = 2; i < n_points; i++)
    put_point (self, ' ', points[i]);
  g_string_append (self->out, style.fill != SW_INK_NONE ? "Z\"" : "\"");
  end_shape (self, style);
}

/* Faint punctuation takes the ink before it, so that no <tspan> splits a label that one might
 * search the file for. */
static SwInk
get_ink (SwLine line, gsize index, SwInk before)
{
  return line.inks[index] == SW_INK_FAINT ? before : line.inks[index];
}

static void
put_runs (SvgPen *self, SwLine line, SwInk base)
{
  gsize length = strlen (line.text);

  for (gsize start = 0, end = 0; start < length; start = end)
    {
      SwInk ink = get_ink (line, start, base);

      while (end < length && get_ink (line, end, ink) == ink)
        end++;
      if (ink != base)
        {
          g_string_append (self->out, "<tspan");
          put_ink (self, "fill", ink);
          g_string_append_c (self->out, '>');
        }
      put_text (self->out, line.text + start, end - start);
      if (ink != base)
        g_string_append (self->out, "</tspan>");
    }
}

static void
draw_text (SwPen *pen, SwPoint at, SwLine line, SwTextStyle style)
{
  SvgPen *self = (SvgPen *) pen;
  SwInk ink = style.ink != SW_INK_NONE ? style.ink : SW_INK_TEXT;

  g_string_append (self->out, "<text");
  put_attribute (self->out, "x", self->origin.x + at.x);
  put_attribute (self->out, "y", self->origin.y + at.y + sw_text_style_get_baseline (style));
  put_attribute (self->out, "font-size", style.pitch / SW_PITCH_PER_EM);
  /* Whatever font the viewer picks, the line keeps to its room. */
  if (line.columns > 1)
    put_attribute (self->out, "textLength", line.columns * style.pitch);
  if (style.is_bold)
    g_string_append (self->out, " font-weight=\"bold\"");
  put_ink (self, "fill", ink);
  if (line.text[0] == ' ' || strstr (line.text, "  ") != NULL)
    g_string_append (self->out, " xml:space=\"preserve\"");
  g_string_append_c (self->out, '>');
  if (style.ink == SW_INK_NONE && line.inks != NULL)
    put_runs (self, line, ink);
  else
    put_text (self->out, line.text, strlen (line.text));
  g_string_append (self->out, "</text>\n");
}

static void
put_title (GString *out, const char *title)
{
  g_string_append (out, "<title>");
  put_text (out, title, strlen (title));
  g_string_append (out, "</title>\n");
}

static void
begin_group (SwPen *pen, const char *kind, const char *title)
{
  GString *out = ((SvgPen *) pen)->out;

  g_string_append_printf (out, "<g class=\"%s\">", kind);
  put_title (out, title);
}

static void
end_group (SwPen *pen)
{
  g_string_append (((SvgPen *) pen)->out, "</g>\n");
}

static void
translate (SwPen *pen, double dx, double dy)
{
  ((SvgPen *) pen)->origin.x += dx;
  ((SvgPen *) pen)->origin.y += dy;
}

static void
finish (SwPen *pen)
{
  g_string_append (((SvgPen *) pen)->out, "</svg>\n");
}

SwPen *
sw_pen_new_svg (GString *out, double width, double height, const char *title,
                const SwPalette *palette)
{
  SvgPen *self = g_new0 (SvgPen, 1);

  self->pen =
      (SwPen){ palette, draw_box, draw_path, draw_text, begin_group, end_group, translate, finish };
  self->out = out;

  g_string_append (out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                        "<svg xmlns=\"http://www.w3.org/2000/svg\"");
  put_attribute (out, "width", width);
  put_attribute (out, "height", height);
  g_string_append (out, " viewBox=\"0 0 ");
  sw_append_rounded (out, width, DECIMALS);
  g_string_append_c (out, ' ');
  sw_append_rounded (out, height, DECIMALS);
  g_string_append (out, "\" fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\""
                        " font-family=\"DejaVu Sans Mono, Menlo, Consolas, monospace\">\n");
  put_title (out, title);
  return &self->pen;
}
