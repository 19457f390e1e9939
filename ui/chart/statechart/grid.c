#include "ui/chart/statechart/grid.h"

#include "engine/base/union-find.h"

#include <math.h>

/* On each side of a slot. */
#define NODE_SPACE 13
#define LABEL_SPACE 6
#define LINE_SPACE 7

#define CORNER_DISTANCE 48

#define STRAIGHT_WEIGHT 8
#define END_WEIGHT 2

/* Frames that follow each other downwards had best be wide, and those side by side tall. */
static const double aspects[SW_N_FLOWS] = { 2.6, 1.1 };

static guint32
add_slot (SwSlotGrid *grid, SwSlot slot)
{
  sw_vector_push (&grid->slots, slot);
  return grid->slots.length - 1;
}

/* Its loop is on the right or above, and its note opposite. */
static SwSlot
measure_node (SwNestedNode *node, SwFlow flow)
{
  SwRect rect = node->places[flow].rect;
  SwPoint size = sw_flow_turn (flow, (SwPoint){ rect.width, rect.height });
  SwPoint loops = sw_flow_turn (flow, node->loops.size);
  SwPoint note = sw_flow_turn (flow, (SwPoint){ node->note.width + 2 * SW_NODE_PADDING_Y,
                                                node->note.height + 2 * SW_NODE_PADDING_Y });
  double loop_reach = size.x / 2 + (node->loops.first != NULL ? SW_LOOP_REACH + loops.x : 0);
  double note_reach = size.x / 2 + (node->note.n_lines > 0 ? SW_NOTE_GAP + note.x : 0);

  return (SwSlot){ .node = node,
                   .before = flow == SW_FLOW_DOWN ? note_reach : loop_reach,
                   .after = flow == SW_FLOW_DOWN ? loop_reach : note_reach,
                   .length = MAX (MAX (size.y, loops.y), node->note.n_lines > 0 ? note.y : 0) };
}

/* The layers that there could be are numbered: 0 for the first border, then for each rank one for
 * the labels before it and one for its nodes, then one for labels and one for the last border. */
static guint32
find_end_layer (const SwNestedLink *link, guint side)
{
  if (link->ends[side] != NULL)
    return 2 * link->ends[side]->rank + 2;
  return side == 0 ? 0 : 2 * link->frame->n_ranks + 2;
}

/* Labels stand next to the source. SW_NONE if it has none. */
static guint32
find_label_layer (const SwNestedLink *link)
{
  if (link->arrow->link != link || link->arrow->labels.size.y == 0)
    return SW_NONE;
  return link->arrow->is_backward ? find_end_layer (link, 1) - 1 : find_end_layer (link, 0) + 1;
}

/* For each layer that there could be, how many before it are used. */
static guint32 *
number_layers (SwSlotGrid *grid)
{
  const SwNestedNode *frame = grid->frame;
  guint32 n = 2 * frame->n_ranks + 3;
  guint32 *numbers = g_new0 (guint32, n);

  for (guint32 i = 0; i < frame->children.length; i++)
    numbers[2 * frame->children.items[i]->rank + 2] = 1;
  for (guint32 i = 0; i < frame->links.length; i++)
    {
      const SwNestedLink *link = frame->links.items[i];

      numbers[find_end_layer (link, 0)] = numbers[find_end_layer (link, 1)] = 1;
      if (find_label_layer (link) != SW_NONE)
        numbers[find_label_layer (link)] = 1;
    }
  for (guint32 i = 0; i < n; i++)
    {
      guint32 is_used = numbers[i];

      numbers[i] = grid->n_layers;
      grid->n_layers += is_used;
    }
  return numbers;
}

static guint32
find_slot (const SwSlotGrid *grid, const SwNestedNode *node)
{
  guint32 slot = 0;

  while (grid->slots.items[slot].node != node)
    slot++;
  return slot;
}

