/* Replacing text, the gutter, and the way from the breadcrumb to the source. */
#include "tests/window/driver.h"
#include "tests/window/suites.h"

static const char *
get_text (SwDriver *self, guint document)
{
  return sw_document_get_source (sw_project_get_nth_document (self->project, document))->text;
}

static void
test_matches_are_replaced_one_by_one (SwDriver *self)
{
  sw_driver_open (self, "test.rl", GRAMMAR ("'xy' 'XY' 'xy' 'xy'"), "");
  sw_driver_press (self, "ctrl+r");
  sw_driver_type (self, "xy\txyxy");
  sw_assert_shows ("1 of 4");
  sw_driver_click (self, "Match case");
  g_assert_cmpstr (sw_driver_get_marked (self, SW_MARK_STYLE_FOUND), ==, "xy|xy|xy");
  sw_driver_press (self, "Return");
  sw_driver_click (self, "Next Match");
  sw_driver_click (self, "Replace This Match*");
  g_assert_cmpstr (get_text (self, 0), ==, GRAMMAR ("'xyxy' 'XY' 'xy' 'xyxy'"));

  sw_driver_press (self, "Escape ctrl+z");
  g_assert_cmpstr (get_text (self, 0), ==, GRAMMAR ("'xyxy' 'XY' 'xy' 'xy'"));
  g_assert_cmpstr (sw_driver_get_marked (self, SW_MARK_STYLE_FOUND), ==, "");
}

static void
test_replacing_all_is_one_undo_in_each_file (SwDriver *self)
{
  const char *parts = "\xEF\xBB\xBF%%{ machine parts;\r\nword = lower+;\r\n# word \xE9\r\n}%%\r\n";
  const char *main = "%%{ machine m; include parts \"parts.rl\";\nmain := word ' '\nword;\n}%%\n";

  sw_driver_write (self, "parts.rl", parts);
  sw_driver_open (self, "test.rl", main, "a b");
  sw_driver_press (self, "ctrl+shift+f");
  sw_driver_type (self, "word");
  sw_driver_press (self, "Return Return");
  sw_assert_shows ("3 of 4");
  g_assert_cmpstr (sw_document_get_name (sw_driver_get_document (self)), ==, "parts.rl");

  sw_driver_press (self, "ctrl+r Tab");
  sw_driver_type (self, "name");
  sw_driver_press (self, "alt+Return");
  sw_assert_shows ("Replaced 4 matches in 2 files");
  sw_assert_shows ("Accepted");
  g_assert_cmpstr (get_text (self, 1), ==,
                   "\xEF\xBB\xBF%%{ machine parts;\r\nname = lower+;\r\n# name \xE9\r\n}%%\r\n");

  sw_driver_press (self, "Escape ctrl+z");
  g_assert_cmpstr (get_text (self, 1), ==, parts);
  sw_driver_press (self, "ctrl+f");
  sw_driver_type (self, "main");
  sw_driver_press (self, "Escape ctrl+z");
  g_assert_cmpstr (get_text (self, 0), ==, main);
}

static void
test_undo_puts_back_the_only_byte_that_is_not_utf8 (SwDriver *self)
{
  const char *text = "/* x\xE9 \xC3\xBC */\n" GRAMMAR ("'a'");

  sw_driver_open (self, "test.rl", text, "");
  sw_driver_press (self, "alt+1 ctrl+Home Right Right Right shift+Right shift+Right");
  sw_driver_press (self, "ctrl+r alt+Return");
  g_assert_cmpstr (get_text (self, 0), ==, "/*  \xC3\xBC */\n" GRAMMAR ("'a'"));
  sw_driver_press (self, "Escape ctrl+z");
  g_assert_cmpstr (get_text (self, 0), ==, text);
}

