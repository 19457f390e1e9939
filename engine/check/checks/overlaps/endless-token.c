/* A scanner's pattern that ends in any*, and so makes one token of all the rest of the input. */
#include "engine/check/checks/checks.h"

#include <glib/gi18n-lib.h>

/* What opens a comment is no longer than this. */
#define MAX_OPENER_LENGTH 4

/* Whether an edge goes round a loop that takes every key, and after which the token may end. */
static gboolean
is_endless (const SwChecker *checker, const SwSubsetGraph *graph, guint32 edge)
{
  const SwSubsetTransition *transition = sw_nfa_edge_get_transition (graph, edge);
  const SwKeys *keys;

  if (transition->kind != SW_SUBSET_KEY || sw_nfa_edge_get_rest (graph, edge) != 0
      || graph->items[graph->edges[edge].to].node != graph->items[graph->edges[edge].from].node
      || sw_nfa_edge_get_path (graph, edge)->flags & (SW_PATH_HAS_CONDITION | SW_PATH_HAS_PRIORITY))
    return FALSE;
  keys = &graph->nfa->context->keys.sets.items[sw_nfa_edge_get_node (graph, edge)->keys];
  return keys->n_ranges == 1 && keys->ranges[0].low <= graph->machine->alphabet.min
         && keys->ranges[0].high >= graph->machine->alphabet.max
         && !(sw_control_summary_get_edge (checker->control, transition->dfa_edge)
              & SW_CONTROL_MAY_STEER);
}

/* Whether a pattern is there to end the scan: its action stops the machine, or it has none and
 * drops all that follows a longer word. */
static gboolean
ends_scan (const SwOverlap *overlap, guint32 loop, guint32 n_opening)
{
  const SwNfa *nfa = overlap->graph->nfa;
  const SwExpr *scanner = nfa->root.definition->expr;
  const SwExpr *own = sw_nfa_get_expr (nfa, sw_nfa_find_child_site (nfa, 0, loop));
  const SwActionDef *action = NULL;

  for (guint i = 0; i < scanner->scanner.n_patterns; i++)
    if (scanner->scanner.patterns[i].expr == own)
      action = scanner->scanner.patterns[i].action;
  if (action == NULL || sw_code_is_empty (action->code))
    return n_opening > MAX_OPENER_LENGTH;
  return (overlap->checker->control->actions[action->index] & SW_CONTROL_BREAKS) != 0;
}

static void
report (SwChecker *checker, const SwSubsetGraph *graph, guint32 edge, guint32 loop)
{
  SwSpan span = sw_nfa_get_span (graph->nfa, loop);
  guint32 before = graph->items[graph->edges[edge].from].in;
  g_auto (SwOverlap) overlap = { .checker = checker, .graph = graph };
  guint32 n_opening = 0;
  SwFinding *finding;

  /* The round before this one shows as much. */
  if (before != SW_NONE
      && sw_nfa_edge_get_node (graph, before)->site == sw_nfa_edge_get_node (graph, edge)->site)
    edge = before;
  sw_overlap_trace_one (&overlap, edge);
  while (!sw_nfa_site_holds (graph->nfa, loop, sw_overlap_get_node (&overlap, 0, n_opening)->site))
    n_opening++;
  /* With nothing before it, the loop is a catch-all, and shadows the other patterns. */
  if (n_opening == 0)
    return;
  finding = sw_report_add (
      checker->report, SW_FINDING_SWALLOWED_TERMINATOR,
      ends_scan (&overlap, loop, n_opening) ? SW_SEVERITY_NOTE : SW_SEVERITY_WARNING, span,
      g_strdup_printf (
          _ ("nothing ends %s: the longest match wins, so a token that begins with %s "
             "takes all the rest of the input, and the program gets no token after it"),
          sw_quote_span (checker->quoter, span), sw_overlap_quote (&overlap, 0, n_opening)),
      _ ("Take the key that should end the token out of the loop, as in `[^\\n]*`."));
  sw_overlap_show (&overlap, finding);
  sw_causes_link (&checker->causes, finding, sw_nfa_get_expr (graph->nfa, loop));
}

void
sw_check_endless_tokens (SwChecker *checker, const SwSubsetGraph *graph)
{
  g_autoptr (GHashTable) loops = g_hash_table_new (NULL, NULL);

  for (guint32 e = 0; graph->is_scanner && e < graph->n_edges; e++)
    {
      guint32 loop = is_endless (checker, graph, e)
                         ? sw_nfa_find_loop (graph->nfa, 0, sw_nfa_edge_get_node (graph, e)->site)
                         : SW_NONE;

      if (loop != SW_NONE
          && g_hash_table_add (loops, (gpointer) sw_nfa_get_expr (graph->nfa, loop)))
        report (checker, graph, e, loop);
    }
}
