#include "engine/base/digraph.h"

static gboolean
is_followed (SwDigraphEdge edge)
{
  return edge.from != SW_NONE && edge.to != SW_NONE;
}

/* A counting sort of the edges by their source. */
static void
index_edges (SwDigraph *graph)
{
  const SwDigraphEdge *edges = graph->edges.items;

  graph->offsets = g_new0 (guint32, graph->n_nodes + 1);
  graph->adjacency = g_new (guint32, graph->edges.length + 1);
  for (guint32 i = 0; i < graph->edges.length; i++)
    if (is_followed (edges[i]))
      {
        g_assert (edges[i].from < graph->n_nodes && edges[i].to < graph->n_nodes);
        graph->offsets[edges[i].from]++;
      }
  for (guint32 node = 1; node <= graph->n_nodes; node++)
    graph->offsets[node] += graph->offsets[node - 1];
  for (guint32 i = graph->edges.length; i-- > 0;)
    if (is_followed (edges[i]))
      graph->adjacency[--graph->offsets[edges[i].from]] = i;
}

static void
drop_index (SwDigraph *graph)
{
  g_clear_pointer (&graph->offsets, g_free);
  g_clear_pointer (&graph->adjacency, g_free);
}

void
sw_digraph_reverse (SwDigraph *graph)
{
  SwDigraphEdge *edges = graph->edges.items;

  drop_index (graph);
  for (guint32 i = 0; i < graph->edges.length; i++)
    edges[i] = (SwDigraphEdge){ edges[i].to, edges[i].from };
}

void
sw_digraph_clear (SwDigraph *graph)
{
  drop_index (graph);
  sw_vector_clear (&graph->edges);
}

SwList
sw_digraph_get_out_edges (SwDigraph *graph, guint32 node)
{
  if (graph->offsets == NULL)
    index_edges (graph);
  return (SwList){ graph->adjacency + graph->offsets[node],
                   graph->offsets[node + 1] - graph->offsets[node] };
}

void
sw_digraph_continue_search (SwDigraph *graph, guint32 *tree, SwIndices *queue)
{
  for (guint32 head = 0; head < queue->length; head++)
    {
      SwList out = sw_digraph_get_out_edges (graph, queue->items[head]);

      for (guint32 i = 0; i < out.length; i++)
        {
          guint32 to = graph->edges.items[out.items[i]].to;

          if (tree[to] == SW_NONE)
            {
              tree[to] = out.items[i];
              sw_vector_push (queue, to);
            }
        }
    }
}

guint32 *
sw_digraph_search (SwDigraph *graph, const guint32 *starts, guint32 n_starts)
{
  guint32 *tree = g_new (guint32, graph->n_nodes + 1);
  g_auto (SwIndices) queue = { 0 };

  for (guint32 node = 0; node < graph->n_nodes; node++)
    tree[node] = SW_NONE;
  for (guint32 i = 0; i < n_starts; i++)
    {
      tree[starts[i]] = SW_DIGRAPH_ROOT;
      sw_vector_push (&queue, starts[i]);
    }
  sw_digraph_continue_search (graph, tree, &queue);
  return tree;
}

void
sw_digraph_list_postorder (SwDigraph *graph, const guint32 *roots, guint32 n_roots,
                           SwIndices *postorder)
{
  /* By node: 0 until it is reached, then one more than the number of its edges followed. */
  g_autofree guint32 *progress = g_new0 (guint32, graph->n_nodes + 1);
  g_auto (SwIndices) path = { 0 };

  for (guint32 i = 0; i < n_roots; i++)
    for (guint32 next = roots[i]; next != SW_NONE || path.length > 0;)
      {
        if (next != SW_NONE && progress[next] == 0)
          {
            progress[next] = 1;
            sw_vector_push (&path, next);
          }
        next = SW_NONE;
        if (path.length == 0)
          break;

        guint32 node = sw_vector_last (&path);
        SwList out = sw_digraph_get_out_edges (graph, node);

        if (progress[node] <= out.length)
          next = graph->edges.items[out.items[progress[node]++ - 1]].to;
        else
          sw_vector_push (postorder, path.items[--path.length]);
      }
}

/* Kosaraju's algorithm: in reverse postorder, what a node reaches backwards, and no earlier one
 * did, is its component. */
guint32 *
sw_digraph_find_components (SwDigraph *graph)
{
  guint32 *components = g_new (guint32, graph->n_nodes + 1);
  g_auto (SwIndices) postorder = { 0 };
  g_auto (SwIndices) members = { 0 };

  for (guint32 node = 0; node < graph->n_nodes; node++)
    {
      components[node] = SW_NONE;
      sw_vector_push (&members, node);
    }
  sw_digraph_list_postorder (graph, members.items, members.length, &postorder);
  sw_digraph_reverse (graph);
  for (guint32 i = postorder.length; i-- > 0;)
    {
      guint32 root = postorder.items[i];

      if (components[root] != SW_NONE)
        continue;
      components[root] = root;
      members.length = 0;
      sw_vector_push (&members, root);
      sw_digraph_continue_search (graph, components, &members);
      for (guint32 j = 0; j < members.length; j++)
        components[members.items[j]] = root;
    }
  sw_digraph_reverse (graph);
  return components;
}
