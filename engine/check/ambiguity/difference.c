#include "engine/check/ambiguity/difference.h"

#include "engine/check/ambiguity/actions.h"
#include "engine/check/ambiguity/observation.h"

/* A loop over fewer keys than the digits skips something, such as leading zeros. */
#define MIN_TEXT_WIDTH 10
/* A letter of a literal may stand for both of its cases. */
#define MAX_LETTER_WIDTH 2

/* Whether the readings part because one begins a part, and stores something, while the other goes
 * on with some text: in that same part, or in a loop before it. The start then moves with each key.
 */
static gboolean
moves_start (const SwOverlap *overlap, guint side, guint32 at, const SwNfaTag *tag)
{
  const SwNfa *nfa = overlap->graph->nfa;
  const SwNfaNode *other = sw_overlap_get_node (overlap, !side, at);

  if (at != overlap->fork || tag->embedding->place != SW_AT_START || other->kind != SW_NFA_KEY
      || sw_overlap_is_blank (overlap, at))
    return FALSE;
  return sw_nfa_site_holds (nfa, tag->site, other->site)
         || (sw_nfa_get_expr (nfa, overlap->cause.site)->kind == SW_EXPR_SEQUENCE
             && other->site < tag->site
             && sw_nfa_find_loop (nfa, overlap->cause.site, other->site) != SW_NONE
             && sw_overlap_get_width (overlap, !side, at) >= MIN_TEXT_WIDTH);
}

static gboolean
can_matter (const SwOverlap *overlap, guint side, guint32 at, const SwNfaTag *tag)
{
  SwWeight weight = sw_embedding_weigh (overlap->checker, tag->embedding);

  if (weight == SW_WEIGHT_POSITION)
    return moves_start (overlap, side, at, tag);
  return weight != SW_WEIGHT_NONE
         && !sw_action_get_traits (overlap->checker, tag->embedding->action->index)->guards_itself;
}

static void
note_tags (const SwOverlap *overlap, guint side, guint32 at, SwReadingDifference *difference)
{
  const SwChecker *checker = overlap->checker;
  const SwNfaTag *tag;

  for (guint32 i = 0; (tag = sw_overlap_get_tag (overlap, side, at, i)) != NULL; i++)
    {
      const SwEmbedding *known = difference->embeddings[side];
      guint32 action = tag->kind == SW_TAG_ACTION ? tag->embedding->action->index : SW_NONE;

      difference->has_condition[side] |= tag->kind == SW_TAG_CONDITION;
      if (action == SW_NONE || !can_matter (overlap, side, at, tag)
          || sw_overlap_find_action (overlap, !side, at, action) != NULL)
        continue;
      difference->does_work[side] |= !sw_action_get_traits (checker, action)->is_idempotent;
      difference->has_output[side] |= !sw_embedding_only_stores (checker, tag->embedding);
      difference->moves_start |= moves_start (overlap, side, at, tag);
      if (known == NULL
          || sw_embedding_weigh (checker, known) < sw_embedding_weigh (checker, tag->embedding))
        {
          difference->actions[side] = action;
          difference->embeddings[side] = tag->embedding;
        }
    }
}

/* The innermost rule around a site, inside outer, that can also be one space; or NULL. */
static const SwDefinition *
find_padding (const SwNfa *nfa, guint32 outer, guint32 site)
{
  for (; site > outer && sw_nfa_site_holds (nfa, outer, site); site = nfa->sites.items[site].parent)
    if (nfa->sites.items[site].is_padding && sw_expr_is_rule (sw_nfa_get_expr (nfa, site)))
      return sw_nfa_get_expr (nfa, site)->definition;
  return NULL;
}

/* Whether the key at a position is white space, or is read both times by one definition that also
 * stands for white space, as a comment is. */
static gboolean
is_padding (const SwOverlap *overlap, guint32 at, guint32 outer)
{
  const SwDefinition *rules[2];

  if (sw_overlap_is_blank (overlap, at))
    return TRUE;
  for (guint side = 0; side < 2; side++)
    rules[side] =
        find_padding (overlap->graph->nfa, outer, sw_overlap_get_node (overlap, side, at)->site);
  return rules[0] != NULL && rules[0] == rules[1];
}

