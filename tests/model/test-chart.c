/* The chart's views with no window: which one shows, which boxes are open, and their marks. */
#include "tests/model/fixture.h"
#include "ui/model/chart/boxes.h"
#include "ui/model/checks/case-suite.h"
#include "ui/model/checks/comparison.h"
#include "ui/model/checks/findings.h"
#include "ui/model/highlights.h"
#include "ui/model/narration.h"
#include "ui/model/run/use-ids.h"
#include "ui/model/storage/file-state.h"

#define GRAMMAR(statements) "%%{ machine test;\n" statements "\n}%%\n"
#define CUT GRAMMAR ("count = '1'..'9'; cut = count? ('\"' lower)? count? 'x'; main := cut*;")
/* Deeper than a first picture opens. */
#define NESTED(start)                                                                              \
  GRAMMAR ("f = 'first' digit+ 'second' upper+ 'third'; e = '<' f '>' | 'no e at all';"            \
           "d = '{' e '}' | 'no d at all'; c = '[' d ']' | 'no c at all';"                         \
           "b = '(' c ')' | 'no b at all'; main := " start " b '.'?;")

static void
open_on_rules (SwFixture *self, const char *text, const char *input)
{
  sw_highlights_follow (self->workspace);
  sw_scenes_pick_view (self->workspace->scenes, SW_CHART_RULES);
  sw_fixture_open (self, "test.rl", text, input);
}

static guint32
find_use (SwWorkspace *workspace, const char *id)
{
  guint32 use = sw_use_from_id (sw_project_get_compilation (workspace->project)->uses, id);

  g_assert_cmpuint (use, !=, SW_NONE);
  return use;
}

static gboolean
is_shown (SwWorkspace *workspace, const char *id)
{
  return sw_boxes_locate (sw_scenes_get_scene (workspace->scenes), find_use (workspace, id),
                          &(SwRect){ 0 });
}

/* As the painter gets it. */
static SwHighlight
get_highlight (SwWorkspace *workspace, const char *id)
{
  SwScene *scene = sw_scenes_get_scene (workspace->scenes);
  g_autofree SwHighlights *highlights = sw_scene_highlight (scene, workspace->overlay);
  guint32 use = find_use (workspace, id);
  guint n_shapes;
  const SwShape *shapes = sw_scene_get_shapes (scene, &n_shapes);

  for (guint i = 0; i < n_shapes; i++)
    if (shapes[i].part.index == use
        && (shapes[i].kind == SW_SHAPE_USE || shapes[i].kind == SW_SHAPE_USE_FRAME))
      return highlights->shapes[i];
  g_error ("%s has no box", id);
}

static void
toggle (SwFixture *self, const char *id)
{
  g_assert_true (sw_rule_scenes_toggle (sw_scenes_get_rules (self->workspace->scenes),
                                        find_use (self->workspace, id)));
}

static void
seek (SwFixture *self, guint64 position)
{
  sw_debugger_seek (self->workspace->debugger, position);
  sw_fixture_settle (self);
}

static void
test_a_small_machine_opens_on_states_and_an_edit_keeps_the_view (SwFixture *self)
{
  sw_fixture_open (self, "test.rl", CUT, "");
  g_assert_cmpint (sw_scenes_get_scene_view (self->workspace->scenes), ==, SW_CHART_STATES);
  sw_fixture_edit (self, NESTED (""));
  sw_fixture_settle (self);
  g_assert_cmpint (sw_scenes_get_scene_view (self->workspace->scenes), ==, SW_CHART_STATES);
}

static void
test_a_machine_too_large_for_states_runs_on_rules (SwFixture *self)
{
  sw_highlights_follow (self->workspace);
  sw_fixture_open (self, "test.rl", GRAMMAR ("tail = [ab]{12}; main := [ab]* 'a' tail '!';"), "");
  g_assert_cmpuint (sw_project_get_machine (self->project)->n_states, >, 1 << 13);
  g_assert_cmpint (sw_scenes_get_scene_view (self->workspace->scenes), ==, SW_CHART_RULES);
  sw_fixture_type (self, "abbbbbbbbbbbb!");
  g_assert_true (get_highlight (self->workspace, "main/'!'") & SW_HIGHLIGHT_CURRENT);
  g_assert_null (sw_state_scenes_get_scene (sw_scenes_get_states (self->workspace->scenes)));
}

static void
test_a_table_has_no_rules (SwFixture *self)
{
  sw_scenes_pick_view (self->workspace->scenes, SW_CHART_RULES);
  sw_fixture_open (self, "test.csv", "src,dst,condition\na,b,x\n", NULL);
  g_assert_false (sw_scenes_has_view (self->workspace->scenes, SW_CHART_RULES));
  g_assert_true (sw_scenes_is_current (self->workspace->scenes));
  g_assert_cmpint (sw_scenes_get_scene_view (self->workspace->scenes), ==, SW_CHART_STATES);
}

