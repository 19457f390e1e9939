/* Help with writing a grammar: completion, quick fixes, definitions, uses, renaming and hover. */
#include "tests/window/driver.h"
#include "tests/window/suites.h"

#include <string.h>

/* With a BOM, CRLF and a byte that is not UTF-8, so that no offset in the text is the file's. */
#define MAIN(rule, rest)                                                                           \
  "\xEF\xBB\xBF%%{ machine test; # caf\xe9\r\ninclude parts \"parts.rl\";\r\n"                     \
  "pair = " rule " '<b>';\r\n# between\r\nmain := pair " rule rest ";\r\n}%%\r\n"
#define PARTS(rule) "%%{ machine parts; # ĉ€\n" rule " = digit+;\n}%%\n"

static void
open_both (SwDriver *self, const char *text)
{
  sw_driver_write (self, "parts.rl", PARTS ("port"));
  sw_project_set_host (self->project, SW_HOST_C);
  sw_driver_open (self, "test.rl", text, "");
  sw_driver_press (self, "alt+1");
}

static const char *
get_text (SwDriver *self, guint index)
{
  return sw_document_get_source (sw_project_get_nth_document (self->project, index))->text;
}

static GtkTextIter
find (SwDriver *self, const char *text)
{
  GtkTextIter start;
  GtkTextIter found;

  gtk_text_buffer_get_start_iter (sw_driver_get_buffer (self), &start);
  g_assert_true (gtk_text_iter_forward_search (&start, text, 0, &found, NULL, NULL));
  return found;
}

static void
put_cursor (SwDriver *self, const char *before)
{
  GtkTextIter at = find (self, before);

  gtk_text_buffer_place_cursor (sw_driver_get_buffer (self), &at);
}

static void
assert_cursor (SwDriver *self, const char *before)
{
  SwSpan cursor = sw_source_pane_get_cursor (self->source);
  g_autofree char *text = g_strndup (cursor.source->text + cursor.start, strlen (before));

  g_assert_cmpstr (text, ==, before);
}

static void
click_text (SwDriver *self, const char *text, int button)
{
  GtkTextView *view = GTK_TEXT_VIEW (sw_source_pane_get_view (self->source));
  GtkTextIter at = find (self, text);
  GdkRectangle box;

  gtk_text_view_get_iter_location (view, &at, &box);
  gtk_text_view_buffer_to_window_coords (view, GTK_TEXT_WINDOW_WIDGET, box.x, box.y, &box.x,
                                         &box.y);
  sw_driver_click_at (self, view, box.x + 2, box.y + box.height / 2.0, button);
}

static void
test_a_name_from_an_include_is_completed_in_half_typed_text (SwDriver *self)
{
  open_both (self, MAIN ("port", ""));
  put_cursor (self, ";\r\n}%%");
  sw_driver_type (self, " (po");
  sw_wait_shows ("port = digit+*");
  sw_driver_press (self, "Tab space ctrl+space");
  sw_wait_shows ("built in");
  sw_driver_type (self, "xd");
  sw_driver_press (self, "Return parenright");
  g_assert_cmpstr (get_text (self, 0), ==, MAIN ("port", " (port xdigit)"));
}

static void
test_each_error_is_underlined_and_has_its_fix (SwDriver *self)
{
  open_both (self, MAIN ("prot", " digt"));
  g_assert_cmpstr (sw_driver_get_marked (self, SW_MARK_STYLE_ERROR), ==, "prot|digt");
  put_cursor (self, ";\r\n}%%");
  sw_driver_press (self, "alt+Return");
  sw_wait_shows ("Change it to “digit”");
  sw_driver_press (self, "Return");
  g_assert_cmpstr (get_text (self, 0), ==, MAIN ("prot", " digit"));
  assert_cursor (self, ";\r\n}%%");

  sw_driver_click (self, "Change it to “port”");
  sw_driver_click (self, "Findings");
  sw_driver_click (self, "Apply");
  g_assert_cmpstr (get_text (self, 0), ==, MAIN ("port", " digit"));
}

