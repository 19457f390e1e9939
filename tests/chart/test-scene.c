/* What a chart says, what it folds and cuts, and its layout in a child process. */
#include "tests/chart/test-chart.h"

#include <glib/gstdio.h>

/* Enough states for words to fold. */
#define FILLER "other := digit{20};"

/* Every label, with its lines joined by spaces and the name on its tag after an arrow. */
static GStrv
list_labels (const SwScene *scene)
{
  g_autoptr (GStrvBuilder) labels = g_strv_builder_new ();
  guint n;
  const SwShape *shapes = sw_scene_get_shapes (scene, &n);

  for (guint i = 0; i < n; i++)
    if (shapes[i].kind == SW_SHAPE_LABEL)
      {
        g_autoptr (GString) label = g_string_new (shapes[i].text[0].text);

        for (guint j = 1; j < shapes[i].n_lines; j++)
          g_string_append_printf (label, " %s", shapes[i].text[j].text);
        for (guint j = i + 1; j < n && shapes[j].data == shapes[i].data; j++)
          if (shapes[j].kind == SW_SHAPE_TAG)
            g_string_append_printf (label, " → %s", shapes[j].text->text);
        g_strv_builder_add (labels, label->str);
      }
  return g_strv_builder_end (labels);
}

static void
test_labels (void)
{
  static const char *const cases[][2] = {
    { "main := 'a';", "IN" },
    { "main := 'a'; aside := 'b';", "aside" },
    { "action go {} main := lower @go;", "lower / go" },
    { "main := (0x1b | '\\n' | ' ') @{ n++; };", "'\\n', ESC, SP / {n++;}" },
    { "main := [^;]* ';';", "DEF" },
    { "main := [^;];", "not ';'" },
    { "action e {} main := 'a' $!e;", "DEF, EOF / e → error" },
    { "action e {} main := 'a' %e;", "EOF / e" },
    { "word = alpha+; main := |* word => {}; *|;", "not alpha, EOF => word" },
    { "main := |* 'x'  'y' => {}; *|;", "'y' => 'x' 'y'" },
    { "action ok {} main := 'a' when ok;", "'a'(ok)" },
    { "action ok {} main := [a(c] when ok;", "'(', 'a', 'c' (ok)" },
    { "action ok {} main := [^;] when !ok;", "not ';' (!ok)" },
    { "action ok {} main := 'a' when ok | 'c';", "'c', 'a'(ok)" },
    { "export Ra = 16; main := Ra;", "Ra" },
    { "sub := 'b' @{ fret; }; main := 'a' @{ fcall sub; };", "fcall sub" },
    { "sub := 'b' @{ fret; }; main := 'a' @{ fcall sub; };", "fret" },
    { FILLER "main := 'hello';", "\"hello\"" },
    { FILLER "main := 'Hello'i;", "\"hello\"i" },
    { FILLER "action e {} main := 'hello' $!e;", "\"hello\"" },
    { "action a {} main := graph{1,255} >a ' ';", "graph{1,255} / >a" },
    { "main := (xdigit{2} ':'){7};", "(xdigit{2} ':'){7}" },
    { FILLER "action a {} action b {} main := ('hell' %a 'o') $b;", "\"hello\" / @a, $b" },
    { "action e {} main := (digit lower upper alpha) $!e;",
      "on failure, unless a state says otherwise / e → error" },
    { "token = alnum | [!#]; main := token ';';", "token" },
    /* With a count after it, the rule's name would stand for its whole text that many times. */
    { "name = (digit | [!#]){1,20}; main := name ';';", "('!', '#', '0'..'9'){1,20}" },
    /* The edge did not come from this definition. */
    { "sign = [+\\-]; main := [+\\-];", "'+', '-'" },
    { "main := alnum - 'x' | '_';", "alnum - 'x', '_'" },
    /* Inside the word, 'e'  spells on in one state and leaves the word in the others. */
    { FILLER "action k {} main := ('hello' ';' @k | lower+ '.');", "\"hello\"" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (SwScene) scene = make_scene_of (cases[i][0]);
      g_auto (GStrv) labels = list_labels (scene);
      g_autofree char *all = g_strjoinv (" | ", labels);

      if (!g_strv_contains ((const char *const *) labels, cases[i][1]))
        g_error ("%s has the labels %s", cases[i][0], all);
    }
}

static void
test_bookkeeping_shows_on_request (void)
{
  g_autoptr (SwCompilation) compilation =
      sw_test_compile ("word = alpha+; main := |* word => {}; *|;", NULL);

  for (int shows = FALSE; shows <= TRUE; shows++)
    {
      g_autoptr (SwScene) scene = make_chart (
          compilation, (SwChartOptions){ .around = SW_NONE, .shows_bookkeeping = shows });
      g_auto (GStrv) labels = list_labels (scene);
      const char *const *all = (const char *const *) labels;

      g_assert_cmpint (g_strv_contains (all, "TO / initts"), ==, shows);
      g_assert_cmpint (g_strv_contains (all, "FROM / ts"), ==, shows);
      g_assert_cmpint (g_strv_contains (all, "not alpha, EOF / next(word)"), ==, shows);
    }
}

static void
test_a_state_in_a_repeat_says_its_round (void)
{
  g_autoptr (SwScene) scene = make_scene_of ("main := (xdigit ':'){1,40} ';';");
  guint32 state = walk (get_machine (scene), "a:b:c");
  g_autofree char *expected = g_strdup_printf ("%u · 3 of 40", state);

  g_assert_cmpstr (find_shape (scene, SW_SHAPE_DOT, sw_part_of_state (state))->text->text, ==,
                   expected);
}

static SwScene *
make_unfolded_scene (const char *statements)
{
  g_autoptr (SwCompilation) compilation = sw_test_compile (statements, NULL);

  return make_chart (compilation, (SwChartOptions){ .around = SW_NONE, .never_fold = TRUE });
}

/* However a sequence is broken, each state is to the right of the one before it, or lower. */
static void
test_pieces_come_in_reading_order (void)
{
  g_autoptr (SwScene) scene = make_unfolded_scene ("main := digit{90};");
  g_autoptr (GString) input = g_string_new (NULL);
  SwRect last = { 0 };
  SwRect rect;

  for (; input->len <= 90; g_string_append_c (input, '0'), last = rect)
    {
      g_assert_true (sw_scene_locate (
          scene, sw_part_of_state (walk (get_machine (scene), input->str)), &rect));
      g_assert_true (rect.y >= last.y + last.height
                     || (rect.x > last.x && rect.y > last.y - last.height));
    }
}

static gboolean
is_folded_after (const SwScene *scene, const char *input)
{
  return find_shape (scene, SW_SHAPE_DOT, sw_part_of_state (walk (get_machine (scene), input)))
         != NULL;
}

static void
test_words_fold_only_between_like_states (void)
{
  g_autoptr (SwScene) scene =
      make_scene_of (FILLER "action a {} main := 'abcd' ('e' @a 'fgh' | 'x');");
  g_autoptr (SwScene) small = make_scene_of ("main := 'hello';");
  g_autoptr (SwScene) unlike =
      make_scene_of (FILLER "main := 'abcd' | 'a' digit | 'ab' upper | 'abc' space;");

  g_assert_true (is_folded_after (scene, "ab"));
  g_assert_false (is_folded_after (scene, "abcd"));
  g_assert_true (is_folded_after (scene, "abcde"));
  g_assert_true (is_folded_after (scene, "abcdef"));
  g_assert_false (is_folded_after (small, "he"));
  g_assert_false (is_folded_after (unlike, "ab"));
}

/* Each of 30 states goes back to the start with an action of its own. */
static SwScene *
make_scene_with_a_hub (void)
{
  g_autoptr (GString) grammar = g_string_new ("lower ';' @{}");

  for (guint i = 1; i < 30; i++)
    g_string_append_c (g_string_prepend (grammar, "lower (';' @{} | "), ')');
  return make_scene_of (g_string_append (g_string_prepend (grammar, "main := ("), ")*;")->str);
}

static void
test_edges_into_a_hub_become_stubs (void)
{
  g_autoptr (SwScene) scene = make_scene_with_a_hub ();
  const SwMachine *machine = get_machine (scene);
  g_auto (GStrv) labels = list_labels (scene);
  g_autofree char *stub = g_strdup_printf ("';' / {} → %u", machine->start);
  const SwShape *tag = find_shape (scene, SW_SHAPE_TAG, (SwPart){ SW_PART_TAG, machine->start });
  SwPart part = sw_scene_pick (scene, sw_rect_get_center (tag->rect), 0);
  guint n_stubs = 0;

  for (guint i = 0; labels[i] != NULL; i++)
    n_stubs += g_str_equal (labels[i], stub);
  g_assert_cmpuint (n_stubs, ==, 30);
  g_assert_cmpint (part.kind, ==, SW_PART_TAG);
  g_assert_cmpuint (part.index, ==, machine->start);
}

static void
test_a_wide_chart_is_broken_into_lines (void)
{
  g_autoptr (SwScene) scene = make_unfolded_scene ("main := digit{100};");

  g_assert_cmpfloat (sw_scene_get_bounds (scene).width, <, 5 * sw_scene_get_bounds (scene).height);
}

/* Each entry point starts a piece, and only the long one needs breaking. */
static void
test_each_piece_is_broken_on_its_own (void)
{
  g_autoptr (SwScene) scene =
      make_unfolded_scene ("main := digit{120}; a := [ab]{8}; b := [cd]{8}; c := [ef]{8};");

  g_auto (GStrv) labels = list_labels (scene);

  g_assert_cmpfloat (sw_scene_get_bounds (scene).width, <, 3 * sw_scene_get_bounds (scene).height);
  for (guint i = 0; labels[i] != NULL; i++)
    g_assert_true (strstr (labels[i], "→") == NULL || g_str_has_prefix (labels[i], "digit →"));
}

/* Each of 26 states has an edge to every other, and all are one step from the start. */
static void
test_a_tall_chart_is_cut_into_pieces (void)
{
  g_autoptr (GString) grammar = g_string_new ("main := lower* (empty");
  g_autoptr (SwScene) scene = NULL;
  const SwShape *shapes;
  guint n;

  for (int key = 'a'; key <= 'z'; key++)
    g_string_append_printf (grammar, " | '%c' '%c'", key, key - 'a' + 'A');
  scene = make_scene_of (g_string_append (grammar, ");")->str);
  g_assert_cmpfloat (sw_scene_get_bounds (scene).height, <,
                     1.5 * sw_scene_get_bounds (scene).width);
  shapes = sw_scene_get_shapes (scene, &n);
  for (guint i = 0; i < n; i++)
    g_assert_cmpfloat (shapes[i].rect.height, <, 1000);
}

static void
test_picking_finds_what_is_drawn (void)
{
  g_autoptr (SwScene) scene =
      make_scene_of (FILLER "main := ('hello' | 'x' alpha*) ';' @{ done (); };");
  const SwMachine *machine = get_machine (scene);
  g_autofree char *tooltip = NULL;
  g_autofree char *expected =
      g_strdup_printf ("%u → %u: 'l'", walk (machine, "he"), walk (machine, "hel"));
  SwRect rect;

  for (guint32 i = 0; i < machine->n_states + machine->n_edges; i++)
    {
      gboolean is_state = i < machine->n_states;
      guint32 index = is_state ? i : i - machine->n_states;
      SwPart part;

      if (!sw_scene_locate (scene, (SwPart){ is_state ? SW_PART_STATE : SW_PART_EDGE, index },
                            &rect))
        continue;
      part = sw_scene_pick (scene, (SwPoint){ rect.x + MIN (4, rect.width / 2), rect.y + 4 }, 0);
      g_assert_cmpint (part.kind, ==, is_state ? SW_PART_STATE : SW_PART_EDGE);
      g_assert_cmpuint (part.index, ==, index);
    }
  g_assert_cmpint (sw_scene_pick (scene, (SwPoint){ 1, 1 }, 4).kind, ==, SW_PART_NONE);

  sw_scene_locate (scene, sw_part_of_edge (machine->states[walk (machine, "he")].first_edge),
                   &rect);
  tooltip = sw_scene_dup_tooltip (scene, (SwPoint){ rect.x + 4, rect.y + 4 }, 0);
  g_assert_cmpstr (tooltip, ==, expected);
  g_assert_cmpuint (
      sw_scene_find_neighbour (scene, sw_part_of_state (walk (machine, "he")), (SwPoint){ 1, 0 }),
      ==, walk (machine, "hel"));
}

/* After "hel" of "hello", the run has passed three characters and the two states between them, and
 * is in the third. */
static void
test_a_word_shows_how_far_the_run_has_come (void)
{
  g_autoptr (SwScene) scene = make_scene_of (FILLER "main := 'hello';");
  const SwMachine *machine = get_machine (scene);
  g_autoptr (SwOverlay) overlay = sw_overlay_new (machine);
  g_autofree SwHighlights *highlights = NULL;
  g_autoptr (GString) seen = g_string_new (NULL);
  gconstpointer word;
  guint n;
  const SwShape *shapes = sw_scene_get_shapes (scene, &n);

  word = find_shape (scene, SW_SHAPE_DOT, sw_part_of_state (walk (machine, "h")))->data;
  overlay->edge = machine->states[walk (machine, "he")].first_edge;
  overlay->state = walk (machine, "hel");
  highlights = sw_scene_highlight (scene, overlay);
  for (guint i = 0; i < n; i++)
    if ((shapes[i].kind == SW_SHAPE_BAR || shapes[i].kind == SW_SHAPE_DOT)
        && shapes[i].data == word)
      g_string_append_c (seen, highlights->shapes[i] & SW_HIGHLIGHT_CURRENT  ? 'c'
                               : highlights->shapes[i] & SW_HIGHLIGHT_PASSED ? 'p'
                                                                             : '.');
  /* The bars, and then the dots. */
  g_assert_cmpstr (seen->str, ==,
                   "ppc.."
                   "ppc.");
}

static gpointer
cancel_once_marked (gpointer data)
{
  const SwLayoutChild *child = data;
  g_autofree char *mark = g_strconcat (child->helper, ".mark", NULL);

  while (!g_file_test (mark, G_FILE_TEST_EXISTS))
    g_usleep (1000);
  g_cancellable_cancel (child->cancellable);
  return NULL;
}

/* The script stands for the child. "$REAL" is the real one, and "$0.mark" a file of its own. */
static SwScene *
lay_out_with (SwMachine *machine, const char *script, gboolean cancels, GError **error)
{
  g_autofree char *folder = g_dir_make_tmp ("statewalk-XXXXXX", NULL);
  g_autofree char *helper = g_build_filename (folder, "helper", NULL);
  g_autofree char *mark = g_strconcat (helper, ".mark", NULL);
  g_autofree char *real = g_test_build_filename (G_TEST_BUILT, "app", "statewalk-draw", NULL);
  g_autofree char *text = g_strdup_printf ("#!/bin/sh\nREAL='%s'\n%s\n", real, script);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  SwLayoutChild child = { helper, cancellable };
  GThread *thread = cancels ? g_thread_new (NULL, cancel_once_marked, &child) : NULL;
  SwScene *scene;
  g_autoptr (SwCompilation) compilation = wrap_machine (machine);
  SwChartOptions options = { .start = machine->start, .around = SW_NONE };

  g_assert_true (g_file_set_contents_full (helper, text, -1, 0, 0700, NULL));
  scene = sw_states_scene_new (compilation, &options, sw_layout_solve_in_child, &child, error);
  g_clear_pointer (&thread, g_thread_join);
  g_remove (mark);
  g_remove (helper);
  g_rmdir (folder);
  return scene;
}

static void
test_a_child_that_dies_is_started_again (void)
{
  g_autoptr (SwMachine) machine = make_random_machine (1, 8);
  g_autoptr (SwScene) expected = make_scene (machine, SW_NONE);
  g_autoptr (GError) error = NULL;
  g_autoptr (SwScene) scene = lay_out_with (
      machine, "[ -e \"$0.mark\" ] && exec \"$REAL\" \"$@\"; : >\"$0.mark\"; kill -9 $$", FALSE,
      &error);

  g_assert_no_error (error);
  g_assert_cmpfloat (sw_scene_get_bounds (scene).width, ==, sw_scene_get_bounds (expected).width);
  g_assert_cmpfloat (sw_scene_get_bounds (scene).height, ==, sw_scene_get_bounds (expected).height);
  g_assert_null (lay_out_with (machine, "kill -9 $$", FALSE, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_BROKEN_PIPE);
}

static void
test_cancelling_ends_the_child (void)
{
  g_autoptr (SwMachine) machine = make_random_machine (1, 8);
  g_autoptr (GError) error = NULL;

  g_assert_null (lay_out_with (machine, ": >\"$0.mark\"; exec sleep 1000", TRUE, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

void
add_scene_tests (void)
{
  g_test_add_func ("/scene/labels", test_labels);
  g_test_add_func ("/scene/folding", test_words_fold_only_between_like_states);
  g_test_add_func ("/scene/bookkeeping", test_bookkeeping_shows_on_request);
  g_test_add_func ("/scene/rounds", test_a_state_in_a_repeat_says_its_round);
  g_test_add_func ("/scene/order", test_pieces_come_in_reading_order);
  g_test_add_func ("/scene/hubs", test_edges_into_a_hub_become_stubs);
  g_test_add_func ("/scene/wide", test_a_wide_chart_is_broken_into_lines);
  g_test_add_func ("/scene/pieces", test_each_piece_is_broken_on_its_own);
  g_test_add_func ("/scene/tall", test_a_tall_chart_is_cut_into_pieces);
  g_test_add_func ("/scene/picking", test_picking_finds_what_is_drawn);

  g_test_add_func ("/scene/progress", test_a_word_shows_how_far_the_run_has_come);
  g_test_add_func ("/scene/child-dies", test_a_child_that_dies_is_started_again);
  g_test_add_func ("/scene/child-cancelled", test_cancelling_ends_the_child);
}
