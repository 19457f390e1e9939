/* A jump or a call that one alternative makes while another is in the middle of its match. */
#include "engine/check/ambiguity/candidates.h"
#include "engine/check/analysis/dead-parts.h"
#include "engine/check/checks/checks.h"

#include <glib/gi18n-lib.h>

/* The first action of an edge of the machine that always jumps or calls, or SW_NONE. */
static guint32
find_jump (const SwChecker *checker, guint32 edge)
{
  SwList actions = checker->machine->lists[checker->machine->edges[edge].actions];

  for (guint32 i = 0; i < actions.length; i++)
    if (checker->control->actions[actions.items[i]] & (SW_CONTROL_JUMPS | SW_CONTROL_CALLS))
      return actions.items[i];
  return SW_NONE;
}

/* Pairs the first edge that runs that action with each that makes no jump. */
static void
collect (SwCandidates *candidates, const SwSubsetTransition *transition, guint32 action)
{
  const SwSubsetGraph *graph = candidates->graph;
  guint32 cost = graph->subsets[transition->source].cost;
  guint32 end = transition->end_edge;
  guint32 jumping = transition->first_edge;

  while (jumping < end && sw_nfa_edge_find_action (graph, jumping, action) == NULL)
    jumping++;
  for (guint32 e = transition->first_edge; jumping < end && e < end; e++)
    if (!(sw_nfa_edge_get_path (graph, e)->flags & SW_PATH_JUMPS)
        && sw_nfa_edge_find_action (graph, e, action) == NULL)
      sw_candidates_add (candidates, (SwCandidate){ cost, { jumping, e }, action });
}

/* Whether an epsilon path leads out of a site from after a node's key. */
static gboolean
can_leave (const SwNfa *nfa, const SwNfaNode *node, guint32 site)
{
  g_auto (SwInterner) seen = { 0 };

  sw_interner_add (&seen, &node->next, 1);
  for (guint32 i = 0, length; i < sw_interner_count (&seen); i++, nfa->context->budget--)
    {
      guint32 next = *sw_interner_get (&seen, i, &length);

      if (next == SW_NONE)
        continue;
      node = &nfa->nodes.items[next];
      if (!sw_nfa_site_holds (nfa, site, node->site))
        return TRUE;
      if (node->kind == SW_NFA_KEY)
        continue;
      sw_interner_add (&seen, &node->next, 1);
      sw_interner_add (&seen, &node->other, 1);
    }
  return FALSE;
}

/* A catch-all is there for what the other alternatives leave, and is meant to be cut off. */
static SwSeverity
judge (const SwOverlap *overlap)
{
  return sw_overlap_has_conditions (overlap)
                 || sw_overlap_get_width (overlap, 1, overlap->focus) >= SW_CATCH_ALL_WIDTH
                 || sw_checker_get_dead_parts (overlap->checker)->hides_others
             ? SW_SEVERITY_NOTE
             : SW_SEVERITY_WARNING;
}

static void
examine (SwReported *reported, SwOverlap *overlap, guint32 action)
{
  SwChecker *checker = overlap->checker;
  const SwNfa *nfa = overlap->graph->nfa;
  const SwEmbedding *embedding =
      sw_overlap_find_action (overlap, 0, overlap->focus, action)->embedding;
  const SwNfaNode *node = sw_overlap_get_node (overlap, 1, overlap->focus);
  guint32 cut = overlap->cause.operands[1];
  SwSpan span = sw_nfa_get_span (nfa, cut);
  SwSeverity severity = judge (overlap);
  SwFinding *finding;

  if (sw_nfa_get_expr (nfa, overlap->cause.site)->kind != SW_EXPR_ALTERNATION
      || cut == overlap->cause.operands[0] || cut == overlap->cause.site
      || !sw_nfa_site_holds (nfa, cut, node->site)
      || g_hash_table_contains (reported->blamed, embedding)
      || !sw_reported_allows (reported, overlap, overlap->cause, &severity)
      || !sw_checker_wants (checker, severity) || can_leave (nfa, node, cut)
      || !sw_overlap_find_input (overlap))
    return;
  finding = sw_report_add (
      checker->report, SW_FINDING_STRAY_ACTION, severity, embedding->span,
      g_strdup_printf (_ ("%s jumps away as soon as %s is read, so %s, which begins the same way, "
                          "never gets to match that input"),
                       sw_quote_action (checker->quoter, action),
                       sw_overlap_quote (overlap, 0, overlap->focus + 1),
                       sw_quote_place (checker->quoter, span)),
      _ ("Jump on a later key, which tells the alternatives apart, or subtract one from the "
         "other."));
  sw_finding_add_place (finding, span, g_strdup (_ ("this does not get the rest of its input")));
  sw_overlap_show (overlap, finding);
  sw_reported_add (reported, nfa, overlap->cause, finding);
  if (finding->severity == SW_SEVERITY_WARNING)
    sw_reported_blame (reported, overlap, embedding, finding);
}

gboolean
sw_check_cut_offs (SwChecker *checker, const SwSubsetGraph *graph, SwReported *reported)
{
  g_auto (SwCandidates) candidates = { .graph = graph };
  g_auto (SwOverlap) overlap = { .checker = checker, .graph = graph };
  const SwSubsetTransition *transition;
  const SwCandidate *candidate;

  while ((transition = sw_candidates_next_transition (&candidates)) != NULL)
    if (transition->kind == SW_SUBSET_JUMP || transition->kind == SW_SUBSET_STEER)
      collect (&candidates, transition, find_jump (checker, transition->dfa_edge));
  while ((candidate = sw_candidates_next (&candidates)) != NULL)
    {
      sw_overlap_trace (&overlap, candidate->edges);
      examine (reported, &overlap, candidate->detail);
    }
  return !candidates.is_cut_short;
}
