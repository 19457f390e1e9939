#include "engine/compile/fsm/sweep.h"

#include <stdlib.h>
#include <string.h>

/* Up to so many layers are all looked at from the first key on. More would make a union of many
 * ranges quadratic, so each then waits for its own first key. */
#define FEW_LAYERS 24

static int
compare_layers (const void *a, const void *b)
{
  const SwLayer *x = a;
  const SwLayer *y = b;

  if (x->next->low != y->next->low)
    return x->next->low < y->next->low ? -1 : 1;
  return x->order < y->order ? -1 : 1;
}

/* Both the begun layers and the new ones are in order. */
static void
begin_layers (SwSweep *sweep, const SwLayer *layers, guint32 n)
{
  guint32 old = sweep->begun.length;
  guint32 at = old + n;

  sw_vector_resize (&sweep->begun, at);

  SwLayer *begun = sweep->begun.items;

  while (n > 0)
    begun[--at] =
        old > 0 && begun[old - 1].order > layers[n - 1].order ? begun[--old] : layers[--n];
}

/* Covers keys from low up to the next place where any layer changes, at most high, and returns the
 * last key covered. */
static inline SwKey
cover_keys (SwSweep *sweep, SwKey low, SwKey high, SwMeet meet, gpointer data)
{
  SwLayer *layers = sweep->begun.items;
  const SwArc **meeting = sweep->meeting.items;
  guint32 n_meeting = 0;
  guint32 kept = 0;

  for (guint32 i = 0; i < sweep->begun.length; i++)
    {
      SwLayer layer = layers[i];

      if (layer.next->high < low && ++layer.next == layer.end)
        continue;
      layers[kept++] = layer;
      if (layer.next->low <= low)
        {
          meeting[n_meeting++] = layer.next;
          high = MIN (high, layer.next->high);
        }
      else
        high = MIN (high, layer.next->low - 1);
    }
  sweep->begun.length = kept;
  if (n_meeting > 0)
    {
      sweep->high = high;

      SwArc arc =
          n_meeting == 1 && !sweep->meets_alone ? *meeting[0] : meet (meeting, n_meeting, data);

      sw_arcs_append (&sweep->result, sweep->keeps_cuts ? SW_NONE : 0,
                      (SwArc){ low, high, arc.target, arc.cargo });
    }
  return high;
}

void
sw_sweep_run (SwSweep *sweep, SwMeet meet, gpointer data)
{
  SwLayer *waiting = sweep->waiting.items;
  guint32 n = sweep->waiting.length;
  guint32 n_begun = 0;

  sweep->result.length = sweep->begun.length = sweep->waiting.length = 0;
  sw_vector_reserve (&sweep->meeting, n);
  if (n <= FEW_LAYERS)
    begin_layers (sweep, waiting, n_begun = n);
  else
    qsort (waiting, n, sizeof *waiting, compare_layers);

  for (SwKey low = G_MININT64;; low++)
    {
      guint32 first = n_begun;

      while (n_begun < n && waiting[n_begun].next->low == low)
        n_begun++;
      if (n_begun > first)
        begin_layers (sweep, waiting + first, n_begun - first);
      low = cover_keys (sweep, low, n_begun < n ? waiting[n_begun].next->low - 1 : G_MAXINT64, meet,
                        data);
      if (low == G_MAXINT64)
        return;
    }
}

void
sw_sweep_clear (SwSweep *sweep)
{
  g_free (sweep->result.items);
  g_free (sweep->waiting.items);
  g_free (sweep->begun.items);
  g_free ((gpointer) sweep->meeting.items);
}
