#include "tests/chart/test-chart.h"

#include <math.h>

/* How people with each kind of dichromacy see linear RGB: Machado, Oliveira and Fernandes (2009).
 */
static const double visions[][3][3] = {
  { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } },
  { { 0.152, 1.053, -0.205 }, { 0.115, 0.786, 0.099 }, { -0.004, -0.048, 1.052 } },
  { { 0.367, 0.861, -0.228 }, { 0.280, 0.673, 0.047 }, { -0.012, 0.043, 0.969 } },
  { { 1.256, -0.077, -0.179 }, { -0.078, 0.931, 0.148 }, { 0.005, 0.691, 0.304 } },
};

static void
see (guint32 color, guint vision, double rgb[3])
{
  for (guint i = 0; i < 3; i++)
    {
      rgb[i] = 0;
      for (guint j = 0; j < 3; j++)
        {
          double value = (color >> (16 - 8 * j) & 0xff) / 255.0;

          rgb[i] += visions[vision][i][j]
                    * (value <= 0.04045 ? value / 12.92 : pow ((value + 0.055) / 1.055, 2.4));
        }
      rgb[i] = CLAMP (rgb[i], 0, 1);
    }
}

static double
get_luminance (const double rgb[3])
{
  return 0.2126 * rgb[0] + 0.7152 * rgb[1] + 0.0722 * rgb[2];
}

/* As WCAG 2 defines it. */
static void
assert_contrast (const SwPalette *palette, SwInk ink, SwInk ground, double least)
{
  double a[3];
  double b[3];
  double ratio;

  see (palette->colors[ink], 0, a);
  see (palette->colors[ground], 0, b);
  ratio = (get_luminance (a) + 0.05) / (get_luminance (b) + 0.05);
  if (MAX (ratio, 1 / ratio) < least)
    g_test_fail_printf ("%06x on %06x has a contrast of %.2f", palette->colors[ink],
                        palette->colors[ground], MAX (ratio, 1 / ratio));
}

static void
test_text_and_lines_have_contrast (void)
{
  static const SwInk texts[] = { SW_INK_TEXT, SW_INK_FAINT, SW_INK_ACTION, SW_INK_JUMP };
  static const SwInk strong[] = { SW_INK_CURRENT, SW_INK_GOOD, SW_INK_WARNING, SW_INK_BAD };

  for (guint i = 0; i < 4; i++)
    {
      const SwPalette *palette = sw_palette_get (i % 2 == 1, i >= 2);
      double least = i >= 2 ? 7 : 4.5;

      for (guint j = 0; j < 4; j++)
        {
          assert_contrast (palette, texts[j], SW_INK_PAPER, least);
          assert_contrast (palette, texts[j], SW_INK_CARD, least);
          assert_contrast (palette, texts[j], SW_INK_PATH_FILL, least);
          assert_contrast (palette, SW_INK_ON_CURRENT, strong[j], least);
        }
      for (guint j = 0; j < SW_N_TINTS; j++)
        assert_contrast (palette, SW_INK_TEXT, SW_INK_TINT + j, least);
      assert_contrast (palette, SW_INK_LINE, SW_INK_PAPER, 3);
      assert_contrast (palette, SW_INK_PATH, SW_INK_PAPER, 3);
    }
}

/* CIELAB, for a white of D65. */
static void
find_lab (guint32 color, guint vision, double lab[3])
{
  double rgb[3];
  double x;
  double y;
  double z;

  see (color, vision, rgb);
  x = cbrt ((0.4124 * rgb[0] + 0.3576 * rgb[1] + 0.1805 * rgb[2]) / 0.9505);
  y = cbrt (get_luminance (rgb));
  z = cbrt ((0.0193 * rgb[0] + 0.1192 * rgb[1] + 0.9505 * rgb[2]) / 1.089);
  lab[0] = 116 * y - 16;
  lab[1] = 500 * (x - y);
  lab[2] = 200 * (y - z);
}

static void
test_opposites_differ_in_every_vision (void)
{
  static const SwInk pairs[][2] = { { SW_INK_GOOD, SW_INK_WARNING },
                                    { SW_INK_CURRENT, SW_INK_BAD },
                                    { SW_INK_CURRENT, SW_INK_WARNING },
                                    { SW_INK_CURRENT, SW_INK_LINE } };

  for (guint i = 0; i < 4 * G_N_ELEMENTS (visions); i++)
    for (guint j = 0; j < G_N_ELEMENTS (pairs); j++)
      {
        const SwPalette *palette = sw_palette_get (i % 2 == 1, i % 4 >= 2);
        double a[3];
        double b[3];

        find_lab (palette->colors[pairs[j][0]], i / 4, a);
        find_lab (palette->colors[pairs[j][1]], i / 4, b);
        g_assert_cmpfloat (hypot (a[0] - b[0], hypot (a[1] - b[1], a[2] - b[2])), >=, 20);
      }
}

void
add_palette_tests (void)
{
  g_test_add_func ("/palette/contrast", test_text_and_lines_have_contrast);
  g_test_add_func ("/palette/colour-blindness", test_opposites_differ_in_every_vision);
}
