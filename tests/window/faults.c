/* What goes wrong around the window. With `-m thorough`, the file is reloaded 1,000 times. */
#include "tests/window/driver.h"
#include "tests/window/suites.h"
#include "ui/model/base/job.h"
#include "ui/window/files/exporter.h"

#include <glib/gstdio.h>
#include <glob.h>
#include <malloc.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

/* 2^41 states. */
#define ENDLESS GRAMMAR ("any* 'a' any{40}")

static void
edit (SwDriver *self, const char *text)
{
  sw_document_set_bytes (sw_driver_get_document (self), text, strlen (text));
}

static guint
count_files (SwDriver *self)
{
  g_autoptr (GDir) folder = g_dir_open (self->folder, 0, NULL);
  guint n = 0;

  while (g_dir_read_name (folder) != NULL)
    n++;
  return n;
}

static void
assert_on_disk (SwDriver *self, const char *name, const char *expected)
{
  g_autofree char *text = sw_driver_read (self, name);

  g_assert_cmpstr (text, ==, expected);
}

/* Past this size a write fails halfway, as on a full disk. */
static void
set_room (rlim_t bytes)
{
  struct rlimit limit;

  signal (SIGXFSZ, SIG_IGN);
  getrlimit (RLIMIT_FSIZE, &limit);
  limit.rlim_cur = MIN (bytes, limit.rlim_max);
  g_assert_cmpint (setrlimit (RLIMIT_FSIZE, &limit), ==, 0);
}

static void
test_a_full_disk_spoils_no_file_and_loses_no_edit (SwDriver *self)
{
  sw_driver_open (self, "test.rl", GRAMMAR ("'a'"), "a");
  edit (self, GRAMMAR ("'abc'"));
  sw_driver_settle (self);
  sw_driver_write (self, "old.svg", "old");

  set_room (20);
  gtk_widget_activate_action (GTK_WIDGET (self->window), "win.save", NULL);
  sw_wait_shows ("*test.rl*too large*");
  sw_driver_respond (self, "close");
  sw_exporter_write (sw_window_get_exporter (self->window), SW_EXPORT_STEP,
                     sw_driver_get_path (self, "old.svg"));
  sw_wait_shows ("*old.svg*too large*");
  sw_driver_respond (self, "close");
  set_room (RLIM_INFINITY);

  assert_on_disk (self, "test.rl", GRAMMAR ("'a'"));
  assert_on_disk (self, "old.svg", "old");
  g_assert_cmpuint (count_files (self), ==, 2);
  gtk_widget_activate_action (GTK_WIDGET (self->window), "win.save", NULL);
  sw_driver_wait_until (!sw_document_is_modified (sw_driver_get_document (self)));
  assert_on_disk (self, "test.rl", GRAMMAR ("'abc'"));
}

static void
test_a_deleted_grammar_stays_open_and_can_be_saved (SwDriver *self)
{
  sw_driver_open (self, "test.rl", GRAMMAR ("'a'"), "a");
  g_unlink (sw_driver_get_path (self, "test.rl"));
  sw_wait_shows ("*no longer on disk*");
  sw_assert_shows ("Accepted");

  sw_driver_press (self, "ctrl+s");
  sw_driver_wait_until (sw_driver_find ("*no longer on disk*") == NULL);
  assert_on_disk (self, "test.rl", GRAMMAR ("'a'"));
}

static void
test_a_shortened_input_file_is_survived (SwDriver *self)
{
  g_autofree char *text = g_strnfill (3000000, 'a');
  const char *path = sw_driver_write (self, "input", text);

  sw_driver_open (self, "test.rl", GRAMMAR ("'a'*"), "");
  sw_runner_set_input (self->runner, SW_INPUT_FILE, path);
  sw_driver_click (self, "Trace");
  sw_debugger_seek_offset (self->debugger, 2000000);
  sw_driver_settle (self);
  g_assert_cmpint (truncate (path, 10), ==, 0);
  sw_debugger_step (self->debugger, -1);
  gtk_widget_activate_action (GTK_WIDGET (self->window), "win.copy-trace", NULL);
  sw_wait_shows ("The input file has changed.");

  /* Once the change is over, the run is that of the file as it is now. */
  sw_wait_shows ("p = 10 *");
  sw_driver_settle (self);
  sw_assert_position (10, 1);
}