static void
click_line_number (SwDriver *self, int line)
{
  GtkTextView *view = GTK_TEXT_VIEW (sw_source_pane_get_view (self->source));
  GtkTextIter at;
  int top;
  int height;

  gtk_text_buffer_get_iter_at_line (sw_driver_get_buffer (self), &at, line - 1);
  gtk_text_view_get_line_yrange (view, &at, &top, &height);
  gtk_text_view_buffer_to_window_coords (view, GTK_TEXT_WINDOW_WIDGET, 0, top, NULL, &top);
  sw_driver_click_at (self, view, 10, top + height / 2.0, GDK_BUTTON_PRIMARY);
}

static void
test_a_click_in_the_gutter_toggles_a_breakpoint (SwDriver *self)
{
  sw_driver_open_grammar (self, "word = 'cd';\nmain := 'ab' word 'ef';", "abcdef");
  click_line_number (self, 2);
  g_assert_cmpstr (sw_driver_get_marked (self, SW_MARK_STYLE_BREAKPOINT), ==, "word = 'cd';");
  g_assert_false (gtk_text_buffer_get_has_selection (sw_driver_get_buffer (self)));
  sw_driver_press (self, "F5");
  sw_assert_position (3, 4);

  click_line_number (self, 2);
  g_assert_null (*sw_breakpoints_get_ids (self->workspace->breakpoints));
  click_line_number (self, 1);
  sw_wait_shows ("This line has no rule*");
}

static void
test_a_crumb_selects_its_rule_and_shows_its_source (SwDriver *self)
{
  sw_driver_open_grammar (self, "word = 'ab';\npair = word '=';\nmain := pair+;", "ab=");
  sw_driver_press (self, "Right ctrl+b");
  sw_assert_shows ("main › pair › word");
  sw_driver_click (self, "pair");
  g_assert_true (gtk_widget_get_visible (GTK_WIDGET (self->source)));
  g_assert_cmpstr (sw_driver_get_marked (self, SW_MARK_STYLE_SELECTED), ==,
                   "pair = word '=';|pair");

  sw_driver_press (self, "alt+4 Return");
  g_assert_cmpstr (sw_driver_get_marked (self, SW_MARK_STYLE_SELECTED), ==, "word = 'ab';|word");
  sw_driver_press (self, "shift+Tab shift+Tab Return");
  g_assert_cmpstr (sw_driver_get_marked (self, SW_MARK_STYLE_SELECTED), ==, "main := pair+;");

  /* The arrows go on stepping when the part that has the focus goes. */
  sw_driver_press (self, "alt+4 Home");
  sw_driver_press (self, "Right");
  sw_assert_position (1, 2);
}

#define LONG_NAME "a_rule_with_a_name_that_is_very_long_indeed_number_"

static void
test_outer_crumbs_that_do_not_fit_go_into_a_menu (SwDriver *self)
{
  sw_driver_open_grammar (self,
                          LONG_NAME "3 = 'ab'; " LONG_NAME "2 = " LONG_NAME "3 'c';\n" LONG_NAME
                                    "1 = " LONG_NAME "2 'd';\nmain := " LONG_NAME "1;",
                          "abcd");
  sw_driver_press (self, "Right");
  sw_assert_shows (LONG_NAME "3");
  sw_assert_hides (LONG_NAME "1");
  sw_driver_click (self, "Outer Rules");
  sw_wait_shows (LONG_NAME "1");
  sw_driver_click (self, LONG_NAME "1");
  g_assert_true (
      g_str_has_prefix (sw_driver_get_marked (self, SW_MARK_STYLE_SELECTED), LONG_NAME "1 = "));
}

void
sw_add_source_tests (void)
{
  SW_ADD_TEST ("source", a_crumb_selects_its_rule_and_shows_its_source);
  SW_ADD_TEST ("source", outer_crumbs_that_do_not_fit_go_into_a_menu);
  SW_ADD_TEST ("source", matches_are_replaced_one_by_one);
  SW_ADD_TEST ("source", replacing_all_is_one_undo_in_each_file);
  SW_ADD_TEST ("source", undo_puts_back_the_only_byte_that_is_not_utf8);
  SW_ADD_TEST ("source", a_click_in_the_gutter_toggles_a_breakpoint);
}
