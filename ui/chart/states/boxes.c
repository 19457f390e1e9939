/* Turns a layered chart into the boxes and weighted edges that Graphviz lays out. */
#include <math.h>

#include "ui/chart/states/placement.h"

#define NOTE_DISTANCE 6.0
/* The empty height that a passing line keeps, half above and half below. */
#define LINE_SPACE 14.0
/* Over a chain, for the number of a folded state. */
#define FOLDED_NAME_SPACE 16.0
/* Between the boxes of one line. */
#define STRAIGHT_WEIGHT 160
#define BEND_WEIGHT 3

static guint
get_column (const SwChartNode *node)
{
  return 2 * node->rank + 1;
}

double
sw_connector_get_distance (const SwConnector *connector)
{
  return connector->from->height / 2 + connector->height / 2
         + (connector->kind != SW_CONNECTOR_NOTE ? SW_LOOP_HEIGHT
            : connector->from->mark != NULL      ? NOTE_DISTANCE + SW_MARK_DROP
                                                 : NOTE_DISTANCE);
}

/* A large chart gives up this much of the space above and below each box. */
static double
get_squeeze (const SwLayeredChart *chart)
{
  return chart->is_tight ? 3 : 0;
}

/* From the middle of a node to the end of its box, on the side of a connector that may be NULL. */
static double
get_reach (const SwLayeredChart *chart, const SwChartNode *node, const SwConnector *connector)
{
  return SW_NODE_SPACE / 2 - get_squeeze (chart)
         + (connector != NULL ? sw_connector_get_distance (connector) + connector->height / 2
                              : node->height / 2);
}

/* How much it matters that a line is level. What a reader follows from the start runs straight. */
static guint
get_weight (const SwConnector *connector)
{
  /* The stubs of a fork must not drag its arrows' labels away from their targets. */
  if (connector->kind == SW_CONNECTOR_STUBS && connector->from->n_arrows > 2)
    return 1;
  if (connector->kind != SW_CONNECTOR_ARROW)
    return 10;
  if (!connector->is_in_tree || connector->is_backward)
    return 8;
  return connector->is_heavy ? 80 : 24;
}

static void
add_box (SwChartBoxes *boxes, guint column, double above, double below)
{
  sw_vector_push (&boxes->layout.boxes,
                  (SwLayoutBox){ (guint32) ceil (above), (guint32) ceil (below) });
  sw_vector_push (&boxes->columns, column);
}

static void
add_connector (SwChartBoxes *boxes, const SwLayeredChart *chart, const SwConnector *connector)
{
  const SwChartNode *left = connector->is_backward ? connector->to : connector->from;
  const SwChartNode *right = connector->is_backward ? connector->from : connector->to;
  guint column = left != NULL ? get_column (left) + 1 : get_column (right) - 1;
  guint32 first = boxes->columns.length;
  guint32 last = first + (left != NULL && right != NULL ? get_column (right) - 1 - column : 0);
  guint32 label = connector->is_backward ? last : first;
  double reach = connector->height / 2 + SW_LABEL_SPACE / 2 - get_squeeze (chart);
  double tab =
      connector->labels->row->kind == SW_ROW_CHAIN && !chart->is_tight ? FOLDED_NAME_SPACE : 0;
  guint weight = get_weight (connector);
  gboolean bends_right = !connector->is_in_tree && !connector->is_backward;

  g_assert (left == NULL || right == NULL || left->rank < right->rank);
  boxes->connectors[connector->index] = (SwConnectorBoxes){ first, last, label };
  for (guint32 box = first; box <= last; box++)
    {
      if (box == label)
        add_box (boxes, column++, reach + tab, reach);
      else
        add_box (boxes, column++, LINE_SPACE / 2, LINE_SPACE / 2);
      if (box > first)
        sw_vector_push (&boxes->layout.edges,
                        (SwLayoutEdge){ box - 1, box, .weight = STRAIGHT_WEIGHT });
    }
  /* A line that must climb does so in one bend: where it forks from the tree, or where it joins
   * other lines. */
  if (left != NULL)
    sw_vector_push (
        &boxes->layout.edges,
        (SwLayoutEdge){ left->index, first, .weight = weight + (bends_right ? BEND_WEIGHT : 0) });
  if (right != NULL)
    sw_vector_push (
        &boxes->layout.edges,
        (SwLayoutEdge){ last, right->index, .weight = weight + (bends_right ? 0 : BEND_WEIGHT) });
}

/* Stubs cross nothing on either side of a plain sequence of states, so Graphviz would scatter them.
 * To hold those of other nodes as well makes more lines cross. */
static void
keep_stubs_under_sequences (SwChartBoxes *boxes, const SwLayeredChart *chart)
{
  SwConnector *const *connectors = chart->connectors.items;
  g_autofree guint *n_left = g_new0 (guint, chart->n_nodes); /* arrows on that side of a node */
  g_autofree guint *n_right = g_new0 (guint, chart->n_nodes);

  for (guint32 i = 0; i < chart->connectors.length; i++)
    if (connectors[i]->kind == SW_CONNECTOR_ARROW)
      {
        (connectors[i]->is_backward ? n_left : n_right)[connectors[i]->from->index]++;
        (connectors[i]->is_backward ? n_right : n_left)[connectors[i]->to->index]++;
      }
  for (guint32 i = 0; i < chart->connectors.length; i++)
    {
      const SwChartNode *from = connectors[i]->from;
      const SwChartNode *to = connectors[i]->to;

      if (connectors[i]->kind == SW_CONNECTOR_ARROW && to->rank == from->rank + 1
          && from->stubs != NULL && n_right[from->index] == 1 && n_left[to->index] == 1)
        sw_vector_push (&boxes->layout.edges,
                        (SwLayoutEdge){ boxes->connectors[i].label,
                                        boxes->connectors[from->stubs->index].label,
                                        .weight = SW_LAYOUT_ABOVE });
    }
}

SwChartBoxes
sw_chart_boxes_plan (const SwLayeredChart *chart)
{
  SwConnector *const *connectors = chart->connectors.items;
  SwChartBoxes boxes = { .connectors = g_new0 (SwConnectorBoxes, chart->connectors.length) };

  for (const SwChartNode *node = chart->nodes; node < chart->nodes + chart->n_nodes; node++)
    add_box (&boxes, get_column (node), get_reach (chart, node, node->above),
             get_reach (chart, node, node->below)
                 + (node->mark != NULL && node->below == NULL ? SW_MARK_DROP - 4 : 0));
  for (guint32 i = 0; i < chart->connectors.length; i++)
    if (connectors[i]->kind == SW_CONNECTOR_ARROW || connectors[i]->kind == SW_CONNECTOR_ENTRY)
      add_connector (&boxes, chart, connectors[i]);
  /* Stubs come last, so that they start out under the arrows that leave the same node. */
  for (guint32 i = 0; i < chart->connectors.length; i++)
    if (connectors[i]->kind == SW_CONNECTOR_STUBS)
      add_connector (&boxes, chart, connectors[i]);
  keep_stubs_under_sequences (&boxes, chart);
  return boxes;
}

void
sw_chart_boxes_clear (SwChartBoxes *boxes)
{
  sw_vector_clear (&boxes->layout.boxes);
  sw_vector_clear (&boxes->layout.edges);
  sw_vector_clear (&boxes->columns);
  g_free (boxes->connectors);
}
