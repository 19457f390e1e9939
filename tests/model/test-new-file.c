/* A file that is not on the disk yet. */
#include "tests/model/fixture.h"
#include "ui/model/storage/bundle.h"
#include "ui/model/storage/drafts.h"

#include <glib/gstdio.h>
#include <unistd.h>

static SwSource *
start (const char *name, SwHost host)
{
  g_autofree char *path = g_build_filename (g_get_home_dir (), name, NULL);

  g_mkdir_with_parents (g_get_home_dir (), 0700);
  return sw_bundle_start_file (path, host);
}

static void
test_the_name_and_the_host_pick_the_template (SwFixture *self)
{
  static const struct
  {
    const char *name;
    SwHost host;
    const char *part; /* of the text; NULL if there is none */
  } cases[] = {
    { "a.rl", SW_HOST_UNKNOWN, "static int parse" },
    { "a.ragel", SW_HOST_C, "static int parse" },
    { "a.go.rl", SW_HOST_UNKNOWN, "package main" },
    { "a.rl", SW_HOST_RUBY, "def parse" },
    { "A.TSV", SW_HOST_UNKNOWN, "src\tdst" },
    { "a.json", SW_HOST_GO, "{\"src\"" },
    { "a.txt", SW_HOST_UNKNOWN, NULL },
    { "chek", SW_HOST_UNKNOWN, NULL },
    { "missing/a.rl", SW_HOST_UNKNOWN, NULL },
    { "test.rl", SW_HOST_UNKNOWN, NULL },
  };

  g_mkdir_with_parents (g_get_home_dir (), 0700);
  g_assert_cmpint (symlink ("gone", self->path), ==, 0);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (SwSource) source = start (cases[i].name, cases[i].host);

      g_assert_cmpint (source != NULL, ==, cases[i].part != NULL);
      if (source != NULL)
        g_assert_nonnull (strstr (source->text, cases[i].part));
    }
}

static void
open_new (SwFixture *self)
{
  g_autoptr (SwSource) source = start ("test.rl", SW_HOST_UNKNOWN);

  self->document = sw_document_new_unwritten (source, &self->limits);
  sw_bundle_suggest_input (self->document, self->workspace);
  sw_workspace_open (self->workspace, self->document);
  sw_fixture_settle (self);
}

static void
keep_code (gpointer code, const GError *error)
{
  *(int *) code = error != NULL ? error->code : 0;
}

static int
save (SwFixture *self, const char *path)
{
  int code = -1;

  sw_document_save (self->document, path, FALSE, keep_code, &code);
  sw_fixture_wait_until (code != -1);
  return code;
}

static void
test_a_file_that_appears_meanwhile_is_not_replaced (SwFixture *self)
{
  g_autofree char *other = g_build_filename (g_get_home_dir (), "other.rl", NULL);

  open_new (self);
  g_assert_cmpint (sw_runner_get_verdict (self->runner)->verdict, ==, SW_VERDICT_ACCEPTED);
  sw_fixture_edit (self, "mine");
  g_assert_cmpint (sw_document_get_disk_state (self->document), ==, SW_DISK_NEW);
  g_assert_false (g_file_test (self->path, G_FILE_TEST_EXISTS));

  sw_fixture_write_file (self->path, "theirs", -1);
  sw_fixture_write_file (other, "theirs", -1);
  g_assert_cmpint (save (self, NULL), ==, G_IO_ERROR_WRONG_ETAG);
  g_assert_cmpint (save (self, other), ==, G_IO_ERROR_EXISTS);
  g_unlink (other);
  g_assert_cmpint (save (self, other), ==, 0);
  g_assert_cmpint (sw_document_get_disk_state (self->document), ==, SW_DISK_SAME);
}

/* A folder of drafts under another name is that of a process that has ended. */
static void
orphan_the_drafts (void)
{
  g_autofree char *root = g_build_filename (g_get_user_state_dir (), "statewalk/drafts", NULL);
  g_autoptr (GDir) folders = g_dir_open (root, 0, NULL);
  g_autofree char *own = g_build_filename (root, g_dir_read_name (folders), NULL);
  g_autoptr (GDir) files = g_dir_open (own, 0, NULL);
  g_autofree char *from = g_build_filename (own, g_dir_read_name (files), NULL);
  g_autofree char *to = g_build_filename (root, "ended", "a.draft1", NULL);

  sw_fixture_write_file (to, "", 0);
  g_assert_cmpint (g_rename (from, to), ==, 0);
}

static void
test_an_edited_template_outlasts_a_crash (SwFixture *self)
{
  sw_bundle_open (SW_BUNDLE_TEMPLATES, "scanner.rl", self->workspace);
  self->document = g_object_ref (sw_project_get_document (self->project));
  sw_fixture_edit (self, "mine");
  g_assert_true (sw_drafts_write (self->document, NULL));
  orphan_the_drafts ();

  g_autoptr (GPtrArray) documents = sw_drafts_open_orphans (&self->limits);
  g_assert_cmpuint (documents->len, ==, 1);
  g_assert_true (sw_drafts_restore (documents->pdata[0]));
  g_assert_cmpstr (sw_document_get_source (documents->pdata[0])->text, ==, "mine");
  g_assert_null (sw_document_get_path (documents->pdata[0]));
}

#define ADD_TEST(name) sw_fixture_add_test ("/new-file/" #name, test_##name)

int
main (int argc, char **argv)
{
  sw_fixture_init (&argc, &argv);
  ADD_TEST (the_name_and_the_host_pick_the_template);
  ADD_TEST (a_file_that_appears_meanwhile_is_not_replaced);
  ADD_TEST (an_edited_template_outlasts_a_crash);
  return g_test_run ();
}
