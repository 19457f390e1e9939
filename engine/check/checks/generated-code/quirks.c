/* Where Ragel builds another language than the one written. The compiler warns of each such quirk,
 * and this makes it a finding with a witness. */
#include "engine/check/checks/checks.h"

#include <glib/gi18n-lib.h>

void
sw_check_quirks (SwChecker *checker)
{
  const GPtrArray *diagnostics = checker->compilation->diagnostics;

  for (guint i = 0; i < diagnostics->len; i++)
    {
      const SwDiagnostic *diagnostic = diagnostics->pdata[i];

      if (diagnostic->cause == SW_CAUSE_QUIRK)
        sw_report_add (
            checker->report, SW_FINDING_RAGEL_QUIRK, SW_SEVERITY_WARNING, diagnostic->span,
            g_strdup (diagnostic->message),
            _ ("Rewrite this part as the message says, so that Ragel builds what it means."));
    }
}

/* Gives a quirk the shortest input that only one of the NFA and the DFA accepts. */
static void
prove (SwChecker *checker, const SwNfa *nfa, SwFinding *finding)
{
  g_autoptr (SwSubsetGraph) graph = sw_subset_graph_new (nfa, TRUE);
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (SwKey));

  for (const SwSubsetState *subset = graph->subsets;
       subset < graph->subsets + graph->n_subsets && subset->cost < graph->first_unchecked;
       subset++)
    {
      gboolean is_written = subset->end_transition > subset->first_transition
                            && graph->transitions[subset->first_transition].kind == SW_SUBSET_END;

      if (is_written
          == (subset->state != SW_NONE && sw_machine_is_final (graph->machine, subset->state)))
        continue;
      for (; subset->in != SW_NONE; subset = &graph->subsets[graph->transitions[subset->in].source])
        g_array_prepend_val (keys, graph->transitions[subset->in].key);
      finding->witness = sw_witness_new ((SwKey *) keys->data, keys->len, NULL);
      if (subset->state != checker->compilation->start)
        finding->entry = g_strdup (nfa->root.definition->name);
      sw_finding_add_place (
          finding, nfa->root.definition->name_span,
          g_strdup_printf (is_written
                               ? _ ("as written this matches %s, but the machine does not")
                               : _ ("as written this does not match %s, but the machine does"),
                           sw_quote_keys (checker->quoter, (SwKey *) keys->data, keys->len)));
      return;
    }
}

/* The quirk inside an instance, if it has just one, which is then sure to be the cause. */
static SwFinding *
find_only_quirk (const GPtrArray *findings, const SwNfa *nfa)
{
  SwFinding *found = NULL;

  for (guint i = 0; i < findings->len; i++)
    {
      SwFinding *finding = findings->pdata[i];
      gboolean is_inside = FALSE;

      for (guint32 s = 0; finding->kind == SW_FINDING_RAGEL_QUIRK && s < nfa->sites.length; s++)
        is_inside |= sw_span_contains (sw_nfa_get_expr (nfa, s)->span, finding->span);
      if (is_inside && found != NULL)
        return NULL;
      if (is_inside)
        found = finding;
    }
  return found;
}

void
sw_prove_quirks (SwChecker *checker, const SwSubsetGraph *graph)
{
  SwFinding *quirk =
      graph->is_scanner ? NULL : find_only_quirk (checker->report->findings, graph->nfa);

  *graph->budget /= 2;
  if (quirk != NULL && quirk->witness == NULL)
    prove (checker, graph->nfa, quirk);
}
