/* Groups the rows of a chart on connectors, and moves them when an arrow is cut. */
#include "ui/chart/states/layered-private.h"

static SwConnector *
add_connector (SwLayeredChart *chart, SwConnectorKind kind, SwChartNode *from, SwChartNode *to)
{
  SwConnector *connector = sw_arena_new0 (chart->arena, SwConnector, 1);

  *connector = (SwConnector){ .kind = kind, .from = from, .to = to, .is_dashed = TRUE };
  sw_vector_push (&chart->connectors, connector);
  return connector;
}

/* The connector in a slot, which is made on first use. */
static SwConnector *
ensure (SwLayeredChart *chart, SwConnector **slot, SwConnectorKind kind, SwChartNode *from,
        SwChartNode *to)
{
  if (*slot == NULL)
    *slot = add_connector (chart, kind, from, to);
  return *slot;
}

static void
add_label (SwLayeredChart *chart, SwConnector *connector, const SwChartRow *row)
{
  SwChartLabel *label = sw_arena_new0 (chart->arena, SwChartLabel, 1);

  label->row = row;
  *(connector->labels == NULL ? &connector->labels : &connector->last_label->next) = label;
  connector->last_label = label;
  connector->n_labels++;
  connector->is_dashed &= row->kind == SW_ROW_JUMP;
}

/* Moves all labels but the first n_kept to the end of another connector. */
static void
move_labels (SwLayeredChart *chart, SwConnector *from, guint n_kept, SwConnector *to)
{
  const SwChartLabel *label = from->labels;

  from->labels = NULL;
  from->n_labels = 0;
  for (; label != NULL; label = label->next)
    add_label (chart, from->n_labels < n_kept ? from : to, label->row);
}

/* nodes is by state. latest has, for each node, the last solid and the last dashed arrow into it,
 * since rows between the same two nodes share an arrow. */
static SwConnector *
find_connector (SwLayeredChart *chart, const SwChartRow *row, SwChartNode *const *nodes,
                SwConnector **latest)
{
  SwChartNode *from = nodes[row->source];
  SwChartNode *to = row->target != SW_NONE ? nodes[row->target] : NULL;
  const guint32 *sections = chart->summary->sections;
  SwConnector **arrow;

  if (row->is_side_exit)
    return sw_vector_last (&chart->connectors);
  /* What leads into another section names its target. */
  if (to != NULL && (row->ends_token || sections[row->source] != sections[row->target]))
    to = NULL;
  if (row->kind == SW_ROW_ENTRY)
    return ensure (chart, &from->entry, SW_CONNECTOR_ENTRY, NULL, from);
  /* A chain keeps a label box to itself and its side exits. */
  if (row->kind == SW_ROW_CHAIN)
    return to != NULL && to != from ? add_connector (chart, SW_CONNECTOR_ARROW, from, to)
                                    : add_connector (chart, SW_CONNECTOR_STUBS, from, NULL);
  if (sw_chart_row_is_note (row) || (row->is_fallback && row->ends_token)
      || (row->kind == SW_ROW_EDGE && chart->contents->machine->edges[row->edges[0]].is_skip))
    return ensure (chart, &from->below, SW_CONNECTOR_NOTE, from, NULL);
  if (to == from)
    return ensure (chart, &from->above, SW_CONNECTOR_LOOP, from, from);
  if (to == NULL)
    return ensure (chart, &from->stubs, SW_CONNECTOR_STUBS, from, NULL);

  arrow = &latest[2 * to->index + (row->kind == SW_ROW_JUMP)];
  if (*arrow == NULL || (*arrow)->from != from)
    *arrow = add_connector (chart, SW_CONNECTOR_ARROW, from, to);
  return *arrow;
}

static void
add_footnotes (SwLayeredChart *chart)
{
  const SwChartSummary *summary = chart->summary;

  chart->footnotes = sw_arena_new0 (chart->arena, SwConnector, summary->footnotes.length + 1);
  for (guint32 i = 0; i < summary->footnotes.length; i++)
    {
      chart->footnotes[i] = (SwConnector){ .index = i, .kind = SW_CONNECTOR_FOOTNOTE };
      for (guint j = 0; j < summary->footnotes.items[i].n_rows; j++)
        add_label (chart, &chart->footnotes[i], &summary->footnotes.items[i].rows[j]);
    }
}

