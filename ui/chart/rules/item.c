#include "ui/chart/rules/item.h"

#include "engine/base/bisect.h"

static gboolean
has_wire_at (const SwRailItem *item, gboolean is_end)
{
  while (item->kind == SW_RAIL_FRAME || item->kind == SW_RAIL_GROUP
         || item->kind == SW_RAIL_SEQUENCE)
    item = is_end ? item->last : item->first;
  return !sw_rail_item_is_closed (item) && item->kind != SW_RAIL_EPSILON
         && item->kind < SW_RAIL_PANEL;
}

gboolean
sw_rail_item_starts_with_wire (const SwRailItem *item)
{
  return has_wire_at (item, FALSE);
}

gboolean
sw_rail_item_ends_with_wire (const SwRailItem *item)
{
  return has_wire_at (item, TRUE);
}

static guint
count_in (SwUse use, const SwIndices *numbers)
{
  guint32 first = SW_BISECT (i, numbers->length, numbers->items[i] < use.number);

  if (first == numbers->length || numbers->items[first] >= use.end)
    return 0;
  return SW_BISECT (i, numbers->length - first, numbers->items[first + i] < use.end);
}

guint
sw_rail_item_count (const SwRailItem *item, const SwIndices *numbers)
{
  guint count = 0;

  if (numbers->length == 0)
    return 0;
  if (item->members == NULL)
    return count_in (item->use, numbers);
  for (guint i = 0; i < item->n_members; i++)
    count += count_in (item->members[i], numbers);
  return count;
}

gboolean
sw_rail_item_holds (const SwRailItem *item, guint32 number)
{
  for (guint i = 0; i < item->n_members; i++)
    if (sw_use_holds (item->members[i], number))
      return TRUE;
  return item->members == NULL && sw_use_holds (item->use, number);
}

const SwRailItem *
sw_rail_item_find (const SwRailItem *item, guint32 number)
{
  const SwRailItem *found = NULL;

  while (item != NULL && sw_rail_item_holds (item, number))
    {
      found = item->part.expr != NULL ? item : found;
      for (item = item->first; item != NULL && !sw_rail_item_holds (item, number);)
        item = item->next;
    }
  return found;
}

SwRailItem *
sw_rail_item_get_following (const SwRailItem *item)
{
  if (item->first != NULL)
    return item->first;
  while (item != NULL && item->next == NULL)
    item = item->parent;
  return item != NULL ? item->next : NULL;
}

guint
sw_rail_item_count_closed (const SwRailItem *root)
{
  guint n = 0;

  for (const SwRailItem *item = root; item != NULL; item = sw_rail_item_get_following (item))
    n += sw_rail_item_is_closed (item);
  return n;
}
