/* A workspace with no window: documents, background work, findings, and what is stored. */
#include "ui/model/base/job.h"
#include "ui/model/checks/findings.h"
#include "ui/model/storage/autosave.h"
#include "ui/model/storage/file-state.h"

#define GRAMMAR(expression) "%%{ machine test;\nmain := " expression ";\n}%%\n"
#define PATIENCE (60 * G_TIME_SPAN_SECOND)

#define wait_until(condition)                                                                      \
  for (gint64 deadline = g_get_monotonic_time () + PATIENCE; !(condition);)                        \
  turn (deadline)

typedef struct
{
  char *path;
  SwWorkspace *workspace;
  SwProject *project;
  SwRunner *runner;
  SwDocument *document;
} Fixture;

static SwLimits limits;

static void
turn (gint64 deadline)
{
  g_assert_cmpint (g_get_monotonic_time (), <, deadline);
  if (!g_main_context_iteration (NULL, FALSE))
    g_usleep (1000);
}

static void
write_file (const char *path, const char *bytes, gssize length)
{
  g_autofree char *folder = g_path_get_dirname (path);

  g_mkdir_with_parents (folder, 0700);
  g_assert_true (g_file_set_contents (path, bytes, length, NULL));
}

static void
set_up (Fixture *self, G_GNUC_UNUSED gconstpointer data)
{
  self->path = g_build_filename (g_get_home_dir (), "test.rl", NULL);
  self->workspace = sw_workspace_new (&limits);
  self->project = self->workspace->project;
  self->runner = self->workspace->runner;
}

static void
tear_down (Fixture *self, G_GNUC_UNUSED gconstpointer data)
{
  g_object_run_dispose (G_OBJECT (self->workspace));
  g_object_unref (self->workspace);
  g_object_unref (self->document);
  g_free (self->path);
  wait_until (!sw_jobs_are_running ());
}

static void
settle (Fixture *self)
{
  wait_until (!sw_jobs_are_running () && sw_workspace_is_idle (self->workspace));
}

static void
open_grammar (Fixture *self, const char *text)
{
  write_file (self->path, text, -1);
  g_autoptr (SwSource) source = sw_source_load (self->path, &limits, NULL);
  self->document = sw_document_new (source, &limits);
  sw_workspace_open (self->workspace, self->document);
  settle (self);
}

static void
edit (Fixture *self, const char *text)
{
  sw_document_set_bytes (self->document, text, strlen (text));
}

static void
test_an_edit_runs_the_input_again_at_the_same_position (Fixture *self,
                                                        G_GNUC_UNUSED gconstpointer data)
{
  SwDebugger *debugger = self->workspace->debugger;

  sw_runner_set_input (self->runner, SW_INPUT_TEXT, "abcd");
  open_grammar (self, GRAMMAR ("'abc'"));
  sw_debugger_seek (debugger, 2);
  g_assert_cmpint (sw_runner_get_verdict (self->runner)->verdict, ==, SW_VERDICT_REJECTED);

  edit (self, GRAMMAR ("'abcd'"));
  settle (self);
  g_assert_cmpint (sw_runner_get_verdict (self->runner)->verdict, ==, SW_VERDICT_ACCEPTED);
  g_assert_cmpuint (sw_debugger_get_position (debugger), ==, 2);
  g_assert_true (sw_document_is_modified (self->document));

  edit (self, GRAMMAR ("'abc'"));
  g_assert_false (sw_document_is_modified (self->document));
}

static void
test_a_cancelled_compile_fails_and_keeps_the_machine (Fixture *self,
                                                      G_GNUC_UNUSED gconstpointer data)
{
  open_grammar (self, GRAMMAR ("'a'"));
  edit (self, GRAMMAR ("any* 'a' any{40}")); /* 2^41 states */
  sw_project_cancel (self->project);
  settle (self);

  const GPtrArray *diagnostics = sw_project_get_latest (self->project)->diagnostics;
  g_assert_cmpint (sw_diagnostics_find_error (diagnostics)->cause, ==, SW_CAUSE_CANCELLED);
  g_assert_true (sw_project_is_stale (self->project));
}

static void
keep_code (gpointer code, const GError *error)
{
  *(int *) code = error != NULL ? error->code : 0;
}

static int
save (Fixture *self, const char *path, gboolean overwrite)
{
  int code = -1;

  sw_document_save (self->document, path, overwrite, keep_code, &code);
  wait_until (code != -1);
  return code;
}

static void
test_saving_spares_another_programs_change (Fixture *self, G_GNUC_UNUSED gconstpointer data)
{
  g_autofree char *other = g_build_filename (g_get_home_dir (), "other.rl", NULL);

  open_grammar (self, GRAMMAR ("'a'"));
  edit (self, GRAMMAR ("'mine'"));
  write_file (self->path, GRAMMAR ("'theirs'"), -1);
  wait_until (sw_document_get_disk_state (self->document) == SW_DISK_CHANGED);
  g_assert_cmpint (save (self, NULL, FALSE), ==, G_IO_ERROR_WRONG_ETAG);

  g_assert_cmpint (save (self, other, TRUE), ==, 0);
  settle (self);
  g_assert_false (sw_document_is_modified (self->document));
  g_assert_cmpstr (sw_project_get_latest (self->project)->source->path, ==, other);
  g_assert_cmpstr (sw_project_get_latest (self->project)->source->text, ==, GRAMMAR ("'mine'"));
}

