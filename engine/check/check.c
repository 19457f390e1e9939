#include "engine/check/checker.h"

#include <glib/gi18n-lib.h>

static void
add_quirks (SwChecker *checker)
{
  const GPtrArray *diagnostics = checker->compilation->diagnostics;

  for (guint i = 0; i < diagnostics->len; i++)
    {
      const SwDiagnostic *diagnostic = diagnostics->pdata[i];

      checker->has_quirks |= diagnostic->cause == SW_CAUSE_QUIRK;
      if (diagnostic->cause == SW_CAUSE_QUIRK)
        sw_checker_add (
            checker, SW_FINDING_RAGEL_QUIRK, SW_SEVERITY_WARNING, diagnostic->span,
            g_strdup (diagnostic->message),
            _ ("Rewrite this part as the message says, so that Ragel builds what it means."));
    }
}

static void
check_grammar (SwChecker *checker)
{
  /* The first two can give errors. Readings come last, since they build on the others. */
  static void (*const checks[]) (SwChecker *) = {
    sw_check_endless_loops, sw_check_call_stack,     add_quirks,           sw_check_char_sign,
    sw_check_code_style,    sw_check_condition_gaps, sw_check_dead_states, sw_check_state_explosion,
    sw_check_unused_names,  sw_check_readings,
  };
  guint n_checks = checker->options->errors_only ? 2 : G_N_ELEMENTS (checks);

  for (guint i = 0; i < n_checks && !sw_checker_is_cancelled (checker); i++)
    checks[i](checker);
  sw_silence_findings (checker);
  sw_merge_findings (checker);
}

static void
clear_unchecked (gpointer unchecked)
{
  g_free (((SwUnchecked *) unchecked)->message);
}

static int
compare_findings (gconstpointer a, gconstpointer b)
{
  return sw_finding_compare (*(SwFinding *const *) a, *(SwFinding *const *) b);
}

SwReport *
sw_check (SwCompilation *compilation, const SwCheckOptions *options)
{
  static const SwCheckOptions defaults = { 0 };
  g_autoptr (SwReport) report = g_new (SwReport, 1);
  g_auto (SwChecker) checker;

  report->compilation = sw_compilation_ref (compilation);
  report->findings = g_ptr_array_new_with_free_func ((GDestroyNotify) sw_finding_free);
  report->unchecked = g_array_new (FALSE, FALSE, sizeof (SwUnchecked));
  g_array_set_clear_func (report->unchecked, clear_unchecked);
  sw_checker_init (&checker, report, options != NULL ? options : &defaults);

  if (compilation->table != NULL)
    sw_check_table_rows (&checker);
  else
    check_grammar (&checker);
  if (sw_checker_is_cancelled (&checker))
    return NULL;

  for (guint i = report->findings->len; i-- > 0;)
    if (!sw_checker_wants (&checker, ((SwFinding *) report->findings->pdata[i])->severity))
      g_ptr_array_remove_index_fast (report->findings, i);
    else
      sw_checker_complete_witness (&checker, report->findings->pdata[i]);
  g_ptr_array_sort (report->findings, compare_findings);
  return g_steal_pointer (&report);
}

void
sw_report_free (SwReport *report)
{
  g_ptr_array_unref (report->findings);
  g_array_unref (report->unchecked);
  sw_compilation_unref (report->compilation);
  g_free (report);
}

guint
sw_report_count (const SwReport *report, SwSeverity severity)
{
  guint count = 0;

  for (guint i = 0; i < report->findings->len; i++)
    count += ((SwFinding *) report->findings->pdata[i])->severity >= severity;
  return count;
}
