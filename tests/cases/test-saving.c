/* Making cases of runs, and changing a cases file. */
#include "engine/cases/test-report.h"
#include "engine/search/assume-ok.h"
#include "tests/support/support.h"

#include <glib/gstdio.h>

typedef struct
{
  char *folder;
  char *path;
} Fixture;

static void
set_up (Fixture *fixture, gconstpointer text)
{
  fixture->folder = g_dir_make_tmp ("statewalk-XXXXXX", NULL);
  fixture->path = g_build_filename (fixture->folder, "a.cases", NULL);
  if (text)
    g_assert_true (g_file_set_contents (fixture->path, text, -1, NULL));
}

static void
tear_down (Fixture *fixture, G_GNUC_UNUSED gconstpointer text)
{
  g_remove (fixture->path);
  g_assert_cmpint (g_rmdir (fixture->folder), ==, 0);
  g_free (fixture->path);
  g_free (fixture->folder);
}

static void
assert_content (const Fixture *fixture, const char *expected)
{
  g_autofree char *text = NULL;

  g_assert_true (g_file_get_contents (fixture->path, &text, NULL, NULL));
  g_assert_cmpstr (text, ==, expected);
}

#define HEAD "\xef\xbb\xbf# Mine\r\n\r\n"
#define FIRST "[z]\r\n# why\r\nverdict = rejected\r\np=0\r\nkeys=1\r\n"
#define LAST "\r\n# next\r\n[a]\r\ninput=a\r\nverdict=accepted"

static const SwCase plain = { .name = (char *) "z", .input = (char *) " x\n", .resume = TRUE };

static void
test_appending_keeps_all_else (Fixture *fixture, G_GNUC_UNUSED gconstpointer text)
{
  SwCase added = plain;

  added.name = (char *) "new";
  g_assert_true (sw_cases_save_case (fixture->path, &added, FALSE, NULL));
  assert_content (fixture, HEAD FIRST LAST
                  "\r\n\r\n[new]\r\ninput=\\x20x\\n\r\nresume=true\r\nverdict=accepted\r\n");
}

