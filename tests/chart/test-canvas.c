/* A canvas repaints only what has changed. The frame must still be the one that a new canvas
 * paints.
 */
#include "tests/chart/test-chart.h"
#include "ui/chart/paint/canvas.h"

#include <stdlib.h>

#define WIDTH 480
#define HEIGHT 320
/* Where a piece ends in the middle of a curve, cairo smooths it a little differently. */
#define SEAM 80
#define SEAM_CHANNELS 3 /* one pixel may differ by more */
#define VISIBLE 20

static cairo_surface_t *
paint (SwCanvas *canvas, SwScene *scene, const SwOverlay *overlay, const SwViewport *viewport)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
  cairo_t *cr = cairo_create (surface);

  sw_canvas_paint (canvas, cr, scene, overlay, sw_palette_get (FALSE, FALSE), viewport);
  cairo_destroy (cr);
  cairo_surface_flush (surface);
  return surface;
}

/* Frees both. */
static guint
count_differences (cairo_surface_t *first, cairo_surface_t *second, int tolerance)
{
  const guchar *a = cairo_image_surface_get_data (first);
  const guchar *b = cairo_image_surface_get_data (second);
  guint count = 0;

  for (guint i = 0; i < 4 * WIDTH * HEIGHT; i++)
    count += abs (a[i] - b[i]) > tolerance;
  cairo_surface_destroy (first);
  cairo_surface_destroy (second);
  return count;
}

static void
test_frames_leave_nothing_behind (void)
{
  g_autoptr (GRand) chance = g_rand_new_with_seed (2);
  g_autoptr (SwMachine) machine = make_random_machine (5, 24);
  g_autoptr (SwScene) scene = make_scene (machine, SW_NONE);
  g_autoptr (SwOverlay) overlay = sw_overlay_new (machine);
  g_autoptr (SwCanvas) canvas = sw_canvas_new ();
  SwViewport viewport = { .width = WIDTH, .height = HEIGHT, .device_scale = 1 };

  for (guint frame = 0; frame < 80; frame++)
    {
      g_autoptr (SwCanvas) fresh = sw_canvas_new ();
      guint32 edge = g_rand_int_range (chance, 0, (int) machine->n_edges);

      viewport.zoom = frame < 50 ? 0.4 : 0.1;
      viewport.origin = (SwPoint){ g_rand_double_range (chance, -100, 500), frame % 4 * 90.0 };
      overlay->edge = edge;
      overlay->state = machine->edges[edge].target;
      overlay->jump_from = frame % 7 == 0 ? machine->start : SW_NONE;
      overlay->edge_marks[edge] ^= 1 << frame % 8;
      overlay->state_marks[machine->edges[edge].source] ^= 1 << frame % 8;
      g_assert_cmpuint (count_differences (paint (canvas, scene, overlay, &viewport),
                                           paint (fresh, scene, overlay, &viewport), SEAM),
                        <=, SEAM_CHANNELS);
    }
}

static void
test_every_mark_shows (void)
{
  g_autoptr (SwScene) scene = make_scene_of ("main := 'a' 'b';");
  g_autoptr (SwCanvas) canvas = sw_canvas_new ();
  SwViewport viewport = { { 0, 0 }, 1, WIDTH, HEIGHT, 1 };

  for (guint mark = SW_MARK_VISITED; mark <= SW_MARK_DIFFERS; mark *= 2)
    for (guint on_edge = 0; on_edge < 2; on_edge++)
      {
        g_autoptr (SwOverlay) overlay = sw_overlay_new (get_machine (scene));

        (on_edge ? overlay->edge_marks : overlay->state_marks)[1] = mark;
        g_assert_cmpuint (count_differences (paint (canvas, scene, overlay, &viewport),
                                             paint (canvas, scene, NULL, &viewport), VISIBLE),
                          >, 100);
      }
}

/* The state itself is less than a pixel wide. */
static void
test_the_current_state_shows_from_afar (void)
{
  g_autoptr (SwScene) scene = make_scene_of ("main := 'a' 'b';");
  g_autoptr (SwOverlay) overlay = sw_overlay_new (get_machine (scene));
  g_autoptr (SwCanvas) canvas = sw_canvas_new ();
  SwViewport viewport = { { -1000, -1000 }, 0.02, WIDTH, HEIGHT, 1 };

  overlay->state = 2;
  g_assert_cmpuint (count_differences (paint (canvas, scene, overlay, &viewport),
                                       paint (canvas, scene, NULL, &viewport), VISIBLE),
                    >, 100);
}

void
add_canvas_tests (void)
{
  g_test_add_func ("/canvas/current-from-afar", test_the_current_state_shows_from_afar);
  g_test_add_func ("/canvas/frames-leave-nothing-behind", test_frames_leave_nothing_behind);
  g_test_add_func ("/canvas/every-mark-shows", test_every_mark_shows);
}