static void
test_an_endless_compile_gives_way_to_the_next_edit_and_to_closing (SwDriver *self)
{
  sw_driver_open (self, "test.rl", GRAMMAR ("'a'"), "abcdefghij");
  sw_driver_press (self, "alt+1");
  edit (self, ENDLESS);
  sw_driver_paint (self);
  sw_debugger_step (self->debugger, 1);
  sw_driver_paint (self);
  sw_assert_position (1, 2);

  /* Every key but the last leaves a source that is broken or endless. */
  GtkTextBuffer *buffer = sw_driver_get_buffer (self);
  GtkTextIter before_expression;
  gtk_text_buffer_get_iter_at_line_offset (buffer, &before_expression, 1, strlen ("main := "));
  gtk_text_buffer_place_cursor (buffer, &before_expression);
  sw_driver_type (self, "'abcdefghij';#");
  sw_assert_shows ("Accepted");

  edit (self, ENDLESS);
  sw_driver_paint (self);
  sw_driver_paint (self);

  SwProject *project = self->project;
  g_object_add_weak_pointer (G_OBJECT (project), (gpointer *) &project);
  sw_driver_finish (self);
  sw_driver_wait_until (project == NULL && !sw_jobs_are_running ());
}

#ifdef __SANITIZE_ADDRESS__
size_t __sanitizer_get_current_allocated_bytes (void);
#endif

static gint64
count_bytes_in_use (void)
{
#ifdef __SANITIZE_ADDRESS__
  return (gint64) __sanitizer_get_current_allocated_bytes ();
#else
  struct mallinfo2 heap = mallinfo2 ();
  return (gint64) (heap.uordblks + heap.hblkhd);
#endif
}

/* Each version has a finding and a case of its own, so that waiting for those waits for all work.
 */
static void
reload (SwDriver *self, guint n)
{
  for (guint i = 0; i < n; i++)
    {
      sw_driver_write (self, "test.rl",
                       i % 2 == 0 ? GRAMMAR ("'b' | [a-z]+ ${n++;} [a-z]*") : GRAMMAR ("'1'"));
      sw_wait_shows (i % 2 == 0 ? "Accepted" : "Rejected");
      sw_driver_wait_until ((sw_driver_find ("No Findings") != NULL) == (i % 2 == 1));
      sw_driver_settle (self);
    }
}

static void
test_reloading_does_not_grow_the_memory (SwDriver *self)
{
  guint n = g_test_thorough () ? 1000 : 16;

  sw_driver_write (self, "test.cases", "[a]\ninput=ab\nverdict=accepted\n");
  sw_driver_open (self, "test.rl", GRAMMAR ("'1'"), "ab");
  sw_driver_click (self, "Cases");
  sw_driver_click (self, "Findings");
  reload (self, g_test_thorough () ? 200 : 8); /* caches fill, and so does the undo history */

  gint64 before = count_bytes_in_use ();
  reload (self, n);
  gint64 growth = count_bytes_in_use () - before;
  g_test_message ("%" G_GINT64_FORMAT " bytes more after %u reloads", growth, n);
  g_assert_cmpint (growth, <, 256 * 1024);
}

static void
test_a_full_disk_spoils_no_cases (SwDriver *self)
{
  static const char cases[] = "[a]\ninput=a\nverdict=accepted\n";

  sw_driver_write (self, "test.cases", cases);
  sw_driver_open (self, "test.rl", GRAMMAR ("'a'+"), "aa");
  sw_driver_press (self, "ctrl+d");
  set_room (20);
  sw_driver_respond (self, "save");
  sw_wait_shows ("Could Not Change the Cases");
  sw_assert_shows ("*test.cases*too large*");
  sw_driver_respond (self, "close");
  set_room (RLIM_INFINITY);
  assert_on_disk (self, "test.cases", cases);
  g_assert_cmpuint (count_files (self), ==, 2);
}

static gboolean
has_draft (const char *text)
{
  g_autofree char *pattern =
      g_build_filename (g_get_user_state_dir (), "statewalk/drafts/*/*", NULL);
  gboolean is_found = FALSE;
  glob_t drafts = { 0 };

  glob (pattern, 0, NULL, &drafts);
  for (gsize i = 0; i < drafts.gl_pathc; i++)
    {
      g_autofree char *draft = NULL;
      gsize length;

      if (g_file_get_contents (drafts.gl_pathv[i], &draft, &length, NULL))
        is_found |= memmem (draft, length, text, strlen (text)) != NULL;
    }
  globfree (&drafts);
  return is_found;
}

