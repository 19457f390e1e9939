#include "engine/parse/build-tree.h"

#include "engine/parse/arrange.h"
#include "engine/parse/tree-builder.h"

#define STEPS_BETWEEN_CHECKS 65536

static void
follow_ending (SwTreeBuilder *self, guint32 ending)
{
  const SwTreeFrame *frame = &sw_vector_last (&self->frames);

  if (ending != SW_NONE)
    sw_tree_builder_follow (self, sw_survivors_prune (&self->survivors, ending, 0));
  self->stacks.length = frame->first_stack;
  self->levels.length = frame->first_level;
}

/* The innermost node that all readings of the frame below the innermost have open. */
static guint32
find_calling_node (const SwTreeBuilder *self)
{
  const SwTreeFrame *callee = &sw_vector_last (&self->frames);
  const SwTreeFrame *frame = callee - 1;
  const SwTreeStack *stack = &self->stacks.items[frame->first_stack];
  guint32 node = frame->instance;

  for (guint32 depth = 0; frame->first_stack < callee->first_stack; depth++)
    {
      for (const SwTreeStack *other = stack; other < self->stacks.items + callee->first_stack;
           other++)
        if (other->depth == depth || self->levels.items[other->first + depth].length > 1
            || self->levels.items[other->first + depth].nodes[0]
                   != self->levels.items[stack->first + depth].nodes[0])
          return node;
      node = self->levels.items[stack->first + depth].nodes[0];
    }
  return node;
}

static void
begin_instance (SwTreeBuilder *self, const SwHistoryMark *mark)
{
  const SwParseInstance *instance = self->history->subsets->subsets.items[mark->subset].instance;
  guint32 parent = self->frames.length > 1 ? find_calling_node (self) : SW_NONE;
  SwTreeFrame *frame = &sw_vector_last (&self->frames);

  frame->instance =
      instance != NULL
          ? sw_tree_builder_add_node (self, SW_PARSE_INSTANCE, instance->use.number, parent)
          : sw_tree_builder_add_node (self, SW_PARSE_UNKNOWN, SW_NONE, parent);
  frame->is_scanner = instance != NULL && instance->is_scanner;
  frame->token_start = self->p;
}

/* An instance that the run only passed through, between two steps, is left out. */
static void
end_instance (SwTreeBuilder *self, const SwHistoryMark *mark)
{
  guint32 number = sw_vector_last (&self->frames).instance;
  gboolean is_passing =
      mark[-1].kind == SW_HISTORY_BEGIN && mark[-1].position == mark->position && number > 0;

  follow_ending (self, mark->ending);
  sw_tree_builder_close_node (self, &self->nodes.items[number],
                              mark->is_complete ? SW_MOVE_CLOSE : SW_MOVE_ABANDON);
  if (is_passing && self->nodes.length == number + 1)
    self->nodes.length--;
}

/* The nodes of a lexer's token end with it, and not with its trailing context. */
static void
cut_trailing_context (SwTreeBuilder *self)
{
  SwParseNode *node;

  while (sw_vector_last (&self->nodes).kind == SW_PARSE_RULE
         && sw_vector_last (&self->nodes).start >= self->p
         && sw_vector_last (&self->nodes).end != sw_vector_last (&self->nodes).start)
    self->nodes.length--;
  node = &sw_vector_last (&self->nodes) + 1;
  do
    {
      node--;
      node->start = MIN (node->start, self->p);
      node->end = MIN (node->end, self->p);
    }
  while (node->kind == SW_PARSE_RULE);
}

static void
end_token (SwTreeBuilder *self, const SwHistoryMark *mark)
{
  SwTreeFrame *frame = &sw_vector_last (&self->frames);

  follow_ending (self, mark->ending);
  if (mark->ending == SW_NONE)
    {
      guint32 node = sw_tree_builder_add_node (self, SW_PARSE_TOKEN,
                                               self->history->subsets->pattern_uses[mark->pattern],
                                               frame->instance);

      self->nodes.items[node].start = MIN (frame->token_start, self->p);
      self->nodes.items[node].end = self->p;
    }
  else if (self->history->subsets->machine->lexer != NULL)
    cut_trailing_context (self);
  frame->token_start = self->p = mark->next_p;
}

static void
pass_mark (SwTreeBuilder *self, const SwHistoryMark *mark)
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
                    (SwTreeFrame){ .first_stack = self->stacks.length, self->levels.length });
  else if (mark->kind == SW_HISTORY_RETURN)
    self->frames.length--;
}

static gboolean
build (SwTreeBuilder *self, const SwLimits *limits, GCancellable *cancellable, GError **error)
{
  const SwHistory *history = self->history;
  g_autofree guint32 *steps = sw_survivors_prune_history (&self->survivors, history);
  guint32 position = 0;

  sw_vector_reserve (&self->levels, 1);
  sw_vector_reserve (&self->stacks, 1);
  sw_vector_push (&self->frames, (SwTreeFrame){ 0 });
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
          sw_tree_builder_follow (self, steps[position]);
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
  SwTreeBuilder self = { history, .survivors = { history->subsets } };
  gboolean is_built = build (&self, limits, cancellable, error);

  sw_tree_builder_clear (&self);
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
