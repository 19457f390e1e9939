/* Gives the columns their widths, and everything its place in its piece. */
#include "ui/chart/states/placement.h"

#include <math.h>

/* Between columns. It widens where lines climb far, to keep them from turning upright. */
#define MIN_GAP 26.0
#define TIGHT_GAP 19.0
#define SHORT_GAP 10.0
#define SHORTEST_GAP 4.0
#define MAX_GAP 320.0
#define GAP_PER_CLIMB 0.2

/* Of the space that boxes keep around them, this much is left out at the top of the chart. */
#define TOP_SPACE 7.0

typedef struct
{
  /* Of what it holds: */
  double width;
  double climb; /* the steepest of the edges to the next column */
  double top;
  double bottom;
  guint n_boxes;
  double widest_node;
  gboolean has_arrowhead_at_right;
  double tuck; /* how far the entry of its last node may reach in between that node's labels */

  double left;
  double shift; /* downwards, with its piece */
} Column;

static Column *
measure_columns (const SwLayeredChart *chart, const SwChartBoxes *boxes, const double *y)
{
  guint n_columns = 2 * sw_vector_last (&chart->first_ranks);
  Column *columns = g_new (Column, n_columns);
  const guint32 *by_box = boxes->columns.items;

  for (guint i = 0; i < n_columns; i++)
    columns[i] = (Column){ .top = INFINITY, .bottom = -INFINITY };
  for (guint32 i = 0; i < boxes->columns.length; i++)
    {
      SwLayoutBox box = boxes->layout.boxes.items[i];
      Column *column = &columns[by_box[i]];

      column->n_boxes++;
      column->top = MIN (column->top, y[i] - box.above);
      column->bottom = MAX (column->bottom, y[i] + box.below);
    }
  for (guint32 i = 0; i < chart->n_nodes; i++)
    {
      const SwChartNode *node = &chart->nodes[i];
      Column *column = &columns[by_box[i]];

      column->width = MAX (column->width, sw_chart_node_get_full_width (node));
      column->widest_node = MAX (column->widest_node, node->width);
      if (node->entry != NULL && node->entry->height < node->height)
        column->tuck = floor ((sw_chart_node_get_full_width (node) - node->width) / 2);
    }
  for (guint32 i = 0; i < chart->connectors.length; i++)
    if (!sw_connector_is_at_node (chart->connectors.items[i]))
      {
        Column *column = &columns[by_box[boxes->connectors[i].label]];

        column->width = MAX (column->width, chart->connectors.items[i]->width);
        if (chart->connectors.items[i]->is_backward)
          columns[by_box[chart->connectors.items[i]->to->index]].has_arrowhead_at_right = TRUE;
      }
  for (guint i = 0; i < boxes->layout.edges.length; i++)
    {
      SwLayoutEdge edge = boxes->layout.edges.items[i];
      Column *column = &columns[by_box[edge.left]];

      if (edge.weight != SW_LAYOUT_ABOVE)
        column->climb = MAX (column->climb, fabs (y[edge.left] - y[edge.right]));
    }
  return columns;
}

/* A level line needs little room, and less where it has no arrowhead or has come out from under a
 * wide note. */
static double
get_least_gap (const SwLayeredChart *chart, const Column *columns, guint index)
{
  const Column *nodes = &columns[index | 1];

  if (!chart->is_tight)
    return MIN_GAP;
  if (columns[index].climb == 0 && nodes->width > nodes->widest_node + 2 * MIN_GAP
      && (index % 2 == 1 || nodes->tuck == 0))
    return SHORTEST_GAP;
  return index % 2 == 1 && columns[index].climb == 0 && !nodes->has_arrowhead_at_right ? SHORT_GAP
                                                                                       : TIGHT_GAP;
}

