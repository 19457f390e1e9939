#include "engine/check/ambiguity/stray-harm.h"

#include "engine/check/ambiguity/actions.h"

/* Whether an action that only stores a position has none to spoil where an observation has got to,
 * and so is harmless whatever comes after. */
static gboolean
spoils_no_mark (const SwObservation *before, const SwNfaTag *tag)
{
  return sw_embedding_weigh (before->overlap->checker, tag->embedding) == SW_WEIGHT_POSITION
         && !sw_observation_holds_unread (before, tag->embedding->action->index);
}

SwHarm
sw_stray_find_harm (const SwOverlap *overlap, const SwNfaTag *tag, guint survivor)
{
  g_auto (SwObservation) meant = { .overlap = overlap };
  g_auto (SwObservation) actual = { .overlap = overlap };

  sw_observation_follow (&meant, SW_SIDE (survivor), 0, overlap->focus, NULL);
  if (spoils_no_mark (&meant, tag))
    return SW_NO_HARM;
  sw_observation_follow (&meant, SW_SIDE (survivor), overlap->focus, G_MAXUINT32, NULL);
  sw_observation_follow (&actual, SW_SIDE (survivor), 0, G_MAXUINT32, tag->embedding);
  return sw_observation_compare (&actual, &meant);
}

SwHarm
sw_stray_find_token_harm (const SwOverlap *overlap, const SwNfaTag *tag, guint32 length,
                          guint32 pattern)
{
  g_auto (SwObservation) meant = { .overlap = overlap };
  g_auto (SwObservation) actual = { .overlap = overlap };

  sw_observation_follow (&meant, SW_SIDE (0), 0, length, NULL);
  if (spoils_no_mark (&meant, tag))
    return SW_NO_HARM;
  sw_observation_follow (&actual, SW_SIDE (0), 0, length, NULL);
  sw_observation_run (&actual, tag->embedding, overlap->focus);
  sw_observation_end_token (&meant, pattern, length);
  sw_observation_end_token (&actual, pattern, length);
  return sw_observation_compare (&actual, &meant);
}

/* Whether the cheapest completion replaces or ignores what an action stores, which spares a longer
 * search. It is tried for a position, and for an action that may have nothing to do. */
static gboolean
is_unseen (SwOverlap *overlap, const SwNfaTag *tag)
{
  SwHarm harm;

  if (sw_embedding_weigh (overlap->checker, tag->embedding) > SW_WEIGHT_POSITION
      && !sw_action_get_traits (overlap->checker, tag->embedding->action->index)->guards_itself)
    return FALSE;
  sw_overlap_complete (overlap, 1);
  harm = sw_stray_find_harm (overlap, tag, 1);
  overlap->readings[1].length = overlap->focus + 1;
  return !sw_harm_is_seen (harm);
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
         || is_unseen (overlap, tag);
}
