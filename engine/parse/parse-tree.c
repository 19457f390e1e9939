#include "engine/base/escape.h"
#include "engine/machine/describe.h"
#include "engine/parse/parse-tree-private.h"

#define NODES_IN_EXTENT 1024
#define MAX_NAME_LENGTH 60

/* The keys that some consecutive nodes span. */
struct SwParseExtent
{
  guint32 start;
  guint32 end;
};

void
sw_parse_tree_init (SwParseTree *tree, const SwCompilation *compilation, SwParseNodes nodes)
{
  SwParseNode *all = nodes.items;

  *tree = (SwParseTree){ compilation, all, nodes.length, FALSE,
                         g_new (struct SwParseExtent, nodes.length / NODES_IN_EXTENT + 1) };
  for (guint32 i = 0; i < nodes.length; i++)
    {
      g_assert (all[i].parent == SW_NONE || all[i].parent < i);
      all[i].after = i + 1;
      all[i].depth = all[i].parent != SW_NONE ? all[all[i].parent].depth + 1 : 0;
      tree->extents[i / NODES_IN_EXTENT] = (struct SwParseExtent){ SW_NONE, 0 };
    }
  /* Where an action moved p back, a node grows to hold its children. */
  for (guint32 i = nodes.length; i-- > 0;)
    {
      struct SwParseExtent *extent = &tree->extents[i / NODES_IN_EXTENT];
      SwParseNode *parent = all[i].parent != SW_NONE ? &all[all[i].parent] : &all[i];

      parent->after = MAX (parent->after, all[i].after);
      parent->start = MIN (parent->start, all[i].start);
      parent->end = MAX (parent->end, all[i].end);
      extent->start = MIN (extent->start, all[i].start);
      extent->end = MAX (extent->end, all[i].end);
    }
}

void
sw_parse_tree_clear (SwParseTree *tree)
{
  g_free ((SwParseNode *) tree->nodes);
  g_free (tree->extents);
}

/* A pattern that only embeds actions in a rule goes by that rule's name. */
static const SwExpr *
find_named (const SwExpr *expr)
{
  while (expr->kind == SW_EXPR_AUGMENTED)
    expr = expr->augmented.operand;
  return expr;
}

char *
sw_parse_node_dup_name (const SwParseTree *tree, const SwParseNode *node)
{
  GString *name = g_string_new (NULL);
  const SwExpr *expr = NULL;

  if (node->kind == SW_PARSE_UNKNOWN)
    g_string_append (name, "?");
  else if (node->kind == SW_PARSE_CAPTURE)
    sw_describe_action (name, tree->compilation->machine, node->index, MAX_NAME_LENGTH);
  else if ((expr = find_named (sw_uses_get (tree->compilation->uses, node->index).expr))->kind
           == SW_EXPR_REFERENCE)
    sw_append_printable (name, expr->definition->name, -1);
  else
    sw_describe_pattern (name, expr->span, MAX_NAME_LENGTH);
  return g_string_free (name, FALSE);
}

SwSpan
sw_parse_node_get_definition (const SwParseTree *tree, const SwParseNode *node)
{
  const SwExpr *expr;

  if (node->kind == SW_PARSE_UNKNOWN)
    return (SwSpan){ 0 };
  if (node->kind == SW_PARSE_CAPTURE)
    return tree->compilation->machine->actions[node->index].span;
  expr = sw_uses_get (tree->compilation->uses, node->index).expr;
  if (sw_expr_is_default_rule (expr))
    return (SwSpan){ 0 };
  return node->kind == SW_PARSE_TOKEN ? expr->span : expr->definition->span;
}

void
sw_parse_tree_find (const SwParseTree *tree, guint32 start, guint32 end, SwIndices *nodes)
{
  for (guint32 first = 0; first < tree->n_nodes; first += NODES_IN_EXTENT)
    {
      const struct SwParseExtent *extent = &tree->extents[first / NODES_IN_EXTENT];

      if (extent->start >= end || extent->end < start)
        continue;
      for (guint32 i = first; i < MIN (first + NODES_IN_EXTENT, tree->n_nodes); i++)
        if (tree->nodes[i].start < end
            && MAX (tree->nodes[i].end, tree->nodes[i].start + 1) > start)
          sw_vector_push (nodes, i);
    }
}