SwReadingDifference
sw_difference_find (const SwOverlap *overlap)
{
  const SwNfa *nfa = overlap->graph->nfa;
  guint32 focus = overlap->focus;
  gboolean has_met =
      sw_overlap_get_node (overlap, 0, focus) == sw_overlap_get_node (overlap, 1, focus);
  SwReadingDifference difference = { sw_overlap_find_cause (overlap, focus),
                                     .actions = { SW_NONE, SW_NONE },
                                     .end = focus + (!has_met || focus == overlap->fork) };
  guint32 outer = difference.cause.site;

  for (guint32 at = overlap->fork; at <= focus; at++)
    for (guint side = 0; side < 2; side++)
      {
        const SwNfaNode *node = sw_overlap_get_node (overlap, side, at);

        if (node->kind != SW_NFA_KEY || !sw_nfa_site_holds (nfa, outer, node->site))
          continue;
        if (at < difference.end && !difference.has_text)
          difference.has_text = !is_padding (overlap, at, outer);
        difference.has_rule |= sw_nfa_find_rule (nfa, outer, node->site) != SW_NONE;
      }
  for (guint32 at = overlap->fork; at <= focus; at++)
    for (guint side = 0; side < 2; side++)
      note_tags (overlap, side, at, &difference);
  return difference;
}

/* The definition that an operand names, with nothing around it but repetitions and embeddings, and
 * no star around it or at its top; else NULL. Two starred parts in a row accept no more than was
 * meant. */
static const SwDefinition *
find_unstarred_rule (const SwNfa *nfa, guint32 site)
{
  const SwExpr *expr = sw_nfa_get_expr (nfa, site);
  const SwDefinition *rule = NULL;

  while (expr->kind == SW_EXPR_REPEAT || expr->kind == SW_EXPR_AUGMENTED || sw_expr_is_rule (expr))
    {
      if (expr->kind == SW_EXPR_REPEAT && expr->repeat.repeat <= SW_REPEAT_LONGEST_STAR)
        return NULL;
      if (sw_expr_is_rule (expr))
        rule = expr->definition;
      expr = sw_expr_is_rule (expr) ? expr->definition->expr : sw_expr_get_child (expr, 0);
    }
  return rule;
}

static gboolean
is_optional (const SwNfa *nfa, guint32 site)
{
  const SwExpr *expr = sw_nfa_get_expr (nfa, site);

  while (expr->kind == SW_EXPR_AUGMENTED)
    expr = expr->augmented.operand;
  return expr->kind == SW_EXPR_REPEAT && expr->repeat.repeat == SW_REPEAT_OPTIONAL;
}

gboolean
sw_cause_is_one_rule_twice (const SwNfa *nfa, SwOverlapCause cause)
{
  const SwDefinition *rule = find_unstarred_rule (nfa, cause.operands[0]);

  return rule != NULL && cause.operands[0] != cause.operands[1]
         && rule == find_unstarred_rule (nfa, cause.operands[1]);
}

/* Both readings do the same, so the overlap matters only as a sign that the grammar says more than
 * was meant. In one with no actions, any rule can be that. Where the author has put actions on what
 * counts, it takes two rules in a row, and more than padding between them. A scanner needs only a
 * token's length, so there it takes one rule twice, or two that are optional. */
static gboolean
seems_unmeant (const SwOverlap *overlap, const SwReadingDifference *difference)
{
  const SwNfa *nfa = overlap->graph->nfa;
  const guint32 *operands = difference->cause.operands;
  SwExprKind kind = sw_nfa_get_expr (nfa, difference->cause.site)->kind;
  const SwDefinition *first = find_unstarred_rule (nfa, operands[0]);
  const SwDefinition *second = find_unstarred_rule (nfa, operands[1]);

  if (!overlap->checker->has_actions)
    return difference->has_rule
           && !(kind == SW_EXPR_ALTERNATION && difference->end == overlap->fork + 1);
  return kind == SW_EXPR_SEQUENCE && difference->has_text && operands[0] != operands[1]
         && first != NULL && second != NULL
         && (!overlap->graph->is_scanner || first == second
             || (is_optional (nfa, operands[0]) && is_optional (nfa, operands[1])));
}

