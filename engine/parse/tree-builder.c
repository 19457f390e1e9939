#include "engine/parse/tree-builder.h"

guint32
sw_tree_builder_add_node (SwTreeBuilder *self, SwParseKind kind, guint32 use, guint32 parent)
{
  sw_vector_push (&self->nodes,
                  (SwParseNode){ self->p, SW_NONE, use, parent, SW_NONE, .kind = kind });
  return self->nodes.length - 1;
}

/* The node around the levels [first, end) of the innermost frame. */
static guint32
get_parent (const SwTreeBuilder *self, const SwTreeLevels *levels, guint32 first, guint32 end)
{
  return end > first ? levels->items[end - 1].nodes[0] : sw_vector_last (&self->frames).instance;
}

static guint32
open_node (SwTreeBuilder *self, guint32 use, const SwTreeLevels *levels, guint32 first)
{
  gboolean is_token = sw_vector_last (&self->frames).is_scanner && levels->length == first;

  return sw_tree_builder_add_node (self, is_token ? SW_PARSE_TOKEN : SW_PARSE_RULE, use,
                                   get_parent (self, levels, first, levels->length));
}

void
sw_tree_builder_close_node (SwTreeBuilder *self, SwParseNode *node, guint32 word)
{
  node->end = MAX (node->start, self->p);
  node->is_open |= word == SW_MOVE_ABANDON;
}

/* If the nodes from first on are a chain that matched one key, and those just before them are the
 * same chain on the keys just before, these take in that key. */
static void
fold_repeat (SwTreeBuilder *self, guint32 first)
{
  guint32 length = self->nodes.length - first;
  SwParseNode *later = &self->nodes.items[first];
  SwParseNode *earlier = later - MIN (length, first);

  if (later->end != later->start + 1 || first < length || earlier->parent != later->parent
      || (earlier->end != earlier->start + 1 && !earlier->is_repeated))
    return;
  for (guint32 i = 0; i < length; i++)
    if (earlier[i].index != later[i].index || earlier[i].start != earlier->start
        || earlier[i].end != later->start || later[i].start != later->start
        || later[i].end != later->end || later[i].kind != SW_PARSE_RULE || later[i].is_open
        || earlier[i].is_ambiguous || later[i].is_ambiguous
        || (i > 0
            && (later[i].parent != first + i - 1 || earlier[i].parent != first - length + i - 1)))
      return;
  for (guint32 i = 0; i < length; i++)
    {
      earlier[i].end++;
      earlier[i].is_repeated = TRUE;
    }
  self->nodes.length = first;
}

/* Whether a move closes only nodes that are in all readings. */
static gboolean
closes_certain_nodes (const SwTreeBuilder *self, SwList move)
{
  const SwTreeLevel *level = self->levels.items + self->levels.length;

  for (guint32 i = 0, n_opened = 0; i < move.length; i++)
    if (move.items[i] < SW_MOVE_ABANDON)
      n_opened++;
    else if (n_opened > 0)
      n_opened--;
    else if ((--level)->length > 1 || self->nodes.items[level->nodes[0]].is_ambiguous)
      return FALSE;
  return TRUE;
}

/* The usual case: the transition has one edge, which changes the one stack in place. */
static void
follow_only_edge (SwTreeBuilder *self, SwList move)
{
  SwTreeStack *stack = &sw_vector_last (&self->stacks);

  for (guint32 i = 0; i < move.length; i++)
    if (move.items[i] < SW_MOVE_ABANDON)
      {
        guint32 node = open_node (self, move.items[i], &self->levels, stack->first);

        sw_vector_resize (&self->levels, self->levels.length + 1);
        sw_vector_last (&self->levels).length = 1;
        sw_vector_last (&self->levels).nodes[0] = node;
      }
    else
      {
        guint32 node = self->levels.items[--self->levels.length].nodes[0];

        sw_tree_builder_close_node (self, &self->nodes.items[node], move.items[i]);
        self->nodes.items[node].parent =
            get_parent (self, &self->levels, stack->first, self->levels.length);
        fold_repeat (self, node);
      }
  stack->depth = self->levels.length - stack->first;
}

