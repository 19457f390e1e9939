/* The best input to each front, and from each thread to its end. An input with a detour shows less,
 * and so costs much more. */
#include "engine/check/nfa/threads.h"

/* The cost of starting at a label, which no input can do by itself. */
#define LABEL_COST 1000
#define MAX_COST (G_MAXINT32 / 2)
/* More are made only while the budget lasts. */
#define MAX_FREE_SWEEPS 6

static void
enter (SwThreads *threads, guint32 number, SwIndices *queue)
{
  const SwTurn *turn = &threads->turns.items[number];
  SwFront *target = &threads->fronts.items[turn->target];

  if (target->cost != SW_NONE || turn->is_partial)
    return;
  target->way = number;
  target->cost = MIN (threads->fronts.items[turn->source].cost + sw_turn_get_cost (turn), MAX_COST);
  for (guint32 h = turn->first_hop + turn->n_hops; h-- > turn->first_hop;)
    threads->threads.items[threads->hops.items[h].to].way_in = h;
  sw_vector_push (queue, turn->target);
}

static void
find_ways_in (SwThreads *threads, guint32 root, guint32 cost)
{
  g_auto (SwIndices) queue = { 0 };
  g_auto (SwIndices) detours = { 0 };

  if (threads->fronts.items[root].cost != SW_NONE)
    return;
  threads->fronts.items[root].cost = cost;
  sw_vector_push (&queue, root);
  for (guint32 q = 0; q < queue.length;)
    {
      const SwFront *front = &threads->fronts.items[queue.items[q++]];

      for (guint32 t = front->first_turn; t < front->first_turn + front->n_turns; t++)
        if (threads->turns.items[t].kind == SW_TURN_KEY)
          enter (threads, t, &queue);
        else if (threads->turns.items[t].kind == SW_TURN_DETOUR)
          sw_vector_push (&detours, t);
      if (q < queue.length)
        continue;
      for (guint32 d = 0; d < detours.length; d++)
        enter (threads, detours.items[d], &queue);
      detours.length = 0;
    }
}

/* Most hops lead to later fronts, so one sweep from the last to the first settles most threads.
 * Returns whether any got cheaper. */
static gboolean
sweep (SwThreads *threads)
{
  SwThread *all = threads->threads.items;
  gboolean has_changed = FALSE;

  for (guint32 t = threads->turns.length; t-- > 0;)
    {
      const SwTurn *turn = &threads->turns.items[t];

      for (guint32 h = turn->first_hop + turn->n_hops; h-- > turn->first_hop;)
        {
          const SwHop *hop = &threads->hops.items[h];
          guint32 rest = hop->to < SW_HOP_DONE    ? all[hop->to].cost
                         : hop->to == SW_HOP_DONE ? 0
                                                  : SW_NONE;
          guint32 cost = rest + sw_turn_get_cost (turn);

          /* Of equal ways, the first has the most readable key. */
          if (rest >= MAX_COST || cost > all[hop->from].cost)
            continue;
          has_changed |= cost < all[hop->from].cost;
          all[hop->from].cost = cost;
          all[hop->from].way_out = h;
        }
    }
  return has_changed;
}

void
sw_threads_find_ways (SwThreads *threads)
{
  for (guint32 f = 0; f < threads->fronts.length; f++)
    threads->fronts.items[f].way = threads->fronts.items[f].cost = SW_NONE;
  for (guint32 r = 0; r < threads->roots.length; r++)
    find_ways_in (threads, threads->roots.items[r], r > 0 ? LABEL_COST : 0);
  for (guint i = 0; sweep (threads)
                    && i < MAX_FREE_SWEEPS + *threads->network->budget / (threads->hops.length + 1);
       i++)
    continue;
}
