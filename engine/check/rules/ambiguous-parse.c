/* One input with two readings. */
#include "engine/check/ambiguity/difference.h"
#include "engine/check/ambiguity/readings.h"

#include <glib/gi18n-lib.h>

/* Whether each action that tells the readings apart has had its warning, for another overlap. */
static gboolean
is_known (const SwClaims *claims, const SwDifference *difference)
{
  for (guint r = 0; r < 2; r++)
    if (difference->embeddings[r] != NULL
        && !g_hash_table_contains (claims->blamed, difference->embeddings[r]))
      return FALSE;
  return difference->embeddings[0] != NULL || difference->embeddings[1] != NULL;
}

static char *
describe (const SwThreads *threads, const SwOverlap *overlap, SwOverlapCause cause)
{
  SwChecker *checker = threads->checker;
  const SwNetwork *network = threads->network;
  const char *input = sw_overlap_quote (overlap, threads, 0, G_MAXUINT32);
  guint32 place = overlap->fork;

  if (cause.operands[0] == cause.operands[1] || cause.operands[0] == cause.site
      || cause.operands[1] == cause.site)
    return g_strdup_printf (
        sw_network_get_expr (network, cause.site)->kind == SW_EXPR_REPEAT
                && sw_network_get_expr (network, cause.site)->repeat.repeat != SW_REPEAT_OPTIONAL
            ? _ ("%s has two readings: %s can divide it into rounds in more than one way")
            : _ ("%s has two readings: there is more than one way through %s"),
        input, sw_quote_span (checker, sw_network_get_span (network, cause.site)));
  if (sw_network_get_expr (network, cause.site)->kind == SW_EXPR_SEQUENCE)
    while (
        place < overlap->focus
        && !(sw_network_site_holds (network, cause.operands[0],
                                    sw_hop_get_node (threads, overlap->hops[0].items[place])->site)
             && sw_network_site_holds (
                 network, cause.operands[1],
                 sw_hop_get_node (threads, overlap->hops[1].items[place])->site)))
      place++;
  return g_strdup_printf (
      _ ("%s has two readings: %s can belong to %s or to %s"), input,
      sw_overlap_quote (overlap, threads, place,
                        sw_network_get_expr (network, cause.site)->kind == SW_EXPR_SEQUENCE
                            ? place + 1
                            : sw_difference_find_end (threads, overlap)),
      sw_quote_place (checker,
                      sw_network_get_span (network, MIN (cause.operands[0], cause.operands[1]))),
      sw_quote_place (checker,
                      sw_network_get_span (network, MAX (cause.operands[0], cause.operands[1]))));
}

static char *
add_consequence (SwChecker *checker, char *message, const SwDifference *difference)
{
  const guint32 *actions = difference->actions;
  g_autofree char *start = message;

  if (actions[0] == SW_NONE && actions[1] == SW_NONE)
    return g_steal_pointer (&start);
  if (actions[0] == SW_NONE || actions[1] == SW_NONE || actions[0] == actions[1])
    /* Translators: the first %s is a sentence such as "“1x” has two readings: …" */
    return g_strdup_printf (_ ("%s; the machine follows both, so %s runs where only one has it"),
                            start, sw_quote_action (checker, MIN (actions[0], actions[1])));
  return g_strdup_printf (
      (checker->flows[actions[0]] | checker->flows[actions[1]]) & SW_FLOW_JUMPS
          ? _ ("%s; the machine follows both, so their order decides between %s and %s")
          : _ ("%s; the machine follows both, so it runs both %s and %s"),
      start, sw_quote_action (checker, actions[0]), sw_quote_action (checker, actions[1]));
}

static const char *
get_fix (const SwExpr *expr)
{
  if (expr->kind == SW_EXPR_REPEAT && expr->repeat.repeat != SW_REPEAT_OPTIONAL)
    return _ ("Use `**`, which stays in a round as long as it can, or require a separator between "
              "the rounds.");
  if (expr->kind == SW_EXPR_SEQUENCE)
    return _ ("Require something between the two parts, or say which one wins: `<:` for the first, "
              "`:>` for the second.");
  return _ ("Subtract one alternative from the other, or give them different priorities.");
}

