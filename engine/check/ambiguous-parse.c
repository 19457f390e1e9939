/* One input with two readings. */
#include "engine/check/overlap.h"

#include <glib/gi18n-lib.h>

/* How two readings differ between their fork and the place where they meet. */
typedef struct
{
  guint32 actions[2]; /* one that only this reading runs there and that can matter, or SW_NONE */
  const SwEmbedding *embeddings[2];
  gboolean is_named[2];
  gboolean is_guarded[2];
  gboolean has_text; /* some key in question is no white space */
} Difference;

/* Whether the other reading makes up for an action that one runs at a place: by running it there
 * too, or anywhere in the overlap if the place cannot matter. */
static gboolean
is_matched (const SwThreads *threads, const SwOverlap *overlap, guint32 place, guint side,
            const SwEmbedding *embedding)
{
  gboolean is_timeless = sw_checker_is_timeless (threads->checker, embedding);

  for (guint32 i = is_timeless ? overlap->fork : place; i <= (is_timeless ? overlap->focus : place);
       i++)
    if (sw_hop_find_action (threads, overlap->hops[!side].items[i], embedding->action->index)
        != NULL)
      return TRUE;
  return FALSE;
}

static void
note_tags (const SwThreads *threads, const SwOverlap *overlap, guint32 place, guint side,
           Difference *difference)
{
  guint32 hop = overlap->hops[side].items[place];
  const SwTag *tag;

  for (guint32 i = 0; (tag = sw_move_get_tag (&threads->moves, sw_hop_get_move (threads, hop), i));
       i++)
    {
      guint32 action = tag->kind == SW_TAG_ACTION ? tag->embedding->action->index : SW_NONE;

      difference->is_guarded[side] |= tag->kind == SW_TAG_CONDITION;
      if (action != SW_NONE && difference->actions[side] == SW_NONE
          && sw_checker_weigh (threads->checker, tag->embedding) > SW_WEIGHT_POSITION
          && !is_matched (threads, overlap, place, side, tag->embedding))
        {
          difference->actions[side] = action;
          difference->embeddings[side] = tag->embedding;
        }
    }
}

/* The place after the last key that the readings take in different ways. */
static guint32
find_end (const SwThreads *threads, const SwOverlap *overlap)
{
  gboolean has_met = sw_hop_get_node (threads, overlap->hops[0].items[overlap->focus])
                     == sw_hop_get_node (threads, overlap->hops[1].items[overlap->focus]);

  return overlap->focus + (!has_met || overlap->focus == overlap->fork);
}

static Difference
compare_readings (const SwThreads *threads, const SwOverlap *overlap, SwOverlapCause cause)
{
  Difference difference = { .actions = { SW_NONE, SW_NONE } };

  for (guint32 i = overlap->fork; i <= overlap->focus; i++)
    for (guint r = 0; r < 2; r++)
      {
        guint32 hop = overlap->hops[r].items[i];
        const SwNode *node = sw_hop_get_node (threads, hop);

        note_tags (threads, overlap, i, r, &difference);
        if (node->kind != SW_NODE_KEY
            || !sw_network_site_holds (threads->network, cause.site, node->site))
          continue;
        if (i < find_end (threads, overlap))
          difference.has_text |= !sw_hop_is_blank (threads, hop);
        difference.is_named[r] |=
            sw_network_find_name (threads->network, cause.site, node->site) != SW_NONE;
      }
  return difference;
}

/* The definition that an operand names, with nothing around it but repetitions and embeddings, and
 * no star around it or at its top; else NULL. Two starred parts in a row accept no more than was
 * meant. */
static const SwDefinition *
find_counted_name (const SwNetwork *network, guint32 site)
{
  const SwExpr *expr = sw_network_get_expr (network, site);
  const SwDefinition *name = NULL;

  while (expr->kind == SW_EXPR_REPEAT || expr->kind == SW_EXPR_AUGMENTED || sw_expr_is_name (expr))
    {
      if (expr->kind == SW_EXPR_REPEAT && expr->repeat.repeat <= SW_REPEAT_LONGEST_STAR)
        return NULL;
      if (sw_expr_is_name (expr))
        name = expr->definition;
      expr = sw_expr_is_name (expr) ? expr->definition->expr : sw_expr_get_child (expr, 0);
    }
  return name;
}

