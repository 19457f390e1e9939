#include "ui/chart/paint/canvas.h"

#include "ui/chart/paint/draw.h"
#include "ui/chart/paint/pen-cairo.h"

#include <math.h>
#include <string.h>

/* Past this many damaged rectangles, one around them all is quicker to paint. */
#define MAX_DAMAGE_PIECES 6
#define STALE_VEIL 0.6
/* How far, in pixels, the pieces that stand for a curve may stray from it. */
#define TOLERANCE 0.2
#define FAR_TOLERANCE 0.7

/* Sizes and places are in device pixels. */
struct SwCanvas
{
  cairo_surface_t *frame;
  cairo_region_t *damage;
  SwScene *scene;
  SwHighlights *highlights; /* those in the frame, or NULL */
  const SwPalette *palette;
  double zoom;
  double scale; /* the zoom, times the density of the screen */
  gint64 left;  /* of the frame, in the scene at that scale */
  gint64 top;
  int width;
  int height;
};

SwCanvas *
sw_canvas_new (void)
{
  SwCanvas *canvas = g_new0 (SwCanvas, 1);

  canvas->damage = cairo_region_create ();
  return canvas;
}

void
sw_canvas_free (SwCanvas *canvas)
{
  if (canvas == NULL)
    return;
  g_clear_pointer (&canvas->frame, cairo_surface_destroy);
  g_clear_pointer (&canvas->scene, sw_scene_unref);
  cairo_region_destroy (canvas->damage);
  g_free (canvas->highlights);
  g_free (canvas);
}

static void
damage_pixels (SwCanvas *canvas, double left, double top, double right, double bottom)
{
  cairo_rectangle_int_t pixels = { (int) CLAMP (floor (left), 0, canvas->width),
                                   (int) CLAMP (floor (top), 0, canvas->height), 0, 0 };

  pixels.width = (int) CLAMP (ceil (right), 0, canvas->width) - pixels.x;
  pixels.height = (int) CLAMP (ceil (bottom), 0, canvas->height) - pixels.y;
  if (pixels.width <= 0 || pixels.height <= 0)
    return;
  cairo_region_union_rectangle (canvas->damage, &pixels);
  if (cairo_region_num_rectangles (canvas->damage) > MAX_DAMAGE_PIECES)
    {
      cairo_region_get_extents (canvas->damage, &pixels);
      cairo_region_union_rectangle (canvas->damage, &pixels);
    }
}

static void
damage_all (SwCanvas *canvas)
{
  damage_pixels (canvas, 0, 0, canvas->width, canvas->height);
}

static void
damage_shape (SwCanvas *canvas, const SwShape *shape)
{
  SwRect rect = sw_shape_get_reach (shape, canvas->zoom);

  damage_pixels (canvas, rect.x * canvas->scale - (double) canvas->left,
                 rect.y * canvas->scale - (double) canvas->top,
                 (rect.x + rect.width) * canvas->scale - (double) canvas->left,
                 (rect.y + rect.height) * canvas->scale - (double) canvas->top);
}

/* Those that the other highlights do not have. */
static void
damage_statuses (SwCanvas *canvas, const SwShape *shapes, const SwHighlights *these,
                 const SwHighlights *others)
{
  for (guint i = 0; i < these->n_statuses; i++)
    {
      const SwLine *other = sw_highlights_find_status (others, these->statuses[i].shape);

      if (other == NULL || !g_str_equal (other->text, these->statuses[i].line.text))
        damage_shape (canvas, &shapes[these->statuses[i].shape]);
    }
}

/* Takes the highlights. */
static void
update_highlights (SwCanvas *canvas, SwHighlights *new)
{
  g_autofree SwHighlights *old = canvas->highlights;
  guint n_shapes;
  const SwShape *shapes = sw_scene_get_shapes (canvas->scene, &n_shapes);

  canvas->highlights = new;
  if (old == NULL || new == NULL)
    {
      if (old != new)
        damage_all (canvas);
      return;
    }
  for (guint i = 0; i < G_N_ELEMENTS (new->arc); i++)
    if (old->arc[i].x != new->arc[i].x || old->arc[i].y != new->arc[i].y)
      damage_all (canvas);
  for (guint i = 0; i < n_shapes; i++)
    if (old->shapes[i] != new->shapes[i])
      damage_shape (canvas, &shapes[i]);
  damage_statuses (canvas, shapes, old, new);
  damage_statuses (canvas, shapes, new, old);
}