static SwFinding *
report (const SwThreads *threads, SwOverlap *overlap, SwOverlapCause cause,
        const SwDifference *difference, SwSeverity severity)
{
  const SwNetwork *network = threads->network;
  guint32 first = MIN (cause.operands[0], cause.operands[1]);
  guint32 second = MAX (cause.operands[0], cause.operands[1]);
  gboolean has_two = first != second && first != cause.site;
  SwFinding *finding;

  finding = sw_checker_add (
      threads->checker, SW_FINDING_AMBIGUOUS_PARSE, severity,
      sw_network_get_span (network, has_two ? first : cause.site),
      add_consequence (threads->checker, describe (threads, overlap, cause), difference),
      get_fix (sw_network_get_expr (network, cause.site)));
  if (has_two)
    sw_finding_add_place (finding, sw_network_get_span (network, second),
                          g_strdup (_ ("the other reading is here")));
  if (severity == SW_SEVERITY_WARNING && difference->actions[0] == SW_NONE
      && difference->actions[1] == SW_NONE && !sw_cause_is_one_name_twice (network, cause))
    finding->habit = SW_HABIT_IDLE_OVERLAPS;
  overlap->cause = cause;
  sw_overlap_show (overlap, threads, finding);
  return finding;
}

/* Any other overlap of a loop that swallows its terminator is worth one note. */
static gboolean
is_due (SwClaims *claims, const SwNetwork *network, SwOverlapCause cause, SwSeverity *severity)
{
  const SwFinding *earlier = sw_claims_find (claims, network, cause);

  if (earlier == NULL || earlier->kind == SW_FINDING_AMBIGUOUS_PARSE)
    return sw_claims_allow (claims, network, cause, severity);
  if (earlier->kind == SW_FINDING_STRAY_ACTION
      && sw_claims_allow (claims, network, cause, severity))
    return TRUE;
  *severity = SW_SEVERITY_NOTE;
  return sw_claims_find (claims, network, (SwOverlapCause){ cause.site, { 0, 0 } }) == NULL;
}

static void
examine (const SwThreads *threads, SwClaims *claims, SwOverlap *overlap)
{
  const SwNetwork *network = threads->network;
  SwOverlapCause fork = overlap->cause;
  SwOverlapCause whole = sw_overlap_find_cause (overlap, threads, overlap->focus);
  SwDifference difference = sw_difference_find (threads, overlap, whole);
  SwSeverity severity = is_known (claims, &difference)
                            ? SW_SEVERITY_NOTE
                            : sw_difference_judge (threads, overlap, whole, &difference);
  const SwFinding *earlier = sw_claims_find (claims, network, fork);
  SwFinding *finding;

  if (!is_due (claims, network, fork, &severity) || !is_due (claims, network, whole, &severity)
      || !sw_checker_wants (threads->checker, severity))
    return;
  sw_reading_complete (threads, &overlap->hops[0]);
  sw_reading_complete (threads, &overlap->hops[1]);
  if (!sw_overlap_find_input (overlap, threads))
    return;
  finding = report (threads, overlap, whole, &difference, severity);
  for (guint r = 0; r < 2 && severity > SW_SEVERITY_NOTE; r++)
    if (difference.embeddings[r] != NULL)
      sw_claims_blame (claims, threads, difference.embeddings[r], finding);
  sw_overlap_link (overlap, threads, finding);
  if (earlier != NULL && earlier->kind != SW_FINDING_AMBIGUOUS_PARSE
      && severity == SW_SEVERITY_NOTE)
    {
      sw_claims_add (claims, network, (SwOverlapCause){ fork.site, { 0, 0 } }, finding);
      return;
    }
  sw_claims_add (claims, network, fork, finding);
  sw_claims_add (claims, network, whole, finding);
}

/* firsts has, by thread, the first hop into it in the latest turn that had one. */
static void
collect_suspects (const SwThreads *threads, const SwTurn *turn, guint32 *firsts,
                  SwSuspects *suspects)
{
  for (guint32 h = turn->first_hop; h < turn->first_hop + turn->n_hops; h++)
    {
      guint32 cost = sw_hop_get_cost (threads, h);
      guint32 *first = &firsts[MIN (threads->hops.items[h].to, threads->threads.length)];

      if (cost == SW_NONE
          || (turn->kind == SW_TURN_JUMP
              && !(sw_hop_get_move (threads, h)->traits & SW_MOVE_JUMPS)))
        continue;
      if (*first > turn->first_hop)
        sw_suspects_add (suspects, threads, (SwSuspect){ cost, { *first - 1, h }, 0 });
      else
        *first = h + 1;
    }
}

gboolean
sw_check_ambiguous_parses (const SwThreads *threads, SwClaims *claims)
{
  g_autofree guint32 *firsts = g_new0 (guint32, threads->threads.length + 1);
  g_auto (SwSuspects) suspects = { 0 };
  g_auto (SwOverlap) overlap = { 0 };
  const SwSuspect *suspect;
  const SwTurn *turn;

  while ((turn = sw_suspects_next_turn (&suspects, threads)) != NULL)
    if (turn->n_hops > 1)
      collect_suspects (threads, turn, firsts, &suspects);
  while ((suspect = sw_suspects_next (&suspects, threads)) != NULL)
    {
      sw_overlap_trace (&overlap, threads, suspect->hops);
      examine (threads, claims, &overlap);
    }
  return !suspects.is_cut_short;
}