static void
test_the_findings_give_way_to_a_compile_error (Fixture *self, G_GNUC_UNUSED gconstpointer data)
{
  g_autoptr (SwFindings) findings = sw_findings_new (self->workspace);
  GListModel *items = sw_findings_get_items (findings);

  open_grammar (self, "%%{ machine test; count = digit; main := count? count? 'x'; }%%\n");
  g_autoptr (SwFindingItem) ambiguity = g_list_model_get_item (items, 0);
  g_assert_cmpstr (ambiguity->title, ==, "Ambiguous parse");

  edit (self, GRAMMAR ("nothing"));
  settle (self);
  g_autoptr (SwFindingItem) error = g_list_model_get_item (items, 0);
  g_assert_cmpstr (error->title, ==, "Compile error");
  g_assert_cmpuint (g_list_model_get_n_items (items), ==, 1);

  edit (self, GRAMMAR ("'a'"));
  settle (self);
  g_assert_cmpuint (g_list_model_get_n_items (items), ==, 0);
}

/* These two spell out the stored formats, which every later release must read. */

static void
test_stored_per_file_state_is_read (Fixture *self, G_GNUC_UNUSED gconstpointer data)
{
  g_autofree char *path = g_build_filename (g_get_user_state_dir (), "statewalk/files.ini", NULL);
  g_autofree char *uri = g_filename_to_uri (self->path, NULL, NULL);
  g_autofree char *text = g_strconcat (
      "[", uri, "]\nused=1\nhost=go\nentry=other\ninput=zz\nbreakpoints=offset 1;\n", NULL);

  write_file (path, text, -1);
  sw_file_state_restore (self->workspace, self->path);
  open_grammar (self, GRAMMAR ("'a'; other := 'zz'"));
  g_assert_cmpint (sw_project_get_latest (self->project)->host, ==, SW_HOST_GO);
  g_assert_cmpint (sw_runner_get_verdict (self->runner)->verdict, ==, SW_VERDICT_ACCEPTED);
  g_assert_true (sw_breakpoints_has (self->workspace->breakpoints, "offset 1"));
}

static void
keep_message (GString *kept, const char *message)
{
  g_string_assign (kept, message);
}

static void
test_a_stored_draft_is_restored (Fixture *self, G_GNUC_UNUSED gconstpointer data)
{
  g_autofree char *path =
      g_build_filename (g_get_user_state_dir (), "statewalk/drafts/a/b.draft1", NULL);
  const char *saved = GRAMMAR ("'a'");
  const char *edited = GRAMMAR ("'ab'");
  g_autoptr (GVariant) draft = g_variant_ref_sink (
      g_variant_new ("(^ay@ay@ay)", self->path,
                     g_variant_new_fixed_array (G_VARIANT_TYPE_BYTE, saved, strlen (saved), 1),
                     g_variant_new_fixed_array (G_VARIANT_TYPE_BYTE, edited, strlen (edited), 1)));

  write_file (path, g_variant_get_data (draft), (gssize) g_variant_get_size (draft));

  SwAutosave *autosave = sw_autosave_new (self->workspace);
  g_autoptr (GString) message = g_string_new (NULL);
  g_signal_connect_swapped (self->workspace, "message", G_CALLBACK (keep_message), message);
  open_grammar (self, saved);
  settle (self);
  sw_autosave_free (autosave);
  g_signal_handlers_disconnect_by_data (self->workspace, message);
  g_assert_true (g_pattern_match_simple ("Unsaved edits to * were recovered.", message->str));
  g_assert_cmpstr (sw_project_get_latest (self->project)->source->text, ==, edited);
  g_assert_true (sw_document_is_modified (self->document));
  g_assert_cmpint (sw_document_get_disk_state (self->document), ==, SW_DISK_SAME);
}

#define ADD_TEST(name)                                                                             \
  g_test_add ("/workspace/" #name, Fixture, NULL, set_up, test_##name, tear_down)

#ifdef __SANITIZE_ADDRESS__
/* Whole stacks, so that leaks.supp can name where GLib keeps each test's folders for good. */
const char *
__asan_default_options (void)
{
  return "fast_unwind_on_malloc=0";
}
#endif

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  sw_limits_init (&limits, NULL, NULL);
  ADD_TEST (an_edit_runs_the_input_again_at_the_same_position);
  ADD_TEST (a_cancelled_compile_fails_and_keeps_the_machine);
  ADD_TEST (saving_spares_another_programs_change);
  ADD_TEST (the_findings_give_way_to_a_compile_error);
  ADD_TEST (stored_per_file_state_is_read);
  ADD_TEST (a_stored_draft_is_restored);
  return g_test_run ();
}
