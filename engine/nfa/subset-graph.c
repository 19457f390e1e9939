#include "engine/nfa/subset-graph.h"

/* The cost of starting at a label, which no input can do by itself. */
#define LABEL_COST 1000
#define MAX_COST (G_MAXINT32 / 2)
/* Further passes of the search for shortest paths are made only while the budget lasts. */
#define MAX_FREE_PASSES 6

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

static void
follow (SwSubsetGraph *graph, guint32 number, SwIndices *queue)
{
  const SwSubsetTransition *transition = &graph->transitions[number];
  SwSubsetState *target = &graph->subsets[transition->target];
  guint32 cost =
      graph->subsets[transition->source].cost + sw_subset_transition_get_cost (transition);

  if (target->cost != SW_NONE || transition->is_partial)
    return;
  target->in = number;
  target->cost = MIN (cost, MAX_COST);
  for (guint32 e = transition->end_edge; e-- > transition->first_edge;)
    graph->items[graph->edges[e].to].in = e;
  sw_vector_push (queue, transition->target);
}

/* A breadth-first search that takes the transitions which steer only when it has no others. */
static void
search_forwards (SwSubsetGraph *graph, guint32 root, guint32 cost)
{
  g_auto (SwIndices) queue = { 0 };
  g_auto (SwIndices) deferred = { 0 };

  if (graph->subsets[root].cost != SW_NONE)
    return;
  graph->subsets[root].cost = cost;
  sw_vector_push (&queue, root);
  for (guint32 head = 0; head < queue.length;)
    {
      const SwSubsetState *subset = &graph->subsets[queue.items[head++]];

      for (guint32 t = subset->first_transition; t < subset->end_transition; t++)
        if (graph->transitions[t].kind == SW_SUBSET_KEY)
          follow (graph, t, &queue);
        else if (graph->transitions[t].kind == SW_SUBSET_STEER)
          sw_vector_push (&deferred, t);
      if (head < queue.length)
        continue;
      for (guint32 i = 0; i < deferred.length; i++)
        follow (graph, deferred.items[i], &queue);
      deferred.length = 0;
    }
}

/* One pass of Bellman and Ford's algorithm. Most edges lead to later subsets, so a pass from the
 * last to the first settles most items. Returns whether any got cheaper. */
static gboolean
relax_backwards (SwSubsetGraph *graph)
{
  gboolean has_changed = FALSE;

  for (guint32 e = graph->n_edges; e-- > 0;)
    {
      SwNfaItem *from = &graph->items[graph->edges[e].from];
      guint32 rest = sw_nfa_edge_get_rest (graph, e);
      guint32 cost = rest + sw_subset_transition_get_cost (sw_nfa_edge_get_transition (graph, e));

      /* Of equal paths, the first has the most readable key. */
      if (rest >= MAX_COST || cost > from->cost)
        continue;
      has_changed |= cost < from->cost;
      from->cost = cost;
      from->out = e;
    }
  return has_changed;
}

void
sw_subset_graph_find_shortest_paths (SwSubsetGraph *graph)
{
  gint64 n_passes = MAX_FREE_PASSES + *graph->budget / (graph->n_edges + 1);

  for (guint32 s = 0; s < graph->n_subsets; s++)
    graph->subsets[s].in = graph->subsets[s].cost = SW_NONE;
  for (guint32 root = 0; root < graph->n_roots; root++)
    search_forwards (graph, root, root > 0 ? LABEL_COST : 0);
  while (relax_backwards (graph) && n_passes > 0)
    n_passes--;
}
