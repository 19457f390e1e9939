#include "app/commands/check/check-output.h"

#include "app/cli/file-options.h"
#include "app/cli/report.h"
#include "app/commands/check/annotations.h"
#include "app/commands/check/print-finding.h"
#include "app/commands/check/sarif.h"
#include "app/commands/check/web-places.h"
#include "engine/base/paths.h"

#include <glib/gi18n-lib.h>

struct SwCheckOutput
{
  SwCheckFormat format;
  char *checkout;
  SwSarif *sarif; /* in that format */
  SwCheckTotals totals;
  GHashTable *told; /* from a key of dup_key() to 1 more than the severity that it was told with */
};

SwCheckOutput *
sw_check_output_new (SwCheckFormat format, gboolean has_baseline)
{
  SwCheckOutput *output = g_new0 (SwCheckOutput, 1);

  output->format = format;
  output->checkout = sw_dup_checkout_folder ();
  output->sarif = format == SW_CHECK_SARIF ? sw_sarif_new (output->checkout, has_baseline) : NULL;
  output->told = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return output;
}

void
sw_check_output_free (SwCheckOutput *output)
{
  g_hash_table_unref (output->told);
  g_clear_pointer (&output->sarif, sw_sarif_free);
  g_free (output->checkout);
  g_free (output);
}

static char *
dup_key (SwSpan span, const char *what)
{
  g_autofree char *path = span.source != NULL ? sw_path_dup_real (span.source->path) : NULL;

  return g_strdup_printf ("%s %u %u %s", what, span.start, span.end, path != NULL ? path : "");
}

static gboolean
was_told (const SwCheckOutput *output, SwSpan span, const char *what, SwSeverity severity)
{
  g_autofree char *key = dup_key (span, what);

  return GPOINTER_TO_UINT (g_hash_table_lookup (output->told, key)) > severity;
}

static void
mark_told (SwCheckOutput *output, SwSpan span, const char *what, SwSeverity severity)
{
  if (!was_told (output, span, what, severity))
    g_hash_table_insert (output->told, dup_key (span, what), GUINT_TO_POINTER (severity + 1));
}

/* Returns FALSE if the format has no place for it. */
static gboolean
add_for_code_host (SwCheckOutput *output, const SwDiagnostic *diagnostic)
{
  if (output->format == SW_CHECK_SARIF)
    sw_sarif_add_diagnostic (output->sarif, diagnostic);
  else if (output->format == SW_CHECK_GITHUB)
    sw_annotate_diagnostic (output->checkout, diagnostic);
  else
    return FALSE;
  return TRUE;
}

gboolean
sw_check_output_add_diagnostics (SwCheckOutput *output, const GPtrArray *diagnostics)
{
  gboolean has_new_error = FALSE;

  for (guint i = 0; i < diagnostics->len; i++)
    {
      const SwDiagnostic *diagnostic = diagnostics->pdata[i];

      /* A quirk comes back as a finding, where a comment can silence it. */
      if (diagnostic->cause == SW_CAUSE_QUIRK
          || was_told (output, diagnostic->span, diagnostic->message, diagnostic->severity))
        continue;
      mark_told (output, diagnostic->span, diagnostic->message, diagnostic->severity);
      has_new_error |= diagnostic->severity == SW_SEVERITY_ERROR;
      sw_report (stderr, diagnostic->severity, diagnostic->span, diagnostic->message);
      add_for_code_host (output, diagnostic);
    }
  output->totals.has_failed |= has_new_error;
  return has_new_error;
}

/* One machine may have several findings of a kind at one place, so none is marked until all have
 * been looked up. */
