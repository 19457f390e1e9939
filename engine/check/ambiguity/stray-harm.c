#include "engine/check/ambiguity/stray-harm.h"

#include "engine/check/ambiguity/uses.h"

static gboolean
pattern_reads (const SwThreads *threads, guint32 pattern, guint32 writer)
{
  guint32 action = sw_machine_get_pattern_action (threads->checker->machine, pattern);

  return action != SW_NONE && sw_action_find_use (threads->checker, action, writer) == SW_USE_READS;
}

/* Whether the last that a reading did before a place, with the variables of an action that sets
 * constants, was to run that same action. */
static gboolean
has_set_already (const SwThreads *threads, const SwIndices *reading, guint32 place, guint32 action)
{
  if (!sw_checker_get_traits (threads->checker, action)->is_timeless)
    return FALSE;
  place = sw_reading_find_last_use (threads, reading, place, action);
  return place != SW_NONE && sw_hop_find_action (threads, reading->items[place], action) != NULL;
}

/* In a scanner, a count that its own token has started is lost with that token, like any value. */
static SwWeight
weigh (const SwThreads *threads, const SwTag *tag, const SwIndices *carrier)
{
  SwWeight weight = sw_checker_weigh (threads->checker, tag->embedding);
  guint32 action = tag->embedding->action->index;

  return weight == SW_WEIGHT_TALLY && threads->is_scanner
                 && sw_checker_get_traits (threads->checker, action)->only_assigns
                 && sw_reading_resets (threads, carrier, action)
             ? SW_WEIGHT_VALUE
             : weight;
}

/* Whether a latched action finds nothing to do at a place of a reading: no other action has set the
 * variables that it resets since it last ran. */
static gboolean
is_latch_shut (const SwThreads *threads, const SwIndices *reading, guint32 place, guint32 action)
{
  if (!sw_checker_get_traits (threads->checker, action)->is_latched)
    return FALSE;
  place = sw_reading_find_last_use (threads, reading, place, action);
  return place == SW_NONE || sw_hop_find_action (threads, reading->items[place], action) != NULL;
}

/* Whether an action can do no harm at a place of a reading, whatever comes after. A position must
 * overwrite one that the reading has stored and not yet used. */
static gboolean
is_harmless (const SwThreads *threads, const SwTag *tag, const SwIndices *reading, guint32 place)
{
  SwWeight weight = sw_checker_weigh (threads->checker, tag->embedding);
  guint32 action = tag->embedding->action->index;
  guint32 last;

  if (weight == SW_WEIGHT_NONE || is_latch_shut (threads, reading, place, action))
    return TRUE;
  if (weight != SW_WEIGHT_POSITION)
    return has_set_already (threads, reading, place, action);
  last = sw_reading_find_last_use (threads, reading, place, action);
  return last == SW_NONE
         || sw_reading_find_use (threads, reading, last, last + 1, action) != SW_USE_WRITES;
}

/* What an action stores at the place focus matters only if the reading that is left gets to see it.
 */
SwSeverity
sw_stray_judge (const SwThreads *threads, const SwTag *tag, const SwIndices *carrier,
                const SwIndices *survivor, guint32 focus)
{
  SwWeight weight = weigh (threads, tag, carrier);
  guint32 action = tag->embedding->action->index;
  const SwNode *last = sw_hop_get_node (threads, sw_vector_last (survivor));
  SwUse use;

  if (is_harmless (threads, tag, survivor, focus))
    return SW_SEVERITY_NOTE;
  if (weight >= SW_WEIGHT_FULL)
    return SW_SEVERITY_WARNING;
  use = sw_reading_find_use (threads, survivor, focus + 1, survivor->length, action);
  if (use == SW_USE_NONE && last->kind == SW_NODE_ACCEPT
      && pattern_reads (threads, last->other, action))
    use = SW_USE_READS;
  /* After a plain machine has ended, the host program reads the flags, and what no action does. */
  if (use == SW_USE_NONE && weight == SW_WEIGHT_VALUE && !threads->is_scanner
      && (sw_checker_get_traits (threads->checker, action)->is_timeless
          || !sw_action_is_read (threads->checker, action)))
    use = SW_USE_READS;
  return use == SW_USE_READS ? SW_SEVERITY_WARNING : SW_SEVERITY_NOTE;
}

/* Whether the shortest way on replaces or ignores a stray position, which spares a longer search.
 */
static gboolean
is_position_unseen (const SwThreads *threads, const SwTag *tag, SwOverlap *overlap)
{
  SwSeverity severity;

  if (sw_checker_weigh (threads->checker, tag->embedding) != SW_WEIGHT_POSITION)
    return FALSE;
  sw_reading_complete (threads, &overlap->hops[1]);
  severity = sw_stray_judge (threads, tag, &overlap->hops[0], &overlap->hops[1], overlap->focus);
  overlap->hops[1].length = overlap->focus + 1;
  return severity == SW_SEVERITY_NOTE;
}

/* Whether an action that builds a number has had only zeros, which the other reading asks for. */
static gboolean
is_on_leading_zeros (const SwThreads *threads, const SwOverlap *overlap, guint32 action)
{
  const SwNetwork *network = threads->network;

  if (!sw_checker_get_traits (threads->checker, action)->builds_number
      || (overlap->fork > 0
          && sw_hop_find_action (threads, overlap->hops[0].items[overlap->fork - 1], action)))
    return FALSE;
  for (guint32 i = overlap->fork; i <= overlap->focus; i++)
    {
      guint32 hop = overlap->hops[1].items[i];

      if (sw_hop_get_node (threads, hop)->kind != SW_NODE_KEY
          || sw_network_get_width (network, sw_hop_get_move (threads, hop)->node) > 1
          || sw_turn_get_key (threads, sw_hop_get_turn (threads, hop)) != '0')
        return FALSE;
    }
  return TRUE;
}

/* Whether a guard stands between the operands, which says how their overlap is to end. */
static gboolean
is_guarded (const SwNetwork *network, SwOverlapCause cause)
{
  const SwExpr *expr = sw_network_get_expr (network, cause.site);
  const SwExpr *first = sw_network_get_expr (network, MIN (cause.operands[0], cause.operands[1]));
  const SwExpr *second = sw_network_get_expr (network, MAX (cause.operands[0], cause.operands[1]));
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
sw_stray_is_excused (const SwThreads *threads, const SwTag *tag, SwOverlap *overlap)
{
  /* Before a guard, a leaving action runs at each false start of what follows, and a count shows
   * it. */
  gboolean miscounts = tag->embedding->place == SW_AT_PERCENT
                       && sw_checker_weigh (threads->checker, tag->embedding) == SW_WEIGHT_TALLY;

  return (is_guarded (threads->network, overlap->cause) && !miscounts)
         || sw_overlap_has_conditions (overlap, threads)
         || is_on_leading_zeros (threads, overlap, tag->embedding->action->index)
         || is_harmless (threads, tag, &overlap->hops[1], overlap->focus)
         || is_position_unseen (threads, tag, overlap);
}

SwSeverity
sw_stray_judge_rewind (const SwThreads *threads, const SwTag *tag, const SwIndices *reading,
                       guint32 length, guint32 winner)
{
  SwWeight weight = weigh (threads, tag, reading);

  if (is_harmless (threads, tag, reading, length))
    return SW_SEVERITY_NOTE;
  return weight >= SW_WEIGHT_FULL
                 || (weight == SW_WEIGHT_VALUE
                     && pattern_reads (threads, winner, tag->embedding->action->index))
             ? SW_SEVERITY_WARNING
             : SW_SEVERITY_NOTE;
}
