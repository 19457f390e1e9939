#include "ui/chart/statechart/grid.h"

#include <math.h>

/* Between two layers, where lines bend. It grows with the widest bend, to keep that round. */
#define MIN_GAP 11.0
#define MIN_GAP_BETWEEN_NODES 20.0
#define MAX_GAP 130.0
#define GAP_PER_ROOT_OF_BEND 4.0

typedef struct
{
  double start; /* where lines must be straight, for its slots or for arrowheads */
  double end;
  double middle;
  double length;     /* of its longest slot */
  double bend;       /* the widest on the way into it */
  gboolean heads[2]; /* whether arrowheads meet it from before, and from after */
  gboolean has_nodes;
} Layer;

static guint32
get_layer (const SwSlotGrid *grid, const SwTrack *track, guint32 i)
{
  return grid->slots.items[track->slots.items[0]].layer + i;
}

static void
measure_track (const SwSlotGrid *grid, const SwNestedLink *link, const SwTrack *track,
               Layer *layers)
{
  guint head = !link->arrow->is_backward;

  for (guint32 i = 1; i < track->slots.length; i++)
    {
      Layer *layer = &layers[get_layer (grid, track, i)];

      layer->bend = fmax (layer->bend, fabs (sw_track_get_x (grid, track, i)
                                             - sw_track_get_x (grid, track, i - 1)));
    }
  if (link->ends[head] == link->arrow->to)
    layers[get_layer (grid, track, head ? track->slots.length - 1 : 0)].heads[!head] = TRUE;
}

static Layer *
place_layers (const SwSlotGrid *grid, double y)
{
  Layer *layers = g_new0 (Layer, grid->n_layers + 1);

  for (const SwSlot *slot = grid->slots.items; slot < grid->slots.items + grid->slots.length;
       slot++)
    {
      layers[slot->layer].length = MAX (layers[slot->layer].length, slot->length);
      layers[slot->layer].has_nodes = slot->node != NULL || layers[slot->layer].has_nodes;
    }
  for (guint32 i = 0; i < grid->frame->links.length; i++)
    measure_track (grid, grid->frame->links.items[i], &grid->tracks[i], layers);
  for (Layer *layer = layers; layer < layers + grid->n_layers; layer++)
    {
      if (layer > layers)
        {
          double least = layer[-1].has_nodes && layer->has_nodes ? MIN_GAP_BETWEEN_NODES
                         : layer[-1].length * layer->length > 0  ? MIN_GAP
                                                                 : 0;

          y += round (CLAMP (GAP_PER_ROOT_OF_BEND * sqrt (layer->bend), least, MAX_GAP));
        }
      layer->start = y;
      y += layer->heads[0] ? SW_ARROW_LENGTH : 0;
      layer->middle = y + layer->length / 2;
      y += layer->length + (layer->heads[1] ? SW_ARROW_LENGTH : 0);
      layer->end = y;
    }
  return layers;
}

/* How far a node's outline is from its middle along the flow, at a distance across it. */
static double
measure_outline (const SwNestedNode *node, SwFlow flow, double across)
{
  SwRect rect = node->places[flow].rect;
  double half = sw_flow_turn (flow, (SwPoint){ rect.width, rect.height }).y / 2;

  if (node->kind != SW_NESTED_GLYPH || node->glyph == SW_GLYPH_BAR)
    return half;
  return node->glyph == SW_GLYPH_DIAMOND ? half - fabs (across)
                                         : sqrt (half * half - across * across);
}

static SwNestedRoute
route_link (const SwSlotGrid *grid, const SwTrack *track, const Layer *layers, double left,
            SwArena *arena)
{
  SwNestedRoute route = { .points =
                              sw_arena_new0 (arena, SwPoint, 2 * (gsize) track->slots.length) };

  for (guint32 i = 0; i < track->slots.length; i++)
    {
      const SwSlot *slot = &grid->slots.items[track->slots.items[i]];
      const Layer *layer = &layers[slot->layer];
      double x = sw_track_get_x (grid, track, i);
      double ys[] = { layer->start, layer->end };

      if (slot->node != NULL)
        ys[i > 0] = layer->middle
                    + (i > 0 ? -1 : 1) * measure_outline (slot->node, grid->flow, x - slot->x);
      for (guint j = 0; j < 2; j++)
        route.points[route.n_points++] = sw_flow_turn (grid->flow, (SwPoint){ left + x, ys[j] });
      if (track->slots.items[i] == track->label)
        route.label = sw_flow_turn (grid->flow, (SwPoint){ left + slot->x, layer->middle });
    }
  return route;
}

double
sw_slot_grid_route (const SwSlotGrid *grid, SwPoint origin, SwArena *arena)
{
  g_autofree Layer *layers = place_layers (grid, origin.y);
  const SwNestedNode *frame = grid->frame;

  for (guint32 i = 0; i < frame->children.length; i++)
    {
      const SwSlot *slot = &grid->slots.items[i];
      SwRect *rect = &slot->node->places[grid->flow].rect;
      SwPoint middle = { origin.x + slot->x, layers[slot->layer].middle };

      *rect = sw_rect_around (sw_flow_turn (grid->flow, middle), rect->width, rect->height);
    }
  for (guint32 i = 0; i < frame->links.length; i++)
    frame->links.items[i]->routes[grid->flow] =
        route_link (grid, &grid->tracks[i], layers, origin.x, arena);
  return grid->n_layers > 0 ? layers[grid->n_layers - 1].end - origin.y : 0;
}
