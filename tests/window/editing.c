/* Typing in the source, changes by other programs, saving and closing. */
#include "tests/window/driver.h"
#include "tests/window/suites.h"

#include <glib/gstdio.h>

/* Puts the cursor before the semicolon of GRAMMAR's expression. */
#define TO_EXPRESSION "alt+1 ctrl+Home Down End Left"

static const char *
get_text (SwDriver *self)
{
  return sw_document_get_source (sw_driver_get_document (self))->text;
}

static gboolean
is_modified (SwDriver *self)
{
  return sw_document_is_modified (sw_driver_get_document (self));
}

static gboolean
is_open (SwDriver *self)
{
  return gtk_widget_get_realized (GTK_WIDGET (self->window));
}

static void
assert_on_disk (SwDriver *self, const char *expected)
{
  g_autofree char *text = sw_driver_read (self, "test.rl");
  g_assert_cmpstr (text, ==, expected);
}

static void
test_typing_replays_at_the_same_position_and_an_error_keeps_the_chart (SwDriver *self)
{
  sw_driver_open (self, "test.rl", GRAMMAR ("'abc'"), "abcd");
  sw_driver_press (self, "Right Right " TO_EXPRESSION);
  sw_assert_shows ("Rejected");

  sw_driver_type (self, " lowe");
  sw_assert_shows ("Error on Line 2");
  sw_assert_shows ("The chart is stale*");
  g_assert_true (sw_chart_view_get_overlay (sw_driver_get_chart (self))->is_stale);
  g_assert_cmpstr (sw_driver_get_marked (self, SW_MARK_STYLE_ERROR), ==, "lowe");

  sw_driver_type (self, "r");
  sw_assert_hides ("Error on Line 2");
  sw_assert_shows ("Accepted");
  sw_assert_position (2, 3);
  sw_assert_shows ("• test.rl");
  g_assert_false (sw_chart_view_get_overlay (sw_driver_get_chart (self))->is_stale);
  g_assert_cmpstr (sw_driver_get_marked (self, SW_MARK_STYLE_ERROR), ==, "");
}

static void
test_another_editors_save_replays_at_the_same_position (SwDriver *self)
{
  sw_driver_open (self, "test.rl", GRAMMAR ("'abc'"), "abcd");
  sw_driver_press (self, "Right Right");
  sw_driver_write (self, "test.rl", GRAMMAR ("'abcd'"));
  sw_driver_wait_until (sw_driver_find ("Accepted") != NULL);
  sw_assert_position (2, 3);
  g_assert_false (is_modified (self));
}

static void
test_saving_keeps_every_other_byte_and_the_permissions (SwDriver *self)
{
  GStatBuf status;

  sw_driver_open (self, "test.rl", "%%{ machine test; # caf\xe9\r\nmain := 'a';\n}%%", "");
  g_chmod (sw_driver_get_path (self, "test.rl"), 0751);
  sw_driver_press (self, TO_EXPRESSION " plus Return ctrl+s");
  sw_driver_wait_until (!is_modified (self));
  assert_on_disk (self, "%%{ machine test; # caf\xe9\r\nmain := 'a'+\r\n;\n}%%");
  g_assert_cmpint (g_stat (sw_driver_get_path (self, "test.rl"), &status), ==, 0);
  g_assert_cmpuint (status.st_mode & 0777, ==, 0751);
}

static void
test_marks_land_on_the_right_characters_after_a_bom_and_accents (SwDriver *self)
{
  sw_driver_open (self, "test.rl",
                  "\xEF\xBB\xBF%%{ machine test; # ĉĉ€\r\nmain := 'xyz';\r\n}%%\r\n", "xyz");
  sw_driver_press (self, "Right Right");
  g_assert_cmpstr (sw_driver_get_marked (self, SW_MARK_STYLE_MATCHED), ==, "y");
  sw_driver_press (self, TO_EXPRESSION " plus ctrl+s");
  sw_driver_wait_until (!is_modified (self));
  assert_on_disk (self, "\xEF\xBB\xBF%%{ machine test; # ĉĉ€\r\nmain := 'xyz'+;\r\n}%%\r\n");
}

