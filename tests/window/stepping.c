/* Moving through a run, and what the chart, the source and the tape then show. */
#include "tests/window/driver.h"
#include "tests/window/suites.h"
#include "ui/model/chart/camera.h"
#include "ui/window/files/exporter.h"

static const SwOverlay *
get_overlay (SwDriver *self)
{
  return sw_chart_view_get_overlay (sw_driver_get_chart (self));
}

static SwRect
locate_state (SwDriver *self, guint32 state)
{
  SwRect rect;
  g_assert_true (sw_scene_locate (sw_chart_view_get_scene (sw_driver_get_chart (self)),
                                  sw_part_of_state (state), &rect));
  return rect;
}

static SwRect
get_visible (SwDriver *self)
{
  return sw_camera_get_visible (sw_chart_view_get_viewport (sw_driver_get_chart (self)));
}

static void
test_an_example_opens_and_steps_by_key_and_button (SwDriver *self)
{
  sw_driver_settle (self);
  sw_driver_click (self, "Vim’s Modes");
  g_assert_cmpstr (gtk_window_get_title (GTK_WINDOW (self->window)), ==, "vim.rl – Statewalk");
  sw_assert_shows ("vim · Ruby host code · 3 states");
  sw_assert_position (0, 2);

  sw_driver_press (self, "Right Right Right Right Right");
  sw_assert_position (5, 1);
  sw_assert_shows ("return to 2");
  sw_assert_shows ("normal_mode › insert");
  g_assert_cmpuint (get_overlay (self)->state, ==, 1);

  sw_driver_click (self, "Back*");
  sw_assert_position (4, 2);
  sw_assert_hides ("Call Stack");

  sw_driver_click (self, "Last (End)");
  sw_assert_position (11, 2);
  sw_assert_shows ("1 → 3 ⇢ 2");
  g_assert_cmpuint (get_overlay (self)->jump_from, ==, 3);
  g_assert_cmpstr (sw_driver_get_marked (self, SW_MARK_STYLE_ACTION), ==, "{ fret; }");

  sw_driver_press (self, "Home");
  sw_assert_position (0, 2);
}

static void
test_playing_runs_to_the_end (SwDriver *self)
{
  sw_driver_open_grammar (self, "main := 'abc';", "abc");
  sw_debugger_set_speed (self->debugger, 200);
  sw_driver_press (self, "space");
  sw_driver_wait_until (!sw_debugger_get_playing (self->debugger));
  sw_assert_position (3, 4);
}

static void
test_a_rejection_says_what_was_expected (SwDriver *self)
{
  sw_driver_open_grammar (self, "main := 'a' ('x' | digit);", "");
  sw_driver_enter (self, "a?");
  sw_assert_position (1, 0);
  sw_assert_shows ("Rejected");
  sw_assert_shows ("*'0'..'9', 'x'*");
  g_assert_cmpstr (sw_driver_get_marked (self, SW_MARK_STYLE_EXPECTED), ==, "x|digit");
}

static void
test_a_bad_escape_is_explained_and_has_no_verdict (SwDriver *self)
{
  sw_driver_open_grammar (self, "main := any*;", "ab");
  sw_driver_press (self, "End ctrl+l End backslash q");
  sw_assert_shows ("*unknown escape at column 3*");
  sw_assert_hides ("Accepted");
  sw_assert_shows ("No Verdict");
  sw_exporter_write (sw_window_get_exporter (self->window), SW_EXPORT_STEP,
                     sw_driver_get_path (self, "old.svg"));
  sw_driver_settle (self);
  g_assert_false (g_file_test (sw_driver_get_path (self, "old.svg"), G_FILE_TEST_EXISTS));

  sw_driver_press (self, "BackSpace n");
  sw_assert_shows ("Accepted");
  sw_assert_position (3, 0);

  /* The empty input that stands in for a missing file would be accepted. */
  sw_runner_set_input (self->runner, SW_INPUT_FILE, sw_driver_get_path (self, "missing"));
  sw_driver_settle (self);
  sw_assert_hides ("Accepted");
}

