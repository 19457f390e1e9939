#include "engine/compile/ragel-order/rivals.h"

#define MAX_RIVALS 64

static int
compare_cargoes (const SwStore *store, guint32 a, guint32 b)
{
  return sw_priorities_compare (store, sw_cargo_get (store, a, SW_FIELD_PRIORITIES),
                                sw_cargo_get (store, b, SW_FIELD_PRIORITIES));
}

static gboolean
holds_for_copies (SwStore *store, guint32 a, guint32 b, int verdict)
{
  guint32 x = sw_cargo_copy (store, a);
  guint32 y = sw_cargo_copy (store, b);

  return (x == a && y == b)
         || (compare_cargoes (store, x, y) == verdict && compare_cargoes (store, a, y) == verdict
             && compare_cargoes (store, x, b) == verdict);
}

/* Order cannot matter if some arcs are never beaten, and each of them beats all the others. */
gboolean
sw_rivals_are_settled (SwStore *store, const SwArc **arcs, guint32 n_arcs, gboolean is_in_order)
{
  is_in_order |= n_arcs == 2;
  if (n_arcs > MAX_RIVALS || (is_in_order && !store->copies_differ))
    return TRUE;

  guint64 beaten[MAX_RIVALS] = { 0 }; /* by arc: those that it beats */
  guint64 losers = 0;

  for (guint32 i = 0; i < n_arcs; i++)
    for (guint32 j = 0; j < i; j++)
      {
        int verdict = compare_cargoes (store, arcs[i]->cargo, arcs[j]->cargo);

        if (store->copies_differ
            && !holds_for_copies (store, arcs[i]->cargo, arcs[j]->cargo, verdict))
          return FALSE;
        beaten[i] |= (guint64) (verdict > 0) << j;
        beaten[j] |= (guint64) (verdict < 0) << i;
        losers |= beaten[i] | beaten[j];
      }
  for (guint32 i = 0; i < n_arcs && !is_in_order; i++)
    if (!(losers >> i & 1) && beaten[i] != losers)
      return FALSE;
  return is_in_order || (guint32) __builtin_popcountll (losers) < n_arcs;
}
