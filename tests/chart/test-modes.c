/* The map of a lexer's modes: what is an arrow and what a note, and that nothing touches. */
#include "tests/chart/test-chart.h"
#include "ui/chart/modes/mode-map.h"
#include "ui/chart/progress.h"

#include <math.h>

#define SAMPLES 24

typedef struct
{
  SwView view;
  SwCompilation *compilation;
  SwModeMap *map;
} MapView;

static SwHighlight
get_highlight (const SwView *view, const SwOverlay *overlay, const SwShape *shape)
{
  return sw_mode_map_highlight (((const MapView *) view)->map, overlay, shape);
}

static void
describe (const SwView *view, const SwShape *shape, GString *out)
{
  g_assert_true (sw_mode_map_owns (((const MapView *) view)->map, shape));
  sw_mode_map_describe (((const MapView *) view)->map, shape, out);
}

static void
get_status (const SwView *view, const SwOverlay *overlay, const SwShape *shape, GString *out)
{
  sw_mode_map_get_status (((const MapView *) view)->map, overlay, shape, out);
}

static void
free_view (SwView *view)
{
  sw_mode_map_free (((MapView *) view)->map);
  sw_compilation_unref (((MapView *) view)->compilation);
  g_free (view);
}

static SwScene *
draw_in_room (const char *statements, SwRect room)
{
  static const SwViewFuncs funcs = { get_highlight, describe, .free = free_view,
                                     .get_status = get_status };
  SwCompilation *compilation = sw_test_compile (statements, NULL);
  SwModeMapOptions options = { .start = compilation->start, .room = room };
  MapView *view = g_new (MapView, 1);
  SwScene *scene = sw_scene_new (&view->view);

  *view = (MapView){ { &funcs, compilation->machine, TRUE },
                     compilation,
                     sw_mode_map_new (compilation, &options, sw_layout_solve, NULL, NULL) };
  g_assert_nonnull (view->map);
  sw_mode_map_add_shapes (view->map, &(SwIndices){ 0 }, &(SwIndices){ 0 }, scene);
  return scene;
}

static SwScene *
draw (const char *statements)
{
  return draw_in_room (statements, (SwRect){ 0, 0, 1000, 850 });
}

static gboolean
has_role (const SwShape *shape, const char *role)
{
  return g_strcmp0 (shape->role, role) == 0;
}

/* The first lines of the titles of the shapes with a role, in order, with "; " between them. */
static void
assert_titles (const SwScene *scene, const char *role, const char *expected)
{
  g_autoptr (GString) titles = g_string_new (NULL);
  guint n;
  const SwShape *shapes = sw_scene_get_shapes (scene, &n);

  for (guint i = 0; i < n; i++)
    if (has_role (&shapes[i], role))
      {
        g_string_append (titles, titles->len > 0 ? "; " : "");
        describe (sw_scene_get_view (scene), &shapes[i], titles);
        g_string_truncate (titles, strcspn (titles->str, "\n"));
      }
  g_assert_cmpstr (titles->str, ==, expected);
}

/* The texts of the shapes with one of these highlights and of the notes that are lit, or of all if
 * there is no overlay. */
static char *
dup_texts (const SwScene *scene, const SwOverlay *overlay, SwHighlight wanted)
{
  g_autofree SwHighlights *highlights = sw_scene_highlight (scene, overlay);
  GString *texts = g_string_new ("|");
  guint n;
  const SwShape *shapes = sw_scene_get_shapes (scene, &n);

  for (guint i = 0; i < n; i++)
    if (overlay != NULL && shapes[i].kind == SW_SHAPE_STATUS)
      {
        gsize length = texts->len;

        get_status (sw_scene_get_view (scene), overlay, &shapes[i], texts);
        g_string_append (texts, texts->len > length ? "|" : "");
      }
    else if (shapes[i].n_lines > 0 && (overlay == NULL || highlights->shapes[i] & wanted))
      g_string_append_printf (texts, "%s|", shapes[i].text->text);
  return g_string_free (texts, FALSE);
}

static void
test_each_kind_of_jump_has_its_form (void)
{
  g_autoptr (SwScene) scene = draw ("action enter { fgoto b::inner; }"
                                    "jumper = 'j' @enter;"
                                    "a := |* 'r' => { fret; }; 'c' => { fgoto *next; }; *|;"
                                    "b := 'x' inner: 'y' @{ fnext b; };"
                                    "c := 'z'; d := 'w';"
                                    "main := |* '(' => { fcall a; }; '[' => { fcall a; };"
                                    "  jumper; 'n' => { remember (fentry (c)); }; *|;");
  g_autofree char *texts = dup_texts (scene, NULL, 0);
  guint n;
  const SwShape *shapes = sw_scene_get_shapes (scene, &n);

  assert_titles (scene, "jump", "main calls a; main goes to b; main may enter c");
  assert_titles (scene, "mode",
                 "a, 2 patterns, ↩ returns, → computed; b; c; d, entered by host code; "
                 "main, 4 patterns");
  assert_titles (scene, "entry", "main");
  g_assert_true (g_str_has_prefix (texts, "|'(' +1|jumper|'n'|"));
  g_assert_cmpint (shapes[0].paint.dash, ==, SW_DASH_DASHED);
  g_assert_cmpint (shapes[2].paint.dash, ==, SW_DASH_NONE);
  g_assert_cmpint (shapes[4].paint.dash, ==, SW_DASH_DOTTED);
}

