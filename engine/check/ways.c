/* The best input to each front, and from each thread to its end. An input with a detour shows less,
 * so each search goes as far as it can before it takes one. */
#include "engine/check/threads.h"

/* The cost of starting at a label, which no input can do by itself. */
#define LABEL_COST 1000

static void
enter (SwThreads *threads, guint32 number, SwIndices *queue)
{
  const SwTurn *turn = &threads->turns.items[number];
  SwFront *target = &threads->fronts.items[turn->target];

  if (target->cost != SW_NONE)
    return;
  target->way = number;
  target->cost =
      MIN (threads->fronts.items[turn->source].cost + sw_turn_get_cost (turn), G_MAXINT32 / 2);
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

static void
leave (SwThreads *threads, guint32 number, SwIndices *queue)
{
  const SwHop *hop = &threads->hops.items[number];
  SwThread *thread = &threads->threads.items[hop->from];
  guint32 cost = sw_turn_get_cost (&threads->turns.items[hop->turn])
                 + (hop->to == SW_HOP_DONE ? 0 : threads->threads.items[hop->to].cost);

  cost = MIN (cost, G_MAXINT32 / 2);
  if (thread->cost == SW_NONE)
    sw_vector_push (queue, hop->from);
  /* Of equal ways, the first has the most readable key. */
  if (thread->cost == SW_NONE
      || (cost == thread->cost && number < thread->way_out && cost < G_MAXINT32 / 2))
    {
      thread->cost = cost;
      thread->way_out = number;
    }
}

static void
find_ways_out (SwThreads *threads)
{
  const SwHop *hops = threads->hops.items;
  g_autofree guint32 *heads = g_new0 (guint32, threads->threads.length + 1);
  g_autofree guint32 *chain = g_new (guint32, threads->hops.length + 1);
  g_auto (SwIndices) queue = { 0 };
  g_auto (SwIndices) detours = { 0 };

  for (guint32 h = 0; h < threads->hops.length; h++)
    if (hops[h].to < SW_HOP_DONE)
      {
        chain[h] = heads[hops[h].to];
        heads[hops[h].to] = h + 1;
      }
    else if (hops[h].to == SW_HOP_DONE && sw_hop_get_turn (threads, h)->kind == SW_TURN_END)
      leave (threads, h, &queue);
    else if (hops[h].to == SW_HOP_DONE)
      sw_vector_push (&detours, h);
  for (guint32 q = 0; q < queue.length || detours.length > 0;)
    {
      for (guint32 d = 0; d < detours.length; d++)
        leave (threads, detours.items[d], &queue);
      detours.length = 0;
      while (q < queue.length)
        for (guint32 h = heads[queue.items[q++]]; h != 0; h = chain[h - 1])
          if (sw_hop_get_turn (threads, h - 1)->kind == SW_TURN_DETOUR)
            sw_vector_push (&detours, h - 1);
          else
            leave (threads, h - 1, &queue);
    }
}

void
sw_threads_find_ways (SwThreads *threads)
{
  for (guint32 f = 0; f < threads->fronts.length; f++)
    threads->fronts.items[f].way = threads->fronts.items[f].cost = SW_NONE;
  for (guint32 r = 0; r < threads->roots.length; r++)
    find_ways_in (threads, threads->roots.items[r], r > 0 ? LABEL_COST : 0);
  find_ways_out (threads);
}
