#include "engine/check/ambiguity/stray-harm.h"

#include "engine/check/ambiguity/actions.h"

/* Whether a scanner pattern's action reads what the action writer writes. */
static gboolean
pattern_reads (const SwChecker *checker, guint32 pattern, guint32 writer)
{
  guint32 action = sw_machine_get_pattern_action (checker->machine, pattern);

  return action != SW_NONE && sw_action_find_use (checker, action, writer) == SW_USE_READS;
}

/* Whether any other action may read it. */
static gboolean
is_read (const SwChecker *checker, guint32 writer)
{
  for (guint32 i = 0; i < checker->compilation->spec->n_actions; i++)
    {
      SwVariableUse use = sw_action_find_use (checker, i, writer);

      if (checker->machine->actions[i].is_used && (use == SW_USE_READS || use == SW_USE_MAY_READ))
        return TRUE;
    }
  return FALSE;
}

/* Whether another action along the first reading overwrites it, without reading it. */
static gboolean
is_reset (const SwOverlap *overlap, guint32 writer)
{
  const SwNfaTag *tag;

  for (guint32 at = 0; at < overlap->readings[0].length; at++)
    for (guint32 i = 0; (tag = sw_overlap_get_tag (overlap, 0, at, i)) != NULL; i++)
      if (tag->kind == SW_TAG_ACTION && tag->embedding->action->index != writer
          && sw_action_find_use (overlap->checker, tag->embedding->action->index, writer)
                 == SW_USE_WRITES)
        return TRUE;
  return FALSE;
}

/* In a scanner, a count that its own token has started is lost with that token, like any value. */
static SwWeight
weigh (const SwOverlap *overlap, const SwNfaTag *tag)
{
  SwWeight weight = sw_embedding_weigh (overlap->checker, tag->embedding);
  guint32 action = tag->embedding->action->index;

  return weight == SW_WEIGHT_ACCUMULATING && overlap->graph->is_scanner
                 && sw_action_get_traits (overlap->checker, action)->only_assigns
                 && is_reset (overlap, action)
             ? SW_WEIGHT_VALUE
             : weight;
}

/* Whether an action can do no harm at a position of a reading, whatever comes after. That depends
 * on the last use of its variables before there. */
static gboolean
is_harmless (const SwOverlap *overlap, const SwNfaTag *tag, guint side, guint32 at)
{
  SwWeight weight = sw_embedding_weigh (overlap->checker, tag->embedding);
  guint32 action = tag->embedding->action->index;
  const SwTraits *traits = sw_action_get_traits (overlap->checker, action);
  SwVariableUse use = SW_USE_NONE;
  gboolean ran_last;

  if (weight != SW_WEIGHT_POSITION && !traits->guards_itself && !traits->is_idempotent)
    return weight == SW_WEIGHT_NONE;
  for (; at > 0 && use == SW_USE_NONE; at--)
    use = sw_overlap_find_use (overlap, side, at - 1, at, action);
  ran_last = use != SW_USE_NONE && sw_overlap_find_action (overlap, side, at, action) != NULL;

  /* One that tests what it resets finds nothing to do, unless another action has set that. */
  if (weight == SW_WEIGHT_NONE || (traits->guards_itself && (use == SW_USE_NONE || ran_last)))
    return TRUE;
  /* A position harms only one that was stored and not yet used. Constants may be set twice. */
  return weight == SW_WEIGHT_POSITION ? use != SW_USE_WRITES : traits->is_idempotent && ran_last;
}

