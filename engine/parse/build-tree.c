/* Goes forwards through the surviving edges, and opens and closes nodes as their moves say.
 *
 * Each surviving item has a stack with a *level* for each rule around it. Readings that meet in one
 * item may have entered a rule at different places, so a level is a small set of nodes. What
 * follows an item does not depend on how it was reached, so each of those nodes ends wherever the
 * rule does. A node is in all readings just if all edges open it together, and then all close it
 * together. */
#include "engine/parse/build-tree.h"
#include "engine/parse/survivors.h"

/* In `word+` with `word = alpha+`, every stretch of the input is a word in some reading. Only this
 * many of the places where a rule began are kept, so that the tree grows no faster than the input.
 */
#define MAX_STARTS 15
#define STEPS_BETWEEN_CHECKS 65536

typedef struct
{
  guint32 length;
  guint32 nodes[MAX_STARTS]; /* ascending, so the first began earliest */
} Level;

typedef SW_VECTOR (Level) Levels;

typedef struct
{
  guint32 first;
  guint32 depth;
} Stack;

typedef struct
{
  guint32 instance;    /* its node */
  guint32 first_stack; /* these go on to the next frame's, or to the end */
  guint32 first_level;
  guint32 token_start;
  gboolean is_scanner;
} Frame;

/* A node that the edges of one transition open or close, and how many of them do. */
typedef struct
{
  guint32 node;
  guint32 use;
  guint32 key; /* for one that is opened: 0 if it stays open, else which empty match of its use */
  guint32 n_edges;
} Tally;

typedef struct
{
  const SwHistory *history;
  SwSurvivors survivors;
  SwParseNodes nodes;
  gboolean is_disordered; /* some nodes are not in preorder, or are to be dropped */
  gboolean is_partial;
  guint32 p;

  SW_VECTOR (Frame) frames;
  SW_VECTOR (Stack) stacks;
  Levels levels;

  /* For a transition with several edges. */
  Levels stack;
  SW_VECTOR (Stack) next_stacks;
  Levels next_levels;
  SW_VECTOR (Tally) opened;
  SW_VECTOR (Tally) closed;
} Builder;

static guint32
add_node (Builder *self, SwParseKind kind, guint32 use, guint32 parent)
{
  sw_vector_push (&self->nodes,
                  (SwParseNode){ self->p, SW_NONE, use, parent, SW_NONE, .kind = kind });
  return self->nodes.length - 1;
}

/* The node around the levels [first, end) of the innermost frame. */
static guint32
get_parent (const Builder *self, const Levels *levels, guint32 first, guint32 end)
{
  return end > first ? levels->items[end - 1].nodes[0] : sw_vector_last (&self->frames).instance;
}

static guint32
open_node (Builder *self, guint32 use, const Levels *levels, guint32 first)
{
  gboolean is_token = sw_vector_last (&self->frames).is_scanner && levels->length == first;

  return add_node (self, is_token ? SW_PARSE_TOKEN : SW_PARSE_RULE, use,
                   get_parent (self, levels, first, levels->length));
}

/* Where an action has moved p back, a node ends no earlier than it began. */
static void
close_node (Builder *self, SwParseNode *node, guint32 word)
{
  node->end = MAX (node->start, self->p);
  node->is_open |= word == SW_MOVE_ABANDON;
}

/* If the nodes from first on are a chain that matched one key, and those just before them are the
 * same chain on the keys just before, these take in that key. */
