/* A loop such as any* that also matches what should end it. The first reading leaves the loop and
 * completes the terminator, while the second stays in it. */
#include "engine/check/ambiguity/candidates.h"
#include "engine/check/checks/checks.h"
#include "engine/host/eval/runtime.h"
#include "engine/host/summary/accesses.h"

#include <glib/gi18n-lib.h>

/* A terminator starts with one of a few keys, and holds no wide class. */
#define MAX_TERMINATOR_WIDTH 6
#define MIN_WIDE_WIDTH 30

/* Pairs an edge that completes a terminator with the wide edges from the part before it. */
static void
pair_with_wide (SwCandidates *candidates, guint32 edge, const SwIndices *wide)
{
  const SwSubsetGraph *graph = candidates->graph;
  const SwNfaTag *tag;

  for (guint32 i = 0; (tag = sw_nfa_edge_get_tag (graph, edge, i)) != NULL; i++)
    for (guint32 w = 0; tag->kind == SW_TAG_TERMINATOR && w < wide->length; w++)
      {
        guint32 other = wide->items[w];
        guint32 site = sw_nfa_edge_get_node (graph, other)->site;

        if (site >= tag->site && site <= sw_nfa_edge_get_node (graph, edge)->site)
          sw_candidates_add (candidates, (SwCandidate){ sw_nfa_edge_get_cost (graph, other),
                                                        { edge, other },
                                                        tag - graph->nfa->tags.items });
      }
  *graph->budget -= wide->length;
}

static void
collect (SwCandidates *candidates, const SwSubsetTransition *transition)
{
  const SwSubsetGraph *graph = candidates->graph;
  g_auto (SwIndices) wide = { 0 };

  for (guint32 e = transition->first_edge; e < transition->end_edge; e++)
    if (sw_nfa_edge_get_path (graph, e)->width >= SW_CATCH_ALL_WIDTH
        && sw_nfa_edge_get_rest (graph, e) != SW_NONE)
      sw_vector_push (&wide, e);
  for (guint32 e = transition->first_edge; wide.length > 0 && e < transition->end_edge; e++)
    if (sw_nfa_edge_get_path (graph, e)->flags & SW_PATH_HAS_TERMINATOR
        && sw_nfa_edge_get_path (graph, e)->width < MIN_WIDE_WIDTH
        && sw_nfa_edge_get_rest (graph, e) != SW_NONE)
      pair_with_wide (candidates, e, &wide);
}

/* Whether a class lists a key as an alternative of its own, and so is meant to take it. */
static gboolean
spells_out (const SwExpr *class, SwKey key)
{
  for (guint i = 0; class->kind == SW_EXPR_ALTERNATION && i < class->list.n_operands; i++)
    {
      const SwExprOperand *operand = &class->list.operands[i];
      const SwKeySet *set =
          operand->expr->kind == SW_EXPR_LITERAL ? operand->expr->literal.sets : NULL;

      if (operand->op <= SW_OP_UNION && set != NULL && set->n_ranges == 1
          && set->ranges[0].low == key && set->ranges[0].high == key)
        return TRUE;
    }
  return FALSE;
}

/* Whether the first reading is in a loop over more than padding, and so in no mere terminator. */
static gboolean
reads_content (const SwOverlap *overlap, guint32 at)
{
  guint32 outer = overlap->cause.site;
  guint32 loop =
      sw_nfa_find_loop (overlap->graph->nfa, outer, sw_overlap_get_node (overlap, 0, at)->site);

  return loop != SW_NONE && loop != outer
         && sw_overlap_get_width (overlap, 0, at) > MAX_TERMINATOR_WIDTH;
}

