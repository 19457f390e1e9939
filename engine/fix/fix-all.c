#include "engine/fix/fix-all.h"

#include "engine/check/check.h"
#include "engine/fix/trial.h"

static void
clear_fix (gpointer data)
{
  SwMadeFix *fix = data;

  sw_edit_free (fix->edit);
  sw_source_unref (fix->span.source);
}

/* The report after a finding's best edit, or NULL if that is not safe. A lesser edit is never made
 * in its place: it would hide the fault that the best one puts right. */
static SwReport *
fix_finding (SwProver *prover, const SwReport *report, const SwFinding *finding,
             const SwCheckOptions *options, GArray *fixes)
{
  g_autoptr (GPtrArray) edits = NULL;
  g_autoptr (SwCompilation) edited = NULL;
  SwMadeFix fix = { finding->kind, finding->span, NULL };
  SwReport *next;

  if (finding->severity == SW_SEVERITY_NOTE || finding->is_known
      || finding->span.source != report->compilation->source)
    return NULL;
  edits = sw_prover_find_edits (prover, finding, 1).edits;
  if (edits->len == 0 || !((SwEdit *) edits->pdata[0])->is_safe)
    return NULL;
  edited = sw_compile_edited (report->compilation, edits->pdata[0], options->limits,
                              options->cancellable);
  if (edited->machine == NULL || (next = sw_check (edited, options)) == NULL)
    return NULL;
  fix.edit = g_ptr_array_steal_index (edits, 0);
  sw_source_ref (fix.span.source);
  g_array_append_val (fixes, fix);
  return next;
}

/* Each edit takes a warning away and brings none, so this ends. */
SwReport *
sw_fix_all (const SwReport *report, const SwCheckOptions *options, GArray **fixes)
{
  SwFixOptions fix = { SW_EFFORT_THOROUGH, options->limits, options->cancellable };
  g_autoptr (SwProver) prover = sw_prover_new (report, &fix);
  SwReport *last = NULL;

  *fixes = g_array_new (FALSE, FALSE, sizeof (SwMadeFix));
  g_array_set_clear_func (*fixes, clear_fix);
  /* It goes round, since an edit can clear the way for an earlier finding's. */
  for (guint i = 0, n_failures = 0; n_failures < report->findings->len;)
    {
      SwReport *next;

      i %= report->findings->len;
      next = fix_finding (prover, report, report->findings->pdata[i], options, *fixes);
      if (next == NULL)
        {
          i++;
          n_failures++;
          continue;
        }
      sw_prover_move_to (prover, next);
      g_clear_pointer (&last, sw_report_free);
      report = last = next;
      n_failures = 0;
    }
  return last;
}
