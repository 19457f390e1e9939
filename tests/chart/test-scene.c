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

  for (guint i = 0; i < scene->links->len; i++)
    for (const SwRow *row = ((SwLink *) scene->links->pdata[i])->rows; row != NULL; row = row->next)
      {
        g_autoptr (GString) label = g_string_new (row->lines[0].text);

        for (guint j = 1; j < row->n_lines; j++)
          g_string_append_printf (label, " %s", row->lines[j].text);
        if (row->tag.text != NULL)
          g_string_append_printf (label, " → %s", row->tag.text);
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
    { "action go {} main := lower @go;", "'a'..'z' / go" },
    { "main := (0x1b | '\\n' | ' ') @{ n++; };", "'\\n', ESC, SP / {n++;}" },
    { "main := [^;]* ';';", "DEF" },
    { "main := [^;];", "not ';'" },
    { "action e {} main := 'a' $!e;", "DEF, EOF / e → error" },
    { "action e {} main := 'a' %e;", "EOF / e" },
    { "word = alpha+; main := |* word => {}; *|;", "DEF, EOF / next(word)" },
    { "main := |* 'x'  'y' => {}; *|;", "'y' / last('x' 'y')" },
    { "action ok {} main := 'a' when ok;", "'a'(ok)" },
    { "action ok {} main := [a(c] when ok;", "'(', 'a', 'c' (ok)" },
    { "action ok {} main := [^;] when !ok;", "not ';' (!ok)" },
    { "action ok {} main := 'a' when ok | 'c';", "'c', 'a'(ok)" },
    { "export Ra = 16; main := Ra;", "Ra" },
    { "sub := 'b' @{ fret; }; main := 'a' @{ fcall sub; };", "fcall" },
    { "sub := 'b' @{ fret; }; main := 'a' @{ fcall sub; };", "fret" },
    { FILLER "main := 'hello';", "\"hello\"" },
    { FILLER "main := 'Hello'i;", "\"hello\"i" },
    { FILLER "action e {} main := 'hello' $!e;", "\"hello\"" },
    /* Inside the word, 'e' spells on in one state and leaves the word in the others. */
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
test_words_fold_only_between_like_states (void)
{
  g_autoptr (SwScene) scene =
      make_scene_of (FILLER "action a {} main := 'abcd' ('e' @a 'fgh' | 'x');");
  g_autoptr (SwScene) small = make_scene_of ("main := 'hello';");
  g_autoptr (SwScene) unlike =
      make_scene_of (FILLER "main := 'abcd' | 'a' digit | 'ab' upper | 'abc' space;");

  g_assert_null (scene->state_spots[walk (scene->machine, "ab")].node);
  g_assert_nonnull (scene->state_spots[walk (scene->machine, "abcd")].node);
  g_assert_nonnull (scene->state_spots[walk (scene->machine, "abcde")].node);
  g_assert_null (scene->state_spots[walk (scene->machine, "abcdef")].node);
  g_assert_nonnull (small->state_spots[walk (small->machine, "he")].node);
  g_assert_nonnull (unlike->state_spots[walk (unlike->machine, "ab")].node);
}

static void
test_edges_into_a_hub_become_stubs (void)
{
  g_autoptr (SwScene) scene = make_scene_of ("main := (lower{1,30} ';')*;");
  guint n_arrows = 0;

  for (guint32 i = 0; i < scene->machine->n_edges; i++)
    if (scene->machine->edges[i].target == scene->machine->start)
      {
        const SwRow *row = scene->edge_spots[i].row;
        SwPart part = sw_scene_pick (scene, sw_rect_get_center (row->tag_rect), 0);

        n_arrows += row->tag.text == NULL;
        g_assert_cmpint (part.kind, ==, SW_PART_TAG);
        g_assert_cmpuint (part.index, ==, scene->machine->start);
      }
  g_assert_cmpuint (n_arrows, ==, 0);
}

static void
test_a_ribbon_is_broken_into_lines (void)
{
  g_autoptr (SwScene) scene = make_scene_of ("main := digit{100};");

  g_assert_cmpfloat (scene->bounds.width, <, 5 * scene->bounds.height);
}

/* Each entry point starts a piece, and only the long one needs breaking. */
static void
test_each_piece_is_broken_on_its_own (void)
{
  g_autoptr (SwScene) scene =
      make_scene_of ("main := digit{120}; a := [ab]{8}; b := [cd]{8}; c := [ef]{8};");

  g_assert_cmpfloat (scene->bounds.width, <, 3 * scene->bounds.height);
  for (guint i = 0; i < scene->links->len; i++)
    {
      const SwLink *link = scene->links->pdata[i];

      if (link->kind == SW_LINK_STUBS)
        g_assert_cmpstr (link->rows->lines[0].text, ==, "'0'..'9'");
    }
}

/* Each of 26 states has an edge to every other, and all are one step from the start. */
static void
test_a_tower_is_cut_into_pieces (void)
{
  g_autoptr (GString) grammar = g_string_new ("main := lower* (empty");
  g_autoptr (SwScene) scene = NULL;

  for (int key = 'a'; key <= 'z'; key++)
    g_string_append_printf (grammar, " | '%c' '%c'", key, key - 'a' + 'A');
  scene = make_scene_of (g_string_append (grammar, ");")->str);
  g_assert_cmpfloat (scene->bounds.height, <, 1.5 * scene->bounds.width);
  for (guint i = 0; i < scene->links->len; i++)
    g_assert_cmpfloat (((SwLink *) scene->links->pdata[i])->bounds.height, <, 1000);
}

static void
test_picking_finds_what_is_drawn (void)
{
  g_autoptr (SwScene) scene =
      make_scene_of (FILLER "main := ('hello' | 'x' alpha*) ';' @{ done (); };");
  const SwMachine *machine = scene->machine;
  g_autofree char *tooltip = NULL;
  g_autofree char *expected =
      g_strdup_printf ("%u → %u: 'l'", walk (machine, "he"), walk (machine, "hel"));
  SwRect rect;

  for (guint32 i = 0; i < machine->n_states + machine->n_edges; i++)
    {
      gboolean is_state = i < machine->n_states;
      guint32 index = is_state ? i : i - machine->n_states;
      SwPart part;

      if (!(is_state ? sw_scene_locate_state : sw_scene_locate_edge) (scene, index, &rect))
        continue;
      part = sw_scene_pick (scene, (SwPoint){ rect.x + 4, rect.y + 4 }, 0);
      g_assert_cmpint (part.kind, ==, is_state ? SW_PART_STATE : SW_PART_EDGE);
      g_assert_cmpuint (part.index, ==, index);
    }
  g_assert_cmpint (sw_scene_pick (scene, (SwPoint){ 1, 1 }, 4).kind, ==, SW_PART_NONE);

  sw_scene_locate_edge (scene, machine->states[walk (machine, "he")].first_edge, &rect);
  tooltip = sw_scene_dup_tooltip (scene, (SwPoint){ rect.x + 4, rect.y + 4 }, 0);
  g_assert_cmpstr (tooltip, ==, expected);
  g_assert_cmpuint (sw_scene_find_neighbour (scene, walk (machine, "he"), (SwPoint){ 1, 0 }), ==,
                    walk (machine, "hel"));
}

static void
keep_result (G_GNUC_UNUSED GObject *source, GAsyncResult *result, gpointer slot)
{
  *(GAsyncResult **) slot = g_object_ref (result);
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
  g_autoptr (GAsyncResult) result = NULL;
  g_autoptr (SwCompilation) compilation = wrap_machine (machine);
  SwChartOptions options = { .start = machine->start, .around = SW_NONE };

  g_assert_true (g_file_set_contents_full (helper, text, -1, 0, 0700, NULL));
  sw_scene_new_async (compilation, &options, helper, cancellable, keep_result, &result);
  while (cancels && !g_file_test (mark, G_FILE_TEST_EXISTS))
    g_usleep (1000);
  if (cancels)
    g_cancellable_cancel (cancellable);
  while (result == NULL)
    g_main_context_iteration (NULL, TRUE);
  g_remove (mark);
  g_remove (helper);
  g_rmdir (folder);
  return sw_scene_new_finish (result, error);
}

/* Two states each lead to the same two others. */
static SwMachine *
make_crossing_machine (void)
{
  g_autoptr (SwScene) scene = make_scene_of ("main := 'a' ('bx' | 'cy') | 'd' ('cx' | 'by');");

  return sw_machine_ref (scene->machine);
}

static void
test_only_crossing_lines_need_a_child (void)
{
  g_autoptr (SwScene) plain =
      make_scene_of ("sub := 'b' @{ fret; }; main := ('a' @{ fcall sub; })*;");
  g_autoptr (SwScene) scene = lay_out_with (plain->machine, "exit 1", FALSE, NULL);

  g_assert_nonnull (scene);
}

static void
test_a_child_that_dies_is_started_again (void)
{
  g_autoptr (SwMachine) machine = make_crossing_machine ();
  g_autoptr (SwScene) expected = make_scene (machine, SW_NONE);
  g_autoptr (GError) error = NULL;
  g_autoptr (SwScene) scene = lay_out_with (
      machine, "[ -e \"$0.mark\" ] && exec \"$REAL\" \"$@\"; : >\"$0.mark\"; kill -9 $$", FALSE,
      &error);

  g_assert_no_error (error);
  g_assert_cmpmem (&scene->bounds, sizeof (SwRect), &expected->bounds, sizeof (SwRect));
  g_assert_null (lay_out_with (machine, "kill -9 $$", FALSE, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_BROKEN_PIPE);
}

static void
test_cancelling_ends_the_child (void)
{
  g_autoptr (SwMachine) machine = make_crossing_machine ();
  g_autoptr (GError) error = NULL;

  g_assert_null (lay_out_with (machine, ": >\"$0.mark\"; exec sleep 1000", TRUE, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

void
add_scene_tests (void)
{
  g_test_add_func ("/scene/labels", test_labels);
  g_test_add_func ("/scene/folding", test_words_fold_only_between_like_states);
  g_test_add_func ("/scene/hubs", test_edges_into_a_hub_become_stubs);
  g_test_add_func ("/scene/ribbon", test_a_ribbon_is_broken_into_lines);
  g_test_add_func ("/scene/pieces", test_each_piece_is_broken_on_its_own);
  g_test_add_func ("/scene/tower", test_a_tower_is_cut_into_pieces);
  g_test_add_func ("/scene/picking", test_picking_finds_what_is_drawn);
  g_test_add_func ("/scene/no-child", test_only_crossing_lines_need_a_child);
  g_test_add_func ("/scene/child-dies", test_a_child_that_dies_is_started_again);
  g_test_add_func ("/scene/child-cancelled", test_cancelling_ends_the_child);
}
