/* The Path view: just what a run passed through, what could have come next, and why it failed. */
#include "tests/chart/test-chart.h"
#include "ui/chart/path/passage.h"
#include "ui/chart/path/path-view.h"
#include "ui/chart/progress.h"

#define REQUEST                                                                                    \
  "token = [a-z]+; name = token; header = name ':' ' '* digit+ '\\n';"                             \
  "request = ('GET' | 'PUT') ' /' [a-z]* '\\n' header* '\\n'; main := request;"

typedef struct
{
  SwCompilation *compilation;
  SwTimeline *timeline;
  SwScene *scene;
} Path;

static void
path_clear (Path *path)
{
  sw_scene_unref (path->scene);
  sw_timeline_unref (path->timeline);
  sw_compilation_unref (path->compilation);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Path, path_clear)

static Path
draw_with (const char *statements, const char *text, SwPathOptions options)
{
  SwCompilation *compilation = sw_test_compile (statements, NULL);
  g_autoptr (SwInput) input =
      sw_input_new_from_text (compilation->machine, text, SW_ENCODING_BYTES, NULL);
  g_autoptr (SwParser) parser = sw_parser_new (compilation, NULL);
  SwRunSetup setup = { .effects = sw_compilation_get_effects (compilation),
                       .input = input,
                       .start = compilation->start };
  Path path = { compilation, sw_timeline_new (&setup, NULL), NULL };

  options.parser = parser;
  path.scene =
      sw_path_scene_new (compilation, path.timeline, &options, sw_layout_solve, NULL, NULL);
  g_assert_nonnull (path.scene);
  return path;
}

static Path
draw (const char *statements, const char *text)
{
  return draw_with (statements, text, (SwPathOptions){ 0 });
}

/* The words of the notes with this role that are seen at a position. */
static void
assert_says (const Path *path, guint64 position, const char *role, const char *pattern)
{
  g_autoptr (SwOverlay) overlay = sw_overlay_new (path->compilation->machine);
  g_autoptr (SwCursor) cursor = sw_cursor_new (path->timeline);
  g_autoptr (GString) words = g_string_new (NULL);
  g_autofree SwHighlights *highlights = NULL;
  const SwView *view = sw_scene_get_view (path->scene);
  guint n;
  const SwShape *shapes = sw_scene_get_shapes (path->scene, &n);

  sw_cursor_seek (cursor, position);
  sw_overlay_show_position (overlay, cursor);
  highlights = sw_scene_highlight (path->scene, overlay);
  for (guint i = 0; i < n; i++)
    if (g_strcmp0 (shapes[i].role, role) == 0 && (!shapes[i].is_fleeting || highlights->shapes[i]))
      view->funcs->describe (view, &shapes[i], words);
  if (!g_pattern_match_simple (pattern, words->str))
    g_error ("it says “%s”, not “%s”", words->str, pattern);
}

/* Random walks, whose edges are known without running them. */
static void
test_has_just_the_edges_taken (void)
{
  static const char grammar[] =
      "main := ('select' | 'set' ' '+ | 'seven'i | [0-2]{1,9} '.' | '(' [a-c,]* ')')*;";
  g_autoptr (SwMachine) machine = sw_test_build (grammar);
  g_autoptr (GRand) chance = g_rand_new_with_seed (1);

  for (guint length = 0; length < 90; length += 3)
    {
      g_autofree guint8 *is_taken = g_malloc0 (machine->n_edges);
      g_autofree guint8 *is_met = g_malloc0 (machine->n_states);
      g_autoptr (GString) text = g_string_new (NULL);
      guint32 state = machine->start;

      for (is_met[state] = TRUE; text->len < length;)
        {
          char key = (char) g_rand_int_range (chance, ' ', '~');
          guint32 edge = sw_machine_find_edge (machine, state, key, SW_NONE, 0);

          if (edge == SW_NONE || machine->edges[edge].target == machine->error)
            continue;
          g_string_append_c (text, key);
          state = machine->edges[edge].target;
          is_taken[edge] = is_met[state] = TRUE;
        }

      g_auto (Path) path = draw (grammar, text->str);
      for (guint32 i = 0; i < machine->n_edges; i++)
        g_assert_cmpint (sw_scene_locate (path.scene, sw_part_of_edge (i), NULL), ==, is_taken[i]);
      for (guint32 i = 0; i < machine->n_states; i++)
        g_assert_cmpint (sw_scene_locate (path.scene, sw_part_of_state (i), NULL), ==, is_met[i]);
    }
}

