/* Decides which arrows are better drawn as stubs, and which rank each node stands in. */
#include "engine/base/digraph.h"
#include "engine/base/union-find.h"
#include "ui/chart/states/layered-private.h"

/* A chart of up to this many arrows, and labels, draws every arrow in full. */
#define MAX_SPARSE_ARROWS 30
#define MAX_SPARSE_LABELS 50
/* A node that this many others lead to is a hub. */
#define HUB_ARROWS 7
/* This many arrows out of one node, to nodes that others reach first, are better as a list. */
#define FORK_ARROWS 4
/* In a dense chart, the eye loses an arrow that passes more ranks than this. */
#define MAX_SPAN 5
/* Arrows outside the breadth-first tree are what crosses, and what costs Graphviz its time. They
 * may pass this many ranks in all, and one more for each node. */
#define SPARE_SPANS 40

typedef SW_VECTOR (SwConnector *) Arrows;

/* Fills arrows with those that have not been cut. */
static const Arrows *
list_arrows (const SwLayeredChart *chart, Arrows *arrows)
{
  arrows->length = 0;
  for (guint32 i = 0; i < chart->connectors.length; i++)
    if (chart->connectors.items[i]->kind == SW_CONNECTOR_ARROW)
      sw_vector_push (arrows, chart->connectors.items[i]);
  return arrows;
}

static guint
get_span (const SwConnector *arrow)
{
  return ABS ((int) arrow->to->rank - (int) arrow->from->rank);
}

/* Nodes come nearest first, so the first arrow into a later node ends a shortest path to it. */
static void
find_tree (const SwLayeredChart *chart, const Arrows *arrows)
{
  g_autofree guint8 *is_reached = g_malloc0 (chart->n_nodes);

  for (guint32 i = 0; i < arrows->length; i++)
    {
      SwConnector *arrow = arrows->items[i];

      is_reached[arrow->from->index] = TRUE;
      arrow->is_in_tree = !is_reached[arrow->to->index];
      is_reached[arrow->to->index] = TRUE;
    }
}

static SwDigraph
build_graph (const SwLayeredChart *chart, const Arrows *arrows)
{
  SwDigraph graph = { .n_nodes = chart->n_nodes };

  for (guint32 i = 0; i < arrows->length; i++)
    sw_digraph_add_edge (&graph, arrows->items[i]->from->index, arrows->items[i]->to->index);
  return graph;
}

/* Cuts the arrows into hubs, those of a node that forks to where others lead already, and those
 * that go far back up the tree in a cycle. Followed forwards, one of these would drag the start's
 * own neighbours to the end of the chart. */
static void
cut_hubs_and_far_returns (SwLayeredChart *chart, const Arrows *arrows)
{
  g_autofree guint *in_degrees = g_new0 (guint, chart->n_nodes);
  g_autofree guint *n_outside = g_new0 (guint, chart->n_nodes); /* of the tree, by source */
  g_autofree guint *depths = g_new0 (guint, chart->n_nodes);
  g_auto (SwDigraph) graph = build_graph (chart, arrows);
  g_autofree guint32 *cycles = sw_digraph_find_components (&graph);

  for (guint32 i = 0; i < arrows->length; i++)
    {
      in_degrees[arrows->items[i]->to->index]++;
      n_outside[arrows->items[i]->from->index] += !arrows->items[i]->is_in_tree;
    }
  for (guint32 i = 0; i < arrows->length; i++)
    {
      guint32 from = arrows->items[i]->from->index;
      guint32 to = arrows->items[i]->to->index;

      if (arrows->items[i]->is_in_tree)
        depths[to] = depths[from] + 1;
      else if (in_degrees[to] >= HUB_ARROWS || n_outside[from] >= FORK_ARROWS
               || (depths[from] > depths[to] + MAX_SPAN && cycles[from] == cycles[to]))
        sw_layered_chart_cut (chart, arrows->items[i]);
    }
}

/* Longest-path ranking, once a depth-first search has turned round the arrows that close cycles. */
static void
assign_ranks (SwLayeredChart *chart, const Arrows *arrows)
{
  g_auto (SwDigraph) graph = build_graph (chart, arrows);
  g_auto (SwIndices) roots = { 0 };
  g_auto (SwIndices) postorder = { 0 };
  g_autofree guint8 *is_ranked = g_malloc0 (chart->n_nodes);

  for (guint32 i = 0; i < chart->n_nodes; i++)
    {
      chart->nodes[i].rank = chart->nodes[i].n_arrows = 0;
      sw_vector_push (&roots, i);
    }
  sw_digraph_list_postorder (&graph, roots.items, roots.length, &postorder);
  for (guint32 i = postorder.length; i-- > 0;)
    {
      SwList out = sw_digraph_get_out_edges (&graph, postorder.items[i]);

      is_ranked[postorder.items[i]] = TRUE;
      for (guint32 j = 0; j < out.length; j++)
        {
          SwConnector *arrow = arrows->items[out.items[j]];

          arrow->from->n_arrows++;
          arrow->is_backward = is_ranked[arrow->to->index];
          if (!arrow->is_backward)
            arrow->to->rank = MAX (arrow->to->rank, arrow->from->rank + 1);
        }
    }

  /* A node that nothing leads to moves up to its nearest successor. */
  for (guint32 i = 0; i < chart->n_nodes; i++)
    {
      SwList out = sw_digraph_get_out_edges (&graph, i);
      guint rank = G_MAXUINT;

      for (guint32 j = 0; chart->nodes[i].rank == 0 && j < out.length; j++)
        rank = MIN (rank, arrows->items[out.items[j]]->to->rank - 1);
      if (rank != G_MAXUINT)
        chart->nodes[i].rank = rank;
    }
}

