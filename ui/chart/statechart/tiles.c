#include "ui/chart/statechart/grid.h"

#include <math.h>

/* Around a region that has an outline. */
#define BOX_MARGIN 14.0
#define BAR_LENGTH 56.0
#define BAR_THICKNESS 7.0

double
sw_measure_misfit (SwPoint size, double aspect)
{
  return MAX (size.x / sqrt (aspect), size.y * sqrt (aspect)) + sqrt (size.x * size.y) / 2;
}

/* Across the flow and along it. */
static SwPoint
measure_glyph (const SwNestedNode *node, double ports)
{
  static const double widths[] = {
    [SW_GLYPH_DOT] = 14, [SW_GLYPH_RING] = 22, [SW_GLYPH_CIRCLE] = 28, [SW_GLYPH_DIAMOND] = 32
  };

  if (node->glyph == SW_GLYPH_BAR)
    return (SwPoint){ MAX (BAR_LENGTH, 2 * ports), BAR_THICKNESS };
  return (SwPoint){ widths[node->glyph], widths[node->glyph] };
}

void
sw_node_choose_size (SwNestedNode *node, SwFlow flow, double aspect)
{
  SwNestedPlace *place = &node->places[flow];
  double ports = MAX (node->n_ports[0], node->n_ports[1]) * SW_PORT_SPACING + SW_NODE_RADIUS;
  SwPoint size;

  place->flow = flow;
  if (node->kind == SW_NESTED_FRAME && !node->is_crossed
      && sw_measure_misfit (node->sizes[!flow], aspect)
             < 0.95 * sw_measure_misfit (node->sizes[flow], aspect))
    place->flow = !flow;
  if (node->kind == SW_NESTED_GLYPH)
    size = measure_glyph (node, ports);
  else
    size = sw_flow_turn (flow,
                         node->kind == SW_NESTED_FRAME ? node->sizes[place->flow] : node->header);
  if (node->kind == SW_NESTED_BOX || node->kind == SW_NESTED_ANY)
    size.x = MAX (size.x, ports);
  size = sw_flow_turn (flow, size);
  place->rect = (SwRect){ 0, 0, size.x, size.y };
}

/* Across the flow and along it. */
static SwPoint
measure_cell (const SwNestedNode *region, SwFlow flow)
{
  SwRect rect =
      sw_rect_grow (region->places[flow].rect, sw_nested_node_is_tile (region) ? 0 : BOX_MARGIN);

  return sw_flow_turn (flow, (SwPoint){ rect.width, rect.height });
}

/* Each keeps to the top of its cell, so that the titles of a row are level. */
static void
place_region (SwNestedNode *region, SwFlow flow, SwPoint corner, SwPoint size)
{
  SwNestedPlace *place = &region->places[flow];

  corner = sw_flow_turn (flow, corner);
  size = sw_flow_turn (flow, size);
  place->cell = (SwRect){ corner.x, corner.y, size.x, size.y };
  if (sw_nested_node_is_tile (region))
    place->rect = (SwRect){ corner.x, corner.y, place->rect.width, place->rect.height };
  else
    place->rect = (SwRect){ corner.x + (size.x - place->rect.width) / 2, corner.y + BOX_MARGIN,
                            place->rect.width, place->rect.height };
}

/* Rows run across the flow, are no longer than the room unless one region is, and are stretched to
 * fill a size. Returns the size that they need. */
static SwPoint
fill_rows (SwNestedNode *frame, SwFlow flow, double room, SwPoint size)
{
  SwNestedNode *const *regions = frame->children.items;
  guint32 n = frame->children.length;
  SwPoint needed = { 0, 0 };

  for (guint32 first = 0, end; first < n; first = end)
    {
      SwPoint row = measure_cell (regions[first], flow);
      double x = 0;

      for (end = first + 1; end < n && row.x + measure_cell (regions[end], flow).x <= room; end++)
        {
          SwPoint cell = measure_cell (regions[end], flow);

          row = (SwPoint){ row.x + cell.x, MAX (row.y, cell.y) };
        }
      for (guint32 i = first; i < end; i++)
        {
          SwPoint cell = { measure_cell (regions[i], flow).x + (size.x - row.x) / (end - first),
                           end == n ? size.y - needed.y : row.y };

          place_region (regions[i], flow, (SwPoint){ x, needed.y }, cell);
          x += cell.x;
        }
      needed = (SwPoint){ MAX (needed.x, row.x), needed.y + row.y };
    }
  return needed;
}

/* An arrow can pass straight into a region only if they are all in one row. */
static double
choose_room (SwNestedNode *frame, SwFlow flow)
{
  double least = INFINITY;
  double best = INFINITY;
  double room = 0;

  for (guint32 i = 0; frame->links.length == 0 && i < frame->children.length; i++)
    {
      double misfit;

      room += measure_cell (frame->children.items[i], flow).x;
      misfit =
          sw_measure_misfit (sw_flow_turn (flow, fill_rows (frame, flow, room, (SwPoint){ 0, 0 })),
                             SW_SCREEN_WIDTH / SW_SCREEN_HEIGHT);
      if (misfit * (i + 1 == frame->children.length ? 0.8 : 1) < least)
        {
          least = misfit;
          best = room;
        }
    }
  return best;
}

SwPoint
sw_frame_tile (SwNestedNode *frame, SwFlow flow, double min_width)
{
  static const double aspects[SW_N_FLOWS] = { 0.9, 3.5 };
  double room;
  SwPoint size;

  for (guint32 i = 0; i < frame->children.length; i++)
    sw_node_choose_size (frame->children.items[i], flow, aspects[flow]);
  room = choose_room (frame, flow);
  size = sw_flow_turn (flow, fill_rows (frame, flow, room, (SwPoint){ 0, 0 }));
  size.x = MAX (size.x, min_width);
  fill_rows (frame, flow, room, sw_flow_turn (flow, size));
  return size;
}
