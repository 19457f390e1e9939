#include "engine/check/ambiguity/stray-harm.h"

#include "engine/check/ambiguity/actions.h"
#include "engine/host/eval/runtime.h"
#include "engine/host/summary/accesses.h"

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

static gboolean
has_leaving_action (const SwExpr *expr, const SwEmbedding *entering)
{
  for (guint i = 0; expr->kind == SW_EXPR_AUGMENTED && i < expr->augmented.n_embeddings; i++)
    if (expr->augmented.embeddings[i].kind == entering->kind
        && expr->augmented.embeddings[i].place == SW_AT_LEAVING)
      return TRUE;
  return FALSE;
}

/* Whether it is an entering call that opens a part or a concatenation which a leaving action
 * closes.
 */
static gboolean
opens_part (const SwOverlap *overlap, const SwNfaTag *tag)
{
  const SwNfa *nfa = overlap->graph->nfa;
  guint32 parent = nfa->sites.items[tag->site].parent;
  const SwExpr *whole = parent != SW_NONE ? sw_nfa_get_expr (nfa, parent) : NULL;

  if (tag->kind != SW_TAG_ACTION || tag->embedding->place != SW_AT_START
      || sw_embedding_only_stores (overlap->checker, tag->embedding)
      || sw_action_get_traits (overlap->checker, tag->embedding->action->index)->weight
             != SW_WEIGHT_FULL)
    return FALSE;
  return has_leaving_action (sw_nfa_get_expr (nfa, tag->site), tag->embedding)
         || (whole != NULL && whole->kind == SW_EXPR_SEQUENCE
             && has_leaving_action (whole->list.operands[whole->list.n_operands - 1].expr,
                                    tag->embedding));
}

/* Whether both readings open a part on the same key. The program is then written to have several
 * open, and to learn from a leaving action which one it was. */
static gboolean
is_tentative (const SwOverlap *overlap, const SwNfaTag *tag)
{
  const SwNfaTag *other;

  if (!opens_part (overlap, tag))
    return FALSE;
  for (guint32 i = 0; (other = sw_overlap_get_tag (overlap, 1, overlap->focus, i)) != NULL; i++)
    if (opens_part (overlap, other)
        && sw_nfa_site_holds (overlap->graph->nfa, overlap->cause.operands[1], other->site))
      return TRUE;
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
         || is_tentative (overlap, tag) || is_unseen (overlap, tag);
}

/* Whether an action only watches for one key among the wider class of a pattern
 * with no action, as in |* space; '\n' @line; *|. */
static gboolean
watches_skipped_key (const SwOverlap *overlap, const SwNfaTag *tag)
{
  const SwSubsetGraph *graph = overlap->graph;
  const SwNfaNode *end = sw_overlap_get_node (overlap, 1, overlap->readings[1].length - 1);

  return graph->is_scanner && overlap->focus == 0 && end->kind == SW_NFA_ACCEPT
         && sw_machine_get_pattern_action (graph->machine, end->other) == SW_NONE
         && tag->embedding->place == SW_AT_FINISHING
         && sw_overlap_get_width (overlap, 0, 0) < sw_overlap_get_width (overlap, 1, 0);
}

/* The one write of an action that does nothing but add or subtract a number; else it has no name.
 */
static SwAccess
find_step (const SwChecker *checker, const SwNfaTag *tag)
{
  const SwRuntime *runtime = checker->effects->runtime;
  guint32 action = tag->embedding->action->index;
  g_autoptr (GArray) writes = NULL;
  SwAccess step = { 0 };

  if (runtime == NULL || !sw_action_get_traits (checker, action)->only_assigns)
    return step;
  writes = sw_list_writes (runtime->program, runtime->program->actions[action].body);
  if (writes->len == 1)
    step = g_array_index (writes, SwAccess, 0);
  return step.value != NULL && step.value->kind == SW_CODE_NUMBER
                 && (step.op == SW_OPERATOR_ADD || step.op == SW_OPERATOR_SUBTRACT)
             ? step
             : (SwAccess){ 0 };
}

/* Whether the surviving alternative takes the step back, as in '\r' @{ n++; } | '\r\n' @{ n--; }.
 */
static gboolean
is_taken_back (const SwOverlap *overlap, const SwNfaTag *tag)
{
  SwAccess step = find_step (overlap->checker, tag);
  const SwNfaTag *other;

  for (guint32 at = overlap->focus + 1; step.name != NULL && at < overlap->readings[1].length; at++)
    for (guint32 i = 0; (other = sw_overlap_get_tag (overlap, 1, at, i)) != NULL; i++)
      if (other->kind == SW_TAG_ACTION
          && sw_nfa_site_holds (overlap->graph->nfa, overlap->cause.operands[1], other->site))
        {
          SwAccess back = find_step (overlap->checker, other);

          if (back.name == step.name)
            return back.op != step.op && back.value->number == step.value->number;
        }
  return FALSE;
}

gboolean
sw_stray_is_relied_on (const SwOverlap *overlap, const SwNfaTag *tag)
{
  return watches_skipped_key (overlap, tag) || is_taken_back (overlap, tag);
}