static SwTrack
add_track (SwSlotGrid *grid, const SwNestedLink *link, const guint32 *layers)
{
  guint32 first = layers[find_end_layer (link, 0)];
  guint32 last = layers[find_end_layer (link, 1)];
  guint32 labelled = find_label_layer (link) != SW_NONE ? layers[find_label_layer (link)] : SW_NONE;
  SwPoint size = sw_flow_turn (grid->flow, link->arrow->labels.size);
  SwTrack track = { .label = SW_NONE };

  for (guint32 layer = first; layer <= last; layer++)
    {
      const SwNestedNode *node = layer == first  ? link->ends[0]
                                 : layer == last ? link->ends[1]
                                                 : NULL;
      guint32 slot;

      if (node != NULL)
        slot = find_slot (grid, node);
      else if (layer == labelled)
        slot = track.label =
            add_slot (grid, (SwSlot){ NULL, layer, size.x / 2, size.x / 2, .length = size.y });
      else
        slot = add_slot (grid, (SwSlot){ .layer = layer });
      sw_vector_push (&track.slots, slot);
    }
  return track;
}

double
sw_link_get_crossing (const SwNestedLink *link, guint side, SwFlow flow)
{
  const SwNestedLink *inner = link->inner[side];
  const SwNestedRoute *route = &inner->routes[flow];
  SwRect region;

  if (!inner->frame->is_tiled)
    return sw_flow_turn (flow, route->points[side == 0 ? route->n_points - 1 : 0]).x;
  region = inner->ends[side]->places[flow].rect;
  return sw_flow_turn (flow, (SwPoint){ region.x, region.y }).x
         + sw_link_get_crossing (inner, side, flow);
}

/* From the middle of the node at that end. An arrow that ends on a frame keeps to one side of those
 * that pass into it, and one from a dot to the corner where reading starts. */
static gint32
get_offset (const SwNestedLink *link, guint side, SwFlow flow)
{
  const SwNestedNode *node = link->ends[side];
  double low = INFINITY;
  double high = -INFINITY;
  double half;

  if (node == NULL || node->kind != SW_NESTED_FRAME)
    return 0;
  half = sw_flow_turn (flow,
                       (SwPoint){ node->places[flow].rect.width, node->places[flow].rect.height })
             .x
         / 2;
  if (link->inner[side] != NULL)
    return (gint32) lround (sw_link_get_crossing (link, side, flow) - half);
  for (guint32 i = 0; i < link->frame->links.length; i++)
    {
      const SwNestedLink *other = link->frame->links.items[i];

      if (other->ends[side] == node && other->inner[side] != NULL)
        {
          low = fmin (low, sw_link_get_crossing (other, side, flow) - half);
          high = fmax (high, sw_link_get_crossing (other, side, flow) - half);
        }
    }
  if (low <= high)
    return (gint32) (low + high > 0 ? (low - half) / 2 : (high + half) / 2);
  if (side == 1 && link->frame->links.length == 1 && link->ends[0] != NULL
      && link->ends[0]->kind == SW_NESTED_GLYPH)
    return (gint32) MIN (CORNER_DISTANCE - half, 0);
  return 0;
}

/* A line that must bend does so where it parts from others, or joins them. */
static guint32
weigh_end (const SwNestedLink *link, guint side)
{
  const SwNestedNode *node = link->ends[side];

  if (node == NULL)
    return STRAIGHT_WEIGHT;
  return END_WEIGHT + (node->n_ports[!side] == 1 || link->inner[side] != NULL ? 2 : 0)
         + !link->arrow->is_backward;
}

static void
add_edges (const SwSlotGrid *grid, const SwNestedLink *link, const SwTrack *track, SwLayout *layout)
{
  for (guint32 i = 1; i < track->slots.length; i++)
    {
      SwLayoutEdge edge = { grid->first_box + track->slots.items[i - 1],
                            grid->first_box + track->slots.items[i], .weight = STRAIGHT_WEIGHT };

      if (i == 1)
        {
          edge.weight = weigh_end (link, 0);
          edge.left_offset = get_offset (link, 0, grid->flow);
        }
      if (i + 1 == track->slots.length)
        {
          edge.weight = MIN (edge.weight, weigh_end (link, 1));
          edge.right_offset = get_offset (link, 1, grid->flow);
        }
      sw_vector_push (&layout->edges, edge);
    }
}