static void
test_the_picked_view_is_remembered (SwFixture *self)
{
  g_autoptr (SwWorkspace) later = sw_workspace_new (&self->limits);

  open_on_rules (self, CUT, "");
  g_assert_true (sw_file_state_store (self->workspace, NULL));
  sw_file_state_restore (later, self->path);
  g_assert_cmpint (sw_scenes_get_pick (later->scenes), ==, SW_CHART_RULES);
  g_object_run_dispose (G_OBJECT (later));
}

static void
test_the_run_opens_boxes_but_none_that_the_user_closed (SwFixture *self)
{
  SwWorkspace *workspace = self->workspace;

  open_on_rules (self, NESTED (""), "([{<first12second");
  g_assert_false (is_shown (workspace, "main/b/c/d/e/f"));
  seek (self, 13);
  g_assert_true (get_highlight (workspace, "main/b/c/d/e/f/'second'") & SW_HIGHLIGHT_CURRENT);

  SwScene *scene = sw_scenes_get_scene (workspace->scenes);
  seek (self, 1);
  g_assert_true (sw_scenes_get_scene (workspace->scenes) == scene);

  toggle (self, "main/b/c/d");
  seek (self, 12);
  g_assert_false (is_shown (workspace, "main/b/c/d/e"));
  g_assert_true (get_highlight (workspace, "main/b/c/d") & SW_HIGHLIGHT_CURRENT);

  toggle (self, "main/b/c/d");
  sw_rule_scenes_show_overview (sw_scenes_get_rules (workspace->scenes));
  g_assert_false (is_shown (workspace, "main/b/c/d/e/f"));
  seek (self, 13);
  g_assert_true (is_shown (workspace, "main/b/c/d/e/f"));
}

static void
test_boxes_and_their_breakpoints_outlast_an_edit (SwFixture *self)
{
  SwWorkspace *workspace = self->workspace;

  open_on_rules (self, NESTED (""), "([{<first12second");
  seek (self, 10);
  seek (self, 0);
  sw_breakpoints_set (workspace->breakpoints, "use main/b/c/d/e/f/'second'", TRUE);
  sw_fixture_edit (self, GRAMMAR ("main := 'nothing like it';"));
  sw_fixture_settle (self);
  sw_fixture_edit (self, NESTED ("' '* '\\t'*"));
  sw_fixture_settle (self);
  g_assert_true (get_highlight (workspace, "main/b/c/d/e/f/'second'") & SW_MARK_BREAKPOINT);
  g_assert_false (get_highlight (workspace, "main/b/c/d/e/f/'first'") & SW_MARK_BREAKPOINT);

  sw_debugger_run_until (workspace->debugger, SW_UNTIL_BREAKPOINT, FALSE);
  sw_fixture_settle (self);
  g_assert_cmpuint (sw_debugger_get_position (workspace->debugger), ==, strlen ("([{<first12s"));
}

static void
test_two_readings_light_two_boxes_and_a_finding_draws_each (SwFixture *self)
{
  SwWorkspace *workspace = self->workspace;
  g_autoptr (SwFindings) findings = sw_findings_new (workspace);
  const SwHighlight rivals = SW_HIGHLIGHT_RIVAL (0) | SW_HIGHLIGHT_RIVAL (1);
  const SwHighlight both = SW_HIGHLIGHT_CURRENT | SW_MARK_FINDING;

  open_on_rules (self, CUT, "");
  sw_fixture_type (self, "2");
  g_assert_cmpuint (get_highlight (workspace, "main/cut/count") & both, ==, both);
  g_assert_cmpuint (get_highlight (workspace, "main/cut/count#2") & both, ==, both);
  g_assert_false (get_highlight (workspace, "main/cut/'x'") & both);

  g_autoptr (SwFindingItem) item = g_list_model_get_item (sw_findings_get_items (findings), 0);
  sw_findings_show (findings, item);
  sw_fixture_settle (self);
  g_assert_cmpuint (get_highlight (workspace, "main/cut/count") & rivals, ==,
                    SW_HIGHLIGHT_RIVAL (0));
  g_assert_cmpuint (get_highlight (workspace, "main/cut/count#2") & rivals, ==,
                    SW_HIGHLIGHT_RIVAL (1));
  g_assert_cmpuint (get_highlight (workspace, "main/cut/'x'") & rivals, ==, rivals);

  sw_fixture_type (self, "x");
  g_assert_false (get_highlight (workspace, "main/cut/'x'") & rivals);
  g_object_run_dispose (G_OBJECT (findings));
}

