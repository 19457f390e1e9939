/* A PNG is painted a band at a time, so that its size depends neither on memory nor on the 32,767
 * pixels that a side of cairo's surfaces can have. */
#include "ui/chart/figure.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <png.h>

#define BAND_PIXELS (256 * 1024)
#define MIN_BAND_ROWS 128
#define TILE_WIDTH 16384
/* What libpng and the viewers built on it accept. */
#define MAX_SIDE 1000000
/* By default a picture has the size of print, unless that makes it larger than this. */
#define SHARP_SCALE 1.5
#define MAX_SHARP_PIXELS 4e6
/* By default a picture shrinks to fit the limit, for as long as its text can be read. */
#define MIN_SCALE 0.5

typedef struct
{
  const SwFigure *figure;
  double scale;
  guint width;
  guint height;
  guint band_rows;
  guint32 *band;
  guint8 *row;
} Picture;

static double
choose_scale (const SwFigure *figure, double limit)
{
  double pixels = (figure->width + 2) * (figure->height + 2);

  if (figure->job->scale > 0)
    return figure->job->scale;
  if (SHARP_SCALE * SHARP_SCALE * pixels <= MIN (MAX_SHARP_PIXELS, limit))
    return SHARP_SCALE;
  return CLAMP (floor (8 * sqrt (limit / pixels)) / 8, MIN_SCALE, 1);
}

static void
paint_band (const Picture *picture, guint top)
{
  for (guint left = 0; left < picture->width; left += TILE_WIDTH)
    {
      guint width = MIN (picture->width - left, TILE_WIDTH);
      cairo_surface_t *tile = cairo_image_surface_create_for_data (
          (guchar *) (picture->band + left), CAIRO_FORMAT_RGB24, (int) width,
          (int) picture->band_rows, 4 * (int) picture->width);
      cairo_t *cr = cairo_create (tile);
      double scale = picture->scale;
      SwPen *pen;

      sw_set_source_ink (cr, picture->figure->palette, SW_INK_PAPER, 1);
      cairo_paint (cr);
      cairo_translate (cr, -(double) left, -(double) top);
      cairo_scale (cr, scale, scale);
      pen = sw_pen_new_cairo (cr, picture->figure->palette);
      sw_figure_draw (
          picture->figure, pen,
          (SwRect){ left / scale, top / scale, width / scale, picture->band_rows / scale });
      sw_pen_free (pen);
      cairo_destroy (cr);
      cairo_surface_destroy (tile);
    }
}

static void
write_rows (const Picture *picture, png_structp png, GCancellable *cancellable)
{
  for (guint y = 0; y < picture->height && !g_cancellable_is_cancelled (cancellable); y++)
    {
      const guint32 *pixels = picture->band + (gsize) (y % picture->band_rows) * picture->width;
      guint8 *at = picture->row;

      if (y % picture->band_rows == 0)
        paint_band (picture, y);
      for (guint x = 0; x < picture->width; x++)
        {
          *at++ = (guint8) (pixels[x] >> 16);
          *at++ = (guint8) (pixels[x] >> 8);
          *at++ = (guint8) pixels[x];
        }
      png_write_row (png, picture->row);
    }
}

static void
append_bytes (png_structp png, png_bytep bytes, size_t length)
{
  g_string_append_len (png_get_io_ptr (png), (const char *) bytes, (gssize) length);
}

static GBytes *
encode (const Picture *picture, GCancellable *cancellable)
{
  GString *out = g_string_new (NULL);
  png_structp png = png_create_write_struct (PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
  png_infop info = png_create_info_struct (png);

  png_set_write_fn (png, out, append_bytes, NULL);
  png_set_IHDR (png, info, picture->width, picture->height, 8, PNG_COLOR_TYPE_RGB,
                PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_filter (png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
  png_set_compression_level (png, 1);
  png_write_info (png, info);
  write_rows (picture, png, cancellable);
  if (!g_cancellable_is_cancelled (cancellable))
    png_write_end (png, info);
  png_destroy_write_struct (&png, &info);
  return g_string_free_to_bytes (out);
}

GBytes *
sw_figure_write_png (const SwFigure *figure, GCancellable *cancellable, GError **error)
{
  double limit = (double) sw_limits_get (figure->job->limits, SW_LIMIT_PICTURE_SIZE);
  Picture picture = { .figure = figure, .scale = choose_scale (figure, limit) };
  double width = ceil (figure->width * picture.scale);
  double height = ceil (figure->height * picture.scale);
  g_autoptr (GBytes) bytes = NULL;

  if (width * height > limit || MAX (width, height) > MAX_SIDE)
    {
      g_autofree char *reason =
          width * height > limit
              ? sw_limits_describe (figure->job->limits, SW_LIMIT_PICTURE_SIZE)
              : g_strdup (_ ("past the million pixels that a side of a PNG can have"));

      g_set_error (error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE,
                   _ ("the PNG would be %.0f × %.0f pixels (SVG and PDF can have any size): %s"),
                   width, height, reason);
      return NULL;
    }

  picture.width = (guint) width;
  picture.height = (guint) height;
  picture.band_rows = MIN (MAX (BAND_PIXELS / picture.width, MIN_BAND_ROWS), picture.height);
  picture.band = g_new (guint32, (gsize) picture.width * picture.band_rows);
  picture.row = g_malloc (3 * (gsize) picture.width);
  bytes = encode (&picture, cancellable);
  g_free (picture.band);
  g_free (picture.row);
  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL
                                                                   : g_steal_pointer (&bytes);
}
