/* The window loses no file and no input, and follows the files that it shows. */
#include "tests/window/driver.h"
#include "tests/window/suites.h"
#include "ui/window/files/exporter.h"

#include <glib/gstdio.h>
#include <sys/stat.h>
#include <unistd.h>

static GdkClipboard *
get_clipboard (SwDriver *self)
{
  return gtk_widget_get_clipboard (GTK_WIDGET (self->window));
}

static const char *
get_input (SwDriver *self)
{
  return sw_runner_get_source (self->runner)->text;
}

static void
test_a_long_pasted_input_is_run_whole (SwDriver *self)
{
  g_autofree char *many = g_strnfill (200000, 'a');
  g_autofree char *pasted = g_strconcat (many, "b", NULL);
  g_autofree char *edited = g_strconcat ("x", pasted, "c", NULL);

  sw_driver_open_grammar (self, "main := 'a'*;", "");
  gdk_clipboard_set_text (get_clipboard (self), pasted);
  sw_driver_press (self, "ctrl+l ctrl+v");
  sw_wait_shows ("Rejected");
  g_assert_true (g_str_equal (get_input (self), pasted));

  sw_driver_press (self, "Home x End Left Left c");
  g_assert_true (g_str_equal (get_input (self), edited));
  sw_driver_press (self, "End BackSpace BackSpace");
  g_assert_cmpstr (get_input (self), ==, "x");
  sw_driver_press (self, "ctrl+z");
  g_assert_nonnull (strstr (get_input (self), pasted));
}

static void
test_typing_after_a_long_given_input_keeps_it (SwDriver *self)
{
  g_autofree char *many = g_strnfill (70000, 'a');

  sw_driver_open_grammar (self, "main := 'a'+ 'b';", many);
  sw_driver_press (self, "ctrl+l End b");
  g_assert_cmpuint (strlen (get_input (self)), ==, 70001);
  sw_assert_shows ("Accepted");
}

static void
test_every_step_asks_before_it_replaces_and_names_its_files (SwDriver *self)
{
  const char *path = sw_driver_get_path (self, "w.svg");

  sw_driver_open_grammar (self, "main := 'ab';", "ab");
  sw_driver_write (self, "w-1.svg", "mine");
  sw_exporter_write (sw_window_get_exporter (self->window), SW_EXPORT_WALK, path);
  sw_wait_shows ("*“w-1.svg” exists already.");
  sw_driver_respond (self, "cancel");
  g_autofree char *kept = sw_driver_read (self, "w-1.svg");
  g_assert_cmpstr (kept, ==, "mine");
  g_assert_false (g_file_test (sw_driver_get_path (self, "w-0.svg"), G_FILE_TEST_EXISTS));

  sw_exporter_write (sw_window_get_exporter (self->window), SW_EXPORT_WALK, path);
  sw_driver_respond (self, "lose");
  sw_wait_shows ("Exported “w-0.svg” … “w-2.svg”");
  g_autofree char *replaced = sw_driver_read (self, "w-1.svg");
  g_assert_true (g_str_has_prefix (replaced, "<?xml"));
}

static char *
dup_export (SwDriver *self, SwExportKind kind, const char *name, const char *written)
{
  sw_exporter_write (sw_window_get_exporter (self->window), kind, sw_driver_get_path (self, name));
  sw_driver_wait_until (g_file_test (sw_driver_get_path (self, written), G_FILE_TEST_EXISTS));
  sw_driver_settle (self);
  return sw_driver_read (self, written);
}

static void
test_an_export_is_of_the_view_on_screen (SwDriver *self)
{
  SwScenes *scenes = self->workspace->scenes;
  SwRuleScenes *rules = sw_scenes_get_rules (scenes);
  guint32 word = 0;

  sw_driver_open_grammar (self,
                          "key = 'k'; word = key ('first' | 'second' | 'third' | 'fourth');"
                          "main := '<' word '>' | 'unvisited';",
                          "<kf!");
  sw_scenes_pick_view (scenes, SW_CHART_RULES);
  sw_driver_settle (self);
  sw_debugger_seek (self->debugger, SW_END_POSITION);
  sw_driver_settle (self);
  g_autofree char *step = dup_export (self, SW_EXPORT_STEP, "step.svg", "step.svg");
  g_assert_nonnull (strstr (step, "fourth"));
  g_assert_nonnull (strstr (step, "In word: expected"));

  /* main is the first use, and word the only other one that is open. */
  while (!sw_rule_scenes_is_open (rules, ++word))
    g_assert_cmpuint (word, <, 20);
  sw_rule_scenes_toggle (rules, word);
  g_autofree char *closed = dup_export (self, SW_EXPORT_CHART, "closed.svg", "closed.svg");
  g_assert_nonnull (strstr (closed, ">word<"));
  g_assert_null (strstr (closed, ">key<"));
  g_autofree char *walk = dup_export (self, SW_EXPORT_WALK, "walk.svg", "walk-0.svg");
  g_assert_nonnull (strstr (walk, ">key<"));

  sw_scenes_pick_view (scenes, SW_CHART_PATH);
  sw_driver_settle (self);
  g_autofree char *path = dup_export (self, SW_EXPORT_STEP, "path.dot", "path.dot");
  g_assert_nonnull (strstr (path, "digraph"));
  g_assert_null (strstr (path, "'v'"));
}

