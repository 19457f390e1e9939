/* The last stages of a state chart, from a layered chart to shapes.
 *
 * Nodes stand in every other column, and label boxes in the columns between. Each node, label box
 * and passing line has a box of its own in its column, and lines bend only between columns. So
 * nothing can touch, whatever the machine and wherever Graphviz puts the boxes. */
#pragma once

#include "ui/chart/layout/layout.h"
#include "ui/chart/scene.h"
#include "ui/chart/states/layered.h"

/* A connector's boxes run left to right, one in each column that it passes. */
typedef struct
{
  guint32 first;
  guint32 last;
  guint32 label; /* the one next to the node that it leaves */
} SwConnectorBoxes;

/* What Graphviz is asked. The first boxes are those of the nodes. */
typedef struct
{
  SwLayout layout;
  SwIndices columns;            /* by box */
  SwConnectorBoxes *connectors; /* loops and notes have none, since they are in their node's */
} SwChartBoxes;

/* boxes.c */
SwChartBoxes sw_chart_boxes_plan (const SwLayeredChart *chart);
void sw_chart_boxes_clear (SwChartBoxes *boxes);
/* From the middle of a node to the middle of the label box of its loop or note. */
double sw_connector_get_distance (const SwConnector *connector);

/* The places on the page. */
typedef struct
{
  SwRect *pieces;
  SwRect *sections;
  SwRect *footnotes;
} SwChartPage;

/* pack.c: fills in a page, given the sizes of its pieces and its top left corner. */
void sw_chart_pack (const SwLayeredChart *chart, SwPoint corner, const SwChartPage *page);

/* Where everything is. */
typedef struct
{
  SwRect *boxes; /* as wide as their column, and flat, at the height where lines meet them */
  SwRect *nodes;
  SwRect *label_boxes; /* by connector */
  SwChartPage page;
} SwChartPlacement;

/* Of a node that has a mark. */
static inline SwRect
sw_chart_node_get_mark_rect (const SwChartNode *node, SwRect rect)
{
  double width = sw_mark_get_width (node->mark->keys);

  return (SwRect){ rect.x + (rect.width - width) / 2,
                   rect.y + rect.height + SW_MARK_DROP - SW_MARK_SIZE, width, SW_MARK_SIZE };
}

/* arrange.c: from Graphviz's heights. The result is in the arena. */
SwChartPlacement sw_chart_arrange (const SwLayeredChart *chart, const SwChartBoxes *boxes,
                                   const double *y, SwArena *arena);

/* route.c: the line of each connector, as a shape with only its geometry set; a note's has no
 * points. The result is in the arena. */
SwShape *sw_chart_route (const SwLayeredChart *chart, const SwChartBoxes *boxes,
                         const SwChartPlacement *placement, SwArena *arena);

/* shapes.c: the data of a line is its connector, and that of any other shape that has data is its
 * row. */
void sw_chart_add_shapes (const SwLayeredChart *chart, const SwChartPlacement *placement,
                          const SwShape *lines, SwScene *scene);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwChartBoxes, sw_chart_boxes_clear)