/* Both readings do the same, so the overlap matters only as a sign that the text says more than was
 * meant. In a bare language any named part can be that. Where the author has put actions on what
 * counts, it takes two named parts in a row, and more than padding between them. A scanner needs
 * only a token's length, so there it takes one name twice. */
static gboolean
is_telling (const SwThreads *threads, const SwOverlap *overlap, SwOverlapCause cause,
            const Difference *difference)
{
  const SwNetwork *network = threads->network;
  SwExprKind kind = sw_network_get_expr (network, cause.site)->kind;
  const SwDefinition *first = find_counted_name (network, cause.operands[0]);
  const SwDefinition *second = find_counted_name (network, cause.operands[1]);

  if (!threads->checker->has_actions)
    return (difference->is_named[0] || difference->is_named[1])
           && !(kind == SW_EXPR_ALTERNATION && find_end (threads, overlap) == overlap->fork + 1);
  return kind == SW_EXPR_SEQUENCE && difference->has_text && cause.operands[0] != cause.operands[1]
         && first != NULL && second != NULL && (!threads->is_scanner || first == second);
}

static gboolean
is_catch_all (const SwThreads *threads, const SwOverlap *overlap, guint side)
{
  const SwNetwork *network = threads->network;
  guint32 node = sw_hop_get_move (threads, overlap->hops[side].items[overlap->fork])->node;

  return network->nodes.items[node].site == overlap->cause.operands[side]
         && network->nodes.items[node].kind == SW_NODE_KEY
         && sw_network_get_width (network, node) >= SW_CATCH_ALL_WIDTH;
}

/* Whether one alternative is a special case of the other, as a known header is of any header: both
 * match the same stretch whole, and the first reads no key of it more loosely. */
static gboolean
is_special_case (const SwThreads *threads, const SwOverlap *overlap, SwOverlapCause cause,
                 const Difference *difference, guint side)
{
  const SwNetwork *network = threads->network;
  const SwTag *tag = NULL;

  if (sw_network_get_expr (network, cause.site)->kind != SW_EXPR_ALTERNATION)
    return FALSE;
  for (guint32 i = overlap->fork; i <= overlap->focus && tag == NULL; i++)
    tag = sw_hop_find_action (threads, overlap->hops[side].items[i], difference->actions[side]);
  if (tag == NULL || !sw_network_site_holds (network, cause.operands[side], tag->site))
    return FALSE;
  for (guint32 i = overlap->fork; i < find_end (threads, overlap); i++)
    {
      const SwMove *own = sw_hop_get_move (threads, overlap->hops[side].items[i]);
      const SwMove *other = sw_hop_get_move (threads, overlap->hops[!side].items[i]);

      if (network->nodes.items[own->node].kind == SW_NODE_KEY
          && network->nodes.items[other->node].kind == SW_NODE_KEY
          && sw_network_get_width (network, own->node)
                 > sw_network_get_width (network, other->node))
        return FALSE;
    }
  return TRUE;
}

/* Whether each action that tells the readings apart has had its warning, for another overlap. */
static gboolean
is_known (const SwClaims *claims, const Difference *difference)
{
  for (guint r = 0; r < 2; r++)
    if (difference->embeddings[r] != NULL
        && !g_hash_table_contains (claims->blamed, difference->embeddings[r]))
      return FALSE;
  return difference->embeddings[0] != NULL || difference->embeddings[1] != NULL;
}