static void
test_patterns_drop_out_and_the_winner_is_told (SwFixture *self)
{
  SwWorkspace *workspace = self->workspace;

  open_on_rules (self,
                 GRAMMAR ("word = lower+; number = digit+; main := |* 'if'; word; number; "
                          "' '; *|;"),
                 "if x");
  seek (self, 1);
  g_assert_true (get_highlight (workspace, "main/number") & SW_HIGHLIGHT_DROPPED);
  g_assert_false (get_highlight (workspace, "main/word") & SW_HIGHLIGHT_DROPPED);

  seek (self, 3);
  g_autofree char *said = sw_workspace_dup_step_narration (workspace);
  g_assert_true (g_pattern_match_simple ("*'if' wins with 2 keys*word*first*", said));
}

/* Minimisation gives both uses of x the same edges. */
static void
test_coverage_tells_two_uses_of_a_rule_apart (SwFixture *self)
{
  SwWorkspace *workspace = self->workspace;
  g_autoptr (SwCaseSuite) suite = sw_case_suite_new (workspace);
  g_autofree char *path = g_build_filename (g_get_home_dir (), "test.cases", NULL);
  const SwHighlight either = SW_MARK_COVERED | SW_MARK_UNCOVERED;

  sw_fixture_write_file (path, "[one]\ninput=axy\nverdict=accepted\n", -1);
  g_object_set (suite, "shows-coverage", TRUE, NULL);
  open_on_rules (self, GRAMMAR ("x = 'xy'; main := 'a' x | 'b' x;"), "");
  sw_fixture_wait_until (!sw_case_suite_is_busy (suite));
  g_assert_cmpuint (get_highlight (workspace, "main/x") & either, ==, SW_MARK_COVERED);
  g_assert_cmpuint (get_highlight (workspace, "main/x#2") & either, ==, SW_MARK_UNCOVERED);
  g_object_run_dispose (G_OBJECT (suite));
}

static void
test_the_input_for_a_box_reaches_that_use_and_not_its_twin (SwFixture *self)
{
  SwSelection *selection = self->workspace->selection;

  open_on_rules (self, GRAMMAR ("x = 'xy'; main := 'a' x | 'bb' x;"), "");
  sw_selection_set (selection,
                    &(SwSubject){ SW_BREAK_USE, find_use (self->workspace, "main/x#2") });
  sw_fixture_settle (self);
  sw_workspace_load_witness (self->workspace, sw_selection_get_witness (selection),
                             SW_END_POSITION);
  g_assert_cmpstr (sw_runner_get_source (self->runner)->text, ==, "bbx");
}

static void
test_a_comparison_marks_the_box_that_differs_in_one_view (SwFixture *self)
{
  g_autofree char *path = g_build_filename (g_get_home_dir (), "other.rl", NULL);

  open_on_rules (self, GRAMMAR ("x = [cd]; main := 'ab' x 'e';"), "");
  sw_fixture_write_file (path, GRAMMAR ("x = 'c'; main := 'ab' x 'e';"), -1);

  g_autoptr (SwSource) source = sw_source_load (path, &self->limits, NULL);
  g_autoptr (SwDocument) other = sw_document_new (source, &self->limits);
  g_autoptr (SwComparison) comparison = sw_comparison_new (self->workspace, other);
  SwWorkspace *first = sw_comparison_get_side (comparison, 0);
  SwWorkspace *second = sw_comparison_get_side (comparison, 1);

  sw_fixture_wait_until (sw_comparison_get_diff (comparison) != NULL && sw_workspace_is_idle (first)
                         && sw_workspace_is_idle (second));
  g_assert_true (get_highlight (first, "main/x") & SW_MARK_DIFFERS);
  g_assert_false (get_highlight (first, "main/'e'") & SW_MARK_DIFFERS);
  sw_scenes_pick_view (second->scenes, SW_CHART_STATES);
  g_assert_cmpint (sw_scenes_get_view (first->scenes), ==, SW_CHART_STATES);
  g_object_run_dispose (G_OBJECT (comparison));
}

static void
test_a_selected_box_is_told_with_its_place_and_marks (SwFixture *self)
{
  SwWorkspace *workspace = self->workspace;

  open_on_rules (self, NESTED (""), "([");
  seek (self, 2);
  toggle (self, "main/b/c");
  sw_breakpoints_set (workspace->breakpoints, "use main/b/c", TRUE);
  sw_selection_set (workspace->selection,
                    &(SwSubject){ SW_BREAK_USE, find_use (workspace, "main/b/c") });

  g_autofree char *said = sw_workspace_dup_selection_narration (workspace);
  g_assert_cmpstr (said, ==, "c in main › b, closed, the run is here, has a breakpoint");
}

