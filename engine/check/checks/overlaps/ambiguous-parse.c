/* One input with two readings: two edges of one transition that lead to the same item. */
#include "engine/check/ambiguity/candidates.h"
#include "engine/check/ambiguity/difference.h"
#include "engine/check/checks/checks.h"

#include <glib/gi18n-lib.h>

/* Whether each action that tells the readings apart has had its warning, for another overlap. */
static gboolean
is_known (const SwReported *reported, const SwReadingDifference *difference)
{
  for (guint side = 0; side < 2; side++)
    if (difference->embeddings[side] != NULL
        && !g_hash_table_contains (reported->blamed, difference->embeddings[side]))
      return FALSE;
  return difference->embeddings[0] != NULL || difference->embeddings[1] != NULL;
}

static gboolean
is_in_own_operand (const SwOverlap *overlap, guint side, guint32 at)
{
  return sw_nfa_site_holds (overlap->graph->nfa, overlap->cause.operands[side],
                            sw_overlap_get_node (overlap, side, at)->site);
}

/* Names the two operands, and the keys that both can take: of a sequence, just the first. */
static char *
describe_operands (const SwOverlap *overlap, guint32 end, const SwSpan spans[2])
{
  SwChecker *checker = overlap->checker;
  guint32 at = overlap->fork;

  if (sw_nfa_get_expr (overlap->graph->nfa, overlap->cause.site)->kind == SW_EXPR_SEQUENCE)
    {
      while (at < overlap->focus
             && !(is_in_own_operand (overlap, 0, at) && is_in_own_operand (overlap, 1, at)))
        at++;
      end = at + 1;
    }
  return g_strdup_printf (
      _ ("%s has two readings: %s can belong to %s or to %s"),
      sw_overlap_quote (overlap, 0, G_MAXUINT32), sw_overlap_quote (overlap, at, end),
      sw_quote_place (checker->quoter, spans[0]), sw_quote_place (checker->quoter, spans[1]));
}

static char *
describe_operator (const SwOverlap *overlap, SwSpan span)
{
  return g_strdup_printf (
      sw_expr_has_rounds (sw_nfa_get_expr (overlap->graph->nfa, overlap->cause.site))
          ? _ ("%s has two readings: %s can split it into repetitions in more than one way")
          : _ ("%s has two readings: %s matches it in more than one way"),
      sw_overlap_quote (overlap, 0, G_MAXUINT32), sw_quote_span (overlap->checker->quoter, span));
}

/* Takes the message. */
static char *
add_consequence (SwChecker *checker, char *message, const guint32 actions[2])
{
  g_autofree char *start = message;

  if (actions[0] == SW_NONE && actions[1] == SW_NONE)
    /* Translators: %s is a sentence such as "“1x” has two readings: …" */
    return g_strdup_printf (
        _ ("%s; the grammar does not say which, and may accept more than you meant"), start);
  if (actions[0] == SW_NONE || actions[1] == SW_NONE || actions[0] == actions[1])
    /* Translators: the first %s is a sentence such as "“1x” has two readings: …" */
    return g_strdup_printf (
        _ ("%s; the machine follows both, so %s runs even if the other one was meant"), start,
        sw_quote_action (checker->quoter, MIN (actions[0], actions[1])));
  return g_strdup_printf (
      (checker->control->actions[actions[0]] | checker->control->actions[actions[1]])
              & SW_CONTROL_JUMPS
          ? _ ("%s; the machine follows both, so only their order in the grammar decides between "
               "%s and %s")
          : _ ("%s; the machine follows both, so the program runs both %s and %s"),
      start, sw_quote_action (checker->quoter, actions[0]),
      sw_quote_action (checker->quoter, actions[1]));
}

static const char *
get_fix (const SwExpr *expr)
{
  if (sw_expr_has_rounds (expr))
    return _ ("Require something between the rounds, or keep a round from ending early.");
  if (expr->kind == SW_EXPR_SEQUENCE)
    return _ ("Require something between the two parts, or take what they share out of one.");
  return _ ("Take what the two alternatives share out of one of them.");
}

static SwFinding *
report (const SwOverlap *overlap, const SwReadingDifference *difference, SwSeverity severity)
{
  const SwNfa *nfa = overlap->graph->nfa;
  SwOverlapCause cause = overlap->cause;
  guint32 first = MIN (cause.operands[0], cause.operands[1]);
  guint32 second = MAX (cause.operands[0], cause.operands[1]);
  gboolean has_two = first != second && first != cause.site;
  SwSpan spans[] = { sw_nfa_get_span (nfa, has_two ? first : cause.site),
                     sw_nfa_get_span (nfa, second) };
  char *message = has_two ? describe_operands (overlap, difference->end, spans)
                          : describe_operator (overlap, spans[0]);
  SwFinding *finding =
      sw_report_add (overlap->checker->report, SW_FINDING_AMBIGUOUS_PARSE, severity, spans[0],
                     add_consequence (overlap->checker, message, difference->actions),
                     get_fix (sw_nfa_get_expr (nfa, cause.site)));

  if (has_two)
    sw_finding_add_place (finding, spans[1], g_strdup (_ ("the other reading is here")));
  if (severity == SW_SEVERITY_WARNING && difference->actions[0] == SW_NONE
      && difference->actions[1] == SW_NONE && !sw_cause_is_one_rule_twice (nfa, cause))
    finding->group = SW_GROUP_HARMLESS_OVERLAPS;
  sw_overlap_show (overlap, finding);
  return finding;
}

