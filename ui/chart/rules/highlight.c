/* How a run and marks show on a diagram. */
#include "ui/chart/rules/diagram.h"
#include "ui/chart/rules/way.h"

/* Of those that lie in an item, the uses that some part inside it holds. */
static guint
count_in_parts (const SwRailItem *item, const SwIndices *uses)
{
  guint count = 0;

  for (const SwRailItem *child = item->first; child != NULL; child = child->next)
    count +=
        child->part.expr != NULL ? sw_rail_item_count (child, uses) : count_in_parts (child, uses);
  return count;
}

/* A mark shows on the innermost part that holds it. */
static SwHighlight
get_marks (const SwOverlay *overlay, const SwRailItem *item)
{
  SwHighlight marks = 0;

  for (guint i = 0; item->part.expr != NULL && i < SW_N_MARKS; i++)
    {
      const SwIndices *uses = &overlay->marked_uses[i];
      guint count = sw_rail_item_count (item, uses);

      if ((count > 0 && count > count_in_parts (item, uses))
          || (item->kind == SW_RAIL_MORE && 1 << i == SW_MARK_SELECTED
              && sw_use_holds_any ((SwUse){ item->part.number, item->part.number + 1, NULL },
                                   uses)))
        marks |= 1 << i;
    }
  return marks;
}

/* Whether it is in a scanner's pattern that cannot win the token, or has not won it. */
static gboolean
is_dropped (const SwReadings *readings, const SwRailItem *item)
{
  const SwRailItem *root = item;

  if (readings->contenders.length == 0 && readings->token.winner == SW_NONE)
    return FALSE;
  while (item != NULL && item->pattern == NULL && item->members == NULL
         && !(item->kind == SW_RAIL_ROW && sw_rail_item_is_scanner (item->parent)))
    item = item->parent;
  /* A panel's hidden members are only a part of their pattern. */
  if (item != NULL && item->kind == SW_RAIL_MORE && item->part.expr->kind != SW_EXPR_SCANNER)
    return is_dropped (readings, item->parent);
  if (item == NULL || (item->kind == SW_RAIL_MORE && item->is_open))
    return FALSE;
  while (root->parent != NULL)
    root = root->parent;
  if (readings->contenders.length > 0)
    return sw_rail_item_count (root, &readings->contenders) > 0
           && sw_rail_item_count (item, &readings->contenders) == 0;
  return sw_rail_item_holds (root, readings->token.winner)
         && !sw_rail_item_holds (item, readings->token.winner);
}

static SwHighlight
get_run (const SwReadings *readings, const SwRailItem *item)
{
  gboolean is_instance = item->parent == NULL && item->use.number == readings->instance;

  if (readings->has_failed
      && (item->parent == NULL ? item->use.number == readings->failed_in
                               : sw_rail_item_count (item, &readings->next) > 0))
    return SW_HIGHLIGHT_FAILED;
  if (sw_rail_item_count (item, &readings->current) > 0)
    return readings->has_failed ? SW_MARK_VISITED : SW_HIGHLIGHT_CURRENT;
  if (is_instance)
    return SW_HIGHLIGHT_CURRENT;
  if (sw_rail_item_count (item, &readings->callers) > 0)
    return SW_HIGHLIGHT_WAITING;
  if (is_dropped (readings, item))
    return SW_HIGHLIGHT_DROPPED;
  return sw_rail_item_count (item, &readings->taken) > 0 ? SW_MARK_VISITED : 0;
}

static SwHighlight
highlight_wire (const SwOverlay *overlay, const SwRailShape *wire)
{
  SwHighlight highlight = 0;

  for (guint i = 0; i < 2; i++)
    if (overlay->rival_readings[i].length > 0
        && sw_rail_way_has_wire (&(SwRailWay){ .order = &overlay->rival_readings[i] }, wire))
      highlight |= SW_HIGHLIGHT_RIVAL (i);
  if (overlay->readings != NULL
      && sw_rail_way_has_wire (&(SwRailWay){ .readings = overlay->readings }, wire))
    highlight |= SW_MARK_VISITED;
  return highlight;
}

static SwHighlight
get_rivals (const SwOverlay *overlay, const SwRailItem *item)
{
  SwHighlight highlight = 0;

  for (guint i = 0; i < 2; i++)
    for (guint j = 0; j < overlay->rival_readings[i].length; j++)
      if (sw_rail_item_holds (item, overlay->rival_readings[i].items[j]))
        highlight |= SW_HIGHLIGHT_RIVAL (i);
  return highlight;
}

SwHighlight
sw_diagram_highlight_shape (const SwOverlay *overlay, const SwShape *shape)
{
  const SwRailShape *data = shape->data;
  SwHighlight run;

  if (data->role == SW_RAIL_ROLE_PLAIN)
    return data->item->kind == SW_RAIL_ACTIONS && shape->kind == SW_SHAPE_USE
               ? get_marks (overlay, data->item)
               : 0;
  if (shape->kind == SW_SHAPE_LINE)
    return highlight_wire (overlay, data);
  run = overlay->readings != NULL ? get_run (overlay->readings, data->item) : 0;
  if (data->role != SW_RAIL_ROLE_OUTLINE)
    return run;
  return run | get_marks (overlay, data->item)
         | (shape->kind == SW_SHAPE_USE ? get_rivals (overlay, data->item) : 0);
}