#define DOOR(more)                                                                                 \
  "stateDiagram-v2\n" more "[*] --> Open\nOpen --> Shut : close\n"                                 \
  "state Shut {\n[*] --> Free\nFree --> Locked : lock\nLocked --> Free : unlock\n}\n"

static SwSubject
find_subject (SwFixture *self, const char *id)
{
  SwSubject subject;

  g_assert_true (sw_subject_from_id (id, sw_project_get_machine (self->project),
                                     sw_project_get_compilation (self->project), &subject));
  return subject;
}

static gboolean
is_drawn (SwFixture *self, const char *id)
{
  sw_fixture_settle (self);
  return sw_scene_locate (sw_scenes_get_scene (self->workspace->scenes),
                          sw_chart_subject_get_part (find_subject (self, id)), NULL);
}

static void
test_a_folded_state_outlasts_a_run_and_an_edit_but_not_a_selection (SwFixture *self)
{
  SwStateScenes *states = sw_scenes_get_states (self->workspace->scenes);
  SwSubject subject;

  sw_highlights_follow (self->workspace);
  sw_fixture_open (self, "door.mmd", DOOR (""), "close,lock");
  g_assert_false (sw_scenes_has_view (self->workspace->scenes, SW_CHART_RULES));
  g_assert_true (is_drawn (self, "vertex Locked"));
  g_assert_false (sw_state_scenes_toggle (states, find_subject (self, "vertex Open").index));
  g_assert_true (sw_state_scenes_toggle (states, find_subject (self, "vertex Shut").index));
  sw_debugger_seek (self->workspace->debugger, 2);
  g_assert_false (is_drawn (self, "vertex Locked"));
  sw_fixture_edit (self, DOOR ("Ajar --> Open : push\n"));
  g_assert_false (is_drawn (self, "vertex Locked"));
  g_assert_true (is_drawn (self, "transition Open -> Shut: close"));

  subject = find_subject (self, "transition Free -> Locked: lock");
  sw_selection_set (self->workspace->selection, &subject);
  g_assert_true (is_drawn (self, "vertex Locked"));
  g_assert_cmpuint (sw_selection_get_witness (self->workspace->selection)->length, ==, 2);
}

static void
test_a_run_stops_at_a_vertex_and_at_a_transition (SwFixture *self)
{
  SwWorkspace *workspace = self->workspace;

  sw_fixture_open (self, "door.mmd", DOOR (""), "close,lock,unlock,lock");
  sw_breakpoints_set (workspace->breakpoints, "vertex Shut", TRUE);
  sw_breakpoints_set (workspace->breakpoints, "transition Locked -> Free: unlock", TRUE);
  sw_debugger_seek (workspace->debugger, 0);
  for (guint64 position = 1; position <= 3; position += 2)
    {
      sw_debugger_run_until (workspace->debugger, SW_UNTIL_BREAKPOINT, FALSE);
      sw_fixture_settle (self);
      g_assert_cmpuint (sw_debugger_get_position (workspace->debugger), ==, position);
    }
}

#define ADD_TEST(name) sw_fixture_add_test ("/chart/" #name, test_##name)

int
main (int argc, char **argv)
{
  sw_fixture_init (&argc, &argv);
  ADD_TEST (a_small_machine_opens_on_states_and_an_edit_keeps_the_view);
  ADD_TEST (a_machine_too_large_for_states_runs_on_rules);
  ADD_TEST (a_table_has_no_rules);
  ADD_TEST (the_picked_view_is_remembered);
  ADD_TEST (the_run_opens_boxes_but_none_that_the_user_closed);
  ADD_TEST (boxes_and_their_breakpoints_outlast_an_edit);
  ADD_TEST (two_readings_light_two_boxes_and_a_finding_draws_each);
  ADD_TEST (patterns_drop_out_and_the_winner_is_told);
  ADD_TEST (coverage_tells_two_uses_of_a_rule_apart);
  ADD_TEST (the_input_for_a_box_reaches_that_use_and_not_its_twin);
  ADD_TEST (a_comparison_marks_the_box_that_differs_in_one_view);
  ADD_TEST (a_selected_box_is_told_with_its_place_and_marks);
  ADD_TEST (a_folded_state_outlasts_a_run_and_an_edit_but_not_a_selection);
  ADD_TEST (a_run_stops_at_a_vertex_and_at_a_transition);
  return g_test_run ();
}
