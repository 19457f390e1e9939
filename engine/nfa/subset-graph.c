#include "engine/nfa/subset-graph.h"

void
sw_subset_graph_free (SwSubsetGraph *graph)
{
  sw_nfa_closures_clear (&graph->closures);
  g_free (graph->subsets);
  g_free (graph->transitions);
  g_free (graph->edges);
  g_free (graph->items);
  g_free (graph);
}

const SwNfaTag *
sw_nfa_edge_find_action (const SwSubsetGraph *graph, guint32 edge, guint32 action)
{
  const SwNfaTag *tag;

  if (!(sw_nfa_edge_get_path (graph, edge)->flags & SW_PATH_HAS_ACTION))
    return NULL;
  for (guint32 i = 0; (tag = sw_nfa_edge_get_tag (graph, edge, i)) != NULL; i++)
    if (tag->kind == SW_TAG_ACTION && tag->embedding->action->index == action)
      return tag;
  return NULL;
}

gboolean
sw_nfa_edge_reads (const SwSubsetGraph *graph, guint32 edge, SwKey key)
{
  const SwNfaNode *node = sw_nfa_edge_get_node (graph, edge);

  return node->kind == SW_NFA_KEY
         && sw_keys_count (&graph->nfa->context->keys.sets.items[node->keys], key, key) > 0;
}