static void
add_continuation (SwLayeredChart *chart, guint32 source, SwChartNode *to, const char *keys)
{
  SwChartRow row = {
    .kind = SW_ROW_CONTINUATION, .source = source, .target = to->state, .keys = keys
  };

  add_label (chart, ensure (chart, &to->entry, SW_CONNECTOR_ENTRY, NULL, to),
             sw_arena_copy (chart->arena, &row, sizeof row));
}

/* Only side exits lead to some nodes. */
static void
continue_side_exits (SwLayeredChart *chart)
{
  g_autofree guint8 *has_arrow = g_malloc0 (chart->n_nodes);
  const guint32 *parents = chart->summary->parents;

  for (guint32 i = 0; i < chart->connectors.length; i++)
    {
      const SwConnector *connector = chart->connectors.items[i];

      if (connector->kind == SW_CONNECTOR_ARROW && connector->from->index < connector->to->index)
        has_arrow[connector->to->index] = TRUE;
    }
  for (SwChartNode *node = chart->nodes; node < chart->nodes + chart->n_nodes; node++)
    if (!has_arrow[node->index] && node->entry == NULL && parents[node->state] != SW_NONE
        && chart->summary->is_large && chart->contents->max_width == 0)
      for (const SwChartRow *row = chart->summary->rows.items;; row++)
        if (row->target == node->state)
          {
            add_continuation (chart, row->source, node, NULL);
            break;
          }
}

void
sw_layered_chart_connect (SwLayeredChart *chart)
{
  const SwChartSummary *summary = chart->summary;
  g_autofree SwChartNode **nodes = g_new0 (SwChartNode *, summary->machine->n_states);
  g_autofree SwConnector **latest = g_new0 (SwConnector *, 2 * (gsize) summary->nodes.length);

  chart->n_nodes = summary->nodes.length;
  chart->nodes = sw_arena_new0 (chart->arena, SwChartNode, chart->n_nodes + 1);
  for (guint32 i = 0; i < chart->n_nodes; i++)
    {
      chart->nodes[i] = (SwChartNode){ .index = i, .state = summary->nodes.items[i] };
      nodes[chart->nodes[i].state] = &chart->nodes[i];
    }
  for (guint32 i = 0; i < summary->rows.length; i++)
    {
      const SwChartRow *row = &summary->rows.items[i];

      if (row->kind != SW_ROW_MARK)
        add_label (chart, find_connector (chart, row, nodes, latest), row);
      else if (row->is_side_exit)
        sw_vector_last (&chart->connectors)->labels->mark = row;
      else
        nodes[row->source]->mark = row;
    }
  add_footnotes (chart);
  continue_side_exits (chart);

  /* Half of a node's loops go below it, unless its note or mark is there. */
  for (SwChartNode *node = chart->nodes; node < chart->nodes + chart->n_nodes; node++)
    if (node->above != NULL && node->above->n_labels > 1 && node->below == NULL
        && node->mark == NULL)
      move_labels (chart, node->above, (node->above->n_labels + 1) / 2,
                   ensure (chart, &node->below, SW_CONNECTOR_LOOP, node, node));
}

void
sw_layered_chart_cut (SwLayeredChart *chart, SwConnector *arrow)
{
  if (arrow->labels->row->kind != SW_ROW_CHAIN)
    move_labels (chart, arrow, 0,
                 ensure (chart, &arrow->from->stubs, SW_CONNECTOR_STUBS, arrow->from, NULL));
  arrow->kind = SW_CONNECTOR_STUBS;
  arrow->to = NULL;
  arrow->is_backward = FALSE;
}

void
sw_layered_chart_add_continuation (SwLayeredChart *chart, const SwConnector *arrow)
{
  const SwChartRow *row = arrow->labels->row;

  /* Many pieces may go on from one entry point, and their keys tell them apart. */
  add_continuation (chart, arrow->from->state, arrow->to,
                    arrow->from->entry != NULL
                            && arrow->from->entry->labels->row->kind == SW_ROW_ENTRY
                            && row->kind == SW_ROW_EDGE && arrow->n_labels == 1
                        ? row->keys
                        : NULL);
}
