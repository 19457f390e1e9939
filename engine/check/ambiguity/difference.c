#include "engine/check/ambiguity/difference.h"

#include "engine/check/ambiguity/uses.h"

/* A loop over fewer keys than the digits skips something, such as leading zeros. */
#define MIN_TEXT_WIDTH 10

/* Whether the other reading makes up for an action that one runs at a place: by running it there
 * too, or anywhere in the overlap if the place cannot matter. It cannot for a constant, nor for a
 * value that the later run replaces with no more than padding in between. */
static gboolean
is_matched (const SwThreads *threads, const SwOverlap *overlap, guint32 place, guint side,
            guint32 action, gboolean has_text)
{
  const SwTraits *traits = sw_checker_get_traits (threads->checker, action);
  gboolean is_movable = traits->is_timeless || (traits->weight == SW_WEIGHT_VALUE && !has_text);

  for (guint32 i = is_movable ? overlap->fork : place; i <= (is_movable ? overlap->focus : place);
       i++)
    if (sw_hop_find_action (threads, overlap->hops[!side].items[i], action) != NULL)
      return TRUE;
  return FALSE;
}

/* Whether the readings part because one begins a part, and stores where, while the other goes on
 * with some text: in that same part, or in a loop before it. The start then moves with each key. */
static gboolean
moves_start (const SwThreads *threads, const SwOverlap *overlap, guint32 place, guint side,
             const SwTag *tag)
{
  const SwNetwork *network = threads->network;
  guint32 hop = overlap->hops[!side].items[place];
  const SwNode *other = sw_hop_get_node (threads, hop);

  if (place != overlap->fork || tag->embedding->place != SW_AT_START || other->kind != SW_NODE_KEY
      || sw_hop_is_blank (threads, hop))
    return FALSE;
  return sw_network_site_holds (network, tag->site, other->site)
         || (sw_network_get_expr (network, overlap->cause.site)->kind == SW_EXPR_SEQUENCE
             && other->site < tag->site
             && sw_network_find_loop (network, overlap->cause.site, other->site) != SW_NONE
             && sw_network_get_width (network, sw_hop_get_move (threads, hop)->node)
                    >= MIN_TEXT_WIDTH);
}

static gboolean
can_tell (const SwThreads *threads, const SwOverlap *overlap, guint32 place, guint side,
          const SwTag *tag)
{
  SwWeight weight = sw_checker_weigh (threads->checker, tag->embedding);

  if (weight == SW_WEIGHT_POSITION)
    return moves_start (threads, overlap, place, side, tag);
  return weight != SW_WEIGHT_NONE
         && !sw_checker_get_traits (threads->checker, tag->embedding->action->index)->is_latched;
}

static void
note_tags (const SwThreads *threads, const SwOverlap *overlap, guint32 place, guint side,
           SwDifference *difference)
{
  SwChecker *checker = threads->checker;
  const SwMove *move = sw_hop_get_move (threads, overlap->hops[side].items[place]);
  const SwTag *tag;

  for (guint32 i = 0; (tag = sw_move_get_tag (&threads->moves, move, i)) != NULL; i++)
    {
      const SwEmbedding *known = difference->embeddings[side];
      guint32 action = tag->kind == SW_TAG_ACTION ? tag->embedding->action->index : SW_NONE;

      difference->is_guarded[side] |= tag->kind == SW_TAG_CONDITION;
      if (action == SW_NONE || !can_tell (threads, overlap, place, side, tag)
          || is_matched (threads, overlap, place, side, action, difference->has_text))
        continue;
      difference->does_work[side] |= !sw_checker_get_traits (checker, action)->is_timeless;
      if (known == NULL
          || sw_checker_weigh (checker, known) < sw_checker_weigh (checker, tag->embedding))
        {
          difference->actions[side] = action;
          difference->embeddings[side] = tag->embedding;
        }
    }
}

guint32
sw_difference_find_end (const SwThreads *threads, const SwOverlap *overlap)
{
  gboolean has_met = sw_hop_get_node (threads, overlap->hops[0].items[overlap->focus])
                     == sw_hop_get_node (threads, overlap->hops[1].items[overlap->focus]);

  return overlap->focus + (!has_met || overlap->focus == overlap->fork);
}

/* Whether the key at a place is white space, or is read both times by one definition that also
 * stands for white space, as a comment is. */
static gboolean
is_padding (const SwThreads *threads, const SwOverlap *overlap, guint32 place, guint32 outer)
{
  const SwDefinition *names[2];

  if (sw_hop_is_blank (threads, overlap->hops[0].items[place]))
    return TRUE;
  for (guint r = 0; r < 2; r++)
    names[r] = sw_network_find_padding (
        threads->network, outer, sw_hop_get_node (threads, overlap->hops[r].items[place])->site);
  return names[0] != NULL && names[0] == names[1];
}