/* 0 if the node that a word opens stays open. Else 1 for the move's first empty match of that use,
 * 2 for its second, and so on. */
static guint32
get_key (SwList move, guint32 index)
{
  guint32 depth = 1;
  guint32 key = 1;

  for (guint32 i = index + 1; i < move.length && depth > 0; i++)
    depth += move.items[i] < SW_MOVE_ABANDON ? 1 : -1;
  for (guint32 i = 0; i < index; i++)
    key += move.items[i] == move.items[index];
  return depth > 0 ? 0 : key;
}

static guint32
open_shared (SwTreeBuilder *self, guint32 use, guint32 key)
{
  SwTreeTally tally = { SW_NONE, use, key, 1 };

  for (SwTreeTally *old = self->opened.items; old < self->opened.items + self->opened.length; old++)
    if (old->use == use && old->key == key)
      {
        old->n_edges++;
        return old->node;
      }
  tally.node = open_node (self, use, &self->stack, 0);
  sw_vector_push (&self->opened, tally);
  return tally.node;
}

/* A node keeps its last end. For each earlier one there is a copy, with no children. */
static void
close_shared (SwTreeBuilder *self, guint32 number, guint32 word)
{
  SwParseNode node = self->nodes.items[number];

  for (SwTreeTally *old = self->closed.items; old < self->closed.items + self->closed.length; old++)
    if (old->node == number)
      {
        old->n_edges++;
        self->nodes.items[number].is_open |= word == SW_MOVE_ABANDON;
        return;
      }
  sw_vector_push (&self->closed, (SwTreeTally){ number, .n_edges = 1 });
  if (node.end != SW_NONE)
    sw_vector_push (&self->nodes, node);
  sw_tree_builder_close_node (self, &self->nodes.items[number], word);
  self->nodes.items[number].parent = get_parent (self, &self->stack, 0, self->stack.length);
}

/* Adds one level's nodes to another's. One that does not fit leaves its children to the first. */
static void
merge_level (SwTreeBuilder *self, SwTreeLevel *level, const SwTreeLevel *other)
{
  SwTreeLevel merged = { 0 };

  for (guint32 i = 0, j = 0; i < level->length || j < other->length;)
    {
      guint32 own = i < level->length ? level->nodes[i] : SW_NONE;
      guint32 node = MIN (own, j < other->length ? other->nodes[j] : SW_NONE);

      i += own == node;
      j += j < other->length && other->nodes[j] == node;
      if (merged.length < SW_TREE_MAX_STARTS)
        merged.nodes[merged.length++] = node;
      else
        {
          self->nodes.items[node].after = merged.nodes[0];
          self->is_partial = TRUE;
        }
    }
  *level = merged;
}

/* The first n_done words of its move have been followed. */
static void
follow_shared_edge (SwTreeBuilder *self, const SwParseEdge *edge, guint32 n_done)
{
  SwTreeStack from = self->stacks.items[sw_vector_last (&self->frames).first_stack + edge->from];
  SwList move = sw_parse_subsets_get_list (self->history->subsets, edge->move);
  SwTreeStack *to = &self->next_stacks.items[edge->to];

  self->stack.length = 0;
  sw_vector_insert (&self->stack, 0, self->levels.items + from.first, from.depth);
  for (guint32 i = n_done; i < move.length; i++)
    if (move.items[i] < SW_MOVE_ABANDON)
      {
        guint32 node = open_shared (self, move.items[i], get_key (move, i));

        sw_vector_push (&self->stack, (SwTreeLevel){ 1, { node } });
      }
    else
      {
        const SwTreeLevel *level = &self->stack.items[--self->stack.length];

        for (guint32 j = 0; j < level->length; j++)
          close_shared (self, level->nodes[j], move.items[i]);
      }
  if (to->first == SW_NONE)
    {
      *to = (SwTreeStack){ self->next_levels.length, self->stack.length };
      sw_vector_insert (&self->next_levels, to->first, self->stack.items, to->depth);
      return;
    }
  g_assert (to->depth == self->stack.length);
  for (guint32 i = 0; i < to->depth; i++)
    merge_level (self, &self->next_levels.items[to->first + i], &self->stack.items[i]);
}

