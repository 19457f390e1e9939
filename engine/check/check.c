/* Picks the checks whose needs are met, runs them stage by stage, and finishes the report. */
#include "engine/check/check.h"

#include "engine/check/analysis/witnesses.h"
#include "engine/check/instances.h"
#include "engine/check/report/finding-id.h"
#include "engine/check/report/silence.h"

static gboolean
is_wanted (const SwChecker *checker, const SwCheck *check)
{
  const SwCompilation *compilation = checker->compilation;
  guint lacks =
      (compilation->has.grammar ? 0 : SW_NEEDS_GRAMMAR)
      | (compilation->has.host_code ? 0 : SW_NEEDS_HOST_CODE)
      | (compilation->has.ragel_syntax ? 0 : SW_NEEDS_RAGEL)
      | (compilation->spec != NULL && compilation->spec->is_regex ? 0 : SW_NEEDS_REGEX)
      | (checker->machine->lexer != NULL ? SW_NEEDS_NO_LEXER : SW_NEEDS_LEXER)
      | (compilation->statechart != NULL ? 0 : SW_NEEDS_CHART_RUNS)
      | (compilation->statechart != NULL && compilation->statechart->is_table ? 0 : SW_NEEDS_ROWS);

  return !(check->needs & lacks) && (check->gives_errors || !checker->options->errors_only);
}

static int
compare_findings (gconstpointer a, gconstpointer b)
{
  return sw_finding_compare (*(SwFinding *const *) a, *(SwFinding *const *) b);
}

static void
list_faults (SwReport *report)
{
  for (guint i = 0; i < report->findings->len; i++)
    {
      const SwFinding *finding = report->findings->pdata[i];
      SwFault fault = { finding->kind, finding->severity, finding->span };

      g_array_append_val (report->faults, fault);
    }
}

static void
drop_ignored (GPtrArray *findings, guint kinds)
{
  for (guint i = findings->len; i-- > 0;)
    if (kinds >> ((SwFinding *) findings->pdata[i])->kind & 1)
      g_ptr_array_remove_index (findings, i);
}

/* A known finding must not hide a new one that has the same cause. */
static void
merge_new_and_known (SwChecker *checker)
{
  const SwCheckOptions *options = checker->options;
  const GPtrArray *findings = checker->report->findings;
  g_autoptr (GPtrArray) new = g_ptr_array_new ();
  g_autoptr (GPtrArray) known = g_ptr_array_new ();

  for (guint i = 0; i < findings->len; i++)
    {
      SwFinding *finding = findings->pdata[i];

      finding->is_known =
          options->is_known != NULL && options->is_known (finding, options->known_data);
      g_ptr_array_add (finding->is_known ? known : new, finding);
    }
  if (options->keeps_apart)
    return;
  sw_merge_findings (new, &checker->causes);
  sw_merge_findings (known, &checker->causes);
}

SwReport *
sw_check_with (SwCompilation *compilation, const SwCheckOptions *options, const SwCheck *checks,
               guint n_checks)
{
  static const SwCheckOptions defaults = { 0 };
  g_autoptr (SwReport) report = sw_report_new (compilation);
  g_autoptr (GPtrArray) nfa_checks = g_ptr_array_new ();
  g_auto (SwChecker) checker;

  sw_checker_init (&checker, report, options != NULL ? options : &defaults);
  report->used_names = checker.options->used_names;
  for (const SwCheck *check = checks; check < checks + n_checks; check++)
    {
      if (!is_wanted (&checker, check) || sw_checker_is_cancelled (&checker))
        continue;
      checker.needs = check->needs;
      if (check->on_machine != NULL)
        check->on_machine (&checker);
      if (check->on_overlaps != NULL || check->on_instance != NULL || check->on_nfas != NULL)
        g_ptr_array_add (nfa_checks, (gpointer) check);
    }
  if (nfa_checks->len > 0)
    sw_run_nfa_checks (&checker, nfa_checks);
  if (sw_checker_is_cancelled (&checker))
    return NULL;

  sw_silence_findings (report);
  list_faults (report);
  sw_identify_findings (report);
  drop_ignored (report->findings, checker.options->ignored_kinds);
  merge_new_and_known (&checker);
  /* The sort is stable, and only findings of one check can be equal in it. */
  g_ptr_array_sort (report->findings, compare_findings);
  for (guint i = report->findings->len; i-- > 0;)
    if (!sw_checker_wants (&checker, ((SwFinding *) report->findings->pdata[i])->severity))
      g_ptr_array_remove_index (report->findings, i);
    else
      sw_checker_complete_witness (&checker, report->findings->pdata[i]);
  return g_steal_pointer (&report);
}

SwReport *
sw_check (SwCompilation *compilation, const SwCheckOptions *options)
{
  return sw_check_with (compilation, options, sw_checks, sw_n_checks);
}
