#include "engine/check/report/report.h"

static void
clear_unchecked (gpointer unchecked)
{
  g_free (((SwUnchecked *) unchecked)->message);
}

SwReport *
sw_report_new (SwCompilation *compilation)
{
  SwReport *report = g_new (SwReport, 1);

  report->compilation = sw_compilation_ref (compilation);
  report->findings = g_ptr_array_new_with_free_func ((GDestroyNotify) sw_finding_free);
  report->unchecked = g_array_new (FALSE, FALSE, sizeof (SwUnchecked));
  g_array_set_clear_func (report->unchecked, clear_unchecked);
  return report;
}

void
sw_report_free (SwReport *report)
{
  g_ptr_array_unref (report->findings);
  g_array_unref (report->unchecked);
  sw_compilation_unref (report->compilation);
  g_free (report);
}

SwFinding *
sw_report_add (SwReport *report, SwFindingKind kind, SwSeverity severity, SwSpan span,
               char *message, const char *fix)
{
  SwFinding *finding = sw_finding_new (kind, severity, span, message, fix);

  g_ptr_array_add (report->findings, finding);
  return finding;
}

void
sw_report_add_unchecked (SwReport *report, SwSpan span, char *message)
{
  SwUnchecked unchecked = { span, message };

  g_array_append_val (report->unchecked, unchecked);
}

guint
sw_report_count (const SwReport *report, SwSeverity severity)
{
  guint count = 0;

  for (guint i = 0; i < report->findings->len; i++)
    count += ((SwFinding *) report->findings->pdata[i])->severity >= severity;
  return count;
}
