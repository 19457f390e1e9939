#include "engine/base/digraph.h"

static void
chain_arrows (SwDigraph *graph)
{
  graph->heads = g_new0 (guint32, graph->n_nodes + 1);
  graph->chain = g_new (guint32, graph->arrows.length + 1);
  for (guint32 i = graph->arrows.length; i-- > 0;)
    {
      SwArrow arrow = graph->arrows.items[i];

      if (arrow.from == SW_NONE || arrow.to == SW_NONE)
        continue;
      graph->chain[i] = graph->heads[arrow.from];
      graph->heads[arrow.from] = i + 1;
    }
}

guint32 *
sw_digraph_search (SwDigraph *graph, const guint32 *starts, guint32 n_starts)
{
  guint32 *ways = g_new (guint32, graph->n_nodes + 1);
  g_auto (SwIndices) queue = { 0 };

  if (graph->heads == NULL)
    chain_arrows (graph);
  for (guint32 i = 0; i < graph->n_nodes; i++)
    ways[i] = SW_NONE;
  for (guint32 i = 0; i < n_starts; i++)
    {
      ways[starts[i]] = graph->arrows.length;
      sw_vector_push (&queue, starts[i]);
    }
  for (guint32 i = 0; i < queue.length; i++)
    for (guint32 a = graph->heads[queue.items[i]]; a != 0; a = graph->chain[a - 1])
      {
        guint32 to = graph->arrows.items[a - 1].to;

        if (ways[to] == SW_NONE)
          {
            ways[to] = a - 1;
            sw_vector_push (&queue, to);
          }
      }
  return ways;
}

/* Gabow's search by paths, without recursion. A component's number is that of its first node. */
guint32 *
sw_digraph_find_components (SwDigraph *graph)
{
  guint32 *components = g_new (guint32, graph->n_nodes + 1);
  g_autofree guint32 *places = g_new0 (guint32, graph->n_nodes + 1); /* in open, plus one */
  g_autofree guint32 *arrows = NULL; /* by node: the next to follow, plus one */
  g_auto (SwIndices) path = { 0 };
  g_auto (SwIndices) open = { 0 };   /* the nodes whose component is not known yet */
  g_auto (SwIndices) firsts = { 0 }; /* the places where a component may begin among them */

  if (graph->heads == NULL)
    chain_arrows (graph);
  arrows = g_memdup2 (graph->heads, (graph->n_nodes + 1) * sizeof *arrows);
  for (guint32 root = 0; root < graph->n_nodes; root++)
    for (guint32 next = places[root] == 0 ? root : SW_NONE; next != SW_NONE || path.length > 0;)
      {
        guint32 node;

        if (next != SW_NONE && places[next] == 0)
          {
            sw_vector_push (&path, next);
            sw_vector_push (&open, next);
            sw_vector_push (&firsts, places[next] = open.length);
          }
        while (next != SW_NONE && places[next] < sw_vector_last (&firsts))
          firsts.length--;
        node = sw_vector_last (&path);
        if (arrows[node] != 0)
          {
            next = graph->arrows.items[arrows[node] - 1].to;
            arrows[node] = graph->chain[arrows[node] - 1];
            continue;
          }
        next = SW_NONE;
        path.length--;
        if (places[node] != sw_vector_last (&firsts))
          continue;
        for (guint32 first = firsts.items[--firsts.length]; open.length >= first; open.length--)
          {
            components[sw_vector_last (&open)] = node;
            places[sw_vector_last (&open)] = SW_NONE;
          }
      }
  return components;
}

static void
forget_chains (SwDigraph *graph)
{
  g_clear_pointer (&graph->heads, g_free);
  g_clear_pointer (&graph->chain, g_free);
}

void
sw_digraph_reverse (SwDigraph *graph)
{
  forget_chains (graph);
  for (guint32 i = 0; i < graph->arrows.length; i++)
    graph->arrows.items[i] = (SwArrow){ graph->arrows.items[i].to, graph->arrows.items[i].from };
}

void
sw_digraph_clear (SwDigraph *graph)
{
  forget_chains (graph);
  sw_vector_clear (&graph->arrows);
}
