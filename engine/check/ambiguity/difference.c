#include "engine/check/ambiguity/difference.h"

#include "engine/check/ambiguity/actions.h"

/* A loop over fewer keys than the digits skips something, such as leading zeros. */
#define MIN_TEXT_WIDTH 10

/* Whether the other reading makes up for an action that one runs at a position: by running it there
 * too, or anywhere in the overlap if the position cannot matter. It cannot for a constant, nor for
 * a value that the later run replaces with no more than padding in between. */
static gboolean
is_matched (const SwOverlap *overlap, guint side, guint32 at, guint32 action, gboolean has_text)
{
  const SwTraits *traits = sw_action_get_traits (overlap->checker, action);
  gboolean is_movable = traits->is_idempotent || (traits->weight == SW_WEIGHT_VALUE && !has_text);

  for (guint32 i = is_movable ? overlap->fork : at; i <= (is_movable ? overlap->focus : at); i++)
    if (sw_overlap_find_action (overlap, !side, i, action) != NULL)
      return TRUE;
  return FALSE;
}

/* Whether the readings part because one begins a part, and stores where, while the other goes on
 * with some text: in that same part, or in a loop before it. The start then moves with each key. */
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
          || is_matched (overlap, side, at, action, difference->has_text))
        continue;
      difference->does_work[side] |= !sw_action_get_traits (checker, action)->is_idempotent;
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

/* Whether one reading spells out a word just to raise a flag, while the other does the work that
 * any word gets and leaves that flag alone. */
static gboolean
only_raises_flag (const SwOverlap *overlap, const SwReadingDifference *difference, guint side)
{
  const guint32 *actions = difference->actions;

  if (actions[side] == SW_NONE || difference->does_work[side]
      || (actions[!side] != SW_NONE && !difference->does_work[!side]))
    return FALSE;
  return compare_widths (overlap, side, difference->end) < 0
         && sw_overlap_find_use (overlap, !side, overlap->fork, overlap->focus + 1, actions[side])
                != SW_USE_WRITES;
}

gboolean
sw_difference_matters (const SwOverlap *overlap, const SwReadingDifference *difference)
{
  const guint8 *flags = overlap->checker->control->actions;
  const guint32 *actions = difference->actions;
  guint acting = actions[0] == SW_NONE; /* a side with an action, if either has one */

  /* Only the host program knows whether two conditions can hold at once. */
  if (difference->has_condition[0] && difference->has_condition[1])
    return FALSE;
  if (actions[acting] == SW_NONE)
    return seems_unmeant (overlap, difference);
  if (only_raises_flag (overlap, difference, 0) || only_raises_flag (overlap, difference, 1))
    return FALSE;
  /* Where a special case has matched, its action is due, and the general one adds none. */
  if (actions[!acting] == SW_NONE)
    return !is_catch_all (overlap, !acting) && !is_special_case (overlap, difference, acting);
  /* The first fbreak keeps the other action from running, which authors rely on. */
  return !(flags[actions[0]] & flags[actions[1]] & SW_CONTROL_BREAKS);
}