/* Where another kind of finding explains a cause, the operator as a whole gets one note. */
static SwOverlapCause
get_whole_operator (SwOverlapCause cause)
{
  return (SwOverlapCause){ cause.site, { 0, 0 } };
}

static gboolean
is_due (SwReported *reported, const SwOverlap *overlap, SwOverlapCause cause, SwSeverity *severity)
{
  const SwFinding *earlier = sw_reported_find (reported, overlap->graph->nfa, cause);

  if (earlier == NULL || earlier->kind == SW_FINDING_AMBIGUOUS_PARSE)
    return sw_reported_allows (reported, overlap, cause, severity);
  if (earlier->kind == SW_FINDING_STRAY_ACTION
      && sw_reported_allows (reported, overlap, cause, severity))
    return TRUE;
  *severity = SW_SEVERITY_NOTE;
  return sw_reported_find (reported, overlap->graph->nfa, get_whole_operator (cause)) == NULL;
}

static gboolean
is_wanted (SwReported *reported, const SwOverlap *overlap, const SwReadingDifference *difference,
           SwSeverity *severity)
{
  return is_due (reported, overlap, overlap->cause, severity)
         && is_due (reported, overlap, difference->cause, severity)
         && sw_checker_wants (overlap->checker, *severity);
}

/* An overlap has two causes: the operator where the readings part, and that which holds them until
 * they meet. The finding shows the second, and stands for both. */
static void
examine (SwReported *reported, SwOverlap *overlap)
{
  const SwNfa *nfa = overlap->graph->nfa;
  SwOverlapCause fork = overlap->cause;
  SwReadingDifference difference = sw_difference_find (overlap);
  SwSeverity severity = is_known (reported, &difference) ? SW_SEVERITY_NOTE : SW_SEVERITY_WARNING;
  const SwFinding *earlier = sw_reported_find (reported, nfa, fork);
  SwFinding *finding;

  if (!is_wanted (reported, overlap, &difference, &severity))
    return;
  sw_overlap_complete (overlap, 0);
  sw_overlap_complete (overlap, 1);
  if (!sw_difference_matters (overlap, &difference))
    severity = SW_SEVERITY_NOTE;
  if (!is_wanted (reported, overlap, &difference, &severity))
    return;
  if (!sw_overlap_find_input (overlap))
    return;
  overlap->cause = difference.cause;
  finding = report (overlap, &difference, severity);
  for (guint side = 0; side < 2 && finding->severity > SW_SEVERITY_NOTE; side++)
    if (difference.embeddings[side] != NULL)
      sw_reported_blame (reported, overlap, difference.embeddings[side], finding);
  sw_overlap_link_causes (overlap, finding);
  if (earlier != NULL && earlier->kind != SW_FINDING_AMBIGUOUS_PARSE
      && severity == SW_SEVERITY_NOTE)
    {
      sw_reported_add (reported, nfa, get_whole_operator (fork), finding);
      return;
    }
  sw_reported_add (reported, nfa, fork, finding);
  sw_reported_add (reported, nfa, difference.cause, finding);
}

/* firsts has, by item, the first edge into it in the latest transition that had one, plus one. Its
 * last element is for SW_NFA_DONE. */
static void
collect (SwCandidates *candidates, const SwSubsetTransition *transition, guint32 *firsts)
{
  const SwSubsetGraph *graph = candidates->graph;

  for (guint32 e = transition->first_edge; e < transition->end_edge; e++)
    {
      guint32 cost = sw_nfa_edge_get_cost (graph, e);
      guint32 *first = &firsts[MIN (graph->edges[e].to, graph->n_items)];

      if (cost == SW_NONE
          || (transition->kind == SW_SUBSET_JUMP
              && !(sw_nfa_edge_get_path (graph, e)->flags & SW_PATH_JUMPS)))
        continue;
      if (*first > transition->first_edge)
        sw_candidates_add (candidates, (SwCandidate){ cost, { *first - 1, e }, 0 });
      else
        *first = e + 1;
    }
}

gboolean
sw_check_ambiguous_parses (SwChecker *checker, const SwSubsetGraph *graph, SwReported *reported)
{
  g_autofree guint32 *firsts = g_new0 (guint32, graph->n_items + 1);
  g_auto (SwCandidates) candidates = { .graph = graph };
  g_auto (SwOverlap) overlap = { .checker = checker, .graph = graph };
  const SwSubsetTransition *transition;
  const SwCandidate *candidate;

  while ((transition = sw_candidates_next_transition (&candidates)) != NULL)
    if (transition->end_edge > transition->first_edge + 1)
      collect (&candidates, transition, firsts);
  while ((candidate = sw_candidates_next (&candidates)) != NULL)
    {
      sw_overlap_trace (&overlap, candidate->edges);
      examine (reported, &overlap);
    }
  return !candidates.is_cut_short;
}
