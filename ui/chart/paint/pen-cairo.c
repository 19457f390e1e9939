/* Nearly all text is Latin, which needs no shaping: each glyph is placed in its own column. Pango
 * shapes the rest, with the calling thread's font map, so threads share no Pango object. */
#include "ui/chart/paint/pen-cairo.h"

#include <fontconfig/fontconfig.h>
#include <pango/pangocairo.h>

/* Where it is not installed, fontconfig gives another monospace font. */
#define FAMILY "DejaVu Sans Mono"
#define MAX_GLYPHS 128

typedef struct
{
  SwPen pen;
  cairo_t *cr;
  SwTextStyle font; /* what cr is set to */
} CairoPen;

void
sw_set_source_ink (cairo_t *cr, const SwPalette *palette, SwInk ink, double alpha)
{
  guint32 color = palette->colors[ink];

  cairo_set_source_rgba (cr, (color >> 16) / 255.0, (color >> 8 & 0xff) / 255.0,
                         (color & 0xff) / 255.0, alpha);
}

static void
set_ink (CairoPen *self, SwInk ink)
{
  sw_set_source_ink (self->cr, self->pen.palette, ink, 1);
}

static void
paint_path (CairoPen *self, SwPaint style)
{
  double dashes[2];

  if (style.fill != SW_INK_NONE)
    {
      set_ink (self, style.fill);
      cairo_fill_preserve (self->cr);
    }
  if (style.stroke != SW_INK_NONE)
    {
      set_ink (self, style.stroke);
      cairo_set_line_width (self->cr, style.width * self->pen.palette->line_scale);
      cairo_set_dash (self->cr, dashes, sw_paint_get_dashes (style, dashes) ? 2 : 0, 0);
      cairo_stroke (self->cr);
    }
  cairo_new_path (self->cr);
}

static void
draw_box (SwPen *pen, SwRect rect, double radius, SwPaint style)
{
  CairoPen *self = (CairoPen *) pen;
  double left = rect.x + radius;
  double top = rect.y + radius;
  double right = rect.x + rect.width - radius;
  double bottom = rect.y + rect.height - radius;

  if (radius <= 0)
    cairo_rectangle (self->cr, rect.x, rect.y, rect.width, rect.height);
  else
    {
      cairo_arc (self->cr, right, top, radius, -G_PI_2, 0);
      cairo_arc (self->cr, right, bottom, radius, 0, G_PI_2);
      cairo_arc (self->cr, left, bottom, radius, G_PI_2, G_PI);
      cairo_arc (self->cr, left, top, radius, G_PI, 3 * G_PI_2);
      cairo_close_path (self->cr);
    }
  paint_path (self, style);
}

static void
draw_path (SwPen *pen, SwPathKind kind, const SwPoint *points, guint n_points, SwPaint style)
{
  CairoPen *self = (CairoPen *) pen;

  cairo_move_to (self->cr, points[0].x, points[0].y);
  for (const SwPoint *at = points + 1; at < points + n_points; at += kind == SW_PATH_CURVES ? 3 : 1)
    if (kind == SW_PATH_CURVES)
      cairo_curve_to (self->cr, at[0].x, at[0].y, at[1].x, at[1].y, at[2].x, at[2].y);
    else
      cairo_line_to (self->cr, at->x, at->y);
  if (style.fill != SW_INK_NONE)
    cairo_close_path (self->cr);
  paint_path (self, style);
}

