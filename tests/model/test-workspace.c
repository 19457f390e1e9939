/* A workspace with no window: documents, background work, findings, and what is stored. */
#include "tests/model/fixture.h"
#include "ui/model/checks/findings.h"
#include "ui/model/storage/autosave.h"
#include "ui/model/storage/file-state.h"

#define GRAMMAR(expression) "%%{ machine test;\nmain := " expression ";\n}%%\n"

static void
test_an_edit_runs_the_input_again_at_the_same_position (SwFixture *self)
{
  SwDebugger *debugger = self->workspace->debugger;

  sw_runner_set_input (self->runner, SW_INPUT_TEXT, "abcd");
  sw_fixture_open (self, "test.rl", GRAMMAR ("'abc'"), NULL);
  sw_debugger_seek (debugger, 2);
  g_assert_cmpint (sw_runner_get_verdict (self->runner)->verdict, ==, SW_VERDICT_REJECTED);

  sw_fixture_edit (self, GRAMMAR ("'abcd'"));
  sw_fixture_settle (self);
  g_assert_cmpint (sw_runner_get_verdict (self->runner)->verdict, ==, SW_VERDICT_ACCEPTED);
  g_assert_cmpuint (sw_debugger_get_position (debugger), ==, 2);
  g_assert_true (sw_document_is_modified (self->document));

  sw_fixture_edit (self, GRAMMAR ("'abc'"));
  g_assert_false (sw_document_is_modified (self->document));
}

static void
test_a_cancelled_compile_fails_and_keeps_the_machine (SwFixture *self)
{
  sw_fixture_open (self, "test.rl", GRAMMAR ("'a'"), NULL);
  sw_fixture_edit (self, GRAMMAR ("any* 'a' any{40}")); /* 2^41 states */
  sw_project_cancel (self->project);
  sw_fixture_settle (self);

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
save (SwFixture *self, const char *path, gboolean overwrite)
{
  int code = -1;

  sw_document_save (self->document, path, overwrite, keep_code, &code);
  sw_fixture_wait_until (code != -1);
  return code;
}

static void
test_saving_spares_another_programs_change (SwFixture *self)
{
  g_autofree char *other = g_build_filename (g_get_home_dir (), "other.rl", NULL);

  sw_fixture_open (self, "test.rl", GRAMMAR ("'a'"), NULL);
  sw_fixture_edit (self, GRAMMAR ("'mine'"));
  sw_fixture_write_file (self->path, GRAMMAR ("'theirs'"), -1);
  sw_fixture_wait_until (sw_document_get_disk_state (self->document) == SW_DISK_CHANGED);
  g_assert_cmpint (save (self, NULL, FALSE), ==, G_IO_ERROR_WRONG_ETAG);

  g_assert_cmpint (save (self, other, TRUE), ==, 0);
  sw_fixture_settle (self);
  g_assert_false (sw_document_is_modified (self->document));
  g_assert_cmpstr (sw_project_get_latest (self->project)->source->path, ==, other);
  g_assert_cmpstr (sw_project_get_latest (self->project)->source->text, ==, GRAMMAR ("'mine'"));
}

static void
test_the_findings_give_way_to_a_compile_error (SwFixture *self)
{
  g_autoptr (SwFindings) findings = sw_findings_new (self->workspace);
  GListModel *items = sw_findings_get_items (findings);

  sw_fixture_open (self, "test.rl",
                   "%%{ machine test; count = digit; main := count? count? 'x'; }%%\n", NULL);
  g_autoptr (SwFindingItem) ambiguity = g_list_model_get_item (items, 0);
  g_assert_cmpstr (ambiguity->title, ==, "Ambiguous parse");

  sw_fixture_edit (self, GRAMMAR ("nothing"));
  sw_fixture_settle (self);
  g_autoptr (SwFindingItem) error = g_list_model_get_item (items, 0);
  g_assert_cmpstr (error->title, ==, "Compile error");
  g_assert_cmpuint (g_list_model_get_n_items (items), ==, 1);

  sw_fixture_edit (self, GRAMMAR ("'a'"));
  sw_fixture_settle (self);
  g_assert_cmpuint (g_list_model_get_n_items (items), ==, 0);
}

/* These two spell out the stored formats, which every later release must read. */

static void
test_stored_per_file_state_is_read (SwFixture *self)
{
  g_autofree char *path = g_build_filename (g_get_user_state_dir (), "statewalk/files.ini", NULL);
  g_autofree char *uri = g_filename_to_uri (self->path, NULL, NULL);
  g_autofree char *text = g_strconcat (
      "[", uri, "]\nused=1\nhost=go\nentry=other\ninput=zz\nbreakpoints=offset 1;\n", NULL);

  sw_fixture_write_file (path, text, -1);
  sw_file_state_restore (self->workspace, self->path);
  sw_fixture_open (self, "test.rl", GRAMMAR ("'a'; other := 'zz'"), NULL);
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
test_a_stored_draft_is_restored (SwFixture *self)
{
  g_autofree char *path =
      g_build_filename (g_get_user_state_dir (), "statewalk/drafts/a/b.draft1", NULL);
  const char *saved = GRAMMAR ("'a'");
  const char *edited = GRAMMAR ("'ab'");
  g_autoptr (GVariant) draft = g_variant_ref_sink (
      g_variant_new ("(^ay@ay@ay)", self->path,
                     g_variant_new_fixed_array (G_VARIANT_TYPE_BYTE, saved, strlen (saved), 1),
                     g_variant_new_fixed_array (G_VARIANT_TYPE_BYTE, edited, strlen (edited), 1)));

  sw_fixture_write_file (path, g_variant_get_data (draft), (gssize) g_variant_get_size (draft));

  SwAutosave *autosave = sw_autosave_new (self->workspace);
  g_autoptr (GString) message = g_string_new (NULL);
  g_signal_connect_swapped (self->workspace, "message", G_CALLBACK (keep_message), message);
  sw_fixture_open (self, "test.rl", saved, NULL);
  sw_fixture_settle (self);
  sw_autosave_free (autosave);
  g_signal_handlers_disconnect_by_data (self->workspace, message);
  g_assert_true (g_pattern_match_simple ("Unsaved edits to * were recovered.", message->str));
  g_assert_cmpstr (sw_project_get_latest (self->project)->source->text, ==, edited);
  g_assert_true (sw_document_is_modified (self->document));
  g_assert_cmpint (sw_document_get_disk_state (self->document), ==, SW_DISK_SAME);
}

#define ADD_TEST(name) sw_fixture_add_test ("/workspace/" #name, test_##name)

int
main (int argc, char **argv)
{
  sw_fixture_init (&argc, &argv);
  ADD_TEST (an_edit_runs_the_input_again_at_the_same_position);
  ADD_TEST (a_cancelled_compile_fails_and_keeps_the_machine);
  ADD_TEST (saving_spares_another_programs_change);
  ADD_TEST (the_findings_give_way_to_a_compile_error);
  ADD_TEST (stored_per_file_state_is_read);
  ADD_TEST (a_stored_draft_is_restored);
  return g_test_run ();
}