/* The loop in which the second reading stays while the first reads the terminator, or SW_NONE. */
static guint32
find_loop (const SwOverlap *overlap, const SwNfaTag *tag)
{
  const SwNfa *nfa = overlap->graph->nfa;
  guint32 site = sw_overlap_get_node (overlap, 1, overlap->fork)->site;
  guint32 loop = sw_nfa_find_loop (nfa, overlap->cause.operands[1], site);
  SwKey key = sw_overlap_get_transition (overlap, overlap->fork)->key;

  if (overlap->cause.site != tag->site || loop == SW_NONE
      || (overlap->cause.operands[1] >= overlap->cause.operands[0] && loop != tag->site)
      || sw_overlap_get_width (overlap, 0, overlap->fork) > MAX_TERMINATOR_WIDTH
      || sw_overlap_get_width (overlap, 1, overlap->fork) < SW_CATCH_ALL_WIDTH
      || spells_out (sw_nfa_get_expr (nfa, site), key))
    return SW_NONE;
  for (guint32 at = overlap->fork; at <= overlap->focus; at++)
    if (!sw_nfa_site_holds (nfa, loop, sw_overlap_get_node (overlap, 1, at)->site)
        || reads_content (overlap, at))
      return SW_NONE;
  return loop;
}

/* Whether the whole machine is "anything, then this": a search, which is meant to go on. */
static gboolean
is_search (const SwOverlap *overlap)
{
  return !overlap->graph->is_scanner && overlap->fork == 0
         && sw_nfa_find_loop (overlap->graph->nfa, 0, overlap->cause.site) == SW_NONE;
}

/* Whether the terminator is any white space, and the loop does stop at a plain space, as in
 * [^ ]+ space+. */
static gboolean
stops_at_space (const SwOverlap *overlap)
{
  const SwSubsetGraph *graph = overlap->graph;

  return sw_overlap_is_blank (overlap, overlap->fork)
         && sw_nfa_edge_reads (graph, overlap->readings[0].items[overlap->fork], ' ')
         && !sw_nfa_edge_reads (graph, overlap->readings[1].items[overlap->fork], ' ');
}

/* Whether the part with the loop has an action of its own where the readings part. What it reads is
 * then content, and is not just passed over. */
static gboolean
keeps_content (const SwOverlap *overlap)
{
  const SwNfaTag *tag;

  for (guint side = 0; side < 2; side++)
    for (guint32 i = 0; (tag = sw_overlap_get_tag (overlap, side, overlap->fork, i)) != NULL; i++)
      if (tag->kind == SW_TAG_ACTION
          && sw_nfa_site_holds (overlap->graph->nfa, overlap->cause.operands[1], tag->site))
        return TRUE;
  return FALSE;
}

/* Whether a loop passes over the fields of a line up to the last, as in [^\n]* ' '+ digit+. */
static gboolean
skips_fields (const SwOverlap *overlap)
{
  const SwSubsetGraph *graph = overlap->graph;
  guint32 at = overlap->fork;
  guint32 gap = sw_nfa_find_loop (graph->nfa, overlap->cause.site,
                                  sw_overlap_get_node (overlap, 0, at)->site);

  return gap != SW_NONE && gap != overlap->cause.site
         && sw_overlap_get_transition (overlap, at)->key == ' '
         && sw_overlap_is_blank (overlap, overlap->focus)
         && !sw_nfa_edge_reads (graph, overlap->readings[1].items[at], '\n');
}

/* Whether the terminator is a NUL that ends the machine, as one ends a string and comes only once.
 */
static gboolean
is_sentinel (const SwOverlap *overlap)
{
  return !overlap->graph->is_scanner && overlap->fork == overlap->focus
         && sw_overlap_get_width (overlap, 0, overlap->focus) == 1
         && sw_overlap_get_transition (overlap, overlap->focus)->key == 0
         && sw_nfa_edge_get_rest (overlap->graph, overlap->readings[0].items[overlap->focus]) == 0;
}

static gboolean
is_pe (const SwHostNode *node, gpointer program)
{
  return sw_find_machine_variable (program, node) == SW_VARIABLE_PE;
}

static gboolean
compares_with_pe (const SwHostNode *node, gpointer program)
{
  return node->kind == SW_CODE_BINARY
         && (node->op == SW_OPERATOR_EQUAL || node->op == SW_OPERATOR_NOT_EQUAL)
         && sw_host_node_find (node, is_pe, program) != NULL;
}