static void
test_a_findings_fix_is_proved_when_it_is_asked_for (SwDriver *self)
{
  sw_driver_open_grammar (self, "action a { f (); }\nmain := (alpha+ %a)* ';';", "");
  put_cursor (self, "alpha");
  sw_driver_press (self, "alt+1 ctrl+period");
  sw_wait_shows ("Write ** for *");
  sw_driver_press (self, "Return");
  g_assert_nonnull (strstr (get_text (self, 0), "(alpha+ %a)** ';'"));
  sw_driver_press (self, "ctrl+z");
  g_assert_false (sw_document_is_modified (sw_driver_get_document (self)));
}

static void
test_definitions_uses_and_the_outline_lead_there_and_back (SwDriver *self)
{
  open_both (self, MAIN ("port", ""));
  put_cursor (self, "port;");
  sw_driver_press (self, "F12");
  assert_cursor (self, "port = digit");
  sw_driver_press (self, "ctrl+bracketleft");
  assert_cursor (self, "port;");

  sw_driver_press (self, "shift+F12");
  sw_assert_shows ("“port” in 3 places");
  sw_assert_shows ("pair = port '<b>';");
  sw_driver_press (self, "Up");
  assert_cursor (self, "port '<b>'");
  sw_driver_press (self, "Up Escape");
  assert_cursor (self, "port = digit");
  sw_assert_hides ("“port” in 3 places");
  sw_driver_press (self, "ctrl+bracketleft");
  assert_cursor (self, "port;");

  sw_driver_press (self, "ctrl+shift+k");
  sw_driver_enter (self, "ai");
  assert_cursor (self, "pair = ");

  click_text (self, "port;", GDK_BUTTON_SECONDARY);
  sw_driver_click (self, "Go to Definition");
  assert_cursor (self, "port = digit");
}

static void
test_a_rename_is_refused_in_place_or_is_one_undo_step_a_file (SwDriver *self)
{
  open_both (self, MAIN ("port", ""));
  put_cursor (self, "ort;");
  sw_driver_press (self, "F2");
  sw_driver_enter (self, "pair");
  sw_assert_shows ("“port” cannot be renamed to “pair”: that name is taken*");

  sw_driver_press (self, "ctrl+a");
  sw_driver_enter (self, "number");
  g_assert_cmpstr (get_text (self, 0), ==, MAIN ("number", ""));
  g_assert_cmpstr (get_text (self, 1), ==, PARTS ("number"));
  sw_assert_shows ("Renamed in 2 files*");
  assert_cursor (self, "number;");

  sw_driver_press (self, "F12");
  sw_driver_press (self, "ctrl+z ctrl+bracketleft ctrl+z");
  g_assert_cmpstr (get_text (self, 0), ==, MAIN ("port", ""));
  g_assert_cmpstr (get_text (self, 1), ==, PARTS ("port"));

  put_cursor (self, "port;");
  sw_driver_press (self, "shift+F12");
  sw_driver_press (self, "alt+1 ctrl+shift+z ctrl+z");
  sw_assert_shows ("pair = port '<b>';");
  sw_assert_shows ("main := pair port;");
}

static void
test_a_rule_and_an_operator_are_explained_as_plain_text (SwDriver *self)
{
  open_both (self, MAIN ("port", "?"));
  put_cursor (self, ";\r\n}%%");
  sw_driver_press (self, "ctrl+i");
  sw_assert_shows ("*before it optional*");
  sw_driver_press (self, "Escape");
  sw_assert_hides ("*before it optional*");

  click_text (self, "air port", GDK_BUTTON_PRIMARY);
  sw_wait_shows ("pair = port '<b>';");
  sw_assert_shows ("5 states*");
}

void
sw_add_assist_tests (void)
{
  SW_ADD_TEST ("assist", a_name_from_an_include_is_completed_in_half_typed_text);
  SW_ADD_TEST ("assist", each_error_is_underlined_and_has_its_fix);
  SW_ADD_TEST ("assist", a_findings_fix_is_proved_when_it_is_asked_for);
  SW_ADD_TEST ("assist", definitions_uses_and_the_outline_lead_there_and_back);
  SW_ADD_TEST ("assist", a_rename_is_refused_in_place_or_is_one_undo_step_a_file);
  SW_ADD_TEST ("assist", a_rule_and_an_operator_are_explained_as_plain_text);
}
