/* Breaks the chart of a path into lines of a given width, first fit, in the order of the run. */
#include "ui/chart/scene.h"
#include "ui/chart/states/layered-private.h"

/* What a rank takes besides its nodes and label boxes, and more for each pixel of its height, in
 * which lines climb. */
#define RANK_SPACE 54.0
#define SPACE_PER_HEIGHT 0.2
#define NODE_HEIGHT 50.0
/* "from 123", with its arrow. */
#define CONTINUATION_WIDTH 90.0
/* Around a tag's name, and for the longer lines of a stub's label. */
#define TAG_SPACE 50.0
#define MAX_LINE_HEIGHT 1400.0

typedef struct
{
  const SwLayeredChart *chart;
  GPtrArray **leaving; /* by node: its arrows and stubs */
  guint *lines;        /* by node; G_MAXUINT until it has one */
  guint *order;        /* the nodes by rank, so that every arrow but a backward one leads on */
} Wrapper;

typedef struct
{
  double node_width;
  double label_width;
  double height;
} Rank;

static int
compare_ranks (gconstpointer first, gconstpointer second, gpointer nodes)
{
  return (int) ((SwChartNode *) nodes)[*(const guint *) first].rank
         - (int) ((SwChartNode *) nodes)[*(const guint *) second].rank;
}

static double
get_tag_width (const SwChartNode *node)
{
  return SW_TAG_ARROW_WIDTH + node->name.columns * SW_SMALL_PITCH + TAG_SPACE;
}

/* Adds a node to its rank, and pushes the nodes that it leads to past that. */
static void
measure_node (const Wrapper *self, const SwChartNode *node, guint *depths, Rank *ranks)
{
  const GPtrArray *leaving = self->leaving[node->index];
  Rank *rank = &ranks[depths[node->index]];
  double height = 0;

  rank->node_width = MAX (rank->node_width, sw_chart_node_get_full_width (node));
  for (guint i = 0; i < leaving->len; i++)
    {
      const SwConnector *connector = leaving->pdata[i];
      const SwChartNode *to = connector->to;
      gboolean is_cut = to != NULL && self->lines[to->index] != self->lines[node->index];
      /* The label of an arrow that points left stands on that side of its node. */
      Rank *own = connector->is_backward && !is_cut && rank > ranks ? rank - 1 : rank;

      own->label_width =
          MAX (own->label_width, connector->width + (is_cut ? get_tag_width (to) : 0));
      height += connector->height + SW_LABEL_SPACE;
      if (to != NULL && !is_cut && !connector->is_backward)
        depths[to->index] = MAX (depths[to->index], depths[node->index] + 1);
    }
  rank->height += MAX (height, NODE_HEIGHT);
}

static gboolean
fits (const Wrapper *self, guint line)
{
  const SwLayeredChart *chart = self->chart;
  g_autofree guint *depths = g_new0 (guint, chart->n_nodes);
  g_autofree Rank *ranks = g_new0 (Rank, chart->n_nodes + 1);
  double start = CONTINUATION_WIDTH;
  double width = 0;

  for (guint i = 0; i < chart->n_nodes; i++)
    if (self->lines[self->order[i]] == line)
      {
        const SwChartNode *node = &chart->nodes[self->order[i]];

        if (node->entry != NULL)
          start = MAX (start, node->entry->width + RANK_SPACE / 2);
        measure_node (self, node, depths, ranks);
      }
  for (const Rank *rank = ranks; rank->height > 0; rank++)
    {
      if (rank->height > MAX_LINE_HEIGHT)
        return FALSE;
      width += rank->node_width + rank->label_width + RANK_SPACE
               + SPACE_PER_HEIGHT * (rank->height - NODE_HEIGHT);
    }
  return start + width - RANK_SPACE / 2 <= chart->contents->max_width - 2 * SW_SCENE_MARGIN;
}

/* By node, the one before it on the run that first came to it, or NULL. */
static const SwChartNode **
find_parents (Wrapper *self)
{
  const SwLayeredChart *chart = self->chart;
  const SwChartNode **parents = g_new0 (const SwChartNode *, chart->n_nodes);

  for (guint32 i = 0; i < chart->connectors.length; i++)
    {
      SwConnector *connector = chart->connectors.items[i];

      if (connector->kind == SW_CONNECTOR_ARROW || connector->kind == SW_CONNECTOR_STUBS)
        g_ptr_array_add (self->leaving[connector->from->index], connector);
      if (connector->kind == SW_CONNECTOR_ARROW && connector->from->index < connector->to->index
          && parents[connector->to->index] == NULL)
        parents[connector->to->index] = connector->from;
    }
  return parents;
}

guint *
sw_layered_chart_find_path_lines (const SwLayeredChart *chart)
{
  guint n_nodes = chart->n_nodes;
  Wrapper self = { chart, g_new (GPtrArray *, n_nodes), g_new (guint, n_nodes),
                   g_new (guint, n_nodes) };
  g_autofree const SwChartNode **parents = NULL;

  for (guint i = 0; i < n_nodes; i++)
    {
      self.leaving[i] = g_ptr_array_new ();
      self.lines[i] = G_MAXUINT;
      self.order[i] = i;
    }
  g_qsort_with_data (self.order, (int) n_nodes, sizeof (guint), compare_ranks, chart->nodes);
  parents = find_parents (&self);
  for (guint i = 0; i < n_nodes; i++)
    {
      const SwChartNode *parent = parents[i];

      /* The run comes back to an entry point, as for each token, so that line stays open. */
      if (parent != NULL
          && (self.lines[parent->index] == self.lines[i - 1] || parent->entry != NULL))
        self.lines[i] = self.lines[parent->index];
      if (self.lines[i] == G_MAXUINT || !fits (&self, self.lines[i]))
        self.lines[i] = i;
    }
  for (guint i = 0; i < n_nodes; i++)
    g_ptr_array_unref (self.leaving[i]);
  g_free ((void *) self.leaving);
  g_free (self.order);
  return self.lines;
}