/* Where all edges leave one item, closes the certain nodes that they all close first, so that those
 * can still be folded. Returns how many they are. */
static guint32
close_common_nodes (SwTreeBuilder *self, const SwPruned *pruned)
{
  SwList common = { NULL, pruned->n_before == 1 ? SW_NONE : 0 };

  for (guint32 i = 0; i < pruned->n_edges && common.length > 0; i++)
    {
      SwList move = sw_parse_subsets_get_list (
          self->history->subsets, self->survivors.edges.items[pruned->first_edge + i].move);
      guint32 length = 0;

      while (length < MIN (move.length, common.length) && move.items[length] == SW_MOVE_CLOSE)
        length++;
      common = (SwList){ move.items, length };
    }
  while (!closes_certain_nodes (self, common))
    common.length--;
  if (common.length > 0)
    follow_only_edge (self, common);
  return common.length;
}

static void
follow_shared_edges (SwTreeBuilder *self, const SwPruned *pruned)
{
  const SwTreeFrame *frame = &sw_vector_last (&self->frames);
  guint32 n_done = close_common_nodes (self, pruned);

  self->opened.length = self->closed.length = self->next_levels.length = 0;
  sw_vector_resize (&self->next_stacks, pruned->n_after);
  for (guint32 i = 0; i < pruned->n_after; i++)
    self->next_stacks.items[i].first = SW_NONE;
  for (guint32 i = 0; i < pruned->n_edges; i++)
    follow_shared_edge (self, &self->survivors.edges.items[pruned->first_edge + i], n_done);
  for (guint32 i = 0; i < self->opened.length + self->closed.length; i++)
    {
      SwTreeTally tally = i < self->opened.length ? self->opened.items[i]
                                                  : self->closed.items[i - self->opened.length];

      self->nodes.items[tally.node].is_ambiguous |= tally.n_edges < pruned->n_edges;
      self->is_disordered |= tally.n_edges < pruned->n_edges;
    }

  self->stacks.length = frame->first_stack;
  self->levels.length = frame->first_level;
  for (guint32 i = 0; i < pruned->n_after; i++)
    sw_vector_push (&self->stacks,
                    (SwTreeStack){ frame->first_level + self->next_stacks.items[i].first,
                                   self->next_stacks.items[i].depth });
  sw_vector_insert (&self->levels, frame->first_level, self->next_levels.items,
                    self->next_levels.length);
}

void
sw_tree_builder_follow (SwTreeBuilder *self, guint32 number)
{
  const SwPruned *pruned = &self->survivors.pruned.items[number];
  const SwTreeFrame *frame = &sw_vector_last (&self->frames);
  SwList move = sw_parse_subsets_get_list (self->history->subsets,
                                           self->survivors.edges.items[pruned->first_edge].move);

  /* Before the first key, no item has any node open. */
  while (self->stacks.length - frame->first_stack < pruned->n_before)
    sw_vector_push (&self->stacks, (SwTreeStack){ frame->first_level, 0 });
  if (pruned->n_edges > 1 || (self->is_disordered && !closes_certain_nodes (self, move)))
    follow_shared_edges (self, pruned);
  else if (move.length > 0)
    follow_only_edge (self, move);
}

void
sw_tree_builder_clear (SwTreeBuilder *self)
{
  sw_survivors_clear (&self->survivors);
  sw_vector_clear (&self->frames);
  sw_vector_clear (&self->stacks);
  sw_vector_clear (&self->levels);
  sw_vector_clear (&self->stack);
  sw_vector_clear (&self->next_stacks);
  sw_vector_clear (&self->next_levels);
  sw_vector_clear (&self->opened);
  sw_vector_clear (&self->closed);
}
