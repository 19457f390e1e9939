#include "tests/model/fixture.h"

#include "ui/model/base/job.h"

#ifdef __SANITIZE_ADDRESS__
/* Whole stacks, so that leaks.supp can name where GLib keeps each test's folders for good. */
const char *
__asan_default_options (void)
{
  return "fast_unwind_on_malloc=0";
}
#endif

void
sw_fixture_init (int *argc, char ***argv)
{
  g_test_init (argc, argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
}

typedef struct
{
  void (*run) (SwFixture *);
} ModelTest;

static void
run_test (gconstpointer test)
{
  SwFixture self = { .path = g_build_filename (g_get_home_dir (), "test.rl", NULL) };

  sw_limits_init (&self.limits, NULL, NULL);
  self.workspace = sw_workspace_new (&self.limits);
  self.project = self.workspace->project;
  self.runner = self.workspace->runner;
  self.run_parser = self.workspace->run_parser;
  ((const ModelTest *) test)->run (&self);
  g_object_run_dispose (G_OBJECT (self.workspace));
  g_object_unref (self.workspace);
  g_clear_object (&self.document);
  g_free (self.path);
  sw_fixture_wait_until (!sw_jobs_are_running ());
}

void
sw_fixture_add_test (const char *path, void (*test) (SwFixture *))
{
  g_test_add_data_func_full (path, g_memdup2 (&(ModelTest){ test }, sizeof (ModelTest)), run_test,
                             g_free);
}

void
sw_fixture_turn (gint64 deadline)
{
  g_assert_cmpint (g_get_monotonic_time (), <, deadline);
  if (!g_main_context_iteration (NULL, FALSE))
    g_usleep (1000);
}

void
sw_fixture_settle (SwFixture *self)
{
  sw_fixture_wait_until (!sw_jobs_are_running () && sw_workspace_is_idle (self->workspace));
}

void
sw_fixture_write_file (const char *path, const char *bytes, gssize length)
{
  g_autofree char *folder = g_path_get_dirname (path);

  g_mkdir_with_parents (folder, 0700);
  g_assert_true (g_file_set_contents (path, bytes, length, NULL));
}

void
sw_fixture_open (SwFixture *self, const char *name, const char *text, const char *input)
{
  g_autofree char *path = g_build_filename (g_get_home_dir (), name, NULL);

  sw_fixture_write_file (path, text, -1);
  g_autoptr (SwSource) source = sw_source_load (path, &self->limits, NULL);
  self->document = sw_document_new (source, &self->limits);
  sw_workspace_open (self->workspace, self->document);
  if (input != NULL)
    sw_runner_set_input (self->runner, SW_INPUT_TEXT, input);
  sw_fixture_settle (self);
}

void
sw_fixture_type (SwFixture *self, const char *input)
{
  sw_runner_set_input (self->runner, SW_INPUT_TEXT, input);
  sw_fixture_settle (self);
}

void
sw_fixture_edit (SwFixture *self, const char *text)
{
  sw_document_set_bytes (self->document, text, strlen (text));
}