static void
drop_repeats (SwCheckOutput *output, GPtrArray *findings)
{
  for (guint i = findings->len; i-- > 0;)
    {
      const SwFinding *finding = findings->pdata[i];

      if (was_told (output, finding->span, sw_finding_kind_get_name (finding->kind),
                    finding->severity)
          && (finding->is_known || was_told (output, finding->span, "new", finding->severity)))
        g_ptr_array_remove_index (findings, i);
    }
  for (guint i = 0; i < findings->len; i++)
    {
      const SwFinding *finding = findings->pdata[i];

      mark_told (output, finding->span, sw_finding_kind_get_name (finding->kind),
                 finding->severity);
      if (!finding->is_known)
        mark_told (output, finding->span, "new", finding->severity);
    }
}

/* Counts the findings, and takes out the known ones unless the format can mark them. */
static void
count_findings (SwCheckOutput *output, GPtrArray *findings, guint *counts)
{
  for (guint i = findings->len; i-- > 0;)
    {
      const SwFinding *finding = findings->pdata[i];

      counts[finding->severity] += !finding->is_known;
      output->totals.n_new[finding->severity] += !finding->is_known;
      output->totals.has_known |= finding->is_known;
      if (finding->is_known && output->format != SW_CHECK_SARIF)
        g_ptr_array_remove_index (findings, i);
    }
}

static void
add_finding (SwCheckOutput *output, const SwFinding *finding, const SwCompilation *compilation)
{
  switch (output->format)
    {
    case SW_CHECK_TEXT:
      sw_print_finding (finding, compilation);
      break;
    case SW_CHECK_JSON:
      sw_print_finding_as_json (finding, compilation);
      break;
    case SW_CHECK_SARIF:
      sw_sarif_add_finding (output->sarif, finding, compilation);
      break;
    case SW_CHECK_GITHUB:
      sw_annotate_finding (output->checkout, finding, compilation);
      break;
    }
}

static void
add_unchecked (SwCheckOutput *output, const SwDiagnostic *unchecked)
{
  if (output->format == SW_CHECK_JSON)
    sw_print_unchecked_as_json (unchecked);
  else if (!add_for_code_host (output, unchecked))
    sw_report (stdout, SW_SEVERITY_NOTE, unchecked->span, unchecked->message);
}

char *
sw_dup_counts (const guint counts[SW_SEVERITY_ERROR + 1])
{
  guint n_errors = counts[SW_SEVERITY_ERROR];
  guint n_warnings = counts[SW_SEVERITY_WARNING];
  guint n_notes = counts[SW_SEVERITY_NOTE];
  GString *text = g_string_new (NULL);

  if (n_errors > 0)
    g_string_append_printf (text, ngettext ("%u error, ", "%u errors, ", n_errors), n_errors);
  g_string_append_printf (text, ngettext ("%u warning", "%u warnings", n_warnings), n_warnings);
  if (n_notes > 0)
    g_string_append_printf (text, ngettext (", %u note", ", %u notes", n_notes), n_notes);
  return g_string_free (text, FALSE);
}

void
sw_check_output_add_report (SwCheckOutput *output, SwReport *report)
{
  guint counts[SW_SEVERITY_ERROR + 1] = { 0 };
  gboolean has_heading;

  output->totals.n_machines++;
  drop_repeats (output, report->findings);
  count_findings (output, report->findings, counts);
  has_heading = output->format == SW_CHECK_TEXT && report->findings->len > 0;
  if (has_heading)
    sw_print_file_heading (report->compilation);
  for (guint i = 0; i < report->findings->len; i++)
    add_finding (output, report->findings->pdata[i], report->compilation);
  for (guint i = 0; i < report->unchecked->len; i++)
    add_unchecked (output, report->unchecked->pdata[i]);
  if (has_heading)
    {
      g_autofree char *text = sw_dup_counts (counts);

      fflush (stdout);
      sw_print_line (stderr, SW_STYLE_DIM, "%s: %s", report->compilation->source->path, text);
    }
}

SwCheckTotals
sw_check_output_finish (SwCheckOutput *output)
{
  if (output->sarif != NULL)
    sw_sarif_print (output->sarif, !output->totals.has_failed);
  fflush (stdout);
  return output->totals;
}
