/* Comparing with revisions in git, and the list of changes. */
#include "tests/window/driver.h"
#include "tests/window/suites.h"
#include "ui/window/compare/compare-window.h"

#define MAIN "%%{ machine test; include part \"part.rl\";\nmain := one | two | 'same'; }%%\n"
#define PART(one, two) "%%{ machine part;\none = 'a' " one ";\ntwo = 'bbb' " two " 'z'; }%%\n"

static void
git (SwDriver *self, const char *arguments)
{
  g_autofree char *command =
      g_strconcat ("git -c user.name=Ann -c user.email=a@example.org ", arguments, NULL);
  g_auto (GStrv) argv = NULL;
  int status;

  g_assert_true (g_shell_parse_argv (command, NULL, &argv, NULL));
  g_assert_true (
      g_spawn_sync (self->folder, argv, NULL,
                    G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL | G_SPAWN_STDOUT_TO_DEV_NULL,
                    NULL, NULL, NULL, NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);
}

/* The file is renamed after its first commit, and the last commit changes only its include. */
static void
open_history (SwDriver *self)
{
  git (self, "init");
  sw_driver_write (self, "old.rl", MAIN);
  sw_driver_write (self, "part.rl", PART ("'c'", "[de]"));
  git (self, "add .");
  git (self, "commit -m 'Start <b>it</b> & all'");
  git (self, "mv old.rl test.rl");
  git (self, "commit -m Rename");
  git (self, "commit --allow-empty -m Elsewhere");
  sw_driver_write (self, "part.rl", PART ("[cx]", "'d'"));
  git (self, "commit -a -m 'Change two rules'");
  sw_driver_open (self, "test.rl", MAIN, "");
  sw_scenes_pick_view (self->workspace->scenes, SW_CHART_RULES);
  sw_driver_press (self, "ctrl+shift+r");
  sw_wait_shows ("Change two rules");
}

static gpointer
find_window (GType type)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (GList *item = windows; item != NULL; item = item->next)
    if (G_TYPE_CHECK_INSTANCE_TYPE (item->data, type))
      return item->data;
  return NULL;
}

static SwComparison *
wait_for_changes (guint n_changes)
{
  sw_driver_wait_until (find_window (SW_TYPE_COMPARE_WINDOW) != NULL);

  SwComparison *comparison =
      sw_compare_window_get_comparison (find_window (SW_TYPE_COMPARE_WINDOW));
  sw_driver_wait_until (sw_comparison_get_diff (comparison) != NULL
                        && sw_comparison_get_diff (comparison)->changes->len == n_changes
                        && sw_workspace_is_idle (sw_comparison_get_side (comparison, 0))
                        && sw_workspace_is_idle (sw_comparison_get_side (comparison, 1)));
  return comparison;
}

static void
ask_for (const char *range)
{
  GtkWindow *dialog = GTK_WINDOW (gtk_widget_get_root (sw_driver_find ("Recent Commits")));
  GtkWidget *field = gtk_window_get_focus (dialog);

  gtk_editable_set_text (GTK_EDITABLE (field), range);
  g_signal_emit_by_name (field, "activate");
}

static void
assert_marked (SwComparison *comparison, guint side, const char *expected)
{
  SwWorkspace *workspace = sw_comparison_get_side (comparison, side);
  const SwUses *uses = sw_project_get_compilation (workspace->project)->uses;
  const SwIndices *marked = sw_overlay_get_marked_uses (workspace->overlay, SW_MARK_DIFFERS);
  g_autoptr (GString) texts = g_string_new (NULL);

  for (guint i = 0; i < marked->length; i++)
    {
      g_autofree char *text = sw_span_dup_text (sw_uses_get (uses, marked->items[i]).expr->span);
      g_string_append (texts, text);
    }
  g_assert_cmpstr (texts->str, ==, expected);
}

