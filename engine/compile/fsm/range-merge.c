#include "engine/compile/fsm/range-merge.h"

#include <stdlib.h>

/* Up to this many lists are all active from the first key on. With more, that would be quadratic,
 * so each waits until the sweep line reaches its first key. */
#define FEW_CURSORS 24

static int
compare_cursors (const void *a, const void *b)
{
  const SwEdgeCursor *x = a;
  const SwEdgeCursor *y = b;

  if (x->next->low != y->next->low)
    return x->next->low < y->next->low ? -1 : 1;
  return x->order < y->order ? -1 : 1;
}

/* Adds cursors to the active ones. Both are sorted by the order of their lists. */
static void
activate (SwRangeMerge *merge, const SwEdgeCursor *cursors, guint32 n)
{
  guint32 old = merge->active.length;
  guint32 at = old + n;

  sw_vector_resize (&merge->active, at);

  SwEdgeCursor *active = merge->active.items;

  while (n > 0)
    active[--at] =
        old > 0 && active[old - 1].order > cursors[n - 1].order ? active[--old] : cursors[--n];
}

/* Makes the piece that starts at low and ends where any list next changes, or at high. Returns its
 * last key. */
static inline SwKey
cover_keys (SwRangeMerge *merge, SwKey low, SwKey high, SwCombineEdges combine, gpointer data)
{
  SwEdgeCursor *cursors = merge->active.items;
  const SwFsmEdge **overlapping = merge->overlapping.items;
  guint32 n_overlapping = 0;
  guint32 kept = 0;

  for (guint32 i = 0; i < merge->active.length; i++)
    {
      SwEdgeCursor cursor = cursors[i];

      if (cursor.next->high < low && ++cursor.next == cursor.end)
        continue;
      cursors[kept++] = cursor;
      if (cursor.next->low <= low)
        {
          overlapping[n_overlapping++] = cursor.next;
          high = MIN (high, cursor.next->high);
        }
      else
        high = MIN (high, cursor.next->low - 1);
    }
  merge->active.length = kept;
  if (n_overlapping > 0)
    {
      merge->high = high;

      SwFsmEdge edge = n_overlapping == 1 && !merge->combines_single
                           ? *overlapping[0]
                           : combine (overlapping, n_overlapping, data);

      sw_edges_append (&merge->result, merge->keeps_cuts ? SW_NONE : 0,
                       (SwFsmEdge){ low, high, edge.target, edge.attrs });
    }
  return high;
}

void
sw_range_merge_run (SwRangeMerge *merge, SwCombineEdges combine, gpointer data)
{
  SwEdgeCursor *waiting = merge->waiting.items;
  guint32 n = merge->waiting.length;
  guint32 n_started = 0;

  merge->result.length = merge->active.length = merge->waiting.length = 0;
  sw_vector_reserve (&merge->overlapping, n);
  if (n <= FEW_CURSORS)
    activate (merge, waiting, n_started = n);
  else
    qsort (waiting, n, sizeof *waiting, compare_cursors);

  for (SwKey low = G_MININT64;; low++)
    {
      guint32 first = n_started;

      while (n_started < n && waiting[n_started].next->low == low)
        n_started++;
      if (n_started > first)
        activate (merge, waiting + first, n_started - first);
      low = cover_keys (merge, low, n_started < n ? waiting[n_started].next->low - 1 : G_MAXINT64,
                        combine, data);
      if (low == G_MAXINT64)
        return;
    }
}

void
sw_range_merge_clear (SwRangeMerge *merge)
{
  g_free (merge->result.items);
  g_free (merge->waiting.items);
  g_free (merge->active.items);
  g_free ((gpointer) merge->overlapping.items);
}