/* Moves the frame's pixels so that its corner shows another point. */
static void
scroll (SwCanvas *canvas, gint64 dx, gint64 dy)
{
  guchar *pixels = cairo_image_surface_get_data (canvas->frame);
  gint64 stride = cairo_image_surface_get_stride (canvas->frame);
  gint64 columns = canvas->width - ABS (dx);
  gint64 rows = canvas->height - ABS (dy);

  canvas->left += dx;
  canvas->top += dy;
  if (dx == 0 && dy == 0)
    return;
  if (columns <= 0 || rows <= 0)
    {
      damage_all (canvas);
      return;
    }

  cairo_surface_flush (canvas->frame);
  for (gint64 i = 0; i < rows; i++)
    {
      gint64 row = dy >= 0 ? i : canvas->height - 1 - i;

      memmove (pixels + row * stride + 4 * MAX (-dx, 0),
               pixels + (row + dy) * stride + 4 * MAX (dx, 0), 4 * columns);
    }
  cairo_surface_mark_dirty (canvas->frame);
  damage_pixels (canvas, dx > 0 ? (double) columns : 0, 0, dx > 0 ? canvas->width : (double) -dx,
                 canvas->height);
  damage_pixels (canvas, 0, dy > 0 ? (double) rows : 0, canvas->width,
                 dy > 0 ? canvas->height : (double) -dy);
}

static void
repaint (SwCanvas *canvas, cairo_rectangle_int_t pixels)
{
  /* A surface over just these pixels clips at no cost, and keeps cairo's coordinates small. */
  int stride = cairo_image_surface_get_stride (canvas->frame);
  cairo_surface_t *piece = cairo_image_surface_create_for_data (
      cairo_image_surface_get_data (canvas->frame) + (gsize) pixels.y * stride
          + 4 * (gsize) pixels.x,
      CAIRO_FORMAT_ARGB32, pixels.width, pixels.height, stride);
  cairo_t *cr = cairo_create (piece);
  SwRect area = { (double) (canvas->left + pixels.x) / canvas->scale,
                  (double) (canvas->top + pixels.y) / canvas->scale, pixels.width / canvas->scale,
                  pixels.height / canvas->scale };
  SwPen *pen;

  sw_set_source_ink (cr, canvas->palette, SW_INK_PAPER, 1);
  cairo_paint (cr);
  cairo_scale (cr, canvas->scale, canvas->scale);
  cairo_translate (cr, -area.x, -area.y);
  if (canvas->zoom < SW_MIN_TEXT_ZOOM)
    cairo_set_antialias (cr, CAIRO_ANTIALIAS_FAST);
  cairo_set_tolerance (cr, canvas->zoom < SW_MIN_TEXT_ZOOM ? FAR_TOLERANCE : TOLERANCE);
  pen = sw_pen_new_cairo (cr, canvas->palette);
  sw_scene_draw (canvas->scene, canvas->highlights, pen, area, canvas->zoom);
  sw_pen_free (pen);
  cairo_destroy (cr);
  cairo_surface_destroy (piece);
}

static void
update_frame (SwCanvas *canvas, SwScene *scene, const SwPalette *palette,
              const SwViewport *viewport, double density)
{
  int width = (int) ceil (viewport->width * density);
  int height = (int) ceil (viewport->height * density);
  double scale = viewport->zoom * density;

  if (canvas->frame == NULL || width != canvas->width || height != canvas->height)
    {
      g_clear_pointer (&canvas->frame, cairo_surface_destroy);
      canvas->frame = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
      canvas->width = width;
      canvas->height = height;
      damage_all (canvas);
    }
  if (scene != canvas->scene)
    {
      g_clear_pointer (&canvas->scene, sw_scene_unref);
      g_clear_pointer (&canvas->highlights, g_free);
      canvas->scene = sw_scene_ref (scene);
      damage_all (canvas);
    }
  if (palette != canvas->palette || scale != canvas->scale)
    damage_all (canvas);
  canvas->palette = palette;
  canvas->scale = scale;
  canvas->zoom = viewport->zoom;
  cairo_surface_set_device_scale (canvas->frame, density, density);
  scroll (canvas, llround (viewport->origin.x * scale) - canvas->left,
          llround (viewport->origin.y * scale) - canvas->top);
}

void
sw_canvas_paint (SwCanvas *canvas, cairo_t *cr, SwScene *scene, const SwOverlay *overlay,
                 const SwPalette *palette, const SwViewport *viewport)
{
  if (viewport->width <= 0 || viewport->height <= 0 || !(viewport->zoom > 0))
    return;
  update_frame (canvas, scene, palette, viewport, MAX (viewport->device_scale, 1));
  update_highlights (canvas, sw_scene_highlight (scene, overlay));

  /* Flushing also lets go of any copy that a recording surface still shares. */
  cairo_surface_flush (canvas->frame);
  for (int i = 0; i < cairo_region_num_rectangles (canvas->damage); i++)
    {
      cairo_rectangle_int_t pixels;

      cairo_region_get_rectangle (canvas->damage, i, &pixels);
      repaint (canvas, pixels);
    }
  cairo_surface_mark_dirty (canvas->frame);
  cairo_region_subtract (canvas->damage, canvas->damage);

  cairo_save (cr);
  cairo_set_source_surface (cr, canvas->frame, 0, 0);
  cairo_rectangle (cr, 0, 0, viewport->width, viewport->height);
  cairo_fill_preserve (cr);
  if (canvas->highlights != NULL && overlay->is_stale)
    {
      sw_set_source_ink (cr, palette, SW_INK_PAPER, STALE_VEIL);
      cairo_fill (cr);
    }
  cairo_new_path (cr);
  cairo_restore (cr);
}
