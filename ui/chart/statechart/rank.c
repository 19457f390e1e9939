#include "engine/base/digraph.h"
#include "ui/chart/statechart/nested.h"

#include <math.h>

/* The children of one frame, by their place among them. */
typedef struct
{
  SwNestedNode *frame;
  guint32 n_nodes;
  SwDigraph graph; /* an edge for each of the frame's arrows */
  SwIndices order; /* breadth first, from the start */
  guint32 *tree;   /* of that search */
  guint8 *leads;   /* a matrix: whether one must have a rank before another's */
} Ranking;

static gboolean
leads_to (const Ranking *self, guint32 from, guint32 to)
{
  return self->leads[(gsize) from * self->n_nodes + to];
}

/* What the start does not reach is searched from where no arrow leads, if there is such a place. */
static void
search (Ranking *self)
{
  g_autofree guint8 *is_target = g_new0 (guint8, self->n_nodes);

  for (guint32 i = 0; i < self->graph.edges.length; i++)
    if (self->graph.edges.items[i].from != SW_NONE && self->graph.edges.items[i].to != SW_NONE)
      is_target[self->graph.edges.items[i].to] = TRUE;
  self->tree = sw_digraph_search (&self->graph, NULL, 0);
  for (guint pass = 0; pass < 2; pass++)
    for (guint32 i = 0; i < self->n_nodes; i++)
      if (self->tree[i] == SW_NONE && (pass == 1 || i == 0 || !is_target[i]))
        {
          g_auto (SwIndices) queue = { 0 };

          self->tree[i] = SW_DIGRAPH_ROOT;
          sw_vector_push (&queue, i);
          sw_digraph_continue_search (&self->graph, self->tree, &queue);
          sw_indices_append (&self->order, queue.items, queue.length);
        }
}

static void
put_before (Ranking *self, guint32 first, guint32 second)
{
  gsize n = self->n_nodes;

  for (guint32 i = 0; i < n; i++)
    if (leads_to (self, i, first) && !leads_to (self, i, second))
      for (guint32 j = 0; j < n; j++)
        self->leads[i * n + j] |= self->leads[second * n + j];
}

/* An arrow runs with the flow unless that would close a cycle. */
static void
orient (Ranking *self, guint32 edge)
{
  SwDigraphEdge ends = self->graph.edges.items[edge];

  if (leads_to (self, ends.to, ends.from))
    self->frame->arrows.items[edge]->is_backward = TRUE;
  else
    put_before (self, ends.from, ends.to);
}

/* Nothing that leads back to the first state pushes it on, but what can stand beside its dot. */
static void
keep_start_first (Ranking *self)
{
  SwList starts = sw_digraph_get_out_edges (&self->graph, 0);
  guint32 first;

  if (starts.length != 1 || self->frame->children.items[0]->kind != SW_NESTED_GLYPH)
    return;
  first = self->graph.edges.items[starts.items[0]].to;
  for (guint32 i = 1; i < self->n_nodes; i++)
    if (i != first && self->tree[i] != SW_DIGRAPH_ROOT)
      put_before (self, first, i);
}

/* The search's own edges come first, so each state is further on than the one that leads to it. */
static void
orient_all (Ranking *self)
{
  for (gsize i = 0; i < self->n_nodes; i++)
    self->leads[i * self->n_nodes + i] = TRUE;
  keep_start_first (self);
  for (guint32 i = 0; i < self->n_nodes; i++)
    if (self->tree[self->order.items[i]] != SW_DIGRAPH_ROOT)
      orient (self, self->tree[self->order.items[i]]);
  for (guint32 i = 0; i < self->n_nodes; i++)
    {
      SwList edges = sw_digraph_get_out_edges (&self->graph, self->order.items[i]);

      for (guint32 j = 0; j < edges.length; j++)
        orient (self, edges.items[j]);
    }
}

/* In the order of the flow. NULL is the frame's border. */
static SwNestedNode *
get_end (const SwNestedArrow *arrow, guint side)
{
  return arrow->outer[arrow->is_backward ? !side : side];
}

static gboolean
joins_children (const SwNestedArrow *arrow)
{
  return arrow->outer[0] != NULL && arrow->outer[1] != NULL;
}

static void
rank_by_longest_paths (SwNestedNode *frame)
{
  for (gboolean has_moved = TRUE; has_moved;)
    {
      has_moved = FALSE;
      for (guint32 i = 0; i < frame->arrows.length; i++)
        {
          const SwNestedArrow *arrow = frame->arrows.items[i];

          if (joins_children (arrow) && get_end (arrow, 1)->rank <= get_end (arrow, 0)->rank)
            {
              get_end (arrow, 1)->rank = get_end (arrow, 0)->rank + 1;
              has_moved = TRUE;
            }
        }
    }
}

/* Moves a node on if that shortens its arrows, unless it is where the frame starts. Returns whether
 * it has any. */
static gboolean
tighten (const SwNestedNode *frame, SwNestedNode *node)
{
  guint32 latest = SW_NONE;
  guint n_before = 0;
  guint n_after = 0;
  gboolean is_start = node == frame->children.items[0];

  for (guint32 i = 0; i < frame->arrows.length; i++)
    {
      const SwNestedArrow *arrow = frame->arrows.items[i];

      is_start |= arrow->from->kind == SW_NESTED_GLYPH && arrow->from == frame->children.items[0]
                  && arrow->outer[1] == node;
      n_before += joins_children (arrow) && get_end (arrow, 1) == node;
      if (joins_children (arrow) && get_end (arrow, 0) == node)
        {
          latest = MIN (latest, get_end (arrow, 1)->rank - 1);
          n_after++;
        }
    }
  if (n_after > n_before && !is_start)
    node->rank = latest;
  return n_before + n_after > 0;
}