static void
test_no_arrow_leads_into_an_error_mode (void)
{
  g_autoptr (SwScene) scene = draw ("action bad { fhold; fgoto line; }"
                                    "line := [^\\n]* '\\n' @{ fgoto main; };"
                                    "a := 'a' $!bad @{ fret; };"
                                    "main := ('x' @{ fcall a; } | 'y' @bad)* $!bad;");

  assert_titles (scene, "jump", "line goes to main; main calls a");
  assert_titles (scene, "mode", "line, on errors, from 2 of 2 modes; a, ↩ returns; main");
}

/* main calls each of n modes, and each has this action. */
static char *
dup_star (guint n, const char *action)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < n; i++)
    g_string_append_printf (text, "m%u := 'x' @{ %s };", i, action);
  g_string_append (text, "main := |*");
  for (guint i = 0; i < n; i++)
    g_string_append_printf (text, "'%c' => { fgoto m%u; };", 'a' + i, i);
  return g_string_free (g_string_append (text, "*|;"), FALSE);
}

static guint
count_role (const SwScene *scene, const char *role)
{
  guint count = 0;
  guint n;
  const SwShape *shapes = sw_scene_get_shapes (scene, &n);

  for (guint i = 0; i < n; i++)
    count += has_role (&shapes[i], role);
  return count;
}

static void
test_five_sources_make_a_hub_and_eight_modes_a_fold (void)
{
  static const guint arrows[] = { [4] = 8, [5] = 5, [7] = 7, [8] = 1 };

  for (guint n = 4; n <= 8; n += n == 5 ? 2 : 1)
    {
      g_autofree char *text = dup_star (n, "fgoto main;");
      g_autoptr (SwScene) scene = draw (text);
      g_autofree char *texts = dup_texts (scene, NULL, 0);

      g_assert_cmpuint (count_role (scene, "jump"), ==, arrows[n]);
      g_assert_cmpint (strstr (texts, "|→ main|") != NULL, ==, n >= 5);
      g_assert_cmpint (strstr (texts, "|8 modes|") != NULL, ==, n == 8);
      g_assert_nonnull (strstr (texts, "|m3|"));
    }
}

static void
test_a_fold_says_how_many_of_its_modes_return (void)
{
  g_autofree char *star = dup_star (9, "fgoto main;");
  g_autoptr (GString) text = g_string_new (star);
  g_autoptr (SwScene) scene = NULL;

  g_string_replace (text, "fgoto main;", "fret;", 2);
  scene = draw (text->str);
  assert_titles (scene, "group", "9 modes, → main (7 of 9), ↩ returns (2 of 9)");
}

static void
test_with_no_main_nothing_is_the_start (void)
{
  g_autoptr (SwScene) scene = draw ("a := 'a' @{ fgoto b; }; b := 'b'; c := 'c';");

  assert_titles (scene, "entry", "");
  assert_titles (scene, "mode", "a, entered by host code; b; c, entered by host code");
}

static void
test_a_run_lights_its_mode_and_its_jump (void)
{
  static const char *const lit[] = { "|main|", "|'('|a|", "|a|", "|↩ returns|main|", "|'['|b|" };
  g_autoptr (SwScene) scene = draw ("a := |* ')' => { fret; }; 'x'; *|; b := 'y';"
                                    "main := |* '(' => { fcall a; }; '[' => { fgoto b; }; *|;");
  SwCompilation *compilation = ((const MapView *) sw_scene_get_view (scene))->compilation;
  g_autoptr (SwInput) input =
      sw_input_new_from_text (compilation->machine, "(x)[!", SW_ENCODING_BYTES, NULL);
  SwRunSetup setup = { .effects = sw_compilation_get_effects (compilation),
                       .input = input,
                       .start = compilation->start };
  g_autoptr (SwTimeline) timeline = sw_timeline_new (&setup, NULL);
  g_autoptr (SwCursor) cursor = sw_cursor_new (timeline);
  g_autoptr (SwOverlay) overlay = sw_overlay_new (compilation->machine);
  g_autofree char *failed = NULL;

  sw_timeline_scan (timeline, SW_END_POSITION, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (lit); i++)
    {
      g_autofree char *texts = NULL;

      sw_cursor_seek (cursor, i);
      sw_overlay_show_position (overlay, cursor);
      texts = dup_texts (scene, overlay, SW_HIGHLIGHT_CURRENT);
      g_assert_cmpstr (texts, ==, lit[i]);
    }
  sw_cursor_seek (cursor, SW_END_POSITION);
  sw_overlay_show_position (overlay, cursor);
  failed = dup_texts (scene, overlay, SW_HIGHLIGHT_FAILED);
  g_assert_cmpstr (failed, ==, "|b|");
}