static void
test_unsaved_edits_survive_an_outside_change_and_saving_asks (SwDriver *self)
{
  sw_driver_open (self, "test.rl", GRAMMAR ("'a'"), "");
  sw_driver_press (self, TO_EXPRESSION " plus");
  sw_driver_write (self, "test.rl", GRAMMAR ("'b'"));
  sw_driver_wait_until (sw_driver_find ("Another program has changed*") != NULL);
  g_assert_cmpstr (get_text (self), ==, GRAMMAR ("'a'+"));

  sw_driver_press (self, "ctrl+s");
  sw_driver_respond (self, "cancel");
  assert_on_disk (self, GRAMMAR ("'b'"));

  sw_driver_press (self, "ctrl+s");
  sw_driver_respond (self, "lose");
  sw_driver_wait_until (!is_modified (self));
  assert_on_disk (self, GRAMMAR ("'a'+"));
  sw_assert_hides ("Another program has changed*");
}

static void
test_discarded_edits_can_be_undone (SwDriver *self)
{
  sw_driver_open (self, "test.rl", GRAMMAR ("'a'"), "");
  sw_driver_press (self, TO_EXPRESSION " plus");
  sw_driver_write (self, "test.rl", GRAMMAR ("'b'"));
  sw_driver_wait_until (sw_driver_find ("Discard My Edits") != NULL);
  sw_driver_settle (self);
  sw_driver_click (self, "Discard My Edits");
  g_assert_cmpstr (get_text (self), ==, GRAMMAR ("'b'"));
  sw_driver_press (self, "alt+1 ctrl+z");
  g_assert_cmpstr (get_text (self), ==, GRAMMAR ("'a'+"));
}

static void
test_a_very_long_line_is_cut_on_screen_and_saved_whole (SwDriver *self)
{
  g_autofree char *filler = g_strnfill (20000, 'x');
  g_autofree char *before = g_strconcat (GRAMMAR ("'a'") "// ", filler, "\n", NULL);
  g_autofree char *after = g_strconcat (GRAMMAR ("'a'+") "// ", filler, "\n", NULL);

  sw_driver_open (self, "test.rl", before, "");
  sw_assert_shows ("Only the start of each very long line*");
  sw_driver_press (self, TO_EXPRESSION " plus ctrl+s");
  sw_driver_wait_until (!is_modified (self));
  assert_on_disk (self, after);
}

static void
test_closing_asks_first (SwDriver *self)
{
  sw_driver_open (self, "test.rl", GRAMMAR ("'a'"), "");
  sw_driver_press (self, TO_EXPRESSION " plus ctrl+w");
  sw_driver_respond (self, "cancel");
  g_assert_true (is_open (self));
  assert_on_disk (self, GRAMMAR ("'a'"));

  sw_driver_press (self, "ctrl+w");
  sw_driver_respond (self, "save");
  sw_driver_wait_until (!is_open (self));
  assert_on_disk (self, GRAMMAR ("'a'+"));
}

void
sw_add_editing_tests (void)
{
  SW_ADD_TEST ("editing", typing_replays_at_the_same_position_and_an_error_keeps_the_chart);
  SW_ADD_TEST ("editing", another_editors_save_replays_at_the_same_position);
  SW_ADD_TEST ("editing", saving_keeps_every_other_byte_and_the_permissions);
  SW_ADD_TEST ("editing", marks_land_on_the_right_characters_after_a_bom_and_accents);
  SW_ADD_TEST ("editing", unsaved_edits_survive_an_outside_change_and_saving_asks);
  SW_ADD_TEST ("editing", discarded_edits_can_be_undone);
  SW_ADD_TEST ("editing", a_very_long_line_is_cut_on_screen_and_saved_whole);
  SW_ADD_TEST ("editing", closing_asks_first);
}
