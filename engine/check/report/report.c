#include "engine/check/report/report.h"

static void
clear_place (gpointer place)
{
  g_free (((SwRelatedPlace *) place)->label);
}

static void
clear_part (gpointer part)
{
  g_free (((SwReadingPart *) part)->rules);
}

static void
finding_free (SwFinding *finding)
{
  g_free (finding->message);
  g_free (finding->id);
  g_free (finding->subject);
  g_array_unref (finding->places);
  sw_witness_free (finding->witness);
  g_free (finding->entry);
  g_array_unref (finding->readings[0]);
  g_array_unref (finding->readings[1]);
  g_array_unref (finding->states);
  g_array_unref (finding->edges);
  sw_indices_clear (&finding->vertices);
  sw_indices_clear (&finding->transitions);
  g_ptr_array_unref (finding->edits);
  g_ptr_array_unref (finding->proposals);
  g_free (finding);
}

SwReport *
sw_report_new (SwCompilation *compilation)
{
  SwReport *report = g_new0 (SwReport, 1);

  report->compilation = sw_compilation_ref (compilation);
  report->findings = g_ptr_array_new_with_free_func ((GDestroyNotify) finding_free);
  report->unchecked = sw_diagnostics_new ();
  report->faults = g_array_new (FALSE, FALSE, sizeof (SwFault));
  return report;
}

void
sw_report_free (SwReport *report)
{
  g_ptr_array_unref (report->findings);
  g_ptr_array_unref (report->unchecked);
  g_array_unref (report->faults);
  sw_compilation_unref (report->compilation);
  g_free (report);
}

SwFinding *
sw_report_add (SwReport *report, SwFindingKind kind, SwSeverity severity, SwSpan span,
               char *message, const char *fix)
{
  SwFinding *finding = g_new (SwFinding, 1);

  *finding = (SwFinding){
    .kind = kind,
    .severity = severity,
    .span = span,
    .message = message,
    .fix = fix,
    .places = g_array_new (FALSE, FALSE, sizeof (SwRelatedPlace)),
    .states = g_array_new (FALSE, FALSE, sizeof (guint32)),
    .edges = g_array_new (FALSE, FALSE, sizeof (guint32)),
    .edits = g_ptr_array_new_with_free_func ((GDestroyNotify) sw_edit_free),
    .proposals = g_ptr_array_new_with_free_func ((GDestroyNotify) sw_edit_free),
  };
  g_array_set_clear_func (finding->places, clear_place);
  for (guint i = 0; i < G_N_ELEMENTS (finding->readings); i++)
    {
      finding->readings[i] = g_array_new (FALSE, FALSE, sizeof (SwReadingPart));
      g_array_set_clear_func (finding->readings[i], clear_part);
    }
  g_ptr_array_add (report->findings, finding);
  return finding;
}

guint
sw_report_count (const SwReport *report, SwSeverity severity)
{
  guint count = 0;

  for (guint i = 0; i < report->findings->len; i++)
    count += ((SwFinding *) report->findings->pdata[i])->severity >= severity;
  return count;
}