static char *
dup_random_lexer (guint32 seed)
{
  static const char *const verbs[] = { "fgoto m", "fnext m", "fcall m" };
  g_autoptr (GRand) chance = g_rand_new_with_seed (seed);
  GString *text = g_string_new (NULL);
  int n = 2 + (int) seed % 23;
  int most = g_rand_int_range (chance, 2, 7);

  for (int mode = 0; mode <= n; mode++)
    {
      g_string_append_printf (text, mode < n || seed % 5 == 0 ? "m%d := |*" : "main := |*", mode);
      for (int i = g_rand_int_range (chance, 0, most); i > 0; i--)
        g_string_append_printf (text, "'%c%.*s' => { %s%d; };", 'a' + i,
                                g_rand_int_range (chance, 0, 20), "long_enough_to_be_cut",
                                verbs[g_rand_int_range (chance, 0, 3)],
                                g_rand_int_range (chance, 0, n));
      g_string_append (text, g_rand_boolean (chance) ? "';' => { fret; }; *|;" : "';'; *|;");
    }
  return g_string_free (text, FALSE);
}

static gboolean
is_on_outline (SwRect rect, SwPoint point)
{
  return sw_rect_contains (sw_rect_grow (rect, 1.5), point)
         && !sw_rect_contains (sw_rect_grow (rect, -0.5), point);
}

static gboolean
passes_through (const SwShape *line, SwRect rect)
{
  for (guint i = 0; i + 3 < line->n_points; i += 3)
    for (guint j = 0; j <= SAMPLES; j++)
      if (sw_rect_contains (rect, sw_curve_get_point (line->points + i, (double) j / SAMPLES)))
        return TRUE;
  return FALSE;
}

/* A box, a fold or an arrow's label; not what lies in a box. */
static gboolean
is_block (const SwShape *shape)
{
  if (has_role (shape, "mode"))
    return shape->text_style.is_bold;
  return shape->n_lines > 0 && shape->kind != SW_SHAPE_STATUS;
}

static void
assert_line_is_clear (const SwShape *line, const SwShape *shapes, guint n)
{
  guint n_left = has_role (line, "entry");
  guint n_entered = 0;

  for (const SwShape *block = shapes; block < shapes + n; block++)
    if (is_block (block))
      {
        g_assert_cmpint (passes_through (line, sw_rect_grow (block->rect, -0.5)), ==,
                         block == line + 1 && block->is_attached);
        n_left += is_on_outline (block->rect, line->points[0]);
        n_entered += is_on_outline (block->rect, line->tip);
      }
  g_assert_cmpuint (n_left, ==, 1);
  g_assert_cmpuint (n_entered, ==, 1);
}

static void
test_nothing_touches_in_random_lexers (void)
{
  for (guint32 seed = 0; seed < 120; seed++)
    {
      g_autofree char *text = dup_random_lexer (seed);
      g_autoptr (SwScene) scene =
          draw_in_room (text, (SwRect){ 0, 0, seed % 2 ? 3000 : 500, seed % 2 ? 400 : 2000 });
      const SwUses *uses = ((const MapView *) sw_scene_get_view (scene))->compilation->uses;
      guint n;
      const SwShape *shapes = sw_scene_get_shapes (scene, &n);

      for (const SwShape *shape = shapes; shape < shapes + n; shape++)
        {
          g_assert_cmpfloat (fmin (shape->rect.x, shape->rect.y), >=, SW_SCENE_MARGIN - 1e-6);
          if (shape->kind == SW_SHAPE_LINE)
            assert_line_is_clear (shape, shapes, n);
          for (const SwShape *other = shapes; is_block (shape) && other < shape; other++)
            g_assert_false (is_block (other)
                            && sw_rect_touches (sw_rect_grow (shape->rect, 3), other->rect));
        }
      for (guint32 i = 0; i < uses->n_instances; i++)
        g_assert_true (
            sw_scene_locate (scene, (SwPart){ SW_PART_USE, uses->instances[i].number }, NULL));
    }
}

void
add_mode_tests (void)
{
  g_test_add_func ("/modes/each-kind-of-jump-has-its-form", test_each_kind_of_jump_has_its_form);
  g_test_add_func ("/modes/no-arrow-leads-into-an-error-mode",
                   test_no_arrow_leads_into_an_error_mode);
  g_test_add_func ("/modes/five-sources-make-a-hub-and-eight-modes-a-fold",
                   test_five_sources_make_a_hub_and_eight_modes_a_fold);
  g_test_add_func ("/modes/a-fold-says-how-many-of-its-modes-return",
                   test_a_fold_says_how_many_of_its_modes_return);
  g_test_add_func ("/modes/with-no-main-nothing-is-the-start",
                   test_with_no_main_nothing_is_the_start);
  g_test_add_func ("/modes/a-run-lights-its-mode-and-its-jump",
                   test_a_run_lights_its_mode_and_its_jump);
  g_test_add_func ("/modes/nothing-touches-in-random-lexers",
                   test_nothing_touches_in_random_lexers);
}
