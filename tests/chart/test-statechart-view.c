/* What the picture of a statechart says, and how a run shows in it. */
#include "tests/chart/test-statechart.h"
#include "tests/support/support.h"
#include "ui/chart/progress.h"
#include "ui/chart/statechart/statechart-view.h"

#define RUN (SW_HIGHLIGHT_CURRENT | SW_HIGHLIGHT_POSSIBLE | SW_HIGHLIGHT_FAILED)

static const char player[] = "stateDiagram-v2\n"
                             "[*] --> Off\n"
                             "Off --> On : power [charged] / beep\n"
                             "On --> Off : unplug\n"
                             "state On {\n"
                             "  [*] --> Stopped\n"
                             "  Stopped --> Playing : play\n"
                             "  Playing --> Stopped : stop\n"
                             "  --\n"
                             "  [*] --> Loud\n"
                             "  Loud --> Muted : mute\n"
                             "}\n"
                             "Off --> On : wake\n";

typedef struct
{
  SwCompilation *compilation;
  SwScene *scene;
  SwOverlay *overlay;
} Picture;

static void
picture_clear (Picture *self)
{
  sw_overlay_free (self->overlay);
  sw_scene_unref (self->scene);
  sw_compilation_unref (self->compilation);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Picture, picture_clear)

static void
run (Picture *self, const char *events)
{
  g_autoptr (SwInput) input =
      sw_input_new_from_text (self->compilation->machine, events, SW_ENCODING_BYTES, NULL);
  SwRunSetup setup = { .effects = sw_compilation_get_effects (self->compilation),
                       .input = input,
                       .start = self->compilation->start };
  g_autoptr (SwTimeline) timeline = sw_timeline_new (&setup, NULL);
  g_autoptr (SwCursor) cursor = sw_cursor_new (timeline);

  sw_timeline_scan (timeline, SW_END_POSITION, NULL);
  sw_cursor_seek (cursor, SW_END_POSITION);
  sw_overlay_show_position (self->overlay, cursor);
}

/* One state may be folded. */
static Picture
draw (const char *text, const char *folded_name)
{
  SwCompilation *compilation = sw_test_compile_file ("test.mmd", text, NULL);
  const SwStatechart *chart = compilation->statechart;
  g_autofree guint8 *folded = g_new0 (guint8, chart->n_vertices);

  g_assert_true (sw_statechart_view_suits (compilation));
  for (guint32 i = 0; folded_name != NULL && i < chart->n_vertices; i++)
    folded[i] = g_strcmp0 (chart->vertices[i]->name, folded_name) == 0;
  return (Picture){ compilation,
                    sw_statechart_scene_new (compilation, folded, SW_SCREEN_ROOM, sw_layout_solve,
                                             NULL, NULL),
                    sw_overlay_new (compilation->machine) };
}

/* The index of the only shape whose text starts so, or SW_NONE. */
static guint
find (const Picture *self, const char *text)
{
  guint n;
  const SwShape *shapes = sw_scene_get_shapes (self->scene, &n);
  guint found = SW_NONE;

  for (guint i = 0; i < n; i++)
    if (shapes[i].n_lines > 0 && g_str_has_prefix (shapes[i].text->text, text))
      {
        g_assert_cmpuint (found, ==, SW_NONE);
        found = i;
      }
  return found;
}

static const SwShape *
get_shape (const Picture *self, const char *text)
{
  g_assert_cmpuint (find (self, text), !=, SW_NONE);
  return &sw_scene_get_shapes (self->scene, &(guint){ 0 })[find (self, text)];
}

static SwHighlight
get_highlight (const Picture *self, const char *text)
{
  g_autofree SwHighlights *highlights = sw_scene_highlight (self->scene, self->overlay);

  g_assert_cmpuint (find (self, text), !=, SW_NONE);
  return highlights->shapes[find (self, text)];
}

static void
test_a_label_has_an_ink_for_each_part (void)
{
  g_auto (Picture) picture = draw (player, NULL);
  const SwLine *line = get_shape (&picture, "power")->text;

  g_assert_cmpstr (line->text, ==, "power [charged] / beep");
  g_assert_cmpuint (line->inks[0], ==, SW_INK_TEXT);
  g_assert_cmpuint (line->inks[strlen ("power [")], ==, SW_INK_JUMP);
  g_assert_cmpuint (line->inks[strlen ("power [charged] / ")], ==, SW_INK_ACTION);
}

static void
test_a_long_label_wraps_and_loses_nothing (void)
{
  static const char event[] = "the holder has collected the credential and it is still valid today";
  g_autofree char *text = g_strdup_printf ("stateDiagram-v2\n[*] --> A\nA --> B : %s\n", event);
  g_auto (Picture) picture = draw (text, NULL);
  const SwShape *label = get_shape (&picture, "the holder");
  g_autoptr (GString) joined = g_string_new (label->text->text);

  g_assert_cmpuint (label->n_lines, >, 2);
  for (guint i = 1; i < label->n_lines; i++)
    g_string_append_printf (joined, " %s", label->text[i].text);
  g_assert_cmpstr (joined->str, ==, event);
}

