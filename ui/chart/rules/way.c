#include "ui/chart/rules/way.h"

static gboolean
holds (const SwRailWay *way, const SwRailItem *item)
{
  return sw_rail_item_count (item, way->taken) > 0 || sw_rail_item_count (item, way->current) > 0;
}

/* Whether the way goes on to a leaf from one side of an item, past what may match nothing. */
static gboolean
goes_on (const SwRailWay *way, const SwRailItem *item, gboolean forwards)
{
  for (; item->parent != NULL; item = item->parent)
    {
      if (item->parent->kind == SW_RAIL_ROW)
        return !forwards;
      if (item->parent->kind != SW_RAIL_SEQUENCE)
        continue;
      for (const SwRailItem *other = item;
           (other = forwards ? other->next : other->previous) != NULL;)
        {
          if (holds (way, other))
            return TRUE;
          if (!other->is_nullable)
            return FALSE;
        }
    }
  return !forwards || way->may_end;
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
  if (parent->kind == SW_RAIL_SEQUENCE
      && !(goes_on (way, item, FALSE) && goes_on (way, item, TRUE)))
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

/* Without their order, a second round shows only as a leaf that was passed and lies ahead. */
static gboolean
goes_round (const SwRailWay *way, const SwRailItem *repeat)
{
  SwUse ahead = repeat->use;

  for (guint i = 1; way->order != NULL && i < way->order->length; i++)
    if (way->order->items[i] <= way->order->items[i - 1]
        && sw_use_holds (ahead, way->order->items[i])
        && sw_use_holds (ahead, way->order->items[i - 1]))
      return TRUE;
  if (!sw_use_holds_any (ahead, way->current))
    return FALSE;
  for (guint i = 0; i < way->current->length && way->current->items[i] < ahead.end; i++)
    ahead.number = way->current->items[i] + 1;
  return sw_use_holds_any (ahead, way->taken);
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
    return !holds (way, item);
  if (wire->role == SW_RAIL_ROLE_ENTRY)
    return TRUE;
  return goes_on (way, item, TRUE) && finishes (way, item);
}
