/* Ranks the boxes, and gives each box, label and passing arrow a slot in a column. */
#include "ui/chart/modes/placement-private.h"

#include "engine/base/digraph.h"
#include "engine/base/union-find.h"

#include <math.h>

/* Between a slot and the next in its column. */
#define BOX_SPACE 12.0
/* What an arrow needs of the side of a box. */
#define PORT_ROOM 10.0
#define LABEL_SPACE 8.0
#define LINE_SPACE 12.0
#define STRAIGHT_WEIGHT 16
#define UNRANKED G_MAXINT

/* Breadth first from a box. It goes just before those of its targets that have a rank, or just
 * after them if that would be beside the root, whose rank is -1. */
static void
rank_from (SwDigraph *graph, guint32 root, gboolean is_first, guint32 *tree, int *ranks)
{
  SwList arrows = sw_digraph_get_out_edges (graph, root);
  g_auto (SwIndices) queue = { 0 };
  int least = UNRANKED;

  for (guint32 i = 0; i < arrows.length; i++)
    least = MIN (least, ranks[graph->edges.items[arrows.items[i]].to]);
  ranks[root] = is_first ? -1 : least == UNRANKED ? 0 : least > 0 ? least - 1 : 1;
  tree[root] = SW_DIGRAPH_ROOT;
  sw_vector_push (&queue, root);
  sw_digraph_continue_search (graph, tree, &queue);
  for (const guint32 *box = queue.items + 1; box < queue.items + queue.length; box++)
    ranks[*box] = ranks[graph->edges.items[tree[*box]].from] + 1;
}

/* Moves boxes on until no arrow joins two of one rank: the longest paths, with the arrows that lead
 * back or close a cycle turned round. */
static void
deepen (const SwMapPlacement *placement, const guint32 *order, int *ranks)
{
  guint32 n = placement->n_boxes;
  g_autofree int *places = g_new (int, n);
  g_autofree int *shallow = g_memdup2 (ranks, n * sizeof *ranks);

  for (guint32 i = 0; i < n; i++)
    places[order[i]] = (int) (n - i);
  for (gboolean has_moved = TRUE; has_moved;)
    {
      has_moved = FALSE;
      for (guint32 i = 0; i < placement->n_arrows; i++)
        {
          guint32 a = placement->arrows[i].from;
          guint32 b = placement->arrows[i].to;
          gboolean is_forward =
              shallow[a] != shallow[b] ? shallow[a] < shallow[b] : places[a] < places[b];
          guint32 first = is_forward ? a : b;
          guint32 second = is_forward ? b : a;

          has_moved |= ranks[second] <= ranks[first];
          ranks[second] = MAX (ranks[second], ranks[first] + 1);
        }
    }
}

static int *
rank (const SwMapPlacement *placement)
{
  guint32 n = placement->n_boxes;
  g_auto (SwDigraph) graph = { .n_nodes = n };
  g_auto (SwIndices) roots = { 0 };
  g_auto (SwIndices) postorder = { 0 };
  g_autofree gboolean *is_target = g_new0 (gboolean, n);
  g_autofree guint32 *tree = NULL;
  int *ranks = g_new (int, n);

  for (guint32 i = 0; i < placement->n_arrows; i++)
    {
      sw_digraph_add_edge (&graph, placement->arrows[i].from, placement->arrows[i].to);
      is_target[placement->arrows[i].to] = TRUE;
    }
  if (placement->root != SW_NONE)
    sw_vector_push (&roots, placement->root);
  for (guint32 i = 0; i < 2 * n; i++)
    if (is_target[i % n] == (i >= n))
      sw_vector_push (&roots, i % n);
  for (guint32 i = 0; i < n; i++)
    ranks[i] = UNRANKED;

  tree = sw_digraph_search (&graph, NULL, 0);
  for (guint32 i = 0; i < roots.length; i++)
    if (ranks[roots.items[i]] == UNRANKED)
      rank_from (&graph, roots.items[i], roots.items[i] == placement->root, tree, ranks);
  sw_digraph_list_postorder (&graph, roots.items, roots.length, &postorder);
  if (!placement->is_shallow)
    deepen (placement, postorder.items, ranks);
  return ranks;
}

static void
add_slot (SwMapLayers *layers, SwLayout *layout, guint32 column, SwRect *rect, double space)
{
  guint32 reach = (guint32) ceil (((rect != NULL ? rect->height : 0) + space) / 2);

  sw_vector_push (&layers->slots, (SwMapSlot){ column, rect, 0 });
  sw_vector_push (&layout->boxes, (SwLayoutBox){ reach, reach });
  layers->n_columns = MAX (layers->n_columns, column + 2);
}

