/* The Cases page, and coverage in the chart and the source. */
#include "tests/window/driver.h"
#include "tests/window/suites.h"

#define OWN_CASES "# Mine.\r\n[<b>short</b>]\r\ninput=ab\r\nverdict=accepted\r\n"

static void
activate (SwDriver *self, const char *action)
{
  sw_driver_wait_until (!sw_case_suite_is_busy (sw_window_get_cases (self->window)));
  g_assert_true (gtk_widget_activate_action (sw_driver_find ("Show coverage"), action, NULL));
}

static void
test_a_saved_case_fails_after_an_edit_and_steps_to_where_it_departs (SwDriver *self)
{
  sw_driver_write (self, "test.cases", OWN_CASES);
  sw_driver_open (self, "test.rl", GRAMMAR ("'ab' ('cd')?"), "abcd");
  sw_driver_click (self, "Cases");
  sw_wait_shows ("1 case passes");
  sw_assert_shows ("<b>short</b>");

  sw_driver_press (self, "ctrl+d");
  sw_driver_respond (self, "save");
  sw_wait_shows ("2 cases pass");
  g_autofree char *saved = sw_driver_read (self, "test.cases");
  g_assert_true (g_str_has_prefix (saved, OWN_CASES));
  g_assert_nonnull (strstr (saved, "[abcd]\r\ninput=abcd\r\nverdict=accepted\r\n"));

  sw_runner_set_input (self->runner, SW_INPUT_TEXT, "");
  sw_driver_write (self, "test.rl", GRAMMAR ("'ab' ('cx')?"));
  sw_wait_shows ("1 of 2 fails");
  sw_driver_click (self, "abcd");
  g_assert_cmpstr (sw_runner_get_source (self->runner)->text, ==, "abcd");
  g_assert_cmpuint (sw_debugger_get_position (self->debugger), ==, 3);

  /* The same input again offers to replace its case. */
  sw_driver_press (self, "ctrl+d");
  sw_wait_shows ("Replace");
  sw_driver_respond (self, "save");
  sw_wait_shows ("2 cases pass");

  activate (self, "case-list.remove");
  sw_driver_respond (self, "lose");
  sw_wait_shows ("1 case passes");
  g_autofree char *left = sw_driver_read (self, "test.cases");
  g_assert_true (g_str_has_prefix (left, OWN_CASES));
  g_assert_null (strstr (left, "abcd"));
}

static guint
count_edges (SwDriver *self, SwChartEmphasis mark)
{
  const SwOverlay *overlay = self->workspace->overlay;
  guint count = 0;

  for (guint32 i = 0; i < overlay->n_edges; i++)
    count += (overlay->edge_marks[i] & mark) != 0;
  return count;
}

static void
test_coverage_shows_and_suggestions_complete_it (SwDriver *self)
{
  sw_driver_write (self, "test.cases", OWN_CASES);
  sw_driver_open (self, "test.rl", GRAMMAR ("'ab' | 'xyz'"), "");
  sw_driver_click (self, "Cases");
  sw_wait_shows ("2 of 5"); /* one transition for each letter */
  g_assert_cmpuint (count_edges (self, SW_MARK_COVERED | SW_MARK_UNCOVERED), ==, 0);

  sw_driver_click (self, "Show coverage");
  sw_driver_wait_until (g_str_equal (sw_driver_get_marked (self, SW_MARK_STYLE_UNCOVERED), "xyz"));
  g_assert_cmpstr (sw_driver_get_marked (self, SW_MARK_STYLE_COVERED), ==, "ab");
  g_assert_cmpuint (count_edges (self, SW_MARK_COVERED), ==, 2);
  g_assert_cmpuint (count_edges (self, SW_MARK_UNCOVERED), ==, 3);

  sw_driver_click (self, "Step to an Uncovered Transition");
  g_assert_cmpstr (sw_runner_get_source (self->runner)->text, ==, "x");

  activate (self, "cases.suggest");
  sw_driver_wait_until (count_edges (self, SW_MARK_COVERED) == 5);
  g_assert_cmpstr (sw_driver_get_marked (self, SW_MARK_STYLE_UNCOVERED), ==, "");

  sw_driver_click (self, "Show coverage");
  g_assert_cmpuint (count_edges (self, SW_MARK_COVERED), ==, 0);
  g_assert_cmpstr (sw_driver_get_marked (self, SW_MARK_STYLE_COVERED), ==, "");
}

static void
test_each_case_runs_from_its_own_entry_and_a_bad_file_is_explained (SwDriver *self)
{
  sw_driver_write (self, "test.cases",
                   OWN_CASES "[other]\nentry=other\ninput=z\nverdict=accepted\n");
  sw_project_set_entry (self->project, "other");
  sw_driver_open_grammar (self, "main := 'ab'; other := 'z';", "");
  sw_driver_click (self, "Cases");
  sw_wait_shows ("2 cases pass");

  sw_driver_click (self, "<b>short</b>");
  g_assert_null (sw_project_get_options (self->project)->entry);
  sw_wait_shows ("Accepted");

  sw_driver_write (self, "test.cases", "[a]\ninput=a\nverdict=<maybe>\n");
  sw_wait_shows ("Cannot Read the Cases");
  sw_assert_shows ("test.cases:3:*<maybe>*");
}

void
sw_add_cases_tests (void)
{
  SW_ADD_TEST ("cases", a_saved_case_fails_after_an_edit_and_steps_to_where_it_departs);
  SW_ADD_TEST ("cases", coverage_shows_and_suggestions_complete_it);
  SW_ADD_TEST ("cases", each_case_runs_from_its_own_entry_and_a_bad_file_is_explained);
}