static void
test_a_click_on_the_tape_goes_to_that_cell (SwDriver *self)
{
  SwTapeStrip *tape = sw_driver_find_part (self, SW_TYPE_TAPE_STRIP);

  sw_driver_open_example (self, "vim.rl");
  sw_driver_click_at (self, tape, sw_tape_strip_locate (tape, 7), 30, GDK_BUTTON_PRIMARY);
  sw_assert_position (7, 1);

  sw_driver_click_at (self, tape, sw_tape_strip_locate (tape, 2), 30, GDK_BUTTON_SECONDARY);
  sw_driver_press (self, "Home F5");
  sw_assert_position (2, 2);
}

static void
test_only_the_literal_that_this_input_is_in_lights_up (SwDriver *self)
{
  sw_driver_open_grammar (self, "one = 'ax'; two = 'bx'; main := one | two;", "bx");
  sw_driver_press (self, "End");
  g_assert_cmpstr (sw_driver_get_marked (self, SW_MARK_STYLE_LITERAL), ==, "'bx'");
  g_assert_cmpstr (sw_driver_get_marked (self, SW_MARK_STYLE_MATCHED), ==, "x");
  sw_assert_shows ("main › two");
}

static gboolean
is_line_in_view (SwDriver *self, int line)
{
  GtkTextView *view = GTK_TEXT_VIEW (sw_source_pane_get_view (self->source));
  GdkRectangle visible;
  GdkRectangle place;
  GtkTextIter start;

  gtk_text_buffer_get_iter_at_line (gtk_text_view_get_buffer (view), &start, line - 1);
  gtk_text_view_get_iter_location (view, &start, &place);
  gtk_text_view_get_visible_rect (view, &visible);
  return gdk_rectangle_contains_point (&visible, place.x, place.y);
}

static void
test_the_source_scrolls_to_the_step_and_no_sooner (SwDriver *self)
{
  g_autofree char *gap = g_strnfill (2000, '\n');
  g_autofree char *statements =
      g_strconcat ("a = 'a';", gap, "b = 'b';", gap, "main := a b;", NULL);

  sw_driver_open_grammar (self, statements, "ab");
  g_assert_true (is_line_in_view (self, 1));
  sw_driver_press (self, "End");
  g_assert_true (is_line_in_view (self, 2002));
  sw_driver_press (self, "Left");
  g_assert_true (is_line_in_view (self, 2));
}

static void
test_clicks_on_the_chart_lead_to_the_source_and_to_an_input (SwDriver *self)
{
  SwRect edge;

  sw_driver_open_grammar (self, "main := [pq] digit+ [uv];", "p12v");
  sw_driver_click_chart (self, locate_state (self, 3));
  sw_assert_shows ("State 3");
  sw_assert_shows ("'u'*'v'");
  sw_driver_click (self, "Run This Input");
  sw_assert_position (2, 3);
  sw_assert_shows ("Incomplete");
  sw_driver_click (self, "Back to Your Own Input");
  sw_assert_shows ("Accepted");

  g_assert_true (sw_scene_locate (sw_chart_view_get_scene (sw_driver_get_chart (self)),
                                  sw_part_of_edge (0), &edge));
  sw_driver_click_chart (self, edge);
  sw_assert_shows ("Edge 1 → 2");
  g_assert_cmpstr (sw_driver_get_marked (self, SW_MARK_STYLE_SELECTED), ==, "[pq]");
}

static void
test_the_cursor_in_the_source_lights_its_edges (SwDriver *self)
{
  sw_driver_open_grammar (self, "main := [ab]\n[cd];", "");
  sw_driver_press (self, "alt+1 Down Down Right");
  g_assert_false (get_overlay (self)->edge_marks[0] & SW_MARK_LIT);
  g_assert_true (get_overlay (self)->edge_marks[1] & SW_MARK_LIT);
}

