/* The output of `statewalk test --format junit`: one suite, in the XML that CI servers read. */
#include "app/commands/test/test-output.h"
#include "engine/base/escape.h"

#include <stdio.h>

/* Control characters and bytes that are not UTF-8 become escapes, since XML cannot hold them. */
static void
print_text (const char *text)
{
  g_autofree char *printable = sw_printable (text, -1);
  g_autofree char *markup = g_markup_escape_text (printable, -1);

  fputs (markup, stdout);
}

static void
print_attribute (const char *name, const char *value)
{
  printf (" %s=\"", name);
  print_text (value);
  putchar ('"');
}

static void
begin_suite (const char *name, guint n_tests, guint n_failures, guint n_errors)
{
  g_autofree char *counts = g_strdup_printf (" tests=\"%u\" failures=\"%u\" errors=\"%u\"", n_tests,
                                             n_failures, n_errors);

  printf ("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites%s>\n  <testsuite", counts);
  print_attribute ("name", name);
  printf ("%s skipped=\"0\">\n", counts);
}

static void
end_suite (void)
{
  puts ("  </testsuite>\n</testsuites>");
}

/* element is "failure" or "error", or NULL for a case that passed. */
static void
print_case (const char *suite, const char *name, SwSpan span, const char *element, const char *type,
            const char *message)
{
  fputs ("    <testcase", stdout);
  print_attribute ("classname", suite);
  print_attribute ("name", name);
  if (span.source != NULL)
    {
      print_attribute ("file", span.source->path);
      printf (" line=\"%u\"", sw_span_get_position (span).line);
    }
  if (element == NULL)
    {
      puts ("/>");
      return;
    }
  printf (">\n      <%s type=\"%s\"", element, type);
  print_attribute ("message", message);
  putchar ('>');
  print_text (message);
  printf ("</%s>\n    </testcase>\n", element);
}

static void
print_tally (const char *name, SwTally tally)
{
  printf ("      <property name=\"%s\" value=\"%u/%u\"/>\n", name, tally.covered, tally.total);
}

void
sw_print_test_report_junit (const SwTestReport *report, const char *path, gboolean has_floor,
                            const char *shortfall)
{
  static const char *const types[] = {
    [SW_CASE_FAILED] = "failed", [SW_CASE_UNDECIDED] = "undecided", [SW_CASE_BROKEN] = "broken"
  };
  static const char *const elements[] = {
    [SW_CASE_FAILED] = "failure", [SW_CASE_UNDECIDED] = "error", [SW_CASE_BROKEN] = "error"
  };
  const GPtrArray *items = report->cases->items;
  SwCoverageTotals totals = sw_test_report_get_totals (report);
  guint n_failed = 0;

  for (guint i = 0; i < items->len; i++)
    n_failed += report->results[i].status == SW_CASE_FAILED;
  begin_suite (path, items->len + has_floor, n_failed + (shortfall != NULL),
               items->len - report->n_passed - n_failed);
  puts ("    <properties>");
  print_tally ("states", totals.states);
  print_tally ("transitions", totals.transitions);
  print_tally ("actions", totals.actions);
  puts ("    </properties>");
  for (guint i = 0; i < items->len; i++)
    {
      const SwCase *a_case = items->pdata[i];
      const SwCaseResult *result = &report->results[i];

      print_case (path, a_case->name, a_case->span, elements[result->status], types[result->status],
                  result->message);
    }
  if (has_floor)
    print_case (path, "--min-coverage", (SwSpan){ 0 }, shortfall != NULL ? "failure" : NULL,
                "coverage", shortfall);
  end_suite ();
}

void
sw_print_test_error_junit (const char *path)
{
  begin_suite (path, 1, 0, 1);
  print_case (path, path, (SwSpan){ 0 }, "error", "broken",
              "No case could be run. The reason is on standard error.");
  end_suite ();
}
