#include "engine/check/nfa/moves.h"

/* Of the ways from one node to another, this many are followed. */
#define MAX_VISITS 12

/* A way that has got to a node. */
typedef struct
{
  guint32 node;
  guint32 parent;    /* a route cell */
  guint32 tags;      /* a list */
  guint32 pivot;     /* the loop that it went round, or SW_NONE */
  guint32 extent;    /* the deepest site that holds all of it */
  gboolean in_round; /* it has begun a round, which may not end before a key is read */
  guint32 earlier;   /* the visit of the same node before this one, plus one */
} Visit;

typedef SW_VECTOR (Visit) Visits;

void
sw_moves_init (SwMoves *moves, SwNetwork *network)
{
  *moves = (SwMoves){ .network = network };
  moves->firsts = g_new0 (guint32, network->nodes.length);
  moves->counts = g_new0 (guint32, network->nodes.length);
  moves->visits = g_new0 (guint32, network->nodes.length);
  sw_vector_reserve (&moves->words, 1);
  sw_interner_add (&moves->lists, moves->words.items, 0);
}

void
sw_moves_clear (SwMoves *moves)
{
  sw_vector_clear (&moves->moves);
  sw_vector_clear (&moves->routes);
  sw_interner_clear (&moves->lists);
  sw_indices_clear (&moves->words);
  g_free (moves->firsts);
  g_free (moves->counts);
  g_free (moves->visits);
}

guint32
sw_moves_skip (const SwMoves *moves, guint32 node)
{
  const SwNetwork *network = moves->network;
  const SwNode *nodes = network->nodes.items;

  while (node != SW_NONE && nodes[node].kind == SW_NODE_PASS && nodes[node].tags == SW_NONE
         && (nodes[node].next == SW_NONE
             || sw_network_site_holds (network, nodes[nodes[node].next].site, nodes[node].site)))
    node = nodes[node].next;
  return node != SW_NONE ? node : network->sink;
}

static guint32
add_tags (SwMoves *moves, guint32 list, guint32 cell)
{
  const SwNetwork *network = moves->network;
  guint32 length;
  const guint32 *tags = sw_interner_get (&moves->lists, list, &length);

  moves->words.length = 0;
  sw_indices_append (&moves->words, tags, length);
  for (; cell != SW_NONE; cell = network->cells.items[cell].next)
    sw_vector_push (&moves->words, network->cells.items[cell].tag);
  sw_indices_make_set (&moves->words);
  *network->budget -= moves->words.length;
  return sw_interner_add (&moves->lists, moves->words.items, moves->words.length);
}

static void
add_move (SwMoves *moves, guint32 extent, guint32 node, guint32 route, guint32 list)
{
  const SwNetwork *network = moves->network;
  SwMove move = {
    node, sw_moves_skip (moves, network->nodes.items[node].next), route, extent, list, 0, 0
  };
  guint32 length;
  const guint32 *tags = sw_interner_get (&moves->lists, list, &length);

  moves->words.length = 0;
  for (guint32 i = 0; i < length; i++)
    {
      const SwTag *tag = &network->tags.items[tags[i]];

      if (tag->is_for_skip
          && sw_network_site_holds (network, tag->site, network->nodes.items[node].site))
        continue;
      if (tag->kind == SW_TAG_PRIORITY)
        sw_vector_push (&moves->words, tags[i]);
      else if (tag->kind == SW_TAG_CONDITION)
        move.traits |= SW_MOVE_HAS_CONDITION;
      else if (tag->kind == SW_TAG_TERMINATOR)
        move.traits |= SW_MOVE_TERMINATES;
      else if (network->checker->flows[tag->embedding->action->index] & SW_FLOW_JUMPS)
        move.traits |= SW_MOVE_HAS_ACTION | SW_MOVE_JUMPS;
      else
        move.traits |= SW_MOVE_HAS_ACTION;
    }
  if (moves->words.length > 0)
    {
      move.traits |= SW_MOVE_HAS_PRIORITY;
      move.priorities = sw_interner_add (&moves->lists, moves->words.items, moves->words.length);
    }
  sw_vector_push (&moves->moves, move);
}

static gboolean
is_new (const Visits *done, const Visit *visit, guint max_equal)
{
  guint n_equal = 0;
  guint n = 0;

  for (guint32 i = visit->earlier; i != 0; i = done->items[i - 1].earlier, n++)
    {
      const Visit *other = &done->items[i - 1];

      n_equal += other->tags == visit->tags && other->pivot == visit->pivot
                 && other->in_round == visit->in_round;
    }
  return n_equal < max_equal && n < MAX_VISITS;
}

