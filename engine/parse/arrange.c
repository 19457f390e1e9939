#include "engine/parse/arrange.h"

#include "engine/base/bisect.h"
#include "engine/base/digraph.h"

#include <string.h>

static gboolean
holds (const SwParseNode *node, const SwHistoryCapture *capture)
{
  return node->start <= capture->start && capture->end <= node->end && node->end != SW_NONE
         && !node->is_repeated && !node->is_ambiguous;
}

/* The innermost node around a capture; of several with just its text, the outermost rule. */
static guint32
find_holder (const SwParseNodes *nodes, const SwIndices *certain, const SwHistoryCapture *capture)
{
  const SwParseNode *all = nodes->items;
  guint32 last = capture->start + (capture->end > capture->start);
  guint32 after = SW_BISECT (i, certain->length, all[certain->items[i]].start < last);
  guint32 node = certain->items[MAX (after, 1) - 1];

  while (node != SW_NONE && !holds (&all[node], capture))
    node = all[node].parent;
  while (node != SW_NONE && all[node].kind == SW_PARSE_RULE)
    {
      const SwParseNode *outer = &all[all[node].parent];

      if (outer->kind == SW_PARSE_INSTANCE || outer->start != capture->start
          || outer->end != capture->end || outer->is_ambiguous)
        break;
      node = all[node].parent;
    }
  return node;
}

static void
add_captures (SwParseNodes *nodes, const SwHistory *history)
{
  g_auto (SwIndices) certain = { 0 };

  for (guint32 i = 0; history->captures.length > 0 && i < nodes->length; i++)
    if (!nodes->items[i].is_ambiguous)
      sw_vector_push (&certain, i);
  for (guint32 i = 0; i < history->captures.length; i++)
    {
      const SwHistoryCapture *capture = &history->captures.items[i];

      /* An action that is embedded twice reads the same text twice. */
      if (i == 0 || memcmp (capture, capture - 1, sizeof *capture) != 0)
        sw_vector_push (nodes, (SwParseNode){ capture->start, capture->end, capture->action,
                                              find_holder (nodes, &certain, capture),
                                              .kind = SW_PARSE_CAPTURE });
    }
}

static guint32
find_parent (const SwParseNode *nodes, guint32 node)
{
  guint32 parent = nodes[node].parent;

  while (parent != SW_NONE && nodes[parent].after != SW_NONE
         && (nodes[parent].end == SW_NONE || nodes[parent].end < nodes[node].end))
    parent = nodes[parent].after;
  return parent;
}

/* Of siblings that begin together, empty ones come first, and then a capture. */
static int
compare_siblings (gconstpointer a, gconstpointer b, gpointer data)
{
  const SwParseNode *pair[] = { (SwParseNode *) data + *(const guint32 *) a,
                                (SwParseNode *) data + *(const guint32 *) b };
  guint64 ranks[2];

  for (guint i = 0; i < 2; i++)
    ranks[i] = (guint64) pair[i]->start << 2 | (pair[i]->end > pair[i]->start) << 1
               | (pair[i]->kind != SW_PARSE_CAPTURE);
  return (ranks[0] > ranks[1]) - (ranks[0] < ranks[1]);
}

/* Pushes a node's children so that the first is on top. */
static void
push_children (SwIndices *pending, SwList children, const SwParseNodes *nodes, gboolean is_lexer,
               SwIndices *scratch)
{
  /* A lexer's tokens stay in the order of the run, which unput() can take back a long way. */
  gboolean keeps_order =
      is_lexer && children.length > 0 && nodes->items[children.items[0]].kind != SW_PARSE_RULE;
  gboolean is_sorted = TRUE;

  for (guint32 i = 1; i < children.length && is_sorted && !keeps_order; i++)
    is_sorted = compare_siblings (&children.items[i - 1], &children.items[i], nodes->items) <= 0;
  if (!is_sorted)
    {
      scratch->length = 0;
      sw_indices_append (scratch, children.items, children.length);
      g_qsort_with_data (scratch->items, (int) scratch->length, sizeof (guint32), compare_siblings,
                         nodes->items);
      children.items = scratch->items;
    }
  for (guint32 i = children.length; i-- > 0;)
    sw_vector_push (pending, children.items[i]);
}

void
sw_parse_nodes_arrange (SwParseNodes *nodes, const SwHistory *history)
{
  g_auto (SwDigraph) family = { 0 };
  g_auto (SwIndices) pending = { 0 };
  g_auto (SwIndices) scratch = { 0 };
  SwParseNodes arranged = { 0 };
  gboolean is_lexer = history->subsets->machine->lexer != NULL;
  guint32 top;

  add_captures (nodes, history);
  top = nodes->length;
  family.n_nodes = top + 1;
  /* Each edge leads to the node of its own number. */
  for (guint32 i = 0; i < top; i++)
    {
      guint32 parent = nodes->items[i].parent = find_parent (nodes->items, i);

      sw_digraph_add_edge (&family, parent != SW_NONE ? parent : top,
                           nodes->items[i].end != SW_NONE ? i : SW_NONE);
    }
  sw_vector_reserve (&arranged, top);
  push_children (&pending, sw_digraph_get_out_edges (&family, top), nodes, is_lexer, &scratch);
  while (pending.length > 0)
    {
      guint32 number = pending.items[--pending.length];
      SwParseNode node = nodes->items[number];

      /* From here on, `after` is where a node has gone. */
      nodes->items[number].after = arranged.length;
      node.parent = node.parent != SW_NONE ? nodes->items[node.parent].after : SW_NONE;
      sw_vector_push (&arranged, node);
      push_children (&pending, sw_digraph_get_out_edges (&family, number), nodes, is_lexer,
                     &scratch);
    }
  sw_vector_clear (nodes);
  *nodes = arranged;
}