static SwSeverity
judge (const SwThreads *threads, const SwOverlap *overlap, SwOverlapCause cause,
       const Difference *difference)
{
  const SwNetwork *network = threads->network;
  const guint32 *actions = difference->actions;
  guint n_acting = (actions[0] != SW_NONE) + (actions[1] != SW_NONE);

  /* Only the host program knows whether two conditions can hold at once. */
  if (difference->is_guarded[0] && difference->is_guarded[1])
    return SW_SEVERITY_NOTE;
  if (n_acting == 0)
    return is_telling (threads, overlap, cause, difference) ? SW_SEVERITY_WARNING
                                                            : SW_SEVERITY_NOTE;
  /* The first fbreak keeps the other action from running, which authors rely on. */
  if (n_acting == 2
      && threads->checker->flows[actions[0]] & threads->checker->flows[actions[1]] & SW_FLOW_BREAKS)
    return SW_SEVERITY_NOTE;
  /* As in (any | '\n' @line)*, a catch-all beside it only lets the action's part be watched for. */
  if (n_acting == 1
      && sw_network_get_expr (network, overlap->cause.site)->kind == SW_EXPR_ALTERNATION
      && is_catch_all (threads, overlap, actions[0] != SW_NONE))
    return SW_SEVERITY_NOTE;
  /* The special case has matched, so its action is due, and the general one adds none. */
  if (n_acting == 1 && is_special_case (threads, overlap, cause, difference, actions[0] == SW_NONE))
    return SW_SEVERITY_NOTE;
  return SW_SEVERITY_WARNING;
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
                            : find_end (threads, overlap)),
      sw_quote_place (checker,
                      sw_network_get_span (network, MIN (cause.operands[0], cause.operands[1]))),
      sw_quote_place (checker,
                      sw_network_get_span (network, MAX (cause.operands[0], cause.operands[1]))));
}

static char *
add_consequence (SwChecker *checker, char *message, const Difference *difference)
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
        const Difference *difference, SwSeverity severity)
{
  const SwNetwork *network = threads->network;
  guint32 first = MIN (cause.operands[0], cause.operands[1]);
  guint32 second = MAX (cause.operands[0], cause.operands[1]);
  gboolean has_two = first != second && first != cause.site;
  SwFinding *finding;

  sw_reading_complete (threads, &overlap->hops[0]);
  sw_reading_complete (threads, &overlap->hops[1]);
  finding = sw_checker_add (
      threads->checker, SW_FINDING_AMBIGUOUS_PARSE, severity,
      sw_network_get_span (network, has_two ? first : cause.site),
      add_consequence (threads->checker, describe (threads, overlap, cause), difference),
      get_fix (sw_network_get_expr (network, cause.site)));
  if (has_two)
    sw_finding_add_place (finding, sw_network_get_span (network, second),
                          g_strdup (_ ("the other reading is here")));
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
  Difference difference = compare_readings (threads, overlap, whole);
  SwSeverity severity = is_known (claims, &difference)
                            ? SW_SEVERITY_NOTE
                            : judge (threads, overlap, whole, &difference);
  const SwFinding *earlier = sw_claims_find (claims, network, fork);
  SwFinding *finding;

  if (!is_due (claims, network, fork, &severity) || !is_due (claims, network, whole, &severity)
      || !sw_checker_wants (threads->checker, severity))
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

void
sw_check_ambiguous_parses (const SwThreads *threads, SwClaims *claims)
{
  const gint64 *budget = threads->network->budget;
  g_autofree guint32 *firsts = g_new0 (guint32, threads->threads.length + 1);
  g_auto (SwSuspects) suspects = { 0 };
  g_auto (SwOverlap) overlap = { 0 };
  gint64 reserve = *budget / SW_RESERVE_SHARE;

  for (guint32 t = 0; *budget > reserve && t < threads->turns.length; t++)
    if (threads->turns.items[t].n_hops > 1)
      collect_suspects (threads, &threads->turns.items[t], firsts, &suspects);
  sw_suspects_sort (&suspects);
  for (guint32 i = 0; *budget > 0 && i < suspects.list.length; i++)
    if (sw_overlap_trace (&overlap, threads, suspects.list.items[i].hops))
      examine (threads, claims, &overlap);
}