/* Places one piece's columns from 0 on, and returns its bounds. */
static SwRect
line_up (const SwLayeredChart *chart, Column *columns, guint first, guint end)
{
  double top = INFINITY;
  double bottom = -INFINITY;
  double right = 0;
  double x = 0;

  for (guint i = first; i < end; i++)
    {
      if (i == first + 1 && columns[first].n_boxes == 1 && columns[i].n_boxes == 1)
        x = MAX (x - columns[i].tuck, 0);
      columns[i].left = x;
      columns[i].width = 2 * ceil (columns[i].width / 2);
      top = MIN (top, columns[i].top);
      bottom = MAX (bottom, columns[i].bottom);
      if (columns[i].width == 0)
        continue;
      right = x + columns[i].width;
      x = right
          + round (
              MIN (get_least_gap (chart, columns, i) + GAP_PER_CLIMB * columns[i].climb, MAX_GAP));
    }
  return (SwRect){ 0, top, right, bottom - top };
}

static SwChartPage
pack_pieces (const SwLayeredChart *chart, Column *columns, SwArena *arena)
{
  guint n_pieces = sw_layered_chart_count_pieces (chart);
  const guint32 *ranks = chart->first_ranks.items;
  g_autofree double *tops = g_new (double, n_pieces);
  SwChartPage page = { sw_arena_new0 (arena, SwRect, n_pieces + 1),
                       sw_arena_new0 (arena, SwRect, chart->summary->titles.length),
                       sw_arena_new0 (arena, SwRect, chart->summary->footnotes.length + 1) };

  for (guint i = 0; i < n_pieces; i++)
    {
      page.pieces[i] = line_up (chart, columns, 2 * ranks[i], 2 * ranks[i + 1]);
      tops[i] = page.pieces[i].y;
    }
  sw_chart_pack (chart, (SwPoint){ SW_SCENE_MARGIN, SW_SCENE_MARGIN - TOP_SPACE }, &page);
  for (guint i = 0; i < n_pieces; i++)
    for (guint j = 2 * ranks[i]; j < 2 * ranks[i + 1]; j++)
      {
        columns[j].left += page.pieces[i].x;
        columns[j].shift = page.pieces[i].y - tops[i];
      }
  return page;
}

/* An entry stands at the right of its column, and stubs at the left of theirs. */
static SwPoint
place_label_box (const SwConnector *connector, const SwChartBoxes *boxes, const SwRect *rects)
{
  gboolean is_at_node = sw_connector_is_at_node (connector);
  SwRect box =
      rects[is_at_node ? connector->from->index : boxes->connectors[connector->index].label];
  SwPoint center = sw_rect_get_center (box);

  if (is_at_node)
    center.y +=
        sw_connector_get_distance (connector) * (connector == connector->from->above ? -1 : 1);
  else if (connector->kind != SW_CONNECTOR_ARROW)
    center.x += (box.width - connector->width) / (connector->kind == SW_CONNECTOR_ENTRY ? 2 : -2);
  return center;
}

SwChartPlacement
sw_chart_arrange (const SwLayeredChart *chart, const SwChartBoxes *boxes, const double *y,
                  SwArena *arena)
{
  g_autofree Column *columns = measure_columns (chart, boxes, y);
  SwChartPlacement placement = { sw_arena_new0 (arena, SwRect, boxes->columns.length),
                                 sw_arena_new0 (arena, SwRect, chart->n_nodes),
                                 sw_arena_new0 (arena, SwRect, chart->connectors.length),
                                 pack_pieces (chart, columns, arena) };

  for (guint32 i = 0; i < boxes->columns.length; i++)
    {
      const Column *column = &columns[boxes->columns.items[i]];

      placement.boxes[i] = (SwRect){ column->left, y[i] + column->shift, column->width, 0 };
    }
  for (guint32 i = 0; i < chart->n_nodes; i++)
    placement.nodes[i] = sw_rect_around (sw_rect_get_center (placement.boxes[i]),
                                         chart->nodes[i].width, chart->nodes[i].height);
  for (guint32 i = 0; i < chart->connectors.length; i++)
    {
      const SwConnector *connector = chart->connectors.items[i];

      placement.label_boxes[i] = sw_rect_around (
          place_label_box (connector, boxes, placement.boxes), connector->width, connector->height);
    }
  return placement;
}
