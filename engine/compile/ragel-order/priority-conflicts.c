#include "engine/compile/ragel-order/priority-conflicts.h"

#define MAX_EDGES 64

static int
compare_priorities (const SwAttrTable *table, guint32 a, guint32 b)
{
  return sw_priorities_compare (table, sw_attrs_get (table, a, SW_ATTR_PRIORITIES),
                                sw_attrs_get (table, b, SW_ATTR_PRIORITIES));
}

static gboolean
holds_for_copies (SwAttrTable *table, guint32 a, guint32 b, int verdict)
{
  guint32 x = sw_attrs_copy (table, a);
  guint32 y = sw_attrs_copy (table, b);

  return (x == a && y == b)
         || (compare_priorities (table, x, y) == verdict
             && compare_priorities (table, a, y) == verdict
             && compare_priorities (table, x, b) == verdict);
}

/* Order cannot matter if some edges are never beaten, and each of those beats all that are. */
gboolean
sw_priority_conflict_is_order_free (SwAttrTable *table, const SwFsmEdge **edges, guint32 n_edges,
                                    gboolean is_in_order)
{
  is_in_order |= n_edges == 2;
  if (n_edges > MAX_EDGES || (is_in_order && !table->order->copies_differ))
    return TRUE;

  guint64 beaten[MAX_EDGES] = { 0 }; /* by edge: those that it beats */
  guint64 losers = 0;

  for (guint32 i = 0; i < n_edges; i++)
    for (guint32 j = 0; j < i; j++)
      {
        int verdict = compare_priorities (table, edges[i]->attrs, edges[j]->attrs);

        if (table->order->copies_differ
            && !holds_for_copies (table, edges[i]->attrs, edges[j]->attrs, verdict))
          return FALSE;
        beaten[i] |= (guint64) (verdict > 0) << j;
        beaten[j] |= (guint64) (verdict < 0) << i;
        losers |= beaten[i] | beaten[j];
      }
  for (guint32 i = 0; i < n_edges && !is_in_order; i++)
    if (!(losers >> i & 1) && beaten[i] != losers)
      return FALSE;
  return is_in_order || (guint32) __builtin_popcountll (losers) < n_edges;
}