/* Whether a reading's alternative is a catch-all, as in (any | '\n' @line)*. That only lets the
 * other one be watched for. */
static gboolean
is_catch_all (const SwOverlap *overlap, guint side)
{
  return sw_nfa_get_expr (overlap->graph->nfa, overlap->cause.site)->kind == SW_EXPR_ALTERNATION
         && sw_overlap_get_node (overlap, side, overlap->fork)->site
                == overlap->cause.operands[side]
         && sw_overlap_get_width (overlap, side, overlap->fork) >= SW_CATCH_ALL_WIDTH;
}

/* How a reading takes the positions from the fork up to end: -1 if some with a narrower class than
 * the other and none with a wider, 0 if all alike, and else 1. */
static int
compare_widths (const SwOverlap *overlap, guint side, guint32 end)
{
  int order = 0;

  for (guint32 at = overlap->fork; at < end && order <= 0; at++)
    {
      guint64 own = sw_overlap_get_width (overlap, side, at);
      guint64 other = sw_overlap_get_width (overlap, !side, at);

      if (own != other)
        order = own > other ? 1 : -1;
    }
  return order;
}

/* Whether one alternative is a special case of the other, as a known header is of any header: both
 * match the same keys whole, and the first takes none of them with a wider class. */
static gboolean
is_special_case (const SwOverlap *overlap, const SwReadingDifference *difference, guint side)
{
  const SwNfa *nfa = overlap->graph->nfa;
  const SwNfaTag *tag = NULL;

  if (sw_nfa_get_expr (nfa, difference->cause.site)->kind != SW_EXPR_ALTERNATION)
    return FALSE;
  for (guint32 at = overlap->fork; at <= overlap->focus && tag == NULL; at++)
    tag = sw_overlap_find_action (overlap, side, at, difference->actions[side]);
  return tag != NULL && sw_nfa_site_holds (nfa, difference->cause.operands[side], tag->site)
         && compare_widths (overlap, side, difference->end) <= 0;
}

/* Whether one alternative spells out the name of a field that the other takes in general, as in
 * 'size' '=' digit+ | name '=' value: after it, both read the same separator and go on. */
static gboolean
is_known_field (const SwOverlap *overlap, const SwReadingDifference *difference, guint side)
{
  if (sw_nfa_get_expr (overlap->graph->nfa, difference->cause.site)->kind != SW_EXPR_ALTERNATION)
    return FALSE;
  for (guint32 at = overlap->fork; at + 1 < difference->end; at++)
    {
      guint64 own = sw_overlap_get_width (overlap, side, at);
      guint64 other = sw_overlap_get_width (overlap, !side, at);

      if (own > MAX_LETTER_WIDTH || other < MIN_TEXT_WIDTH)
        return at > overlap->fork && own == 1 && other == 1;
    }
  return FALSE;
}

/* Whether a special case comes first, and its code decides whether to jump away. Where it does not,
 * the general alternative is what it falls back on. */
static gboolean
falls_back (const SwOverlap *overlap, const SwReadingDifference *difference, guint side)
{
  const guint32 *operands = difference->cause.operands;
  const SwNfaTag *tag;

  if (operands[side] >= operands[!side] || compare_widths (overlap, side, difference->end) >= 0
      || !is_special_case (overlap, difference, side))
    return FALSE;
  for (guint32 at = overlap->fork; at < difference->end; at++)
    for (guint32 i = 0; (tag = sw_overlap_get_tag (overlap, side, at, i)) != NULL; i++)
      if (tag->kind == SW_TAG_ACTION
          && sw_nfa_site_holds (overlap->graph->nfa, operands[side], tag->site)
          && overlap->checker->control->actions[tag->embedding->action->index]
                 == SW_CONTROL_MAY_STEER)
        return TRUE;
  return FALSE;
}

/* What the program observes of each reading, and of the machine, which follows both. */
typedef struct
{
  SwObservation readings[2];
  SwObservation machine;
  gboolean is_like[2]; /* the machine cannot be told from this reading */
} Observations;