static void
assert_run (SwComparison *comparison, guint side, const char *input, gint64 p)
{
  SwWorkspace *workspace = sw_comparison_get_side (comparison, side);

  g_assert_cmpstr (sw_runner_get_source (workspace->runner)->text, ==, input);
  g_assert_cmpint (sw_cursor_get_config (sw_debugger_get_cursor (workspace->debugger))->p, ==, p);
}

static void
test_a_commit_lists_its_changes_and_each_steps_to_where_the_runs_part (SwDriver *self)
{
  open_history (self);
  sw_assert_shows ("Rename");
  sw_assert_shows ("Start <b>it</b> & all");
  sw_assert_hides ("Elsewhere");
  sw_driver_write (self, "part.rl", PART ("'working'", "'tree'"));
  ask_for (" HEAD^! ");

  SwComparison *comparison = wait_for_changes (2);
  sw_wait_shows ("Now accepted: “ax”");
  sw_assert_hides ("Recent Commits");
  sw_assert_shows ("the rule “one”");
  sw_assert_shows ("Now rejected: “bbbez”");
  sw_assert_shows ("part.rl:3");
  sw_assert_shows ("part.rl:2  one = 'a' [cx];");
  assert_marked (comparison, 0, "'c'[de]");
  assert_marked (comparison, 1, "[cx]'d'");
  assert_run (comparison, 0, "ax", 1);

  gtk_widget_activate_action (find_window (SW_TYPE_COMPARE_WINDOW), "win.next-finding", NULL);
  wait_for_changes (2);
  sw_assert_shows ("test.rl at HEAD^ accepts “bbbez”, but test.rl at HEAD rejects it.");
  sw_assert_shows ("part.rl:3  two = 'bbb' [de] 'z';*");
  assert_run (comparison, 0, "bbbez", 4);
  assert_run (comparison, 1, "bbbez", 3);
}

static void
test_a_picked_commit_is_compared_with_each_edit (SwDriver *self)
{
  open_history (self);
  gtk_widget_activate (
      gtk_widget_get_ancestor (sw_driver_find ("Start <b>it*"), GTK_TYPE_LIST_BOX_ROW));

  SwComparison *comparison = wait_for_changes (2);
  g_assert_true (g_str_has_prefix (sw_comparison_get_name (comparison, 0), "old.rl at "));
  sw_wait_shows ("Working File");
  sw_comparison_choose (comparison, 1);

  /* The choice stays with its rule. */
  const char *text = PART ("[xy]", "'d'");
  sw_document_set_bytes (sw_project_get_nth_document (self->project, 1), text, strlen (text));
  wait_for_changes (3);
  g_assert_cmpstr (sw_comparison_get_change (comparison)->rule, ==, "two");

  text = PART ("'c'", "[de]");
  sw_document_set_bytes (sw_project_get_nth_document (self->project, 1), text, strlen (text));
  wait_for_changes (0);
  sw_assert_hides ("Next Change*");
  assert_marked (comparison, 1, "");
}

static void
test_an_unknown_revision_keeps_the_dialog_open (SwDriver *self)
{
  open_history (self);
  ask_for ("<nope>");
  sw_wait_shows ("Cannot compare: the repository * has no commit “<nope>”.");
  g_assert_null (find_window (SW_TYPE_COMPARE_WINDOW));
}

static void
test_a_file_outside_git_is_told_so (SwDriver *self)
{
  sw_driver_open_grammar (self, "main := 'a';", "");
  sw_driver_press (self, "ctrl+shift+r");
  sw_wait_shows ("*test.rl is not in a git repository.");
}

void
sw_add_revisions_tests (void)
{
  SW_ADD_TEST ("revisions", a_commit_lists_its_changes_and_each_steps_to_where_the_runs_part);
  SW_ADD_TEST ("revisions", a_picked_commit_is_compared_with_each_edit);
  SW_ADD_TEST ("revisions", an_unknown_revision_keeps_the_dialog_open);
  SW_ADD_TEST ("revisions", a_file_outside_git_is_told_so);
}
