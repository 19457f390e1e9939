#include "engine/base/write-file.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

static void
remove_current_folder (gpointer path)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  const char *name;

  while ((name = g_dir_read_name (folder)) != NULL)
    g_unlink (name);
  g_assert_cmpint (g_chdir ("/"), ==, 0);
  g_rmdir (path);
  g_free (path);
}

/* GLib's own folders for tests leak, which would fail the sanitizers. */
static void
enter_empty_folder (void)
{
  char *path = g_dir_make_tmp ("statewalk-XXXXXX", NULL);

  g_assert_cmpint (g_chdir (path), ==, 0);
  g_test_queue_destroy (remove_current_folder, path);
}

static void
assert_holds (const char *path, const char *expected)
{
  g_autofree char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_assert_cmpstr (text, ==, expected);
}

static void
test_links_and_permissions_stay (void)
{
  GStatBuf status;

  enter_empty_folder ();
  g_assert_cmpint (symlink ("real", "link"), ==, 0);
  g_assert_true (sw_write_file ("link", "old", 3, NULL, NULL));
  g_assert_cmpint (g_chmod ("real", 0751), ==, 0);
  g_assert_true (sw_save_file ("link", "new", 3, NULL));

  g_assert_true (g_file_test ("link", G_FILE_TEST_IS_SYMLINK));
  assert_holds ("real", "new");
  g_assert_cmpint (g_stat ("real", &status), ==, 0);
  g_assert_cmpint (status.st_mode & 0777, ==, 0751);
}

static void
test_an_input_is_refused_under_any_name (void)
{
  const char *names[] = { "input", "./input", "soft", "hard" };
  g_autoptr (GPtrArray) inputs = g_ptr_array_new ();

  enter_empty_folder ();
  g_ptr_array_add (inputs, (char *) "input");
  g_assert_true (sw_write_file ("input", "old", 3, NULL, NULL));
  g_assert_cmpint (symlink ("input", "soft"), ==, 0);
  g_assert_cmpint (link ("input", "hard"), ==, 0);

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autoptr (GError) error = NULL;
      g_assert_false (sw_write_file (names[i], "new", 3, inputs, &error));
      g_assert_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS);
      assert_holds (names[i], "old");
    }
}

static void
test_a_failed_write_leaves_only_the_old_file (void)
{
  g_autoptr (GError) error = NULL;
  struct rlimit usual;

  enter_empty_folder ();
  g_assert_true (sw_write_file ("file", "old", 3, NULL, NULL));

  signal (SIGXFSZ, SIG_IGN);
  getrlimit (RLIMIT_FSIZE, &usual);
  setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 4, usual.rlim_max });
  gboolean is_written = sw_write_file ("file", "too long", 8, NULL, &error);
  setrlimit (RLIMIT_FSIZE, &usual);

  g_assert_false (is_written);
  g_assert_true (g_str_has_prefix (error->message, "cannot write “file”: "));
  assert_holds ("file", "old");

  g_autoptr (GDir) folder = g_dir_open (".", 0, NULL);
  g_assert_cmpstr (g_dir_read_name (folder), ==, "file");
  g_assert_null (g_dir_read_name (folder));
}

static void
test_files_that_belong_together_change_together (void)
{
  SwOutput outputs[] = { { "first", "new", 3 }, { "missing/second", "two", 3 } };
  g_autoptr (GError) error = NULL;
  g_autoptr (GDir) folder = NULL;

  enter_empty_folder ();
  g_assert_true (sw_write_file ("first", "old", 3, NULL, NULL));
  g_assert_false (sw_write_files (outputs, 2, NULL, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
  assert_holds ("first", "old");
  folder = g_dir_open (".", 0, NULL);
  g_assert_cmpstr (g_dir_read_name (folder), ==, "first");
  g_assert_null (g_dir_read_name (folder));

  outputs[1].path = "second";
  g_assert_true (sw_write_files (outputs, 2, NULL, NULL));
  assert_holds ("first", "new");
  assert_holds ("second", "two");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/write-file/links-and-permissions-stay", test_links_and_permissions_stay);
  g_test_add_func ("/write-file/an-input-is-refused", test_an_input_is_refused_under_any_name);
  g_test_add_func ("/write-file/a-failed-write", test_a_failed_write_leaves_only_the_old_file);
  g_test_add_func ("/write-file/together", test_files_that_belong_together_change_together);
  return g_test_run ();
}
