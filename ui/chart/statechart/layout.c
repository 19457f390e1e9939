#include "ui/chart/statechart/grid.h"

#include <math.h>

/* Between a frame and what it holds. */
#define PADDING 16.0
/* A picture that fits its room at this zoom is large enough, whichever way it flows. */
#define AMPLE_ZOOM 1.2
/* How much smaller a picture may get for flowing as its author asked. */
#define AUTHORS_WEIGHT 2.0

typedef SW_VECTOR (SwSlotGrid) Grids;

/* Where a link passes the top of a frame that flows down; NAN if it does not. */
static double
find_top_crossing (const SwNestedLink *link)
{
  if (link->ends[0] != NULL)
    return NAN;
  if (!link->frame->is_tiled)
    return link->routes[SW_FLOW_DOWN].points[0].x;
  return link->ends[1]->places[SW_FLOW_DOWN].rect.x + sw_link_get_crossing (link, 1, SW_FLOW_DOWN);
}

static gboolean
is_header_clear (const SwNestedNode *frame, double left)
{
  for (guint32 i = 0; i < frame->links.length; i++)
    {
      double x = find_top_crossing (frame->links.items[i]);

      if (x > left + 0.5 && x < left + frame->header.x - 0.5)
        return FALSE;
    }
  return TRUE;
}

/* The place for the header, beside the arrows that come in from above, that widens a frame least.
 * Its corner is worth some width. */
static double
place_header (const SwNestedNode *frame, double width)
{
  double least = INFINITY;
  double best = 0;

  if (is_header_clear (frame, 0))
    return 0;
  for (guint32 i = 0; i < 2 * frame->links.length; i++)
    {
      double left = find_top_crossing (frame->links.items[i / 2]) - (i % 2) * frame->header.x;
      double cost =
          left <= 0 ? -left / 2 : 40 + MAX (left + frame->header.x - width, 0) + left / 16;

      if (!isnan (left) && cost < least && is_header_clear (frame, left))
        {
          least = cost;
          best = left;
        }
    }
  return best;
}

static void
move_contents (SwNestedNode *frame, SwFlow flow, SwPoint by)
{
  for (guint32 i = 0; i < frame->children.length; i++)
    {
      SwNestedPlace *place = &frame->children.items[i]->places[flow];

      place->rect.x += by.x;
      place->rect.y += by.y;
      place->cell.x += by.x;
      place->cell.y += by.y;
    }
  for (guint32 i = 0; i < frame->links.length; i++)
    {
      SwNestedRoute *route = &frame->links.items[i]->routes[flow];

      route->label = sw_point_move (route->label, by, 1);
      for (guint j = 0; j < route->n_points; j++)
        route->points[j] = sw_point_move (route->points[j], by, 1);
    }
}

/* The outermost tiles reach to the sides of the frame. */
static void
stretch_tiles (SwNestedNode *frame, SwFlow flow, double left, double right)
{
  for (guint32 i = 0; i < frame->children.length; i++)
    {
      SwRect *cell = &frame->children.items[i]->places[flow].cell;

      if (cell->x + cell->width > right - 0.5)
        cell->width = frame->sizes[flow].x - cell->x;
      if (cell->x < left + 0.5)
        *cell = (SwRect){ 0, cell->y, cell->x + cell->width, cell->height };
    }
}

/* Puts the header over contents of this size, which start at (0, 0). */
static void
add_header (SwNestedNode *frame, SwFlow flow, SwPoint size)
{
  double header_x = flow == SW_FLOW_DOWN ? place_header (frame, size.x) : 0;
  double left = MIN (header_x, 0);
  double right = MAX (header_x + frame->header.x, size.x);
  double centring = frame->links.length == 0 || header_x == 0 ? (right - size.x) / 2 : 0;

  if (flow == SW_FLOW_DOWN && !is_header_clear (frame, -centring))
    centring = 0;
  frame->header_x[flow] = header_x - left;
  frame->sizes[flow] = (SwPoint){ right - left, size.y + frame->header.y };
  move_contents (frame, flow, (SwPoint){ centring - left, frame->header.y });
  if (frame->is_tiled)
    stretch_tiles (frame, flow, centring - left, centring - left + size.x);
}

static void
finish_grid (SwNestedChart *chart, SwSlotGrid *grid, const double *solution)
{
  double padding = grid->frame->parent != NULL || chart->shows_root ? PADDING : 0;
  SwPoint size = { sw_slot_grid_place (grid, solution) + 2 * padding, 2 * padding };

  sw_slot_grid_choose_ports (grid);
  size.y += sw_slot_grid_route (grid, (SwPoint){ padding, padding }, chart->arena);
  add_header (grid->frame, grid->flow, sw_flow_turn (grid->flow, size));
}

static gboolean
lay_out_depth (SwNestedChart *chart, guint32 depth, SwLayoutSolver solve, gpointer data,
               GError **error)
{
  g_autofree double *solution = NULL;
  SwLayout layout = { 0 };
  Grids grids = { 0 };
  gboolean is_solved;

  for (guint32 i = 0; i < chart->nodes.length; i++)
    {
      SwNestedNode *frame = chart->nodes.items[i];

      if (frame->kind != SW_NESTED_FRAME || frame->vertex->depth != depth)
        continue;
      for (SwFlow flow = 0; flow < SW_N_FLOWS; flow++)
        if (frame->is_tiled)
          add_header (frame, flow, sw_frame_tile (frame, flow, frame->header.x));
        else
          sw_vector_push (&grids, sw_slot_grid_plan (frame, flow, &layout));
    }
  solution = g_new0 (double, layout.boxes.length + 1);
  is_solved = layout.edges.length == 0 || solve (&layout, solution, data, error);
  for (guint32 i = 0; i < grids.length; i++)
    {
      if (is_solved)
        finish_grid (chart, &grids.items[i], solution);
      sw_slot_grid_clear (&grids.items[i]);
    }
  sw_vector_clear (&grids);
  sw_vector_clear (&layout.boxes);
  sw_vector_clear (&layout.edges);
  return is_solved;
}

static double
measure_zoom (SwPoint size, SwPoint room)
{
  return MIN (room.x / size.x, room.y / size.y);
}

SwFlow
sw_nested_chart_choose_flow (const SwNestedChart *chart, SwPoint room)
{
  const SwPoint *sizes = chart->nodes.items[0]->sizes;
  double down = measure_zoom (sizes[SW_FLOW_DOWN], room);
  double right = measure_zoom (sizes[SW_FLOW_RIGHT], room);

  if (chart->statechart->is_left_to_right)
    right *= AUTHORS_WEIGHT;
  return right >= MIN (down, AMPLE_ZOOM) ? SW_FLOW_RIGHT : SW_FLOW_DOWN;
}

gboolean
sw_nested_chart_lay_out (SwNestedChart *chart, SwLayoutSolver solve, gpointer data, GError **error)
{
  guint32 deepest = 0;

  for (guint32 i = 0; i < chart->nodes.length; i++)
    if (chart->nodes.items[i]->kind == SW_NESTED_FRAME)
      deepest = MAX (deepest, chart->nodes.items[i]->vertex->depth);
  for (guint32 depth = deepest + 1; depth-- > 0;)
    if (!lay_out_depth (chart, depth, solve, data, error))
      return FALSE;
  return TRUE;
}
