/* The searches of small random graphs, against the distances that Floyd and Warshall's algorithm
 * gives. */
#include "engine/base/digraph.h"
#include "engine/base/union-find.h"

#define N_GRAPHS 500
#define MAX_NODES 9
#define FAR 100

typedef struct
{
  SwDigraph graph;
  guint distances[MAX_NODES][MAX_NODES];
} Sample;

static void
sample_init (Sample *sample, guint seed, gboolean is_symmetric)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  int n = g_rand_int_range (rand, 1, MAX_NODES + 1);

  sample->graph = (SwDigraph){ .n_nodes = n };
  for (int a = 0; a < n; a++)
    for (int b = 0; b < n; b++)
      sample->distances[a][b] = a == b ? 0 : FAR;
  for (int i = g_rand_int_range (rand, 0, 2 * n); i > 0; i--)
    {
      guint32 from = g_rand_int_range (rand, 0, n);
      guint32 to = g_rand_int_range (rand, -1, n); /* -1 is SW_NONE */

      sw_digraph_add_edge (&sample->graph, from, to);
      if (to != SW_NONE && to != from)
        sample->distances[from][to] = 1;
      if (to != SW_NONE && to != from && is_symmetric)
        sample->distances[to][from] = 1;
    }
  for (int via = 0; via < n; via++)
    for (int a = 0; a < n; a++)
      for (int b = 0; b < n; b++)
        sample->distances[a][b] =
            MIN (sample->distances[a][b], sample->distances[a][via] + sample->distances[via][b]);
}

static guint
get_depth (const SwDigraph *graph, const guint32 *tree, guint32 node)
{
  guint depth = 0;

  if (tree[node] == SW_NONE)
    return FAR;
  for (; tree[node] != SW_DIGRAPH_ROOT; node = graph->edges.items[tree[node]].from, depth++)
    g_assert_cmpuint (graph->edges.items[tree[node]].to, ==, node);
  return depth;
}

static void
test_breadth_first_paths_are_shortest (void)
{
  for (guint seed = 0; seed < N_GRAPHS; seed++)
    {
      Sample sample;

      sample_init (&sample, seed, FALSE);

      guint32 last = sample.graph.n_nodes - 1;
      g_autofree guint32 *tree = sw_digraph_search (&sample.graph, (guint32[]){ 0, last }, 2);

      for (guint32 node = 0; node <= last; node++)
        g_assert_cmpuint (get_depth (&sample.graph, tree, node), ==,
                          MIN (sample.distances[0][node], sample.distances[last][node]));
      sw_digraph_reverse (&sample.graph);

      g_autofree guint32 *backwards = sw_digraph_search (&sample.graph, &last, 1);

      for (guint32 node = 0; node <= last; node++)
        g_assert_cmpuint (get_depth (&sample.graph, backwards, node), ==,
                          sample.distances[node][last]);
      sw_digraph_clear (&sample.graph);
    }
}

static void
test_earlier_edges_come_first (void)
{
  static const SwDigraphEdge edges[] = { { 1, 3 }, { 0, 2 }, { 0, 1 }, { 2, 3 }, { 3, 0 } };
  g_auto (SwDigraph) graph = { .n_nodes = 5 };
  g_auto (SwIndices) queue = { 0 };
  g_auto (SwIndices) postorder = { 0 };
  guint32 tree[] = { SW_DIGRAPH_ROOT, SW_NONE, SW_NONE, SW_NONE, SW_NONE };
  static const guint32 expected_tree[] = { SW_DIGRAPH_ROOT, 2, 1, 3, SW_NONE };
  static const guint32 expected_queue[] = { 0, 2, 1, 3 };
  static const guint32 expected_postorder[] = { 3, 2, 1, 0, 4 };

  for (guint i = 0; i < G_N_ELEMENTS (edges); i++)
    sw_digraph_add_edge (&graph, edges[i].from, edges[i].to);
  sw_vector_push (&queue, 0);
  sw_digraph_continue_search (&graph, tree, &queue);
  g_assert_cmpmem (tree, sizeof tree, expected_tree, sizeof expected_tree);
  g_assert_cmpmem (queue.items, queue.length * sizeof (guint32), expected_queue,
                   sizeof expected_queue);
  sw_digraph_list_postorder (&graph, (guint32[]){ 0, 1, 4 }, 3, &postorder);
  g_assert_cmpmem (postorder.items, postorder.length * sizeof (guint32), expected_postorder,
                   sizeof expected_postorder);
}

static void
test_components_are_the_nodes_that_reach_each_other (void)
{
  for (guint seed = 0; seed < N_GRAPHS; seed++)
    {
      Sample sample;

      sample_init (&sample, seed, FALSE);

      g_autofree guint32 *components = sw_digraph_find_components (&sample.graph);

      for (guint32 a = 0; a < sample.graph.n_nodes; a++)
        for (guint32 b = 0; b < sample.graph.n_nodes; b++)
          g_assert_cmpint (components[a] == components[b], ==,
                           sample.distances[a][b] < FAR && sample.distances[b][a] < FAR);
      sw_digraph_clear (&sample.graph);
    }
}

static void
test_merged_sets_are_the_connected_nodes (void)
{
  for (guint seed = 0; seed < N_GRAPHS; seed++)
    {
      Sample sample;

      sample_init (&sample, seed, TRUE);

      g_autofree guint32 *sets = sw_union_find_new (sample.graph.n_nodes);

      for (guint32 i = 0; i < sample.graph.edges.length; i++)
        if (sample.graph.edges.items[i].to != SW_NONE)
          sw_union_find_merge (sets, sample.graph.edges.items[i].from,
                               sample.graph.edges.items[i].to);
      for (guint32 a = 0; a < sample.graph.n_nodes; a++)
        for (guint32 b = 0; b < sample.graph.n_nodes; b++)
          g_assert_cmpint (sw_union_find_get_root (sets, a) == sw_union_find_get_root (sets, b), ==,
                           sample.distances[a][b] < FAR);
      g_assert_cmpint (sw_union_find_merge (sets, 0, sample.graph.n_nodes - 1), ==,
                       sample.distances[0][sample.graph.n_nodes - 1] >= FAR);
      sw_digraph_clear (&sample.graph);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/digraph/shortest-paths", test_breadth_first_paths_are_shortest);
  g_test_add_func ("/digraph/order", test_earlier_edges_come_first);
  g_test_add_func ("/digraph/components", test_components_are_the_nodes_that_reach_each_other);
  g_test_add_func ("/union-find/sets", test_merged_sets_are_the_connected_nodes);
  return g_test_run ();
}