static void
set_font (CairoPen *self, SwTextStyle style)
{
  if (self->font.pitch == style.pitch && self->font.is_bold == style.is_bold)
    return;
  self->font = style;
  cairo_select_font_face (self->cr, FAMILY, CAIRO_FONT_SLANT_NORMAL,
                          style.is_bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
  cairo_set_font_size (self->cr, style.pitch / SW_PITCH_PER_EM);
}

/* Whether each character is one column wide and one glyph, whatever stands beside it. */
static gboolean
is_simple (const char *text, gsize length)
{
  for (const char *at = text; at < text + length; at = g_utf8_next_char (at))
    {
      gunichar character = g_utf8_get_char (at);

      if (character >= 0x300 && (character < 0x2010 || character > 0x21ff))
        return FALSE;
    }
  return TRUE;
}

/* FALSE if the font lacks a character. */
static gboolean
show_glyphs (CairoPen *self, SwPoint origin, const char *text, gsize length)
{
  cairo_glyph_t room[MAX_GLYPHS];
  cairo_glyph_t *glyphs = room;
  int n_glyphs = MAX_GLYPHS;
  gboolean is_complete =
      cairo_scaled_font_text_to_glyphs (cairo_get_scaled_font (self->cr), 0, 0, text, (int) length,
                                        &glyphs, &n_glyphs, NULL, NULL, NULL)
      == CAIRO_STATUS_SUCCESS;

  for (int i = 0; is_complete && i < n_glyphs; i++)
    {
      is_complete = glyphs[i].index != 0;
      glyphs[i].x = origin.x + i * self->font.pitch;
      glyphs[i].y = origin.y;
    }
  if (is_complete)
    cairo_show_glyphs (self->cr, glyphs, n_glyphs);
  if (glyphs != room)
    cairo_glyph_free (glyphs);
  return is_complete;
}

/* Centres the text in the width that its columns have, and narrows it if it is too wide. */
static void
show_with_pango (CairoPen *self, SwPoint origin, const char *text, gsize length, double room)
{
  g_autoptr (PangoLayout) layout = pango_cairo_create_layout (self->cr);
  PangoFontDescription *font = pango_font_description_from_string (FAMILY);
  PangoRectangle extents;
  double width;

  pango_font_description_set_absolute_size (font, self->font.pitch / SW_PITCH_PER_EM * PANGO_SCALE);
  pango_font_description_set_weight (font,
                                     self->font.is_bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_layout_set_font_description (layout, font);
  pango_font_description_free (font);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_text (layout, text, (int) length);
  pango_layout_get_extents (layout, NULL, &extents);
  width = pango_units_to_double (extents.width);

  cairo_save (self->cr);
  cairo_translate (self->cr, origin.x + MAX (room - width, 0) / 2, origin.y);
  if (width > room && room > 0)
    cairo_scale (self->cr, room / width, 1);
  pango_cairo_show_layout_line (self->cr, pango_layout_get_line_readonly (layout, 0));
  cairo_restore (self->cr);
  cairo_new_path (self->cr);
}

static void
draw_text (SwPen *pen, SwPoint at, SwLine line, SwTextStyle style)
{
  CairoPen *self = (CairoPen *) pen;
  SwInk ink;

  set_font (self, style);
  at.y += sw_text_style_get_baseline (style);
  for (gsize start = 0, length; line.text[start] != '\0'; start += length)
    {
      const char *run = line.text + start;
      double room;

      length = sw_line_measure_run (line, start, style, &ink);
      room = style.pitch * sw_text_count_columns (run, (gssize) length);
      set_ink (self, ink);
      if (!is_simple (run, length) || !show_glyphs (self, at, run, length))
        show_with_pango (self, at, run, length, room);
      at.x += room;
    }
}

static void
translate (SwPen *pen, double dx, double dy)
{
  cairo_translate (((CairoPen *) pen)->cr, dx, dy);
}

static void
finish (SwPen *pen)
{
  cairo_restore (((CairoPen *) pen)->cr);
}

SwPen *
sw_pen_new_cairo (cairo_t *cr, const SwPalette *palette)
{
  CairoPen *self = g_new0 (CairoPen, 1);
  cairo_font_options_t *options = cairo_font_options_create ();

  self->pen =
      (SwPen){ palette, draw_box, draw_path, draw_text, .translate = translate, .finish = finish };
  self->cr = cr;

  /* cairo leaves this to its caller, and fontconfig 2.17 warns if nobody has done it. */
  FcInit ();
  cairo_save (cr);
  cairo_new_path (cr);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  cairo_set_font_options (cr, options);
  cairo_font_options_destroy (options);
  return &self->pen;
}