/* An export to a pipe lasts until the pipe is read. */
static void
test_quitting_during_an_export_asks (SwDriver *self)
{
  const char *path = sw_driver_get_path (self, "pipe.svg");
  g_autoptr (SwWindow) window = g_object_ref (self->window);

  sw_driver_open_grammar (self, "main := 'ab';", "ab");
  g_assert_cmpint (mkfifo (path, 0600), ==, 0);
  sw_exporter_write (sw_window_get_exporter (window), SW_EXPORT_STEP, path);
  sw_driver_press (self, "ctrl+q");
  sw_wait_shows ("Stop the Export?");
  sw_driver_respond (self, "cancel");

  /* The question goes away when the export ends. */
  gtk_window_close (GTK_WINDOW (window));
  sw_wait_shows ("Stop the Export?");
  g_autofree char *picture = sw_driver_read (self, "pipe.svg");
  g_assert_true (g_str_has_suffix (picture, "</svg>\n"));
  sw_wait_shows ("Exported “pipe.svg”");
  sw_driver_wait_until (sw_driver_find ("Stop the Export?") == NULL);
  g_assert_true (gtk_widget_get_realized (GTK_WIDGET (window)));
}

static void
test_a_copied_trace_holds_no_formula (SwDriver *self)
{
  g_auto (GValue) text = G_VALUE_INIT;

  sw_driver_open (self, "t.csv", "src,dst,event,callback\n@a,b,=1+1,+x\n", "=1+1");
  gtk_widget_activate_action (GTK_WIDGET (self->window), "win.copy-trace", NULL);
  g_value_init (&text, G_TYPE_STRING);
  g_assert_true (gdk_content_provider_get_value (gdk_clipboard_get_content (get_clipboard (self)),
                                                 &text, NULL));
  g_assert_cmpstr (g_value_get_string (&text), ==,
                   "p\tKey\tcs\tActions\n0\t'=1+1\t'@a → b\t'+x\nAccepted\n");
}

/* As "ln -sfn" does. */
static void
point (SwDriver *self, const char *link, const char *target)
{
  g_assert_cmpint (symlink (target, sw_driver_get_path (self, "new")), ==, 0);
  g_assert_cmpint (g_rename (sw_driver_get_path (self, "new"), sw_driver_get_path (self, link)), ==,
                   0);
}

static void
test_a_link_is_followed_wherever_it_is_pointed (SwDriver *self)
{
  g_mkdir (sw_driver_get_path (self, "one"), 0700);
  g_mkdir (sw_driver_get_path (self, "two"), 0700);
  sw_driver_write (self, "one/a.rl", GRAMMAR ("'a'"));
  sw_driver_write (self, "one/b.rl", GRAMMAR ("'b'"));
  sw_driver_write (self, "two/b.rl", GRAMMAR ("'a'"));
  point (self, "current", "one");
  point (self, "link.rl", "current/a.rl");
  sw_runner_set_input (self->runner, SW_INPUT_TEXT, "a");
  sw_window_open_path (self->window, sw_driver_get_path (self, "link.rl"));
  sw_wait_shows ("Accepted");

  point (self, "link.rl", "current/b.rl");
  sw_wait_shows ("Rejected");
  sw_driver_write (self, "one/b.rl", GRAMMAR ("'ab'"));
  sw_wait_shows ("Incomplete");
  g_unlink (sw_driver_get_path (self, "current"));
  sw_wait_shows ("*no longer on disk*");
  point (self, "current", "two");
  sw_wait_shows ("Accepted");

  sw_driver_write (self, "one/input", "x");
  sw_driver_write (self, "two/input", "a");
  point (self, "input", "one/input");
  sw_runner_set_input (self->runner, SW_INPUT_FILE, sw_driver_get_path (self, "input"));
  sw_wait_shows ("Rejected");
  point (self, "input", "two/input");
  sw_wait_shows ("Accepted");
  sw_driver_write (self, "two/input", "");
  sw_wait_shows ("Incomplete");
}

void
sw_add_files_tests (void)
{
  SW_ADD_TEST ("files", a_long_pasted_input_is_run_whole);
  SW_ADD_TEST ("files", typing_after_a_long_given_input_keeps_it);
  SW_ADD_TEST ("files", every_step_asks_before_it_replaces_and_names_its_files);
  SW_ADD_TEST ("files", an_export_is_of_the_view_on_screen);
  SW_ADD_TEST ("files", quitting_during_an_export_asks);
  SW_ADD_TEST ("files", a_copied_trace_holds_no_formula);
  SW_ADD_TEST ("files", a_link_is_followed_wherever_it_is_pointed);
}
