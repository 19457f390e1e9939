/* A dense machine gives a tall chart: a few wide forks, with a long list of stubs beside each node.
 * Its arrows would climb for screens on end, and take their labels out of sight. This cuts subtrees
 * off until each piece is about as high as a screen, so that the pieces can fill a page. */
#include "engine/base/compare.h"
#include "ui/chart/states/layered-private.h"

#define PIECE_HEIGHT 800.0

/* A node and its descendants, in a spanning forest of the arrows between neighbouring ranks. */
typedef struct Subtree Subtree;
struct Subtree
{
  const SwChartNode *node;
  Subtree *parent; /* in the rank before; NULL once it is cut off */
  double labels;   /* the height of the label boxes that leave the node */
  double children; /* the height of those that it has kept so far */
  double height;
};

static double
get_loop_height (const SwConnector *connector)
{
  return connector != NULL ? connector->height + SW_LOOP_HEIGHT : 0;
}

static Subtree *
measure_subtrees (const SwLayeredChart *chart)
{
  Subtree *subtrees = g_new0 (Subtree, chart->n_nodes);

  for (guint i = 0; i < chart->n_nodes; i++)
    {
      const SwChartNode *node = &chart->nodes[i];

      subtrees[i].node = node;
      subtrees[i].height = node->height + SW_NODE_SPACE + get_loop_height (node->above)
                           + get_loop_height (node->below);
    }
  for (guint i = 0; i < chart->connectors.length; i++)
    {
      const SwConnector *connector = chart->connectors.items[i];
      Subtree *from;

      if (connector->kind != SW_CONNECTOR_ARROW && connector->kind != SW_CONNECTOR_STUBS)
        continue;
      from = &subtrees[connector->from->index];
      from->labels += connector->height + SW_LABEL_SPACE;
      from->height = MAX (from->height, from->labels);
      if (connector->kind == SW_CONNECTOR_ARROW && connector->to->rank == connector->from->rank + 1
          && subtrees[connector->to->index].parent == NULL)
        subtrees[connector->to->index].parent = from;
    }
  return subtrees;
}

/* The last rank comes first. */
static int
compare_ranks (gconstpointer first, gconstpointer second)
{
  return SW_COMPARE ((*(Subtree *const *) second)->node->rank,
                     (*(Subtree *const *) first)->node->rank);
}

static int
compare_heights (const void *first, const void *second)
{
  const Subtree *a = *(Subtree *const *) first;
  const Subtree *b = *(Subtree *const *) second;

  return a->height != b->height ? (a->height > b->height ? 1 : -1)
                                : SW_COMPARE (a->node->state, b->node->state);
}

/* Each parent keeps its shortest subtrees, as many as fit beside it. */
static void
prune_rank (Subtree **rank, guint n_subtrees)
{
  for (guint i = 0; i < n_subtrees; i++)
    rank[i]->height = MAX (rank[i]->height, rank[i]->children);
  qsort ((void *) rank, n_subtrees, sizeof (Subtree *), compare_heights);
  for (guint i = 0; i < n_subtrees; i++)
    {
      Subtree *parent = rank[i]->parent;

      if (parent != NULL
          && parent->children + rank[i]->height <= MAX (PIECE_HEIGHT, parent->height))
        parent->children += rank[i]->height;
      else
        rank[i]->parent = NULL;
    }
}

guint *
sw_layered_chart_find_subtrees (const SwLayeredChart *chart)
{
  g_autofree Subtree *subtrees = measure_subtrees (chart);
  g_autoptr (GPtrArray) order = g_ptr_array_sized_new (chart->n_nodes);
  guint *groups = g_new0 (guint, chart->n_nodes);
  Subtree **sorted;

  for (guint i = 0; i < chart->n_nodes; i++)
    g_ptr_array_add (order, &subtrees[i]);
  g_ptr_array_sort (order, compare_ranks);
  sorted = (Subtree **) order->pdata;
  for (guint first = 0, end = 0; first < order->len; first = end)
    {
      while (end < order->len && sorted[end]->node->rank == sorted[first]->node->rank)
        end++;
      prune_rank (sorted + first, end - first);
    }
  for (guint i = order->len; i-- > 0;)
    groups[sorted[i]->node->index] =
        sorted[i]->parent != NULL ? groups[sorted[i]->parent->node->index] : i;
  return groups;
}