static void
add_boxes (SwMapLayers *layers, SwLayout *layout)
{
  SwMapPlacement *placement = layers->placement;
  guint32 n = placement->n_boxes;
  g_autofree int *ranks = rank (placement);
  g_autofree int *lows = g_memdup2 (ranks, n * sizeof *ranks); /* by part */
  g_autofree int *highs = g_memdup2 (ranks, n * sizeof *ranks);
  g_autofree int *shifts = g_new (int, n);
  int next = 0;

  for (guint32 i = 0; i < placement->n_arrows; i++)
    sw_union_find_merge (layers->parts, placement->arrows[i].from, placement->arrows[i].to);
  for (guint32 i = 0; i < n; i++)
    {
      guint32 part = layers->parts[i] = sw_union_find_get_root (layers->parts, i);

      lows[part] = MIN (lows[part], ranks[i]);
      highs[part] = MAX (highs[part], ranks[i]);
    }
  for (guint32 i = 0; i < n; i++)
    {
      shifts[i] = next - lows[i];
      next += layers->parts[i] == i ? highs[i] - lows[i] + 1 : 0;
    }
  for (guint32 i = 0; i < n; i++)
    add_slot (layers, layout, 2 * (ranks[i] + shifts[layers->parts[i]]), &placement->boxes[i],
              BOX_SPACE);
}

/* The layout's last boxes are those of the slots. */
static void
join (const SwMapLayers *layers, SwLayout *layout, guint32 a, guint32 b, guint32 weight)
{
  guint32 base = layout->boxes.length - layers->slots.length;
  gboolean is_forward = layers->slots.items[a].column < layers->slots.items[b].column;

  sw_vector_push (&layout->edges, (SwLayoutEdge){ base + (is_forward ? a : b),
                                                  base + (is_forward ? b : a), .weight = weight });
}

/* The count, among those of the arrows that meet each side of each box, for an arrow's end. */
static guint *
get_count (const SwMapLayers *layers, guint *counts, guint32 box, guint32 other)
{
  return &counts[2 * box + (layers->slots.items[other].column >= layers->slots.items[box].column)];
}

/* An arrow within a column turns in a slot of the next. Any other bends at its busier end. */
static void
add_arrow (SwMapLayers *layers, SwLayout *layout, SwPlacedArrow *arrow, guint *counts)
{
  guint32 from = layers->slots.items[arrow->from].column;
  guint32 to = layers->slots.items[arrow->to].column;
  guint32 n = from == to ? 1 : MAX (from, to) - MIN (from, to) - 1;
  gboolean bends_first = *get_count (layers, counts, arrow->from, arrow->to)
                         >= *get_count (layers, counts, arrow->to, arrow->from);
  guint32 weight = from == to ? 1 : n == 1 ? 4 : 2;
  guint32 last = arrow->from;

  for (guint32 i = 0; i < n; i++)
    {
      gboolean is_label = i == 0 && arrow->label.width > 0;

      add_slot (layers, layout, from <= to ? from + 1 + i : from - 1 - i,
                is_label ? &arrow->label : NULL, is_label ? LABEL_SPACE : LINE_SPACE);
      join (layers, layout, last, layers->slots.length - 1,
            i > 0 ? STRAIGHT_WEIGHT : weight + !bends_first);
      last = layers->slots.length - 1;
    }
  join (layers, layout, last, arrow->to, weight + bends_first);
  sw_vector_push (&layers->first_slots, layers->slots.length);
}

SwMapLayers
sw_map_layers_plan (SwMapPlacement *placement, SwLayout *layout)
{
  SwMapLayers layers = { .placement = placement, .parts = sw_union_find_new (placement->n_boxes) };
  g_autofree guint *counts = g_new0 (guint, 2 * (gsize) placement->n_boxes);

  add_boxes (&layers, layout);
  for (guint32 i = 0; i < placement->n_arrows; i++)
    {
      ++*get_count (&layers, counts, placement->arrows[i].from, placement->arrows[i].to);
      ++*get_count (&layers, counts, placement->arrows[i].to, placement->arrows[i].from);
    }
  for (gsize i = 0; placement->may_grow && i < placement->n_boxes; i++)
    {
      SwLayoutBox *box = &layout->boxes.items[layout->boxes.length - placement->n_boxes + i];
      double *height = &placement->boxes[i].height;

      *height = fmax (
          *height, PORT_ROOM * (MAX (counts[2 * i], counts[2 * i + 1]) + (i != placement->root)));
      box->above = box->below = (guint32) ceil ((*height + BOX_SPACE) / 2);
    }
  sw_vector_push (&layers.first_slots, layers.slots.length);
  for (guint32 i = 0; i < placement->n_arrows; i++)
    add_arrow (&layers, layout, &placement->arrows[i], counts);
  return layers;
}

void
sw_map_layers_clear (SwMapLayers *layers)
{
  g_free (layers->parts);
  sw_vector_clear (&layers->slots);
  sw_indices_clear (&layers->first_slots);
}