static void
observe (const SwOverlap *overlap, Observations *seen)
{
  seen->machine.overlap = overlap;
  sw_observation_follow (&seen->machine, SW_BOTH_SIDES, 0, G_MAXUINT32, NULL);
  for (guint side = 0; side < 2; side++)
    {
      SwObservation *own = &seen->readings[side];

      own->overlap = overlap;
      sw_observation_follow (own, SW_SIDE (side), 0, G_MAXUINT32, NULL);
      seen->is_like[side] = !sw_harm_is_seen (sw_observation_compare (&seen->machine, own));
    }
}

static void
observations_clear (Observations *seen)
{
  sw_observation_clear (&seen->readings[0]);
  sw_observation_clear (&seen->readings[1]);
  sw_observation_clear (&seen->machine);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Observations, observations_clear)

/* Whether one reading spells out what the other takes in general, and is laid over it on purpose:
 * the program gets just what that reading does, or else the work that any such input gets and,
 * untouched, what the special one stores or does for a known field. */
static gboolean
is_laid_over (const SwOverlap *overlap, const SwReadingDifference *difference,
              const Observations *seen, guint side)
{
  if (difference->actions[side] == SW_NONE)
    return FALSE;
  if (falls_back (overlap, difference, side))
    return TRUE;
  if (is_known_field (overlap, difference, side)
      && sw_observations_agree_on (&seen->machine, &seen->readings[side],
                                   difference->actions[side]))
    return TRUE;
  if (compare_widths (overlap, side, difference->end) >= 0)
    return FALSE;
  if (seen->is_like[side] && is_special_case (overlap, difference, side))
    return TRUE;
  if (difference->has_output[side]
      || !sw_observations_agree_on (&seen->machine, &seen->readings[side],
                                    difference->actions[side]))
    return FALSE;
  if (difference->does_work[side])
    return difference->has_output[!side] && is_special_case (overlap, difference, side);
  return difference->actions[!side] == SW_NONE || difference->does_work[!side];
}

/* Whether later stores replace earlier ones, so that the program gets one reading whole. That does
 * not settle a union, where their order is an accident, nor text that a loop cuts into pieces. */
static gboolean
is_settled (const SwOverlap *overlap, const SwReadingDifference *difference,
            const Observations *seen)
{
  const SwExpr *cause = sw_nfa_get_expr (overlap->graph->nfa, difference->cause.site);

  return (seen->is_like[0] || seen->is_like[1]) && !difference->has_output[0]
         && !difference->has_output[1] && !difference->moves_start
         && (cause->kind == SW_EXPR_SEQUENCE || !difference->has_text)
         && cause->kind != SW_EXPR_ALTERNATION;
}

gboolean
sw_difference_matters (const SwOverlap *overlap, SwReadingDifference *difference)
{
  const guint8 *flags = overlap->checker->control->actions;
  guint32 *actions = difference->actions;
  guint acting = actions[0] == SW_NONE; /* a side with an action, if either has one */
  g_auto (Observations) seen = { 0 };

  /* Only the host program knows whether two conditions can hold at once. */
  if (difference->has_condition[0] && difference->has_condition[1])
    return FALSE;
  if (actions[acting] == SW_NONE)
    return seems_unmeant (overlap, difference);
  observe (overlap, &seen);
  /* The program may read a mark that no action does. */
  if (seen.is_like[0] && seen.is_like[1]
      && !(difference->moves_start
           && sw_embedding_weigh (overlap->checker, difference->embeddings[acting])
                  == SW_WEIGHT_POSITION))
    {
      actions[0] = actions[1] = SW_NONE;
      difference->embeddings[0] = difference->embeddings[1] = NULL;
      return seems_unmeant (overlap, difference);
    }
  if (is_laid_over (overlap, difference, &seen, 0) || is_laid_over (overlap, difference, &seen, 1))
    return FALSE;
  if (is_settled (overlap, difference, &seen))
    return seems_unmeant (overlap, difference);
  /* Where a special case has matched, its action is due, and the general one adds none. */
  if (actions[!acting] == SW_NONE)
    return !is_catch_all (overlap, !acting) && !is_special_case (overlap, difference, acting);
  /* The first fbreak keeps the other action from running, which authors rely on. */
  return !(flags[actions[0]] & flags[actions[1]] & SW_CONTROL_BREAKS);
}
