#include "engine/check/moves.h"

#include <stdlib.h>
#include <string.h>

/* Two ways that differ in nothing but their nodes are enough to show that there are two. */
#define MAX_EQUAL_VISITS 2
#define MAX_VISITS 12

/* A way that has got to a node. */
typedef struct
{
  guint32 node;
  guint32 parent;    /* a route cell */
  guint32 tags;      /* a list */
  guint32 pivot;     /* the loop that it went round, or SW_NONE */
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
  const SwNode *nodes = moves->network->nodes.items;

  while (node != SW_NONE && nodes[node].kind == SW_NODE_PASS && nodes[node].tags == SW_NONE)
    node = nodes[node].next;
  return node;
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
add_move (SwMoves *moves, guint32 node, guint32 route, guint32 list)
{
  const SwNetwork *network = moves->network;
  SwMove move = { node, sw_moves_skip (moves, network->nodes.items[node].next), route, list, 0, 0 };
  guint32 length;
  const guint32 *tags = sw_interner_get (&moves->lists, list, &length);

  moves->words.length = 0;
  for (guint32 i = 0; i < length; i++)
    {
      const SwTag *tag = &network->tags.items[tags[i]];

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
    move.priorities = sw_interner_add (&moves->lists, moves->words.items, moves->words.length);
  sw_vector_push (&moves->moves, move);
}

static gboolean
is_new (const Visits *done, const Visit *visit)
{
  guint n_equal = 0;
  guint n = 0;

  for (guint32 i = visit->earlier; i != 0; i = done->items[i - 1].earlier, n++)
    {
      const Visit *other = &done->items[i - 1];

      n_equal += other->tags == visit->tags && other->pivot == visit->pivot
                 && other->in_round == visit->in_round;
    }
  return n_equal < MAX_EQUAL_VISITS && n < MAX_VISITS;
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

  push_visit (&pending, (Visit){ .parent = SW_NONE, .pivot = SW_NONE }, start);
  while (pending.length > 0)
    {
      Visit visit = pending.items[--pending.length];
      const SwNode *node = &network->nodes.items[visit.node];

      visit.earlier = moves->visits[visit.node];
      if ((node->kind == SW_NODE_LOOP && visit.in_round) || !is_new (&done, &visit))
        continue;
      sw_vector_push (&done, visit);
      moves->visits[visit.node] = done.length;
      sw_vector_push (&moves->routes, (SwRouteCell){ visit.node, visit.parent });
      visit.parent = moves->routes.length - 1;
      visit.in_round |= node->kind == SW_NODE_ROUND;
      if (node->tags != SW_NONE)
        visit.tags = add_tags (moves, visit.tags, node->tags);

      if (node->kind == SW_NODE_KEY || node->kind == SW_NODE_ACCEPT)
        {
          add_move (moves, visit.node, visit.parent, visit.tags);
          continue;
        }
      push_visit (&pending, visit, node->other);
      if (node->kind == SW_NODE_LOOP)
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

/* Two lists of priorities, of which one wins. */
typedef struct
{
  guint32 tag; /* the later of the two that decide */
  guint32 winner;
  guint32 loser;
} Contest;

/* The place, plus one, of a name's last priority among the first length of a list; else 0. */
static guint32
find_name (const SwTag *tags, const guint32 *list, guint32 length, guint32 name)
{
  while (length > 0 && tags[list[length - 1]].name != name)
    length--;
  return length;
}

/* The lowest name whose values differ decides. A priority that both have from one embedding was
 * added after they met, and hides nothing. */
static gboolean
hold_contest (const SwMoves *moves, guint32 a, guint32 b, Contest *contest)
{
  const SwTag *tags = moves->network->tags.items;
  guint32 lengths[2];
  const guint32 *first = sw_interner_get (&moves->lists, a, &lengths[0]);
  const guint32 *second = sw_interner_get (&moves->lists, b, &lengths[1]);
  guint32 lowest = SW_NONE;

  for (guint32 n = 0; n < lengths[0]; n++)
    {
      guint32 name = tags[first[n]].name;
      guint32 i = lengths[0] + 1;
      guint32 j = lengths[1] + 1;

      do
        {
          i = find_name (tags, first, i - 1, name);
          j = find_name (tags, second, j - 1, name);
        }
      while (i > 0 && j > 0 && first[i - 1] == second[j - 1]);
      if (i == 0 || j == 0 || name >= lowest
          || tags[first[i - 1]].value == tags[second[j - 1]].value)
        continue;
      lowest = name;
      contest->tag = MAX (first[i - 1], second[j - 1]);
      contest->winner = tags[first[i - 1]].value > tags[second[j - 1]].value ? a : b;
      contest->loser = a + b - contest->winner;
    }
  *moves->network->budget -= lengths[0];
  return lowest != SW_NONE;
}

static int
compare_contests (const void *a, const void *b)
{
  const Contest *first = a;
  const Contest *second = b;

  return first->tag != second->tag ? (first->tag > second->tag) - (first->tag < second->tag)
                                   : memcmp (first, second, sizeof *first);
}

static gboolean
holds (const SwIndices *lists, guint32 list)
{
  for (guint32 i = 0; i < lists->length; i++)
    if (lists->items[i] == list)
      return TRUE;
  return FALSE;
}

void
sw_moves_settle (SwMoves *moves, guint32 *rivals, guint32 n_rivals)
{
  SwIndices *lists = &moves->words;
  SW_VECTOR (Contest) contests = { 0 };
  Contest contest;

  lists->length = 0;
  for (guint32 i = 0; i < n_rivals; i++)
    if (rivals[i] != SW_NONE && moves->moves.items[rivals[i]].priorities != 0)
      sw_vector_push (lists, moves->moves.items[rivals[i]].priorities);
  if (lists->length < 2)
    return;
  sw_indices_make_set (lists);
  for (guint32 i = 0; i<lists->length && * moves->network->budget> 0; i++)
    for (guint32 j = 0; j < i; j++)
      if (hold_contest (moves, lists->items[i], lists->items[j], &contest))
        sw_vector_push (&contests, contest);
  if (contests.length == 0)
    return;

  /* Inner operators are applied first, and what loses there wins nothing later. */
  qsort (contests.items, contests.length, sizeof (Contest), compare_contests);
  lists->length = 0;
  for (guint32 i = 0; i < contests.length; i++)
    if (!holds (lists, contests.items[i].winner) && !holds (lists, contests.items[i].loser))
      sw_vector_push (lists, contests.items[i].loser);
  for (guint32 i = 0; i < n_rivals; i++)
    if (rivals[i] != SW_NONE && holds (lists, moves->moves.items[rivals[i]].priorities))
      rivals[i] = SW_NONE;
  sw_vector_clear (&contests);
}
