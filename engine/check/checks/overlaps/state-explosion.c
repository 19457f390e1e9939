/* Operators whose result has many times the states of their operands. */
#include "engine/check/analysis/explosions.h"
#include "engine/check/checks/checks.h"

#include <glib/gi18n-lib.h>

void
sw_check_state_explosions (SwChecker *checker)
{
  static const char *const messages[] = {
    N_ ("%s needs %lu states where its parts have %lu, which bloats the generated code: the "
        "machine has to follow many overlapping matches at once"),
    N_ ("%s needs %lu states where its parts have %lu, which bloats the generated code: the "
        "machine has to follow many overlapping repetitions at once"),
    N_ ("%s needs %lu states where its parts have %lu, which bloats the generated code: the "
        "machine has to follow all of the alternatives at once"),
  };
  GHashTableIter iter;
  const SwExpr *expr;
  SwExplosion *explosion;

  g_hash_table_iter_init (&iter, sw_checker_get_explosions (checker));
  while (g_hash_table_iter_next (&iter, (gpointer *) &expr, (gpointer *) &explosion))
    {
      guint which = expr->kind == SW_EXPR_SEQUENCE ? 0 : expr->kind == SW_EXPR_REPEAT ? 1 : 2;

      explosion->finding = sw_report_add (
          checker->report, SW_FINDING_STATE_EXPLOSION, SW_SEVERITY_WARNING, expr->span,
          g_strdup_printf (_ (messages[which]), sw_quote_span (checker->quoter, expr->span),
                           (unsigned long) explosion->n_states,
                           (unsigned long) explosion->n_operand_states),
          which < 2 ? _ ("Keep each loop from matching the key that starts what follows it.")
                    : _ ("Make the operands part ways sooner, or count in an action."));
    }
}

/* Shows the input to the first subset that has the most items inside a site. */
static void
prove (SwChecker *checker, const SwSubsetGraph *graph, guint32 site, SwFinding *finding)
{
  g_auto (SwOverlap) overlap = { .checker = checker, .graph = graph };
  guint32 edge = SW_NONE;
  guint32 most = 1;

  for (const SwSubsetState *subset = graph->subsets; subset < graph->subsets + graph->n_subsets;
       subset++)
    {
      guint32 count = 0;

      for (guint32 i = subset->first_item; i < subset->end_item; i++)
        count += sw_nfa_site_holds (graph->nfa, site,
                                    graph->nfa->nodes.items[graph->items[i].node].site);
      if (count > most && graph->items[subset->first_item].in != SW_NONE)
        {
          most = count;
          edge = graph->items[subset->first_item].in;
        }
    }
  if (edge == SW_NONE)
    return;
  sw_overlap_trace_one (&overlap, edge);
  sw_overlap_find_input (&overlap);
  sw_overlap_show (&overlap, finding);
  sw_finding_add_place (finding, finding->span,
                        g_strdup_printf (_ ("after %s, it follows %u readings at once"),
                                         sw_overlap_quote (&overlap, 0, G_MAXUINT32), most));
}

void
sw_prove_state_explosions (SwChecker *checker, const SwSubsetGraph *graph)
{
  GHashTable *explosions = sw_checker_get_explosions (checker);
  g_autoptr (GHashTable) tried = g_hash_table_new (NULL, NULL);

  for (guint32 s = 0; g_hash_table_size (explosions) > 0 && s < graph->nfa->sites.length; s++)
    {
      SwExplosion *explosion = g_hash_table_lookup (explosions, sw_nfa_get_expr (graph->nfa, s));

      if (explosion != NULL && explosion->finding->witness == NULL
          && g_hash_table_add (tried, explosion))
        prove (checker, graph, s, explosion->finding);
    }
}