static void
test_each_active_state_is_lit (void)
{
  g_auto (Picture) picture = draw (player, NULL);

  run (&picture, "wake,play");
  g_assert_cmpuint (get_highlight (&picture, "On") & RUN, ==, SW_HIGHLIGHT_CURRENT);
  g_assert_cmpuint (get_highlight (&picture, "Playing") & RUN, ==, SW_HIGHLIGHT_CURRENT);
  g_assert_cmpuint (get_highlight (&picture, "Loud") & RUN, ==, SW_HIGHLIGHT_CURRENT);
  g_assert_cmpuint (get_highlight (&picture, "Stopped"), ==, SW_MARK_VISITED);
  g_assert_cmpuint (get_highlight (&picture, "Muted"), ==, 0);

  g_assert_cmpuint (get_highlight (&picture, "play") & RUN, ==, SW_HIGHLIGHT_CURRENT);
  g_assert_cmpuint (get_highlight (&picture, "stop"), ==, SW_HIGHLIGHT_POSSIBLE);
  g_assert_cmpuint (get_highlight (&picture, "mute"), ==, SW_HIGHLIGHT_POSSIBLE);
  g_assert_cmpuint (get_highlight (&picture, "unplug"), ==, SW_HIGHLIGHT_POSSIBLE);
  g_assert_cmpuint (get_highlight (&picture, "wake"), ==, SW_MARK_VISITED);
  g_assert_cmpuint (get_highlight (&picture, "power"), ==, 0);

  run (&picture, "play");
  g_assert_cmpuint (get_highlight (&picture, "Off") & RUN, ==, SW_HIGHLIGHT_FAILED);
}

static void
test_a_folded_box_shows_what_it_holds (void)
{
  g_auto (Picture) picture = draw (player, "On");
  g_autofree SwHighlights *highlights = NULL;
  const SwStatechart *chart = picture.compilation->statechart;

  g_assert_cmpuint (find (&picture, "Playing"), ==, SW_NONE);
  g_assert_cmpuint (find (&picture, "play"), ==, SW_NONE);
  g_assert_true (get_shape (&picture, "On")->is_closed);
  run (&picture, "wake,mute");
  highlights = sw_scene_highlight (picture.scene, picture.overlay);
  g_assert_true (get_highlight (&picture, "On") & SW_HIGHLIGHT_CURRENT);
  g_assert_cmpstr (sw_highlights_find_status (highlights, find (&picture, "4 states"))->text, ==,
                   "Stopped, Muted");

  for (guint32 i = 0; i < chart->n_transitions; i++)
    if (g_strcmp0 (chart->transitions[i].trigger, "stop") == 0)
      sw_vector_push (&picture.overlay->parts,
                      (SwPartMarks){ { SW_PART_TRANSITION, i }, SW_MARK_BREAKPOINT });
  g_assert_true (get_highlight (&picture, "On") & SW_MARK_BREAKPOINT);
}

static void
test_what_all_states_share_is_said_once (void)
{
  g_auto (Picture) picture = draw ("stateDiagram-v2\n[*] --> A\nA --> B : next\nB --> C : on\n"
                                   "A --> A : reset\nB --> A : reset\nC --> A : reset\n"
                                   "D --> A : reset\nE --> A : reset\nF --> A : reset\n",
                                   NULL);

  g_assert_cmpuint (find (&picture, "any state"), !=, SW_NONE);
  run (&picture, "next,on,reset");
  g_assert_true (get_highlight (&picture, "reset") & SW_HIGHLIGHT_CURRENT);
}

static void
test_a_huge_chart_starts_folded (void)
{
  g_autoptr (GString) text = g_string_new ("stateDiagram-v2\n");
  g_autoptr (SwCompilation) compilation = NULL;
  g_autofree guint8 *folded = NULL;
  const SwVertex *root;

  for (guint i = 0; i < 20; i++)
    {
      g_string_append_printf (text, "state G%u {\n", i);
      for (guint j = 0; j < 15; j++)
        g_string_append_printf (text, "s%u_%u --> s%u_%u : next\n", i, j, i, j + 1);
      g_string_append (text, "}\n");
    }
  compilation = sw_test_compile_file ("test.mmd", text->str, NULL);
  folded = sw_statechart_choose_folded (compilation->statechart);
  root = compilation->statechart->vertices[0];
  g_assert_false (folded[root->children[0]->index]);
  g_assert_true (folded[root->children[19]->index]);
  g_assert_true (sw_statechart_reveal (root->children[19]->children[0], folded));
  g_assert_false (folded[root->children[19]->index]);
}

void
add_view_tests (void)
{
  g_test_add_func ("/statechart/inks", test_a_label_has_an_ink_for_each_part);
  g_test_add_func ("/statechart/wrapping", test_a_long_label_wraps_and_loses_nothing);
  g_test_add_func ("/statechart/run", test_each_active_state_is_lit);
  g_test_add_func ("/statechart/folded", test_a_folded_box_shows_what_it_holds);
  g_test_add_func ("/statechart/shared", test_what_all_states_share_is_said_once);
  g_test_add_func ("/statechart/huge", test_a_huge_chart_starts_folded);
}