static void
test_the_view_follows_the_run_and_fits_on_request (SwDriver *self)
{
  sw_driver_open_grammar (self, "main := (digit+ ','){20};",
                          "1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,");
  sw_driver_press (self, "ctrl+2");
  g_assert_true (sw_rect_touches (get_visible (self), locate_state (self, 1)));
  sw_driver_press (self, "ctrl+plus ctrl+plus ctrl+plus End");
  g_assert_true (sw_rect_touches (get_visible (self), locate_state (self, 41)));
  g_assert_false (sw_rect_touches (get_visible (self), locate_state (self, 1)));

  sw_driver_press (self, "ctrl+0");
  g_assert_true (sw_rect_touches (get_visible (self), locate_state (self, 1)));
  g_assert_true (sw_rect_touches (get_visible (self), locate_state (self, 41)));
}

static void
test_the_chart_can_stand_above_the_source (SwDriver *self)
{
  GtkWidget *source = GTK_WIDGET (self->source);

  sw_driver_open_example (self, "visual.rl");
  int width = gtk_widget_get_width (source);
  sw_driver_press (self, "ctrl+u Right");
  sw_assert_position (1, 2);
  g_assert_cmpint (gtk_widget_get_width (source), ==,
                   sw_chart_view_get_viewport (sw_driver_get_chart (self))->width);
  sw_driver_press (self, "ctrl+u");
  g_assert_cmpint (gtk_widget_get_width (source), ==, width);
}

static void
test_a_large_file_goes_to_any_offset_and_to_its_first_error (SwDriver *self)
{
  g_autofree char *text = g_strnfill (3000000, 'a');

  text[2500000] = '!';
  sw_driver_open_grammar (self, "main := lower* '.';", "");
  sw_runner_set_input (self->runner, SW_INPUT_FILE, sw_driver_write (self, "big.txt", text));
  sw_side_pane_show_page (sw_driver_find_part (self, SW_TYPE_SIDE_PANE), "trace");
  sw_driver_press (self, "ctrl+h ctrl+k");
  sw_driver_enter (self, "1234567");
  sw_assert_position (1234567, 1);
  sw_driver_press (self, "ctrl+j");
  sw_assert_position (2500000, 0);
}

static void
test_a_machine_of_tokens_takes_and_shows_their_names (SwDriver *self)
{
  sw_driver_open_grammar (
      self, "getkey p->kind; export Noun = 1; export Verb = 2; main := Noun Verb;", "");
  sw_driver_enter (self, "Noun,Noun");
  sw_assert_shows ("*xpected *Verb*, found Noun (state 2)*");
}

static void
test_a_table_steps_and_lights_its_row (SwDriver *self)
{
  sw_driver_open (self, "door.csv", "src,dst,event\nshut,open,push\nopen,shut,pull\n", "push,pull");
  sw_driver_press (self, "Right");
  sw_assert_position (1, open);
  sw_assert_shows ("Transition table · 2 states");
  g_assert_cmpstr (sw_driver_get_marked (self, SW_MARK_STYLE_LITERAL), ==, "shut,open,push");
}

static void
test_export_writes_the_picture_and_spares_the_input (SwDriver *self)
{
  sw_driver_open_example (self, "vim.rl");
  sw_exporter_write (sw_window_get_exporter (self->window), SW_EXPORT_STEP,
                     sw_driver_get_path (self, "a&b.svg"));
  sw_driver_wait_until (sw_driver_find ("Exported “a&b.svg”") != NULL);
  g_autofree char *picture = sw_driver_read (self, "a&b.svg");
  g_assert_nonnull (strstr (picture, "insert_mode"));

  const char *input = sw_driver_write (self, "input.dot", "hello");
  sw_runner_set_input (self->runner, SW_INPUT_FILE, input);
  sw_driver_settle (self);
  sw_exporter_write (sw_window_get_exporter (self->window), SW_EXPORT_CHART, input);
  sw_driver_respond (self, "close");
  g_autofree char *kept = sw_driver_read (self, "input.dot");
  g_assert_cmpstr (kept, ==, "hello");
}