/* Whether the terminator's action asks if the input ends there, and so expects to run earlier. */
static gboolean
waits_for_last (const SwOverlap *overlap)
{
  const SwRuntime *runtime = overlap->checker->effects->runtime;
  const SwNfaTag *tag;

  for (guint32 i = 0;
       runtime != NULL && (tag = sw_overlap_get_tag (overlap, 0, overlap->focus, i)) != NULL; i++)
    if (tag->kind == SW_TAG_ACTION
        && sw_host_node_find (runtime->program->actions[tag->embedding->action->index].body,
                              compares_with_pe, runtime->program)
               != NULL)
      return TRUE;
  return FALSE;
}

static gboolean
is_meant (const SwOverlap *overlap)
{
  return (!keeps_content (overlap) && (is_search (overlap) || skips_fields (overlap)))
         || stops_at_space (overlap) || is_sentinel (overlap) || waits_for_last (overlap)
         || sw_overlap_has_conditions (overlap);
}

static void
report (SwReported *reported, SwOverlap *overlap, const SwNfaTag *tag, guint32 loop)
{
  SwChecker *checker = overlap->checker;
  const SwNfa *nfa = overlap->graph->nfa;
  SwSpan span = sw_nfa_get_span (nfa, loop);
  const SwExpr *expr = sw_nfa_get_expr (nfa, loop);
  SwSeverity severity = is_meant (overlap) ? SW_SEVERITY_NOTE : SW_SEVERITY_WARNING;
  SwFinding *finding;

  if (!sw_reported_allows (reported, overlap, overlap->cause, &severity))
    return;
  sw_overlap_complete (overlap, 1);
  if (!sw_overlap_find_input (overlap))
    return;
  finding = sw_report_add (
      checker->report, SW_FINDING_SWALLOWED_TERMINATOR, severity, span,
      g_strdup_printf (
          _ ("%s also matches the %s that should end it, so the machine does not stop after %s, "
             "and takes all of %s as one match"),
          sw_quote_span (checker->quoter, span), sw_quote_span (checker->quoter, tag->span),
          sw_overlap_quote (overlap, 0, overlap->focus + 1),
          sw_overlap_quote (overlap, 0, G_MAXUINT32)),
      _ ("Keep the loop from matching its terminator."));
  sw_finding_add_place (finding, tag->span, g_strdup (_ ("this should end the loop")));
  sw_overlap_show (overlap, finding);
  sw_reported_add (reported, nfa, overlap->cause, finding);
  if (finding->severity == SW_SEVERITY_NOTE)
    return;
  /* It comes before any action that it makes stray. */
  finding->impact = G_MAXUINT;
  sw_causes_link (&checker->causes, finding, expr);
  /* Its body may be a subtraction that was meant to keep the terminator out. */
  if (expr->kind == SW_EXPR_REPEAT)
    sw_causes_link (&checker->causes, finding, expr->repeat.operand);
}

gboolean
sw_check_swallowed_terminators (SwChecker *checker, const SwSubsetGraph *graph,
                                SwReported *reported)
{
  g_auto (SwCandidates) candidates = { .graph = graph };
  g_auto (SwOverlap) overlap = { .checker = checker, .graph = graph };
  const SwSubsetTransition *transition;
  const SwCandidate *candidate;

  while ((transition = sw_candidates_next_transition (&candidates)) != NULL)
    if (transition->end_edge > transition->first_edge + 1 && transition->kind == SW_SUBSET_KEY)
      collect (&candidates, transition);
  while ((candidate = sw_candidates_next (&candidates)) != NULL)
    {
      const SwNfaTag *tag = &graph->nfa->tags.items[candidate->detail];
      guint32 loop;

      sw_overlap_trace (&overlap, candidate->edges);
      if ((loop = find_loop (&overlap, tag)) != SW_NONE)
        report (reported, &overlap, tag, loop);
    }
  return !candidates.is_cut_short;
}