static void
test_an_edit_on_a_full_disk_is_copied_once_there_is_room (SwDriver *self)
{
  sw_driver_open (self, "test.rl", GRAMMAR ("'a'"), "a");
  set_room (20);
  edit (self, GRAMMAR ("'precious'"));
  sw_wait_shows ("Unsaved edits would not outlast a crash: File too large");
  g_assert_false (has_draft ("precious"));
  set_room (RLIM_INFINITY);
  sw_driver_wait_until (has_draft ("precious"));
}

static void
test_a_picture_past_the_limit_is_refused_and_still_copied_as_svg (SwDriver *self)
{
  SwLimits *limits = (SwLimits *) sw_project_get_limits (self->project);
  GdkClipboard *clipboard = gtk_widget_get_clipboard (GTK_WIDGET (self->window));

  sw_driver_open (self, "test.rl", GRAMMAR ("'a'"), "a");
  g_assert_true (sw_limits_init (limits, "picture-size=1K", NULL));
  sw_exporter_write (sw_window_get_exporter (self->window), SW_EXPORT_STEP,
                     sw_driver_get_path (self, "large.png"));
  sw_wait_shows ("*STATEWALK_LIMITS=picture-size*");
  sw_driver_respond (self, "close");
  g_assert_cmpuint (count_files (self), ==, 1);

  sw_exporter_copy (sw_window_get_exporter (self->window));
  sw_wait_shows ("Copied the chart.");
  g_assert_true (gdk_content_formats_contain_mime_type (gdk_clipboard_get_formats (clipboard),
                                                        "image/svg+xml"));
  g_assert_false (
      gdk_content_formats_contain_mime_type (gdk_clipboard_get_formats (clipboard), "image/png"));
  sw_limits_init (limits, NULL, NULL);
}

static void
test_a_refused_file_says_why_and_its_pages_say_that_nothing_runs (SwDriver *self)
{
  sw_driver_open (self, "test.rl", GRAMMAR ("'a'{1000000000}"), "a");
  sw_assert_shows ("*STATEWALK_LIMITS=repetition*");
  sw_assert_shows ("Nothing to Run Yet");
  sw_driver_click (self, "Trace");
  sw_assert_shows ("Nothing to Run Yet");

  edit (self, GRAMMAR ("'a'; include other \"/dev/zero\""));
  sw_wait_shows ("*/dev/zero*not a regular file");
  edit (self, GRAMMAR ("'a'"));
  sw_wait_shows ("Accepted");
  sw_assert_hides ("Nothing to Run Yet");
}

static void
test_a_files_name_stays_text_wherever_it_shows (SwDriver *self)
{
  sw_driver_open (self, "<b>&%s\033\xff.rl", GRAMMAR ("'a'"), "a");
  sw_assert_shows ("<b>&%s\\e\\xff.rl");
  sw_driver_press (self, "ctrl+d");
  sw_wait_shows ("“<b>&%s\\e\\xff.cases” will hold*");
  sw_driver_respond (self, "cancel");
  sw_workspace_show_message (self->workspace, "%s", "<i>\033\xff");
  sw_wait_shows ("<i>\\e\\xff");
}

void
sw_add_faults_tests (void)
{
  SW_ADD_TEST ("faults", a_full_disk_spoils_no_file_and_loses_no_edit);
  SW_ADD_TEST ("faults", a_deleted_grammar_stays_open_and_can_be_saved);
  SW_ADD_TEST ("faults", a_shortened_input_file_is_survived);
  SW_ADD_TEST ("faults", an_endless_compile_gives_way_to_the_next_edit_and_to_closing);
  SW_ADD_TEST ("faults", reloading_does_not_grow_the_memory);
  SW_ADD_TEST ("faults", a_full_disk_spoils_no_cases);
  SW_ADD_TEST ("faults", an_edit_on_a_full_disk_is_copied_once_there_is_room);
  SW_ADD_TEST ("faults", a_picture_past_the_limit_is_refused_and_still_copied_as_svg);
  SW_ADD_TEST ("faults", a_refused_file_says_why_and_its_pages_say_that_nothing_runs);
  SW_ADD_TEST ("faults", a_files_name_stays_text_wherever_it_shows);
}