/* The longest span that the chart can afford, outside its tree. */
static guint
find_affordable_span (const SwLayeredChart *chart, const Arrows *arrows)
{
  guint cost[MAX_SPAN + 1] = { 0 };
  guint budget = SPARE_SPANS + chart->n_nodes;
  guint span;

  for (guint32 i = 0; i < arrows->length; i++)
    if ((span = get_span (arrows->items[i])) <= MAX_SPAN)
      cost[span] += span - (arrows->items[i]->is_in_tree ? 1 : 0);
  for (span = 1; span <= MAX_SPAN && cost[span] <= budget; span++)
    budget -= cost[span];
  return span - 1;
}

/* Each node keeps an arrow from the rank before it, so the chart holds together. */
static void
cut_long_arrows (SwLayeredChart *chart, const Arrows *arrows)
{
  g_autofree guint8 *is_held = g_malloc0 (chart->n_nodes);
  guint max_span = find_affordable_span (chart, arrows);

  for (guint32 i = 0; i < arrows->length; i++)
    {
      SwConnector *arrow = arrows->items[i];

      if (!arrow->is_backward && get_span (arrow) == 1 && !is_held[arrow->to->index])
        is_held[arrow->to->index] = TRUE;
      else if (get_span (arrow) > max_span)
        sw_layered_chart_cut (chart, arrow);
    }
}

/* The heavy edges of the tree, as in a heavy-path decomposition. */
static void
find_heavy_arrows (const SwLayeredChart *chart, const Arrows *arrows)
{
  g_autofree guint *sizes = g_new0 (guint, chart->n_nodes);
  g_autofree guint *largest = g_new0 (guint, chart->n_nodes);

  for (guint32 i = arrows->length; i-- > 0;)
    if (arrows->items[i]->is_in_tree)
      {
        guint32 from = arrows->items[i]->from->index;
        guint size = sizes[arrows->items[i]->to->index];

        sizes[from] += size + 1;
        largest[from] = MAX (largest[from], size);
      }
  for (guint32 i = 0; i < arrows->length; i++)
    {
      SwConnector *arrow = arrows->items[i];

      arrow->is_heavy = arrow->is_in_tree && sizes[arrow->to->index] == largest[arrow->from->index];
    }
}

/* The node that each piece goes on from, by root; or SW_NONE. */
static guint32 *
find_sources (const SwLayeredChart *chart, guint32 *components)
{
  g_autofree guint32 *nodes = g_new (guint32, chart->summary->machine->n_states); /* by state */
  g_autofree guint *ranks = g_new0 (guint, chart->n_nodes); /* by root: its first with an entry */
  guint32 *sources = g_new (guint32, chart->n_nodes);

  for (guint32 i = 0; i < chart->summary->machine->n_states; i++)
    nodes[i] = SW_NONE;
  for (guint32 i = 0; i < chart->n_nodes; i++)
    {
      nodes[chart->nodes[i].state] = i;
      sources[i] = SW_NONE;
      ranks[i] = G_MAXUINT;
    }
  for (const SwChartNode *node = chart->nodes; node < chart->nodes + chart->n_nodes; node++)
    {
      guint32 root = sw_union_find_get_root (components, node->index);
      const SwChartRow *row = node->entry != NULL ? node->entry->last_label->row : NULL;

      if (row == NULL || node->rank >= ranks[root])
        continue;
      ranks[root] = node->rank;
      if (row->kind != SW_ROW_CONTINUATION || chart->contents->max_width > 0)
        sources[root] = SW_NONE;
      else if (nodes[row->source] != SW_NONE)
        sources[root] = nodes[row->source];
      else
        sources[root] = nodes[chart->summary->parents[node->state]];
    }
  return sources;
}

/* The root of each piece, in reading order: a piece comes right after the one that it goes on from,
 * or after all that goes on from an earlier place there. A path is in the order of its run. */
