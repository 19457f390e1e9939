#include "ui/chart/paint/sketch.h"

#include <math.h>

#define CURRENT_RADIUS 4.5

typedef struct
{
  SwPen pen;
  cairo_surface_t *surface;
  guint32 *pixels;
  int width;
  int height;
  gsize stride; /* in pixels */
  SwPoint origin;
  double scale;
} Sketch;

static inline void
blend (Sketch *self, int x, int y, guint32 color, double cover)
{
  guint32 alpha = (guint32) (CLAMP (cover, 0, 1) * 256);
  guint32 *pixel;

  if (x < 0 || y < 0 || x >= self->width || y >= self->height)
    return;
  pixel = &self->pixels[y * self->stride + x];
  *pixel = 0xff000000
           | (((color & 0xff00ff) * alpha + (*pixel & 0xff00ff) * (256 - alpha)) >> 8 & 0xff00ff)
           | (((color & 0xff00) * alpha + (*pixel & 0xff00) * (256 - alpha)) >> 8 & 0xff00);
}

static SwPoint
to_pixels (const Sketch *self, SwPoint point)
{
  return (SwPoint){ (point.x - self->origin.x) * self->scale,
                    (point.y - self->origin.y) * self->scale };
}

/* One sample for each pixel along the longer axis, shared between the two pixels nearest to it. */
static void
draw_hairline (Sketch *self, SwPoint a, SwPoint b, guint32 color, double strength)
{
  gboolean is_steep = fabs (b.y - a.y) > fabs (b.x - a.x);
  SwPoint from = is_steep ? (SwPoint){ a.y, a.x } : a;
  SwPoint to = is_steep ? (SwPoint){ b.y, b.x } : b;
  double limit = is_steep ? self->height : self->width;
  int first = (int) ceil (CLAMP (MIN (from.x, to.x) - 0.5, 0, limit));
  int end = (int) ceil (CLAMP (MAX (from.x, to.x) - 0.5, 0, limit));
  double slope = first < end ? (to.y - from.y) / (to.x - from.x) : 0;

  for (int along = first; along < end; along++)
    {
      double across = from.y + (along + 0.5 - from.x) * slope - 0.5;
      int near = (int) floor (across);
      double share = across - near;

      blend (self, is_steep ? near : along, is_steep ? along : near, color, strength * (1 - share));
      blend (self, is_steep ? near + 1 : along, is_steep ? along : near + 1, color,
             strength * share);
    }
}

static void
draw_curve (SwPen *pen, const SwPoint *points, guint n_points, SwPaint paint)
{
  Sketch *self = (Sketch *) pen;
  guint32 color = pen->palette->colors[paint.stroke];
  double strength =
      CLAMP (0.3 + 1.2 * paint.width * self->scale, 0, 1) * MAX (paint.width - 0.6, 1);

  for (guint i = 0; i + 3 < n_points; i += 3)
    {
      SwPoint last = to_pixels (self, points[i]);
      SwPoint end = to_pixels (self, points[i + 3]);
      guint pieces = (guint) CLAMP (sqrt (fabs (end.y - last.y)), 1, 12);

      if (MAX (last.x, end.x) < -8 || MIN (last.x, end.x) > self->width + 8)
        continue;
      for (guint j = 1; j <= pieces; j++)
        {
          SwPoint next =
              j == pieces ? end
                          : to_pixels (self, sw_curve_get_point (points + i, (double) j / pieces));

          draw_hairline (self, last, next, color, strength);
          last = next;
        }
    }
}

static void
fill_box (Sketch *self, SwRect rect, double radius, SwInk ink)
{
  guint32 color = self->pen.palette->colors[ink];
  SwPoint center = sw_rect_get_center (rect);
  int left = (int) CLAMP (rect.x, 0, self->width);
  int right = (int) CLAMP (rect.x + rect.width + 1, 0, self->width);
  int bottom = (int) CLAMP (rect.y + rect.height + 1, 0, self->height);

  for (int y = (int) CLAMP (rect.y, 0, self->height); y < bottom; y++)
    {
      double dy = fabs (y + 0.5 - center.y) - rect.height / 2 + radius;

      for (int x = left; x < right; x++)
        {
          double dx = fabs (x + 0.5 - center.x) - rect.width / 2 + radius;
          double distance = dx > 0 && dy > 0 ? sqrt (dx * dx + dy * dy) : MAX (dx, dy);

          blend (self, x, y, color, radius + 0.5 - distance);
        }
    }
}

static void
draw_box (SwPen *pen, SwRect rect, double radius, SwPaint paint)
{
  Sketch *self = (Sketch *) pen;
  SwPoint corner = to_pixels (self, (SwPoint){ rect.x, rect.y });
  gboolean is_state = rect.height == 2 * radius;

  rect = (SwRect){ corner.x, corner.y, rect.width * self->scale, rect.height * self->scale };
  radius *= self->scale;
  if (paint.fill == SW_INK_NONE)
    {
      /* A frame cannot be drawn around what is already there, so a selection becomes a dot. */
      if (paint.stroke == SW_INK_SELECTED)
        fill_box (self, sw_rect_around (sw_rect_get_center (rect), 5, 5), 2.5, paint.stroke);
      return;
    }
  if ((paint.fill == SW_INK_CURRENT || paint.stroke == SW_INK_BAD) && radius < CURRENT_RADIUS)
    {
      rect = sw_rect_grow (rect, CURRENT_RADIUS - radius);
      radius = CURRENT_RADIUS;
    }
  /* A card takes the grey of its text. A state is an outline for as long as it has an inside. */
  if (paint.stroke == SW_INK_NONE)
    fill_box (self, rect, radius, paint.fill);
  else
    fill_box (self, rect, radius, paint.stroke);
  if (paint.stroke != SW_INK_NONE && is_state && radius > 2)
    fill_box (self, sw_rect_grow (rect, -0.8), radius - 0.8, paint.fill);
}

static void
draw_polygon (G_GNUC_UNUSED SwPen *pen, G_GNUC_UNUSED const SwPoint *points,
              G_GNUC_UNUSED guint n_points, G_GNUC_UNUSED SwPaint paint)
{
}

static void
finish (SwPen *pen)
{
  cairo_surface_mark_dirty (((Sketch *) pen)->surface);
}

SwPen *
sw_pen_new_sketch (cairo_surface_t *surface, SwRect area, double scale, const SwPalette *palette)
{
  Sketch *self = g_new0 (Sketch, 1);

  cairo_surface_flush (surface);
  *self = (Sketch){ .pen = { .palette = palette,
                             .box = draw_box,
                             .curve = draw_curve,
                             .polygon = draw_polygon,
                             .finish = finish },
                    .surface = surface,
                    .pixels = (guint32 *) cairo_image_surface_get_data (surface),
                    .width = cairo_image_surface_get_width (surface),
                    .height = cairo_image_surface_get_height (surface),
                    .stride = cairo_image_surface_get_stride (surface) / 4,
                    .origin = { area.x, area.y },
                    .scale = scale };
  return &self->pen;
}
