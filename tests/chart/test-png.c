/* What the PNG encoder writes, read back by cairo with libpng, which checks every checksum. */
#include "tests/chart/test-chart.h"
#include "ui/chart/export/png-encoder.h"

#include <cairo.h>

static cairo_status_t
read_bytes (void *stream, unsigned char *bytes, unsigned int length)
{
  return g_input_stream_read (stream, bytes, length, NULL, NULL) == length
             ? CAIRO_STATUS_SUCCESS
             : CAIRO_STATUS_READ_ERROR;
}

/* Noise, runs of every length, and copies from near and far that cross the ends of rows. */
static guint32 *
make_pixels (GRand *chance, int count)
{
  guint32 *pixels = g_new (guint32, count);

  for (int at = 0; at < count;)
    {
      int kind = at > 0 ? g_rand_int_range (chance, 0, 3) : 0;
      int back = kind == 2 ? g_rand_int_range (chance, 0, MIN (at, 12000)) + 1 : 1;
      int length = g_rand_int_range (chance, 1, g_rand_boolean (chance) ? 6 : 300);

      for (; length > 0 && at < count; length--, at++)
        pixels[at] = kind == 0 ? g_rand_int (chance) | 0xff000000 : pixels[at - back];
    }
  return pixels;
}

static void
check_round_trip (GRand *chance, int width, int height)
{
  g_autofree guint32 *pixels = make_pixels (chance, width * height);
  g_autoptr (SwPngEncoder) encoder = sw_png_encoder_new (width, height);
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (GInputStream) stream = NULL;
  cairo_surface_t *read;

  for (int top = 0, rows; top < height; top += rows)
    {
      rows = g_rand_int_range (chance, 1, height - top + 1);
      sw_png_encoder_add_rows (encoder, pixels + (gsize) top * width, rows);
    }
  bytes = sw_png_encoder_finish (encoder);
  stream = g_memory_input_stream_new_from_bytes (bytes);
  read = cairo_image_surface_create_from_png_stream (read_bytes, stream);
  g_assert_cmpint (cairo_surface_status (read), ==, CAIRO_STATUS_SUCCESS);
  g_assert_cmpmem (cairo_image_surface_get_data (read),
                   cairo_image_surface_get_stride (read) * cairo_image_surface_get_height (read),
                   pixels, 4 * width * height);
  cairo_surface_destroy (read);
}

static void
test_every_pixel_comes_back (void)
{
  static const int widths[] = { 1, 2, 3, 86, 87, 1000, 10922, 10923, 32000 };
  g_autoptr (GRand) chance = g_rand_new_with_seed (1);

  for (guint i = 0; i < G_N_ELEMENTS (widths); i++)
    {
      check_round_trip (chance, widths[i], 1);
      check_round_trip (chance, widths[i], MIN (300000 / widths[i], 30000));
    }
}

void
add_png_tests (void)
{
  g_test_add_func ("/png/round-trip", test_every_pixel_comes_back);
}
