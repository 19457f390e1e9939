/* The table of checks: its order does not matter, and it says which checks can give an error. */
#include "engine/check/check.h"
#include "engine/check/checks/checks.h"
#include "tests/support/support.h"

#define N_SHUFFLES 4

/* Those where one check's findings bear on another's. */
static const char *const grammars[] = {
  "action A { n++; } main := '/*' (any* -- 'x') %A '*/' ('ab' >A | 'ac');",
  "action A { n++; } s := 'c'; main := ('if' @{ fgoto s; } | lower+ ';' | 'iffy' @A) 'z' @A;",
  "action A { n++; } s := 'c'; main := 'if' @{ fgoto s; } | lower+ ';' | '1' digit* <: '0' @A;",
  "action A { n++; } main := ([ab]* %A 'a' [ab]{9}) | ('x'* 'y'){,2};",
  "action A { n++; } unused = 'u'; main := |* '#' any*; lower+ @A ';'; 'if;'; any - ''; *|;",
  "s := ')' @{ fret; }; main := 'a' @{ fgoto s; } | ('b' @{ fhold; })* | 'c'? 'c'?;",
};

static GPtrArray *
compile_samples (void)
{
  g_autofree char *folder = g_test_build_filename (G_TEST_DIST, "tests", "check", "mistakes", NULL);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  GPtrArray *samples = g_ptr_array_new_with_free_func ((GDestroyNotify) sw_compilation_unref);
  const char *name;

  for (guint i = 0; i < G_N_ELEMENTS (grammars); i++)
    g_ptr_array_add (samples, sw_test_compile (grammars[i], NULL));
  while ((name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      g_autofree char *text = NULL;

      if (g_str_has_suffix (name, ".rl") && g_file_get_contents (path, &text, NULL, NULL))
        g_ptr_array_add (samples, sw_test_compile_file (name, text, NULL));
    }
  g_assert_cmpuint (samples->len, >, G_N_ELEMENTS (grammars));
  return samples;
}

/* The findings of at least a severity. It frees the report. */
static char *
describe (SwReport *report, SwSeverity severity)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < report->findings->len; i++)
    {
      const SwFinding *finding = report->findings->pdata[i];

      if (finding->severity >= severity)
        g_string_append_printf (
            text, "%u %u %u %d %s\n", finding->span.start, finding->severity, finding->places->len,
            finding->witness != NULL ? (int) finding->witness->length : -1, finding->message);
    }
  sw_report_free (report);
  return g_string_free (text, FALSE);
}

static void
shuffle (SwCheck *checks, GRand *rand)
{
  for (int i = (int) sw_n_checks; i > 1; i--)
    {
      int other = g_rand_int_range (rand, 0, i);
      SwCheck check = checks[other];

      checks[other] = checks[i - 1];
      checks[i - 1] = check;
    }
}

static void
test_any_order_gives_the_same_report (void)
{
  g_autoptr (GPtrArray) samples = compile_samples ();
  g_autofree SwCheck *checks = g_memdup2 (sw_checks, sw_n_checks * sizeof *checks);
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  SwCheckOptions options = { .with_notes = TRUE };

  for (guint i = 0; i < samples->len; i++)
    {
      g_autofree char *expected =
          describe (sw_check (samples->pdata[i], &options), SW_SEVERITY_NOTE);

      g_assert_true (i >= G_N_ELEMENTS (grammars) || *expected != '\0');
      for (guint n = 0; n < N_SHUFFLES; n++)
        {
          g_autofree char *found = NULL;

          shuffle (checks, rand);
          found = describe (sw_check_with (samples->pdata[i], &options, checks, sw_n_checks),
                            SW_SEVERITY_NOTE);
          g_assert_cmpstr (found, ==, expected);
        }
    }
}

static void
test_asking_for_errors_misses_none (void)
{
  g_autoptr (GPtrArray) samples = compile_samples ();
  guint n_with_errors = 0;

  for (guint i = 0; i < samples->len; i++)
    {
      g_autofree char *expected = describe (sw_check (samples->pdata[i], NULL), SW_SEVERITY_ERROR);
      g_autofree char *found = describe (
          sw_check (samples->pdata[i], &(SwCheckOptions){ .errors_only = TRUE }), SW_SEVERITY_NOTE);

      g_assert_cmpstr (found, ==, expected);
      n_with_errors += *expected != '\0';
    }
  g_assert_cmpuint (n_with_errors, >, 0);
}

static void
test_precedences_differ (void)
{
  for (guint i = 0; i < sw_n_checks; i++)
    {
      g_assert_cmpint (sw_checks[i].precedence > 0, ==, sw_checks[i].on_overlaps != NULL);
      for (guint j = 0; j < i && sw_checks[i].precedence > 0; j++)
        g_assert_cmpuint (sw_checks[i].precedence, !=, sw_checks[j].precedence);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/checks/order", test_any_order_gives_the_same_report);
  g_test_add_func ("/checks/errors-only", test_asking_for_errors_misses_none);
  g_test_add_func ("/checks/precedences", test_precedences_differ);
  return g_test_run ();
}
