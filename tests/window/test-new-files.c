/* New files, Save As and the manual. */
#include "tests/window/driver.h"
#include "tests/window/suites.h"

#include "ui/model/manual.h"
#include "ui/model/storage/bundle.h"
#include <locale.h>

static GtkWidget *
find_chooser (void)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (GList *item = windows; item != NULL; item = item->next)
    if (GTK_IS_FILE_CHOOSER (item->data) && gtk_widget_get_mapped (item->data))
      return item->data;
  return NULL;
}

/* Answers the chooser, with a name in the test's folder. */
static void
choose (SwDriver *self, const char *name)
{
  sw_driver_wait_until (find_chooser () != NULL);
  gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (find_chooser ()),
                                     sw_driver_get_path (self, name));
  while (find_chooser () != NULL)
    {
      gtk_dialog_response (GTK_DIALOG (find_chooser ()), GTK_RESPONSE_ACCEPT);
      for (gint64 end = g_get_monotonic_time () + G_TIME_SPAN_SECOND;
           find_chooser () != NULL && g_get_monotonic_time () < end;)
        sw_driver_turn (G_MAXINT64);
    }
}

static void
test_a_template_runs_and_saving_asks_before_it_replaces (SwDriver *self)
{
  sw_driver_write (self, "door.csv", "mine");
  sw_driver_click (self, "New File…");
  sw_wait_shows ("A Transition Table");
  sw_driver_click (self, "A Transition Table");
  sw_wait_shows ("Accepted");
  sw_assert_hides ("A Parser in C");

  sw_driver_press (self, "ctrl+d"); /* a case needs a saved file, so this asks for one too */
  choose (self, "door");
  sw_wait_shows ("“door.csv” exists already.");
  sw_driver_respond (self, "cancel");
  g_autofree char *kept = sw_driver_read (self, "door.csv");
  g_assert_cmpstr (kept, ==, "mine");

  sw_driver_press (self, "ctrl+s");
  choose (self, "door");
  sw_driver_respond (self, "lose");
  sw_wait_shows ("door.csv");
  g_autofree char *saved = sw_driver_read (self, "door.csv");
  g_assert_cmpstr (saved, ==, sw_document_get_source (sw_driver_get_document (self))->text);
}

static void
test_a_file_that_is_not_there_is_written_on_saving (SwDriver *self)
{
  const char *path = sw_driver_get_path (self, "new.rl");
  g_autoptr (SwSource) source = sw_bundle_start_file (path, SW_HOST_UNKNOWN);

  sw_window_start_file (self->window, source);
  sw_wait_shows ("Accepted");
  sw_assert_shows ("There was no “new.rl”*");
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));

  sw_driver_press (self, "ctrl+s");
  sw_driver_wait_until (sw_driver_find ("There was no*") == NULL);
  g_autofree char *saved = sw_driver_read (self, "new.rl");
  g_assert_cmpstr (saved, ==, source->text);
}

static void
test_includes_and_cases_follow_a_file_to_its_new_place (SwDriver *self)
{
  SwCaseSuite *cases = sw_window_get_cases (self->window);

  sw_driver_write (self, "parts.rl", "%%{ machine parts; word = 'a'; }%%\n");
  sw_driver_write (self, "other/parts.rl", "%%{ machine parts; word = 'b'; }%%\n");
  sw_driver_write (self, "other/copy.cases", "[b]\ninput=b\nverdict=accepted\n");
  sw_driver_write (self, "bare/nothing", "");
  sw_driver_open_grammar (self, "include parts \"parts.rl\"; main := word;", "b");
  sw_assert_shows ("Rejected");

  sw_driver_press (self, "ctrl+shift+s");
  choose (self, "other/copy.rl");
  sw_wait_shows ("Accepted");
  sw_driver_wait_until (sw_case_suite_get_report (cases) != NULL);
  g_assert_cmpuint (sw_case_suite_get_report (cases)->n_passed, ==, 1);

  sw_driver_press (self, "ctrl+shift+s");
  choose (self, "bare/copy.rl");
  sw_wait_shows ("Error on Line 2");
  g_assert_cmpstr (sw_case_suite_get_path (cases), ==,
                   sw_driver_get_path (self, "bare/copy.cases"));
}

static void
test_help_opens_the_manual_and_follows_its_links (SwDriver *self)
{
  sw_driver_press (self, "F1");
  sw_wait_shows ("Stepping");

  GtkWidget *manual = GTK_WIDGET (gtk_widget_get_root (sw_driver_find ("Stepping")));
  g_autofree char *path = sw_manual_locate ("docs/window.md");
  g_autofree char *page = g_filename_to_uri (path, NULL, NULL);
  g_autofree char *link = g_strconcat (page, "#breakpoints", NULL);
  GtkWidget *heading = sw_driver_find ("Breakpoints");
  graphene_rect_t bounds;

  gtk_widget_activate_action (manual, "manual.go", "s", link);
  sw_driver_wait_until (gtk_widget_compute_bounds (heading, manual, &bounds) && bounds.origin.y > 0
                        && bounds.origin.y < 150);

  sw_driver_click (self, "Installing");
  sw_wait_shows ("For a server");
  sw_driver_click (self, "Previous Page*");
  sw_wait_shows ("Stepping");
}

#ifdef __SANITIZE_ADDRESS__
/* GTK's file chooser leaks, which is why these tests are a program of their own. */
const char *
__lsan_default_options (void)
{
  return "detect_leaks=0";
}
#endif

int
main (int argc, char **argv)
{
  setlocale (LC_ALL, "");
  g_test_init (&argc, &argv, NULL);
  sw_driver_init ();
  SW_ADD_TEST ("new-files", a_template_runs_and_saving_asks_before_it_replaces);
  SW_ADD_TEST ("new-files", a_file_that_is_not_there_is_written_on_saving);
  SW_ADD_TEST ("new-files", includes_and_cases_follow_a_file_to_its_new_place);
  SW_ADD_TEST ("new-files", help_opens_the_manual_and_follows_its_links);
  return g_test_run ();
}
