#include "ui/chart/rules/way.h"

static gboolean
is_in_order (const SwRailWay *way, const SwRailItem *item)
{
  for (guint i = 0; i < way->order->length; i++)
    if (sw_rail_item_holds (item, way->order->items[i]))
      return TRUE;
  return FALSE;
}

static gboolean
holds (const SwRailWay *way, const SwRailItem *item)
{
  if (way->readings == NULL)
    return is_in_order (way, item);
  return sw_rail_item_count (item, &way->readings->taken) > 0
         || sw_rail_item_count (item, &way->readings->current) > 0;
}

/* Two readings may stand in two items of one row, with no way from the first to the second. */
static gboolean
has_left (const SwRailWay *way, const SwRailItem *item)
{
  if (way->readings == NULL)
    return is_in_order (way, item);
  return sw_rail_item_count (item, &way->readings->left) > 0
         || (holds (way, item) && sw_rail_item_count (item, &way->readings->current) == 0);
}

typedef enum
{
  LEADS_NOWHERE,
  LEADS_TO_LEAF,
  LEADS_TO_END, /* of the diagram, or of a row of a list */
} Lead;

/* Where a wire leads from one side of an item, past what may match nothing. It stops at
 * an item that passes the test, which may be NULL. */
static Lead
follow (const SwRailWay *way, const SwRailItem *item, gboolean forwards,
        gboolean (*stops) (const SwRailWay *, const SwRailItem *))
{
  for (; item->parent != NULL && item->parent->kind != SW_RAIL_ROW; item = item->parent)
    for (const SwRailItem *other = item; item->parent->kind == SW_RAIL_SEQUENCE
                                         && (other = forwards ? other->next : other->previous);)
      {
        if (stops != NULL && stops (way, other))
          return LEADS_TO_LEAF;
        if (!other->is_nullable)
          return LEADS_NOWHERE;
      }
  if (item->parent != NULL && forwards && !sw_rail_item_is_scanner (item->parent->parent))
    return LEADS_NOWHERE;
  return LEADS_TO_END;
}

static gboolean
may_end (const SwRailWay *way, const SwRailItem *item)
{
  const SwReadings *readings = way->readings;

  if (readings == NULL || (readings->may_end && readings->contenders.length == 0))
    return TRUE;
  while (item != NULL && item->pattern == NULL)
    item = item->parent;
  return item != NULL && sw_rail_item_holds (item, readings->token.winner);
}

/* Whether the way goes on from the end of an item. */
static gboolean
goes_on (const SwRailWay *way, const SwRailItem *item)
{
  Lead lead = follow (way, item, TRUE, holds (way, item) && !has_left (way, item) ? NULL : holds);

  return lead == LEADS_TO_LEAF || (lead == LEADS_TO_END && may_end (way, item));
}

/* The way to the end starts where a reading stands, but that to a leaf only where one has been. */
static gboolean
comes_to (const SwRailWay *way, const SwRailItem *item)
{
  gboolean is_last = follow (way, item, TRUE, holds) == LEADS_TO_END;

  return follow (way, item, FALSE, is_last ? holds : has_left) != LEADS_NOWHERE;
}

static const SwRailItem *
find_first_nullable (const SwRailItem *choice)
{
  const SwRailItem *child = choice->first;

  while (child != NULL && !child->is_nullable)
    child = child->next;
  return child;
}

/* Whether it reads a key in the item, or goes through it without reading one. */
static gboolean
passes (const SwRailWay *way, const SwRailItem *item)
{
  const SwRailItem *parent = item->parent;

  if (holds (way, item))
    return TRUE;
  if (parent == NULL || !item->is_nullable || parent->kind == SW_RAIL_ROW
      || (parent->kind == SW_RAIL_REPEAT && parent->use.expr->repeat.min == 0))
    return FALSE;
  if (parent->kind == SW_RAIL_CHOICE
      && (holds (way, parent) || find_first_nullable (parent) != item))
    return FALSE;
  if (parent->kind == SW_RAIL_SEQUENCE && !(comes_to (way, item) && goes_on (way, item)))
    return FALSE;
  return passes (way, parent);
}

/* Whether it can have come to the end of an item that it passes. */
static gboolean
finishes (const SwRailWay *way, const SwRailItem *item)
{
  if (item->first == NULL || item->kind >= SW_RAIL_PANEL || !holds (way, item))
    return TRUE;
  for (const SwRailItem *child = item->last; child != NULL; child = child->previous)
    {
      if (holds (way, child) && finishes (way, child))
        return TRUE;
      if (item->kind == SW_RAIL_SEQUENCE && !child->is_nullable)
        return FALSE;
    }
  return FALSE;
}

/* Without their order, a second round shows only as a leaf that was left and lies ahead. */
static gboolean
goes_round (const SwRailWay *way, const SwRailItem *repeat)
{
  const SwReadings *readings = way->readings;
  SwUse ahead = repeat->use;

  for (guint i = 1; readings == NULL && i < way->order->length; i++)
    if (way->order->items[i] <= way->order->items[i - 1]
        && sw_use_holds (ahead, way->order->items[i])
        && sw_use_holds (ahead, way->order->items[i - 1]))
      return TRUE;
  if (readings == NULL || !sw_use_holds_any (ahead, &readings->current))
    return FALSE;
  for (guint i = 0; i < readings->rounds.length; i++)
    if (readings->rounds.items[i].use == ahead.number && readings->rounds.items[i].low > 1)
      return TRUE;
  for (guint i = 0; i < readings->current.length && readings->current.items[i] < ahead.end; i++)
    ahead.number = readings->current.items[i] + 1;
  return sw_use_holds_any (ahead, &readings->left);
}

/* Another reading may have gone past an item that one stands in. */
static gboolean
bypasses (const SwRailWay *way, const SwRailItem *repeat)
{
  return !holds (way, repeat)
         || (!has_left (way, repeat) && comes_to (way, repeat)
             && follow (way, repeat, TRUE, holds) == LEADS_TO_LEAF);
}

gboolean
sw_rail_way_has_wire (const SwRailWay *way, const SwRailShape *wire)
{
  const SwRailItem *item = wire->item;

  if (wire->role == SW_RAIL_ROLE_RETURN)
    return goes_round (way, item);
  if (!passes (way, item))
    return FALSE;
  if (wire->role == SW_RAIL_ROLE_BYPASS)
    return bypasses (way, item);
  return wire->role == SW_RAIL_ROLE_ENTRY || (goes_on (way, item) && finishes (way, item));
}