/* Those with no arrows make a block beside the rest. Regions stay side by side. */
static void
finish_ranks (Ranking *self)
{
  SwNestedNode *frame = self->frame;
  g_autoptr (GPtrArray) alone = g_ptr_array_new ();
  guint32 first;
  guint32 n_rows;

  for (guint32 i = self->n_nodes; i-- > 0;)
    {
      SwNestedNode *node = frame->children.items[self->order.items[i]];

      if (!tighten (frame, node))
        g_ptr_array_insert (alone, 0, node);
      frame->n_ranks = MAX (frame->n_ranks, node->rank + 1);
    }
  if (frame->vertex->kind == SW_VERTEX_PARALLEL)
    return;
  first = frame->n_ranks > 1;
  n_rows = (guint32) sqrt (alone->len);
  for (guint i = 0; i < alone->len; i++)
    {
      SwNestedNode *node = alone->pdata[i];

      node->rank = first + i % n_rows;
      frame->n_ranks = MAX (frame->n_ranks, node->rank + 1);
    }
}

static void
rank_children (SwNestedNode *frame, guint32 *places)
{
  guint32 n = frame->children.length;
  g_autofree guint8 *leads = g_new0 (guint8, (gsize) n * n);
  Ranking self = { frame, n, { .n_nodes = n }, .leads = leads };

  for (guint32 i = 0; i < n; i++)
    places[frame->children.items[i]->index] = i;
  for (guint32 i = 0; i < frame->arrows.length; i++)
    {
      SwNestedNode *const *outer = frame->arrows.items[i]->outer;

      sw_digraph_add_edge (&self.graph, outer[0] != NULL ? places[outer[0]->index] : SW_NONE,
                           outer[1] != NULL ? places[outer[1]->index] : SW_NONE);
    }
  search (&self);
  orient_all (&self);
  rank_by_longest_paths (frame);
  finish_ranks (&self);
  sw_digraph_clear (&self.graph);
  sw_indices_clear (&self.order);
  g_free (self.tree);
}

static SwNestedLink *
add_link (SwNestedChart *chart, const SwNestedArrow *arrow, SwNestedNode *frame,
          SwNestedNode *before, SwNestedNode *after)
{
  SwNestedLink link = { .arrow = arrow, .frame = frame, .ends = { before, after } };

  sw_vector_push (&frame->links, sw_arena_copy (chart->arena, &link, sizeof link));
  if (before != NULL)
    before->n_ports[1]++;
  if (after != NULL)
    after->n_ports[0]++;
  return sw_vector_last (&frame->links);
}

/* The links from a node out to the border of a frame around it. Returns the outermost. */
static SwNestedLink *
add_inner_links (SwNestedChart *chart, const SwNestedArrow *arrow, guint side)
{
  SwNestedNode *outer = get_end (arrow, side);
  SwNestedLink *inner = NULL;

  for (SwNestedNode *node = (side == 1) != arrow->is_backward ? arrow->to : arrow->from;
       outer != NULL && node != outer; node = node->parent)
    {
      SwNestedLink *link =
          add_link (chart, arrow, node->parent, side == 0 ? node : NULL, side == 1 ? node : NULL);

      link->inner[side] = inner;
      node->parent->is_crossed = TRUE;
      inner = link;
    }
  return inner;
}

/* An arrow between a frame and what it holds takes the nearer border. */
static void
cut (SwNestedChart *chart, SwNestedArrow *arrow)
{
  const SwNestedNode *child = arrow->outer[arrow->outer[0] == NULL];

  if (!joins_children (arrow))
    arrow->is_backward = (2 * child->rank >= arrow->frame->n_ranks) == (arrow->outer[0] == NULL);
  arrow->link = add_link (chart, arrow, arrow->frame, get_end (arrow, 0), get_end (arrow, 1));
  for (guint side = 0; side < 2; side++)
    arrow->link->inner[side] = add_inner_links (chart, arrow, side);
}

/* Tiles leave no room between them, so each arrow must pass straight into one. */
static gboolean
can_tile (const SwNestedNode *frame)
{
  if (frame->vertex->kind != SW_VERTEX_PARALLEL || frame->arrows.length > 0)
    return FALSE;
  for (guint32 i = 0; i < frame->links.length; i++)
    if (frame->links.items[i]->inner[0] == NULL && frame->links.items[i]->inner[1] == NULL)
      return FALSE;
  for (guint32 i = 0; i < frame->children.length; i++)
    {
      const SwNestedNode *child = frame->children.items[i];

      if (child->kind == SW_NESTED_GLYPH || child->loops.first != NULL || child->note.n_lines > 0)
        return FALSE;
    }
  return frame->children.length > 0;
}

void
sw_nested_chart_rank (SwNestedChart *chart)
{
  g_autofree guint32 *places = g_new (guint32, chart->nodes.length);

  for (guint32 i = 0; i < chart->nodes.length; i++)
    {
      SwNestedNode *frame = chart->nodes.items[i];

      if (frame->children.length > 0)
        rank_children (frame, places);
      for (guint32 j = 0; j < frame->arrows.length; j++)
        cut (chart, frame->arrows.items[j]);
      frame->is_tiled = frame->kind == SW_NESTED_FRAME && can_tile (frame);
    }
}
