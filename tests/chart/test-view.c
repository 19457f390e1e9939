/* Another view needs nothing but its shapes and two functions. This one draws each state as a frame
 * that holds a label for each of its edges. */
#include "tests/chart/test-chart.h"
#include "ui/chart/export/export.h"
#include "ui/chart/paint/canvas.h"

#define FRAME_WIDTH 100
#define ROW_HEIGHT 30

static SwHighlight
get_highlight (G_GNUC_UNUSED const SwView *view, const SwOverlay *overlay, const SwShape *shape)
{
  return shape->part.kind == SW_PART_STATE ? sw_overlay_highlight_state (overlay, shape->part.index)
                                           : sw_overlay_highlight_edge (overlay, shape->part.index);
}

static void
describe (G_GNUC_UNUSED const SwView *view, const SwShape *shape, GString *out)
{
  g_string_append_printf (out, "%s %u", shape->role, shape->part.index);
}

static void
view_free (SwView *view)
{
  sw_machine_unref (view->machine);
  g_free (view);
}

static void
add_shape (SwScene *scene, SwShapeKind kind, SwPart part, SwRect rect)
{
  static const SwLine text = { "<it>", NULL, 4 };
  SwShape shape = { .kind = kind,
                    .part = part,
                    .role = kind == SW_SHAPE_FRAME ? "outer" : "inner",
                    .rect = rect,
                    .text = &text,
                    .n_lines = 1,
                    .text_style = { SW_INK_TEXT, SW_PITCH, FALSE },
                    .anchor = { rect.x + 4, rect.y + 12 } };

  sw_scene_add (scene, &shape);
}

/* State 1 has the edges 0 and 1, and state 2 has edge 2. */
static SwScene *
make_nested_scene (void)
{
  static const SwViewFuncs funcs = { get_highlight, describe, .free = view_free };
  SwMachine *machine = sw_test_build ("main := 'a' 'b' | 'c';");
  SwView view = { &funcs, machine, TRUE };
  SwScene *scene = sw_scene_new (g_memdup2 (&view, sizeof view));

  for (guint32 i = 1; i < machine->n_states; i++)
    {
      const SwState *state = &machine->states[i];
      SwRect frame = { i * (FRAME_WIDTH + 20.0), SW_SCENE_MARGIN, FRAME_WIDTH,
                       (state->n_edges + 2.0) * ROW_HEIGHT };

      add_shape (scene, SW_SHAPE_FRAME, sw_part_of_state (i), frame);
      for (guint32 j = 0; j < state->n_edges; j++)
        add_shape (scene, SW_SHAPE_LABEL, sw_part_of_edge (state->first_edge + j),
                   (SwRect){ frame.x + 10, frame.y + (j + 1) * ROW_HEIGHT, FRAME_WIDTH - 20, 24 });
    }
  return scene;
}

/* Near the bottom right corner of a part, where it has no text and holds nothing. */
static SwPoint
get_bare_point (const SwScene *scene, SwPart part)
{
  SwRect rect;

  g_assert_true (sw_scene_locate (scene, part, &rect));
  return (SwPoint){ rect.x + rect.width - 6, rect.y + rect.height - 6 };
}

static void
test_the_innermost_shape_is_picked (void)
{
  g_autoptr (SwScene) scene = make_nested_scene ();
  g_autofree char *inner =
      sw_scene_dup_tooltip (scene, get_bare_point (scene, sw_part_of_edge (1)), 2);
  g_autofree char *outer =
      sw_scene_dup_tooltip (scene, get_bare_point (scene, sw_part_of_state (1)), 2);

  g_assert_cmpstr (inner, ==, "inner 1");
  g_assert_cmpstr (outer, ==, "outer 1");
  g_assert_cmpuint (sw_scene_find_neighbour (scene, sw_part_of_state (1), (SwPoint){ 1, 0 }), ==,
                    2);
}

static void
assert_painted (SwCanvas *canvas, SwScene *scene, const SwOverlay *overlay, SwPart part, SwInk ink)
{
  const SwPalette *palette = sw_palette_get (FALSE, FALSE);
  SwViewport viewport = { { 0, 0 }, 1, 480, 200, 1 };
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, 480, 200);
  const guint32 *pixels = (guint32 *) cairo_image_surface_get_data (surface);
  cairo_t *cr = cairo_create (surface);
  SwPoint point = get_bare_point (scene, part);

  sw_canvas_paint (canvas, cr, scene, overlay, palette, &viewport);
  cairo_destroy (cr);
  cairo_surface_flush (surface);
  g_assert_cmphex (pixels[(int) point.y * 480 + (int) point.x] & 0xffffff, ==,
                   palette->colors[ink]);
  cairo_surface_destroy (surface);
}

static void
test_a_canvas_follows_the_run (void)
{
  g_autoptr (SwScene) scene = make_nested_scene ();
  g_autoptr (SwOverlay) overlay = sw_overlay_new (get_machine (scene));
  g_autoptr (SwCanvas) canvas = sw_canvas_new ();

  overlay->state = 1;
  overlay->edge_marks[0] = SW_MARK_COVERED;
  assert_painted (canvas, scene, overlay, sw_part_of_state (1), SW_INK_PATH_FILL);
  assert_painted (canvas, scene, overlay, sw_part_of_edge (0), SW_INK_GOOD_FILL);
  overlay->state = 2;
  assert_painted (canvas, scene, overlay, sw_part_of_state (1), SW_INK_CARD);
  assert_painted (canvas, scene, overlay, sw_part_of_state (2), SW_INK_PATH_FILL);
}

static char *
render (const SwExport *job, SwFormat format)
{
  g_autoptr (GBytes) bytes = sw_export_render (job, format, NULL);

  g_assert_nonnull (bytes);
  return g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}

static void
test_it_is_exported (void)
{
  g_autoptr (SwScene) scene = make_nested_scene ();
  g_autoptr (SwOverlay) overlay = sw_overlay_new (get_machine (scene));
  SwExport job = { .scene = scene, .marks = overlay };

  overlay->edge_marks[2] = SW_MARK_UNCOVERED;

  g_autofree char *svg = render (&job, SW_FORMAT_SVG);
  g_autofree char *png = render (&job, SW_FORMAT_PNG);
  g_autofree char *pdf = render (&job, SW_FORMAT_PDF);
  const char *uncovered = strstr (svg, "<g class=\"inner\"><title>inner 2</title>");

  g_assert_nonnull (strstr (svg, "<g class=\"outer\"><title>outer 3</title>"));
  g_assert_nonnull (strstr (svg, "&lt;it"));
  g_assert_nonnull (uncovered);
  g_assert_true (strstr (svg, "stroke-dasharray") > uncovered);
  g_assert_true (g_str_has_prefix (png, "\x89PNG"));
  g_assert_true (g_str_has_prefix (pdf, "%PDF"));
}

void
add_view_tests (void)
{
  g_test_add_func ("/view/picking", test_the_innermost_shape_is_picked);
  g_test_add_func ("/view/canvas", test_a_canvas_follows_the_run);
  g_test_add_func ("/view/export", test_it_is_exported);
}