static SwIndices
order_pieces (const SwLayeredChart *chart, guint32 *components)
{
  g_autofree guint32 *sources = find_sources (chart, components);
  g_autofree guint8 *is_met = g_malloc0 (chart->n_nodes);
  g_auto (SwDigraph) tree = { .n_nodes = chart->n_nodes };
  g_auto (SwIndices) roots = { 0 };
  g_auto (SwIndices) stack = { 0 };
  SwIndices order = { 0 };

  for (guint32 i = 0; i < chart->n_nodes; i++)
    {
      guint32 root = sw_union_find_get_root (components, i);

      if (is_met[root])
        continue;
      is_met[root] = TRUE;
      sw_vector_push (&roots, root);
      if (sources[root] != SW_NONE)
        sw_digraph_add_edge (&tree, sw_union_find_get_root (components, sources[root]), root);
    }
  memset (is_met, 0, chart->n_nodes);
  for (guint32 i = 0; i < roots.length; i++)
    for (sw_vector_push (&stack, roots.items[i]); stack.length > 0;)
      {
        guint32 root = stack.items[--stack.length];
        SwList out = sw_digraph_get_out_edges (&tree, root);

        if (is_met[root])
          continue;
        is_met[root] = TRUE;
        sw_vector_push (&order, root);
        for (guint32 j = out.length; j-- > 0;)
          sw_vector_push (&stack, tree.edges.items[out.items[j]].to);
      }
  return order;
}

/* Gives each connected component, whose ranks all start from 0 until then, a range of its own. */
static void
separate_pieces (SwLayeredChart *chart, const Arrows *arrows)
{
  g_autofree guint32 *components = sw_union_find_new (chart->n_nodes);
  g_autofree guint *n_ranks = g_new0 (guint, chart->n_nodes); /* both by root */
  g_autofree guint *first_ranks = g_new0 (guint, chart->n_nodes);
  g_auto (SwIndices) order = { 0 };
  guint end = 0;

  for (guint32 i = 0; i < arrows->length; i++)
    sw_union_find_merge (components, arrows->items[i]->to->index, arrows->items[i]->from->index);
  for (guint32 i = 0; i < chart->n_nodes; i++)
    {
      guint32 root = sw_union_find_get_root (components, i);

      /* A spare rank keeps its last stubs out of the column of the next piece's entries. */
      n_ranks[root] = MAX (n_ranks[root], chart->nodes[i].rank + 2);
    }
  order = order_pieces (chart, components);
  chart->first_ranks.length = chart->piece_sections.length = 0;
  for (guint32 i = 0; i < order.length; i++)
    {
      guint32 root = order.items[i];

      sw_vector_push (&chart->first_ranks, end);
      sw_vector_push (&chart->piece_sections, chart->summary->sections[chart->nodes[root].state]);
      first_ranks[root] = end;
      end += n_ranks[root];
    }
  sw_vector_push (&chart->first_ranks, end);
  for (guint32 i = 0; i < chart->n_nodes; i++)
    chart->nodes[i].rank += first_ranks[sw_union_find_get_root (components, i)];
}

/* Ranks the nodes by the arrows that are left, drops emptied connectors, and frees the list. */
static void
finish (SwLayeredChart *chart, Arrows *arrows)
{
  guint32 kept = 0;

  assign_ranks (chart, list_arrows (chart, arrows));
  find_heavy_arrows (chart, arrows);
  separate_pieces (chart, arrows);
  sw_vector_clear (arrows);
  for (guint32 i = 0; i < chart->connectors.length; i++)
    if (chart->connectors.items[i]->n_labels > 0)
      {
        chart->connectors.items[i]->index = kept;
        chart->connectors.items[kept++] = chart->connectors.items[i];
      }
  chart->connectors.length = kept;
}

void
sw_layered_chart_rank (SwLayeredChart *chart)
{
  Arrows arrows = { 0 };

  find_tree (chart, list_arrows (chart, &arrows));
  if (arrows.length > MAX_SPARSE_ARROWS
      || (chart->summary->rows.length > MAX_SPARSE_LABELS && arrows.length > HUB_ARROWS))
    {
      cut_hubs_and_far_returns (chart, &arrows);
      assign_ranks (chart, list_arrows (chart, &arrows));
      cut_long_arrows (chart, &arrows);
    }
  finish (chart, &arrows);
}

void
sw_layered_chart_break (SwLayeredChart *chart, const guint *groups)
{
  g_autofree guint8 *is_held = g_malloc0 (chart->n_nodes);
  Arrows arrows = { 0 };

  list_arrows (chart, &arrows);
  for (guint32 i = 0; i < arrows.length; i++)
    {
      const SwConnector *arrow = arrows.items[i];

      if (!arrow->is_backward && groups[arrow->from->index] == groups[arrow->to->index])
        is_held[arrow->to->index] = TRUE;
    }
  for (guint32 i = 0; i < arrows.length; i++)
    {
      SwConnector *arrow = arrows.items[i];

      if (groups[arrow->from->index] == groups[arrow->to->index])
        continue;
      if (!arrow->is_backward && !is_held[arrow->to->index])
        sw_layered_chart_add_continuation (chart, arrow);
      sw_layered_chart_cut (chart, arrow);
    }
  finish (chart, &arrows);
}