SwDifference
sw_difference_find (const SwThreads *threads, const SwOverlap *overlap, SwOverlapCause cause)
{
  SwDifference difference = { .actions = { SW_NONE, SW_NONE } };

  for (guint32 i = overlap->fork; i <= overlap->focus; i++)
    for (guint r = 0; r < 2; r++)
      {
        guint32 hop = overlap->hops[r].items[i];
        const SwNode *node = sw_hop_get_node (threads, hop);

        if (node->kind != SW_NODE_KEY
            || !sw_network_site_holds (threads->network, cause.site, node->site))
          continue;
        if (i < sw_difference_find_end (threads, overlap))
          difference.has_text =
              difference.has_text || !is_padding (threads, overlap, i, cause.site);
        difference.is_named[r] |=
            sw_network_find_name (threads->network, cause.site, node->site) != SW_NONE;
      }
  for (guint32 i = overlap->fork; i <= overlap->focus; i++)
    for (guint r = 0; r < 2; r++)
      note_tags (threads, overlap, i, r, &difference);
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

static gboolean
is_optional (const SwNetwork *network, guint32 site)
{
  const SwExpr *expr = sw_network_get_expr (network, site);

  while (expr->kind == SW_EXPR_AUGMENTED)
    expr = expr->augmented.operand;
  return expr->kind == SW_EXPR_REPEAT && expr->repeat.repeat == SW_REPEAT_OPTIONAL;
}

gboolean
sw_cause_is_one_name_twice (const SwNetwork *network, SwOverlapCause cause)
{
  const SwDefinition *name = find_counted_name (network, cause.operands[0]);

  return name != NULL && cause.operands[0] != cause.operands[1]
         && name == find_counted_name (network, cause.operands[1]);
}

/* Both readings do the same, so the overlap matters only as a sign that the text says more than was
 * meant. In a bare language any named part can be that. Where the author has put actions on what
 * counts, it takes two named parts in a row, and more than padding between them. A scanner needs
 * only a token's length, so there it takes one name twice, or two that are optional. */
static gboolean
is_telling (const SwThreads *threads, const SwOverlap *overlap, SwOverlapCause cause,
            const SwDifference *difference)
{
  const SwNetwork *network = threads->network;
  SwExprKind kind = sw_network_get_expr (network, cause.site)->kind;
  const SwDefinition *first = find_counted_name (network, cause.operands[0]);
  const SwDefinition *second = find_counted_name (network, cause.operands[1]);

  if (!threads->checker->has_actions)
    return (difference->is_named[0] || difference->is_named[1])
           && !(kind == SW_EXPR_ALTERNATION
                && sw_difference_find_end (threads, overlap) == overlap->fork + 1);
  return kind == SW_EXPR_SEQUENCE && difference->has_text && cause.operands[0] != cause.operands[1]
         && first != NULL && second != NULL
         && (!threads->is_scanner || first == second
             || (is_optional (network, cause.operands[0])
                 && is_optional (network, cause.operands[1])));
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

/* How a reading takes the keys in question: -1 if some more narrowly than the other and none more
 * loosely, 0 if all alike, and else 1. */
static int
compare_widths (const SwThreads *threads, const SwOverlap *overlap, guint side)
{
  const SwNetwork *network = threads->network;
  int order = 0;

  for (guint32 i = overlap->fork; i < sw_difference_find_end (threads, overlap) && order <= 0; i++)
    {
      guint32 own = sw_hop_get_move (threads, overlap->hops[side].items[i])->node;
      guint32 other = sw_hop_get_move (threads, overlap->hops[!side].items[i])->node;

      if (network->nodes.items[own].kind == SW_NODE_KEY
          && network->nodes.items[other].kind == SW_NODE_KEY
          && sw_network_get_width (network, own) != sw_network_get_width (network, other))
        order =
            sw_network_get_width (network, own) > sw_network_get_width (network, other) ? 1 : -1;
    }
  return order;
}

/* Whether one alternative is a special case of the other, as a known header is of any header: both
 * match the same stretch whole, and the first reads no key of it more loosely. */
static gboolean
is_special_case (const SwThreads *threads, const SwOverlap *overlap, SwOverlapCause cause,
                 const SwDifference *difference, guint side)
{
  const SwNetwork *network = threads->network;
  const SwTag *tag = NULL;

  if (sw_network_get_expr (network, cause.site)->kind != SW_EXPR_ALTERNATION)
    return FALSE;
  for (guint32 i = overlap->fork; i <= overlap->focus && tag == NULL; i++)
    tag = sw_hop_find_action (threads, overlap->hops[side].items[i], difference->actions[side]);
  return tag != NULL && sw_network_site_holds (network, cause.operands[side], tag->site)
         && compare_widths (threads, overlap, side) <= 0;
}

/* Whether one reading spells out a word just to raise a flag, while the other does the work that
 * any word gets and leaves that flag alone. */
static gboolean
only_raises_flag (const SwThreads *threads, const SwOverlap *overlap,
                  const SwDifference *difference, guint side)
{
  if (difference->actions[side] == SW_NONE || difference->does_work[side]
      || (difference->actions[!side] != SW_NONE && !difference->does_work[!side]))
    return FALSE;
  return compare_widths (threads, overlap, side) < 0
         && sw_reading_find_use (threads, &overlap->hops[!side], overlap->fork, overlap->focus + 1,
                                 difference->actions[side])
                != SW_USE_WRITES;
}

SwSeverity
sw_difference_judge (const SwThreads *threads, const SwOverlap *overlap, SwOverlapCause cause,
                     const SwDifference *difference)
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
  if (only_raises_flag (threads, overlap, difference, 0)
      || only_raises_flag (threads, overlap, difference, 1))
    return SW_SEVERITY_NOTE;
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