static void
test_the_edge_just_taken_is_always_in_view_or_in_words (SwDriver *self)
{
  const char *input = "1,1,1,1,1,1,;";
  guint n_in_words = 0;

  sw_driver_open_grammar (self, "action round {} main := ((digit+ ','){6} ';' @round)*;", input);
  sw_chart_view_zoom (sw_driver_get_chart (self), 4, NULL);
  for (guint position = 1; position <= strlen (input); position++)
    {
      SwRect label;

      sw_debugger_seek (self->debugger, position);
      sw_driver_settle (self);
      g_assert_true (sw_scene_locate (sw_chart_view_get_scene (sw_driver_get_chart (self)),
                                      sw_part_of_edge (get_overlay (self)->edge), &label));

      gboolean is_in_words = sw_driver_find ("* → *  '*") != NULL;
      g_assert_cmpint (is_in_words, !=,
                       sw_rect_contains (get_visible (self), sw_rect_get_center (label)));
      n_in_words += is_in_words;
    }
  sw_assert_shows ("* → *  ';' / round");
  g_assert_cmpuint (n_in_words, <, strlen (input) / 2);
}

static void
resize (SwDriver *self, int width, int height)
{
  gtk_window_set_default_size (GTK_WINDOW (self->window), width, height);
  sw_driver_wait_until (ABS (gtk_widget_get_width (GTK_WIDGET (self->window)) - width) < 20);
  sw_driver_settle (self);
}

static void
test_a_narrow_window_gives_the_chart_its_width (SwDriver *self)
{

  sw_driver_open_example (self, "vim.rl");
  sw_driver_press (self, "alt+1");
  int source_width = gtk_widget_get_width (GTK_WIDGET (self->source));
  resize (self, 800, 600);
  g_assert_cmpint (sw_chart_view_get_viewport (sw_driver_get_chart (self))->width, >=, 480);
  g_assert_true (gtk_widget_is_focus (GTK_WIDGET (sw_source_pane_get_view (self->source))));
  resize (self, 1400, 800);
  g_assert_cmpint (gtk_widget_get_width (GTK_WIDGET (self->source)), ==, source_width);

  resize (self, 800, 600);
  sw_driver_press (self, "ctrl+u");
  g_assert_false (sw_panes_is_stacked (sw_driver_find_part (self, SW_TYPE_PANES)));
}

void
sw_add_stepping_tests (void)
{
  SW_ADD_TEST ("stepping", an_example_opens_and_steps_by_key_and_button);
  SW_ADD_TEST ("stepping", playing_runs_to_the_end);
  SW_ADD_TEST ("stepping", a_rejection_says_what_was_expected);
  SW_ADD_TEST ("stepping", a_bad_escape_is_explained_and_has_no_verdict);
  SW_ADD_TEST ("stepping", a_click_on_the_tape_goes_to_that_cell);
  SW_ADD_TEST ("stepping", only_the_literal_that_this_input_is_in_lights_up);
  SW_ADD_TEST ("stepping", the_source_scrolls_to_the_step_and_no_sooner);
  SW_ADD_TEST ("stepping", clicks_on_the_chart_lead_to_the_source_and_to_an_input);
  SW_ADD_TEST ("stepping", the_cursor_in_the_source_lights_its_edges);
  SW_ADD_TEST ("stepping", the_view_follows_the_run_and_fits_on_request);
  SW_ADD_TEST ("stepping", the_chart_can_stand_above_the_source);
  SW_ADD_TEST ("stepping", a_large_file_goes_to_any_offset_and_to_its_first_error);
  SW_ADD_TEST ("stepping", a_machine_of_tokens_takes_and_shows_their_names);
  SW_ADD_TEST ("stepping", a_table_steps_and_lights_its_row);
  SW_ADD_TEST ("stepping", export_writes_the_picture_and_spares_the_input);
  SW_ADD_TEST ("stepping", the_edge_just_taken_is_always_in_view_or_in_words);
  SW_ADD_TEST ("stepping", a_narrow_window_gives_the_chart_its_width);
}