static void
push_visit (Visits *pending, Visit visit, guint32 node)
{
  visit.node = node;
  if (node != SW_NONE)
    sw_vector_push (pending, visit);
}

static void
find_moves (SwMoves *moves, guint32 start)
{
  const SwNetwork *network = moves->network;
  Visits pending = { 0 };
  Visits done = { 0 };
  /* Ways that differ in nothing but their nodes make a note, and two are enough for that. */
  guint max_equal = network->checker->options->with_notes ? 2 : 1;

  push_visit (
      &pending,
      (Visit){ .parent = SW_NONE, .pivot = SW_NONE, .extent = network->nodes.items[start].site },
      start);
  while (pending.length > 0)
    {
      Visit visit = pending.items[--pending.length];
      const SwNode *node = &network->nodes.items[visit.node];

      visit.earlier = moves->visits[visit.node];
      if ((node->kind == SW_NODE_LOOP && visit.in_round) || !is_new (&done, &visit, max_equal))
        continue;
      sw_vector_push (&done, visit);
      moves->visits[visit.node] = done.length;
      sw_vector_push (&moves->routes, (SwRouteCell){ visit.node, visit.parent });
      visit.parent = moves->routes.length - 1;
      visit.extent = sw_network_find_common_site (network, visit.extent, node->site);
      visit.in_round |= node->kind == SW_NODE_ROUND;
      if (node->tags != SW_NONE)
        visit.tags = add_tags (moves, visit.tags, node->tags);

      if (node->kind == SW_NODE_KEY || node->kind == SW_NODE_ACCEPT)
        {
          add_move (moves, visit.extent, visit.node, visit.parent, visit.tags);
          continue;
        }
      push_visit (&pending, visit, node->other);
      if (node->kind == SW_NODE_LOOP && network->checker->tells_rounds_apart)
        visit.pivot = visit.node;
      push_visit (&pending, visit, node->next);
    }
  for (guint32 i = 0; i < done.length; i++)
    moves->visits[done.items[i].node] = 0;
  *network->budget -= 2 * done.length;
  sw_vector_clear (&pending);
  sw_vector_clear (&done);
}

guint32
sw_moves_from (SwMoves *moves, guint32 node, guint32 *count)
{
  if (moves->firsts[node] == 0)
    {
      moves->firsts[node] = moves->moves.length + 1;
      find_moves (moves, node);
      moves->counts[node] = moves->moves.length + 1 - moves->firsts[node];
    }
  *count = moves->counts[node];
  return moves->firsts[node] - 1;
}

const SwTag *
sw_move_get_tag (const SwMoves *moves, const SwMove *move, guint32 index)
{
  guint32 length;
  const guint32 *tags = sw_interner_get (&moves->lists, move->tags, &length);

  return index < length ? &moves->network->tags.items[tags[index]] : NULL;
}

const SwTag *
sw_move_find_action (const SwMoves *moves, const SwMove *move, guint32 action)
{
  const SwTag *tag;

  for (guint32 i = 0; move->traits & SW_MOVE_HAS_ACTION && (tag = sw_move_get_tag (moves, move, i));
       i++)
    if (tag->kind == SW_TAG_ACTION && tag->embedding->action->index == action)
      return tag;
  return NULL;
}

gboolean
sw_move_is_allowed (const SwMoves *moves, const SwMove *move, guint32 conditions, guint32 outcome)
{
  const SwNetwork *network = moves->network;
  const SwMachine *machine = network->checker->machine;
  const SwList *tested = &machine->lists[machine->condition_sets[conditions].actions];
  const SwTag *tag;

  for (guint32 i = 0; (tag = sw_move_get_tag (moves, move, i)) != NULL; i++)
    {
      /* Unlike an entering action, inwhen does not reach past a part that is skipped. */
      if (tag->kind != SW_TAG_CONDITION
          || (tag->embedding->place == SW_AT_START
              && !sw_network_site_holds (network, tag->site,
                                         network->nodes.items[move->node].site)))
        continue;
      for (guint32 bit = 0; bit < tested->length; bit++)
        if (tested->items[bit] == tag->embedding->action->index
            && (outcome >> bit & 1) == (tag->embedding->is_negated != FALSE))
          return FALSE;
    }
  return TRUE;
}