static void
fold_repeat (Builder *self, guint32 first)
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
closes_certain_nodes (const Builder *self, SwList move)
{
  const Level *level = self->levels.items + self->levels.length;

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
follow_only_edge (Builder *self, SwList move)
{
  Stack *stack = &sw_vector_last (&self->stacks);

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

        close_node (self, &self->nodes.items[node], move.items[i]);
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
open_shared (Builder *self, guint32 use, guint32 key)
{
  Tally tally = { SW_NONE, use, key, 1 };

  for (Tally *old = self->opened.items; old < self->opened.items + self->opened.length; old++)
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
close_shared (Builder *self, guint32 number, guint32 word)
{
  SwParseNode node = self->nodes.items[number];

  for (Tally *old = self->closed.items; old < self->closed.items + self->closed.length; old++)
    if (old->node == number)
      {
        old->n_edges++;
        self->nodes.items[number].is_open |= word == SW_MOVE_ABANDON;
        return;
      }
  sw_vector_push (&self->closed, (Tally){ number, .n_edges = 1 });
  if (node.end != SW_NONE)
    sw_vector_push (&self->nodes, node);
  close_node (self, &self->nodes.items[number], word);
  self->nodes.items[number].parent = get_parent (self, &self->stack, 0, self->stack.length);
}

/* Adds one level's nodes to another's. One that does not fit leaves its children to the first. */
static void
merge_level (Builder *self, Level *level, const Level *other)
{
  Level merged = { 0 };

  for (guint32 i = 0, j = 0; i < level->length || j < other->length;)
    {
      guint32 own = i < level->length ? level->nodes[i] : SW_NONE;
      guint32 node = MIN (own, j < other->length ? other->nodes[j] : SW_NONE);

      i += own == node;
      j += j < other->length && other->nodes[j] == node;
      if (merged.length < MAX_STARTS)
        merged.nodes[merged.length++] = node;
      else
        {
          self->nodes.items[node].after = merged.nodes[0];
          self->is_partial = TRUE;
        }
    }
  *level = merged;
}

static void
follow_shared_edge (Builder *self, const SwParseEdge *edge)
{
  Stack from = self->stacks.items[sw_vector_last (&self->frames).first_stack + edge->from];
  SwList move = sw_subsets_get_list (self->history->subsets, edge->move);
  Stack *to = &self->next_stacks.items[edge->to];

  self->stack.length = 0;
  sw_vector_insert (&self->stack, 0, self->levels.items + from.first, from.depth);
  for (guint32 i = 0; i < move.length; i++)
    if (move.items[i] < SW_MOVE_ABANDON)
      {
        guint32 node = open_shared (self, move.items[i], get_key (move, i));

        sw_vector_push (&self->stack, (Level){ 1, { node } });
      }
    else
      {
        const Level *level = &self->stack.items[--self->stack.length];

        for (guint32 j = 0; j < level->length; j++)
          close_shared (self, level->nodes[j], move.items[i]);
      }
  if (to->first == SW_NONE)
    {
      *to = (Stack){ self->next_levels.length, self->stack.length };
      sw_vector_insert (&self->next_levels, to->first, self->stack.items, to->depth);
      return;
    }
  g_assert (to->depth == self->stack.length);
  for (guint32 i = 0; i < to->depth; i++)
    merge_level (self, &self->next_levels.items[to->first + i], &self->stack.items[i]);
}

static void
follow_shared_edges (Builder *self, const SwPruned *pruned)
{
  const Frame *frame = &sw_vector_last (&self->frames);

  self->opened.length = self->closed.length = self->next_levels.length = 0;
  sw_vector_resize (&self->next_stacks, pruned->n_after);
  for (guint32 i = 0; i < pruned->n_after; i++)
    self->next_stacks.items[i].first = SW_NONE;
  for (guint32 i = 0; i < pruned->n_edges; i++)
    follow_shared_edge (self, &self->survivors.edges.items[pruned->first_edge + i]);
  for (guint32 i = 0; i < self->opened.length + self->closed.length; i++)
    {
      Tally tally = i < self->opened.length ? self->opened.items[i]
                                            : self->closed.items[i - self->opened.length];

      self->nodes.items[tally.node].is_ambiguous |= tally.n_edges < pruned->n_edges;
      self->is_disordered |= tally.n_edges < pruned->n_edges;
    }

  self->stacks.length = frame->first_stack;
  self->levels.length = frame->first_level;
  for (guint32 i = 0; i < pruned->n_after; i++)
    sw_vector_push (&self->stacks, (Stack){ frame->first_level + self->next_stacks.items[i].first,
                                            self->next_stacks.items[i].depth });
  sw_vector_insert (&self->levels, frame->first_level, self->next_levels.items,
                    self->next_levels.length);
}

static void
follow (Builder *self, guint32 number)
{
  const SwPruned *pruned = &self->survivors.pruned.items[number];
  const Frame *frame = &sw_vector_last (&self->frames);
  SwList move = sw_subsets_get_list (self->history->subsets,
                                     self->survivors.edges.items[pruned->first_edge].move);

  /* Before the first key, no item has any node open. */
  while (self->stacks.length - frame->first_stack < pruned->n_before)
    sw_vector_push (&self->stacks, (Stack){ frame->first_level, 0 });
  if (pruned->n_edges > 1 || (self->is_disordered && !closes_certain_nodes (self, move)))
    follow_shared_edges (self, pruned);
  else if (move.length > 0)
    follow_only_edge (self, move);
}

static void
follow_ending (Builder *self, guint32 ending)
{
  const Frame *frame = &sw_vector_last (&self->frames);

  if (ending != SW_NONE)
    follow (self, sw_survivors_prune (&self->survivors, ending, 0));
  self->stacks.length = frame->first_stack;
  self->levels.length = frame->first_level;
}

/* The innermost node that all readings of the frame below the innermost have open. */
static guint32
find_calling_node (const Builder *self)
{
  const Frame *callee = &sw_vector_last (&self->frames);
  const Frame *frame = callee - 1;
  const Stack *stack = &self->stacks.items[frame->first_stack];
  guint32 node = frame->instance;

  for (guint32 depth = 0; frame->first_stack < callee->first_stack; depth++)
    {
      for (const Stack *other = stack; other < self->stacks.items + callee->first_stack; other++)
        if (other->depth == depth || self->levels.items[other->first + depth].length > 1
            || self->levels.items[other->first + depth].nodes[0]
                   != self->levels.items[stack->first + depth].nodes[0])
          return node;
      node = self->levels.items[stack->first + depth].nodes[0];
    }
  return node;
}

static void
begin_instance (Builder *self, const SwHistoryMark *mark)
{
  const SwParseInstance *instance = self->history->subsets->subsets.items[mark->subset].instance;
  guint32 parent = self->frames.length > 1 ? find_calling_node (self) : SW_NONE;
  Frame *frame = &sw_vector_last (&self->frames);

  frame->instance = instance != NULL
                        ? add_node (self, SW_PARSE_INSTANCE, instance->use.number, parent)
                        : add_node (self, SW_PARSE_UNKNOWN, SW_NONE, parent);
  frame->is_scanner = instance != NULL && instance->is_scanner;
  frame->token_start = self->p;
}

/* An instance that the run only passed through, between two steps, is left out. */
static void
end_instance (Builder *self, const SwHistoryMark *mark)
{
  guint32 number = sw_vector_last (&self->frames).instance;
  gboolean is_passing =
      mark[-1].kind == SW_HISTORY_BEGIN && mark[-1].position == mark->position && number > 0;

  follow_ending (self, mark->ending);
  close_node (self, &self->nodes.items[number],
              mark->is_complete ? SW_MOVE_CLOSE : SW_MOVE_ABANDON);
  if (is_passing && self->nodes.length == number + 1)
    self->nodes.length--;
}

static void
end_token (Builder *self, const SwHistoryMark *mark)
{
  Frame *frame = &sw_vector_last (&self->frames);

  follow_ending (self, mark->ending);
  if (mark->ending == SW_NONE)
    {
      guint32 node =
          add_node (self, SW_PARSE_TOKEN, self->history->subsets->pattern_uses[mark->pattern],
                    frame->instance);

      self->nodes.items[node].start = MIN (frame->token_start, self->p);
      self->nodes.items[node].end = self->p;
    }
  frame->token_start = self->p = mark->next_p;
}

static void
pass_mark (Builder *self, const SwHistoryMark *mark)
{
  self->p = mark->p;
  if (mark->kind == SW_HISTORY_BEGIN)
    begin_instance (self, mark);
  else if (mark->kind == SW_HISTORY_END)
    end_instance (self, mark);
  else if (mark->kind == SW_HISTORY_TOKEN)
    end_token (self, mark);
  else if (mark->kind == SW_HISTORY_CALL)
    sw_vector_push (&self->frames,
                    (Frame){ .first_stack = self->stacks.length, self->levels.length });
  else if (mark->kind == SW_HISTORY_RETURN)
    self->frames.length--;
}

static gboolean
build (Builder *self, const SwLimits *limits, GCancellable *cancellable, GError **error)
{
  const SwHistory *history = self->history;
  g_autofree guint32 *steps = sw_survivors_prune_history (&self->survivors, history);
  guint32 position = 0;

  sw_vector_reserve (&self->levels, 1);
  sw_vector_reserve (&self->stacks, 1);
  sw_vector_push (&self->frames, (Frame){ 0 });
  for (const SwHistoryMark *mark = history->marks.items;
       mark < history->marks.items + history->marks.length; mark++)
    {
      for (; position < mark->position; position++)
        {
          if (position % STEPS_BETWEEN_CHECKS == 0
              && (g_cancellable_set_error_if_cancelled (cancellable, error)
                  || !sw_check_tree_size (limits, self->nodes.length, error)))
            return FALSE;
          if (steps[position] == SW_NONE)
            continue;
          follow (self, steps[position]);
          self->p++;
        }
      pass_mark (self, mark);
    }
  return sw_check_tree_size (limits, self->nodes.length, error);
}

gboolean
sw_parse_tree_build (SwParseTree *tree, const SwHistory *history, const SwLimits *limits,
                     GCancellable *cancellable, GError **error)
{
  Builder self = { history, .survivors = { history->subsets } };
  gboolean is_built = build (&self, limits, cancellable, error);

  sw_survivors_clear (&self.survivors);
  sw_vector_clear (&self.frames);
  sw_vector_clear (&self.stacks);
  sw_vector_clear (&self.levels);
  sw_vector_clear (&self.stack);
  sw_vector_clear (&self.next_stacks);
  sw_vector_clear (&self.next_levels);
  sw_vector_clear (&self.opened);
  sw_vector_clear (&self.closed);
  if (!is_built)
    {
      sw_vector_clear (&self.nodes);
      return FALSE;
    }
  if (self.is_disordered || history->captures.length > 0)
    sw_parse_nodes_arrange (&self.nodes, history);
  sw_parse_tree_init (tree, history->subsets->compilation, self.nodes);
  tree->is_partial = self.is_partial;
  return TRUE;
}