static SwLayoutBox
get_box (const SwSlot *slot)
{
  guint32 space = slot->node != NULL ? NODE_SPACE : slot->length > 0 ? LABEL_SPACE : LINE_SPACE;

  return (SwLayoutBox){ (guint32) ceil (slot->before) + space,
                        (guint32) ceil (slot->after) + space };
}

SwSlotGrid
sw_slot_grid_plan (SwNestedNode *frame, SwFlow flow, SwLayout *layout)
{
  SwSlotGrid grid = { frame, flow, .first_box = layout->boxes.length };
  g_autofree guint32 *layers = number_layers (&grid);

  for (guint32 i = 0; i < frame->children.length; i++)
    {
      SwNestedNode *child = frame->children.items[i];

      sw_node_choose_size (child, flow, aspects[flow]);
      add_slot (&grid, measure_node (child, flow));
      grid.slots.items[i].layer = layers[2 * child->rank + 2];
    }
  grid.tracks = g_new (SwTrack, frame->links.length);
  for (guint32 i = 0; i < frame->links.length; i++)
    {
      grid.tracks[i] = add_track (&grid, frame->links.items[i], layers);
      add_edges (&grid, frame->links.items[i], &grid.tracks[i], layout);
    }
  for (guint32 i = 0; i < grid.slots.length; i++)
    sw_vector_push (&layout->boxes, get_box (&grid.slots.items[i]));
  return grid;
}

/* Puts a connected component as near to those before it as their outline, by layer, allows. */
static void
pack (SwSlotGrid *grid, guint32 *components, guint32 root, const double *solution, double *outline)
{
  double shift = -INFINITY;
  double least = INFINITY;

  for (guint32 i = 0; i < grid->slots.length; i++)
    if (sw_union_find_get_root (components, i) == root)
      {
        double left = solution[i] - get_box (&grid->slots.items[i]).above;

        shift = MAX (shift, outline[grid->slots.items[i].layer] - left);
        least = MIN (least, left);
      }
  shift = MAX (shift, -least);
  for (guint32 i = 0; i < grid->slots.length; i++)
    if (sw_union_find_get_root (components, i) == root)
      {
        SwSlot *slot = &grid->slots.items[i];

        slot->x = solution[i] + shift;
        outline[slot->layer] = MAX (outline[slot->layer], slot->x + get_box (slot).below);
      }
}

double
sw_slot_grid_place (SwSlotGrid *grid, const double *solution)
{
  g_autofree guint32 *components = sw_union_find_new (grid->slots.length);
  g_autofree guint8 *is_packed = g_new0 (guint8, grid->slots.length + 1);
  g_autofree double *outline = g_new0 (double, grid->n_layers + 1);
  SwSlot *slots = grid->slots.items;
  double left = INFINITY;
  double width = 0;

  for (const SwTrack *track = grid->tracks; track < grid->tracks + grid->frame->links.length;
       track++)
    for (guint32 i = 1; i < track->slots.length; i++)
      sw_union_find_merge (components, track->slots.items[i], track->slots.items[0]);
  for (guint32 i = 0; i < grid->slots.length; i++)
    {
      guint32 root = sw_union_find_get_root (components, i);

      if (!is_packed[root])
        pack (grid, components, root, solution + grid->first_box, outline);
      is_packed[root] = TRUE;
      left = MIN (left, slots[i].x - slots[i].before);
    }
  for (guint32 i = 0; i < grid->slots.length; i++)
    {
      slots[i].x -= left;
      width = MAX (width, slots[i].x + slots[i].after);
    }
  return width;
}

void
sw_slot_grid_clear (SwSlotGrid *grid)
{
  for (guint32 i = 0; i < grid->frame->links.length; i++)
    sw_indices_clear (&grid->tracks[i].slots);
  g_free (grid->tracks);
  sw_vector_clear (&grid->slots);
}