/* What an action stores matters only if the reading that is left gets to see it. */
gboolean
sw_stray_harms (const SwOverlap *overlap, const SwNfaTag *tag, guint survivor)
{
  const SwChecker *checker = overlap->checker;
  SwWeight weight = weigh (overlap, tag);
  guint32 action = tag->embedding->action->index;
  guint32 length = overlap->readings[survivor].length;
  const SwNfaNode *last = sw_overlap_get_node (overlap, survivor, length - 1);
  SwVariableUse use;

  if (is_harmless (overlap, tag, survivor, overlap->focus))
    return FALSE;
  if (weight >= SW_WEIGHT_FULL)
    return TRUE;
  use = sw_overlap_find_use (overlap, survivor, overlap->focus + 1, length, action);
  if (use != SW_USE_NONE)
    return use == SW_USE_READS;
  if (last->kind == SW_NFA_ACCEPT && pattern_reads (checker, last->other, action))
    return TRUE;
  /* After a plain machine, the host program reads the flags, and all that no action does. */
  return weight == SW_WEIGHT_VALUE && !overlap->graph->is_scanner
         && (sw_action_get_traits (checker, action)->is_idempotent || !is_read (checker, action));
}

/* Whether the cheapest completion replaces or ignores a stray position, which spares a longer
 * search. */
static gboolean
is_position_unseen (SwOverlap *overlap, const SwNfaTag *tag)
{
  gboolean harms;

  if (sw_embedding_weigh (overlap->checker, tag->embedding) != SW_WEIGHT_POSITION)
    return FALSE;
  sw_overlap_complete (overlap, 1);
  harms = sw_stray_harms (overlap, tag, 1);
  overlap->readings[1].length = overlap->focus + 1;
  return !harms;
}

/* Whether an action that builds a number has had only zeros, which the other reading asks for. */
static gboolean
is_on_leading_zeros (const SwOverlap *overlap, guint32 action)
{
  if (!sw_action_get_traits (overlap->checker, action)->builds_number
      || (overlap->fork > 0 && sw_overlap_find_action (overlap, 0, overlap->fork - 1, action)))
    return FALSE;
  for (guint32 at = overlap->fork; at <= overlap->focus; at++)
    if (sw_overlap_get_width (overlap, 1, at) != 1
        || sw_overlap_get_transition (overlap, at)->key != '0')
      return FALSE;
  return TRUE;
}

/* Whether a guard stands between the operands, which says how their overlap is to end. */
static gboolean
is_guarded (const SwNfa *nfa, SwOverlapCause cause)
{
  const SwExpr *expr = sw_nfa_get_expr (nfa, cause.site);
  const SwExpr *first = sw_nfa_get_expr (nfa, MIN (cause.operands[0], cause.operands[1]));
  const SwExpr *second = sw_nfa_get_expr (nfa, MAX (cause.operands[0], cause.operands[1]));
  gboolean is_between = FALSE;

  for (guint i = 0; expr->kind == SW_EXPR_SEQUENCE && i < expr->list.n_operands; i++)
    {
      if (is_between && expr->list.operands[i].op != SW_OP_CONCAT)
        return TRUE;
      is_between = (is_between || expr->list.operands[i].expr == first)
                   && expr->list.operands[i].expr != second;
    }
  return FALSE;
}

gboolean
sw_stray_is_excused (SwOverlap *overlap, const SwNfaTag *tag)
{
  /* Before a guard, a leaving action runs at each false start of what follows, and a count shows
   * it. */
  gboolean miscounts =
      tag->embedding->place == SW_AT_LEAVING
      && sw_embedding_weigh (overlap->checker, tag->embedding) == SW_WEIGHT_ACCUMULATING;

  return (is_guarded (overlap->graph->nfa, overlap->cause) && !miscounts)
         || sw_overlap_has_conditions (overlap)
         || is_on_leading_zeros (overlap, tag->embedding->action->index)
         || is_harmless (overlap, tag, 1, overlap->focus) || is_position_unseen (overlap, tag);
}

gboolean
sw_stray_harms_token (const SwOverlap *overlap, const SwNfaTag *tag, guint32 length,
                      guint32 pattern)
{
  SwWeight weight = weigh (overlap, tag);

  if (is_harmless (overlap, tag, 0, length))
    return FALSE;
  return weight >= SW_WEIGHT_FULL
         || (weight == SW_WEIGHT_VALUE
             && pattern_reads (overlap->checker, pattern, tag->embedding->action->index));
}