static void
test_replacing_keeps_comments_and_order (Fixture *fixture, gconstpointer text)
{
  g_autoptr (GError) error = NULL;

  g_assert_false (sw_cases_save_case (fixture->path, &plain, FALSE, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS);
  assert_content (fixture, text);
  g_assert_true (sw_cases_save_case (fixture->path, &plain, TRUE, NULL));
  assert_content (fixture, HEAD
                  "[z]\r\n# why\r\nverdict=accepted\r\ninput=\\x20x\\n\r\nresume=true\r\n" LAST);
}

static void
test_removing_keeps_comments (Fixture *fixture, G_GNUC_UNUSED gconstpointer text)
{
  g_assert_true (sw_cases_remove_case (fixture->path, "z", NULL));
  g_assert_true (sw_cases_remove_case (fixture->path, "a", NULL));
  g_assert_false (sw_cases_remove_case (fixture->path, "a", NULL));
  assert_content (fixture, HEAD "# why\r\n# next\r\n");
}

static void
test_a_file_with_an_error_is_left_alone (Fixture *fixture, gconstpointer text)
{
  g_assert_false (sw_cases_save_case (fixture->path, &plain, TRUE, NULL));
  assert_content (fixture, text);
}

static SwCase *
make_case (SwMachine *machine, const char *name, const char *text)
{
  g_autoptr (SwEffects) effects = sw_effects_new (machine);
  g_autoptr (SwInput) input = sw_input_new_from_text (machine, text, SW_ENCODING_UNKNOWN, NULL);
  SwRunSetup setup = { .effects = effects, .input = input, .start = machine->start };

  return sw_case_new_from_run (name, &setup, NULL);
}

static void
test_saved_runs_pass_and_are_a_key_file (Fixture *fixture, G_GNUC_UNUSED gconstpointer text)
{
  g_autoptr (SwCompilation) compilation =
      sw_test_compile ("action A {} main := (' ' @A | 0xff @{ puts (\"};\"); })*;", NULL);
  g_autoptr (GPtrArray) items = g_ptr_array_new_with_free_func ((GDestroyNotify) sw_case_free);
  g_autoptr (GPtrArray) diagnostics = sw_diagnostics_new ();
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autoptr (SwCases) cases = NULL;
  g_autoptr (SwTestReport) report = NULL;
  g_autofree char *actions = NULL;

  g_ptr_array_add (items, make_case (compilation->machine, "[a]\n", " \\xff "));
  g_ptr_array_add (items, make_case (compilation->machine, "[a]\n", " x"));
  g_assert_true (sw_cases_save_cases (fixture->path, items, NULL));

  cases = sw_cases_load (fixture->path, NULL, diagnostics);
  report = sw_test_report_new (compilation, cases, &(SwTestOptions){ 0 });
  g_assert_cmpuint (report->n_passed, ==, 2);
  g_assert_true (g_key_file_load_from_file (file, fixture->path, G_KEY_FILE_NONE, NULL));
  actions = g_key_file_get_value (file, "(a)\\n", "actions", NULL);
  g_assert_cmpstr (actions, ==, "A;{puts(\"};\");};A;");
  g_assert_cmpint (g_key_file_get_integer (file, "(a)\\n (2)", "p", NULL), ==, 1);
}

static void
test_a_saved_run_keeps_its_values_and_assume_ok (Fixture *fixture, G_GNUC_UNUSED gconstpointer text)
{
  g_autoptr (SwCompilation) compilation = sw_test_compile (
      "main := 'a' @{ if (!strict) fgoto *0; } 'b' @{ if (is_bad ()) fgoto *0; };", NULL);
  SwMachine *machine = compilation->machine;
  g_autoptr (SwInput) input = sw_input_new_from_text (machine, "ab", SW_ENCODING_UNKNOWN, NULL);
  g_autoptr (SwAnswers) answers = sw_answers_new ();
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  SwRunSetup setup = { sw_compilation_get_effects (compilation), input, machine->start,
                       .answers = answers };
  g_autoptr (SwCase) a_case = NULL;

  sw_answers_set_value (answers, "strict=1", NULL);
  sw_answers_set_assume_ok (answers, TRUE);
  a_case = sw_case_new_from_run ("a", &setup, NULL);
  g_clear_pointer (&a_case->actions, g_free);
  g_assert_true (sw_cases_save_case (fixture->path, a_case, FALSE, NULL));
  assert_content (fixture, "[a]\ninput=ab\nset=strict=1\nassume-ok=true\nverdict=accepted\n");

  g_cancellable_cancel (cancellable);
  g_assert_null (sw_assume_ok (&setup, cancellable));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add ("/cases/appending-keeps-all-else", Fixture, HEAD FIRST LAST, set_up,
              test_appending_keeps_all_else, tear_down);
  g_test_add ("/cases/replacing-keeps-comments-and-order", Fixture, HEAD FIRST LAST, set_up,
              test_replacing_keeps_comments_and_order, tear_down);
  g_test_add ("/cases/removing-keeps-comments", Fixture, HEAD FIRST LAST, set_up,
              test_removing_keeps_comments, tear_down);
  g_test_add ("/cases/a-file-with-an-error-is-left-alone", Fixture, "[a]\noops\n", set_up,
              test_a_file_with_an_error_is_left_alone, tear_down);
  g_test_add ("/cases/saved-runs-pass-and-are-a-key-file", Fixture, NULL, set_up,
              test_saved_runs_pass_and_are_a_key_file, tear_down);
  g_test_add ("/cases/a-saved-run-keeps-its-values-and-assume-ok", Fixture, NULL, set_up,
              test_a_saved_run_keeps_its_values_and_assume_ok, tear_down);
  return g_test_run ();
}