static void
test_says_what_could_come_next (void)
{
  g_auto (Path) path = draw ("main := ('a' | 'b' 'x') ('c' | 'd' 'y');", "ac");

  assert_says (&path, 0, "next", "after 1: 'a', 'b'");
  assert_says (&path, 1, "next", "after *: 'c', 'd'");
  assert_says (&path, 2, "next", "after *: nothing");
  assert_says (&path, 2, "failure", "");
}

static void
test_says_why_a_run_failed (void)
{
  static const char *const cases[][3] = {
    { REQUEST, "GET /\\nhost: x", "in request › header\nfound 'x'\nexpected * or digit" },
    { REQUEST, "PU", "in request\nfound the end of the input\nexpected *" },
    { "main := 'a';", "ab", "*found 'b'\nexpected the end of the input" },
    { "action no { 0 } main := 'a' when no;", "a", "*'a' is taken only under other conditions" },
    { "action no { fgoto *0; } main := 'a' @no 'b';", "ab", "*an action failed the run at 'a'" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (Path) path = draw (cases[i][0], cases[i][1]);

      assert_says (&path, 0, "failure", cases[i][2]);
    }
}

static void
test_notes_cover_no_state_or_label (void)
{
  for (guint width = 500; width < 1500; width += 300)
    {
      g_auto (Path) path =
          draw_with (REQUEST, "PUT /ab\\nhost:  12\\nage:3\\n?", (SwPathOptions){ .width = width });
      guint n;
      const SwShape *shapes = sw_scene_get_shapes (path.scene, &n);
      guint n_chart;

      sw_scene_get_shapes (sw_path_scene_get_chart (path.scene), &n_chart);
      g_assert_cmpuint (n, >, n_chart);
      g_assert_cmpfloat (sw_scene_get_bounds (path.scene).width, <=, width);
      for (guint i = n_chart; i < n; i++)
        for (guint j = 0; j < n_chart; j++)
          if (shapes[j].kind == SW_SHAPE_NODE || shapes[j].kind == SW_SHAPE_LABEL)
            g_assert_false (sw_rect_touches (shapes[i].rect, shapes[j].rect));
    }
}

static void
test_a_loop_is_drawn_once (void)
{
  g_autofree char *text = g_strnfill (50000, 'a');
  g_auto (Path) brief = draw ("main := 'a'*;", "a");
  g_auto (Path) lengthy = draw ("main := 'a'*;", text);

  g_assert_cmpfloat (sw_scene_get_bounds (lengthy.scene).height, ==,
                     sw_scene_get_bounds (brief.scene).height);
  g_assert_true (sw_path_scene_has_position (lengthy.scene, 50000));
  assert_says (&lengthy, 0, "extent", "");
}

static void
test_a_long_way_is_drawn_around_the_position (void)
{
  g_autofree char *text = g_strnfill (4 * SW_MAX_PATH_MOVES, 'a');
  g_autofree char *grammar = g_strdup_printf ("main := 'a'{%d};", 4 * SW_MAX_PATH_MOVES);
  g_auto (Path) start = draw (grammar, text);
  g_auto (Path) middle =
      draw_with (grammar, text, (SwPathOptions){ .position = 2 * SW_MAX_PATH_MOVES });
  g_auto (Path) end = draw_with (grammar, text, (SwPathOptions){ .position = SW_END_POSITION });

  g_assert_true (sw_path_scene_has_position (start.scene, SW_MAX_PATH_MOVES));
  g_assert_false (sw_path_scene_has_position (start.scene, SW_MAX_PATH_MOVES + 1));
  assert_says (&start, 0, "extent", "Only the start *");
  g_assert_true (sw_path_scene_has_position (middle.scene, 2 * SW_MAX_PATH_MOVES));
  g_assert_false (sw_path_scene_has_position (middle.scene, 0));
  assert_says (&middle, 0, "extent", "Only steps *");
  g_assert_true (sw_path_scene_has_position (end.scene, 4 * SW_MAX_PATH_MOVES));
  assert_says (&end, 0, "extent", "Only the end *");
}

void
add_path_tests (void)
{
  g_test_add_func ("/path/has-just-the-edges-taken", test_has_just_the_edges_taken);
  g_test_add_func ("/path/says-what-could-come-next", test_says_what_could_come_next);
  g_test_add_func ("/path/says-why-a-run-failed", test_says_why_a_run_failed);
  g_test_add_func ("/path/notes-cover-no-state-or-label", test_notes_cover_no_state_or_label);
  g_test_add_func ("/path/a-loop-is-drawn-once", test_a_loop_is_drawn_once);
  g_test_add_func ("/path/a-long-way-is-drawn-around-the-position",
                   test_a_long_way_is_drawn_around_the_position);
}
