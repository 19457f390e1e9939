/* Writes a figure as a PNG. cairo paints a band of rows at a time and libpng encodes it, so the
 * picture's size depends neither on memory nor on the 32,767 pixels that a side of cairo's surfaces
 * can have. */
#include "ui/chart/export/figure.h"
#include "ui/chart/paint/pen-cairo.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <png.h>

#define BAND_PIXELS (256 * 1024)
#define MIN_BAND_ROWS 128
#define TILE_WIDTH 16384
/* What viewers built on libpng accept. */
#define MAX_SIDE 1000000
/* The default scale, unless it would give more pixels than this. */
#define SHARP_SCALE 1.5
#define MAX_SHARP_PIXELS 4e6
/* By default a picture shrinks to fit the limit, for as long as its text can be read. */
#define MIN_SCALE 0.5
/* zlib's default level would take seconds on a large picture. This one takes a third of that time,
 * for a file that is a quarter larger. */
#define LARGE_PIXELS 4e6
#define LARGE_PICTURE_LEVEL 3

typedef struct
{
  const SwFigure *figure;
  double scale;
  guint width;
  guint height;
  guint band_rows;
  guint32 *band;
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
          (guchar *) (picture->band + left), CAIRO_FORMAT_ARGB32, (int) width,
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
append_bytes (png_structp png, png_bytep bytes, size_t length)
{
  g_string_append_len (png_get_io_ptr (png), (const char *) bytes, (gssize) length);
}

static void
flush_nothing (G_GNUC_UNUSED png_structp png)
{
}

/* The size has been checked, so libpng fails only for lack of memory. It then aborts, like GLib. */
static GBytes *
encode (const Picture *picture, GCancellable *cancellable, GError **error)
{
  g_autoptr (GString) out = g_string_new (NULL);
  png_structp png = png_create_write_struct (PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
  png_infop info = png_create_info_struct (png);
  guint y;

  png_set_write_fn (png, out, append_bytes, flush_nothing);
  png_set_IHDR (png, info, picture->width, picture->height, 8, PNG_COLOR_TYPE_RGB,
                PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  /* Flat colours and repeated glyphs compress best as they are. */
  png_set_filter (png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
  if ((double) picture->width * picture->height > LARGE_PIXELS)
    png_set_compression_level (png, LARGE_PICTURE_LEVEL);
  png_write_info (png, info);
  /* cairo's pixel is 0xAARRGGBB in the processor's byte order. */
  png_set_filler (png, 0, G_BYTE_ORDER == G_BIG_ENDIAN ? PNG_FILLER_BEFORE : PNG_FILLER_AFTER);
  if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
    png_set_bgr (png);

  for (y = 0; y < picture->height && !g_cancellable_set_error_if_cancelled (cancellable, error);
       y++)
    {
      gsize row = y % picture->band_rows;

      if (row == 0)
        paint_band (picture, y);
      png_write_row (png, (png_const_bytep) (picture->band + row * picture->width));
    }
  if (y == picture->height)
    png_write_end (png, NULL);
  png_destroy_write_struct (&png, &info);
  return y == picture->height ? g_string_free_to_bytes (g_steal_pointer (&out)) : NULL;
}

GBytes *
sw_figure_write_png (const SwFigure *figure, GCancellable *cancellable, GError **error)
{
  double limit = (double) sw_limits_get (figure->job->limits, SW_LIMIT_PICTURE_SIZE);
  Picture picture = { .figure = figure, .scale = choose_scale (figure, limit) };
  double width = ceil (figure->width * picture.scale);
  double height = ceil (figure->height * picture.scale);
  g_autofree guint32 *band = NULL;

  if (width * height > limit || MAX (width, height) > MAX_SIDE)
    {
      g_autofree char *reason =
          width * height > limit
              ? sw_limits_describe_need (figure->job->limits, SW_LIMIT_PICTURE_SIZE,
                                         (guint64) (width * height))
              : g_strdup (_ ("past the million pixels that a side of a PNG can have"));

      g_set_error (error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE,
                   _ ("the PNG would be %.0f × %.0f pixels (SVG and PDF can have any size): %s"),
                   width, height, reason);
      return NULL;
    }

  picture.width = (guint) width;
  picture.height = (guint) height;
  picture.band_rows = MIN (MAX (BAND_PIXELS / picture.width, MIN_BAND_ROWS), picture.height);
  picture.band = band = g_new (guint32, (gsize) picture.width * picture.band_rows);
  return encode (&picture, cancellable, error);
}
