#include "ui/chart/states/choose.h"

/* The states that lead to the centre of a neighbourhood get this many of its edges. */
#define PREDECESSOR_EDGES (SW_NEIGHBOURHOOD_EDGES / 4 + 1)
/* One busy state never counts for more edges than this, so it always has neighbours. */
#define MAX_STATE_COST (SW_NEIGHBOURHOOD_EDGES / 8 + 1)

typedef struct
{
  const SwMachine *machine;
  SwIndices states; /* the centre is the first */
  guint8 *is_chosen;
  int budget; /* in edges */
} Neighbourhood;

/* Chooses states in the order of a breadth-first search from the first n_starts of those chosen,
 * each for the price of its edges, until the budget is spent. */
static void
grow (Neighbourhood *self, SwDigraph *graph, guint32 n_starts)
{
  g_auto (SwIndices) queue = { 0 };
  g_autofree guint32 *tree = NULL;

  if (self->budget <= 0)
    return;
  tree = sw_digraph_search (graph, NULL, 0);
  sw_indices_append (&queue, self->states.items, n_starts);
  for (guint32 i = 0; i < n_starts; i++)
    tree[queue.items[i]] = SW_DIGRAPH_ROOT;
  sw_digraph_continue_search (graph, tree, &queue);
  for (guint32 i = 0; i < queue.length && self->budget > 0; i++)
    if (!self->is_chosen[queue.items[i]])
      {
        self->is_chosen[queue.items[i]] = TRUE;
        self->budget -=
            (int) CLAMP (self->machine->states[queue.items[i]].n_edges, 1, MAX_STATE_COST);
        sw_vector_push (&self->states, queue.items[i]);
      }
}

/* Returns a flag for each state. A few predecessors of the centre come first, then its successors,
 * and then those of all that are chosen. */
static guint8 *
find_neighbourhood (const SwMachine *machine, SwDigraph *graph, guint32 center)
{
  g_auto (SwDigraph) reverse = { .n_nodes = graph->n_nodes };
  Neighbourhood self = { machine, { 0 }, g_malloc0 (machine->n_states), PREDECESSOR_EDGES };

  if (center == SW_NONE || center == machine->error)
    return self.is_chosen;
  for (guint32 i = 0; i < graph->edges.length; i++)
    sw_digraph_add_edge (&reverse, graph->edges.items[i].to, graph->edges.items[i].from);
  sw_vector_push (&self.states, center);
  self.is_chosen[center] = TRUE;
  grow (&self, &reverse, 1);
  self.budget += SW_NEIGHBOURHOOD_EDGES - PREDECESSOR_EDGES;
  grow (&self, graph, 1);
  grow (&self, graph, self.states.length);
  grow (&self, &reverse, self.states.length);
  sw_vector_clear (&self.states);
  return self.is_chosen;
}

/* Searches breadth-first from the start, then from each entry point, then from what is left. */
static SwIndices
order_all_states (const SwMachine *machine, SwDigraph *graph, guint32 start)
{
  g_autofree guint32 *tree = sw_digraph_search (graph, NULL, 0);
  g_auto (SwIndices) queue = { 0 };
  SwIndices order = { 0 };

  for (guint32 i = 0; i <= machine->n_entries + machine->n_states; i++)
    {
      guint32 root = i == 0                    ? start
                     : i <= machine->n_entries ? machine->entries[i - 1].state
                                               : i - 1 - machine->n_entries;

      if (root == SW_NONE || root == machine->error || tree[root] != SW_NONE)
        continue;
      tree[root] = SW_DIGRAPH_ROOT;
      queue.length = 0;
      sw_vector_push (&queue, root);
      sw_digraph_continue_search (graph, tree, &queue);
      sw_indices_append (&order, queue.items, queue.length);
    }
  return order;
}

static SwIndices
choose_from_machine (const SwMachine *machine, const GArray *jumps, const SwChartOptions *options)
{
  g_auto (SwDigraph) graph = sw_jumps_build_graph (machine, jumps, TRUE);
  SwIndices order = order_all_states (machine, &graph, options->start);
  g_autofree guint8 *is_chosen = NULL;
  guint32 kept = 0;

  if (options->around == SW_NONE || MAX (machine->n_edges, order.length) <= SW_NEIGHBOURHOOD_EDGES)
    return order;
  is_chosen = find_neighbourhood (
      machine, &graph, options->around == machine->error ? options->start : options->around);
  for (guint32 i = 0; i < order.length; i++)
    if (is_chosen[order.items[i]])
      order.items[kept++] = order.items[i];
  order.length = kept;
  return order;
}

SwIndices
sw_choose_states (const SwMachine *machine, const GArray *jumps, const SwChartOptions *options)
{
  SwIndices states = { 0 };

  if (options->path == NULL)
    return choose_from_machine (machine, jumps, options);
  sw_indices_append (&states, options->path->states.items, options->path->states.length);
  return states;
}
