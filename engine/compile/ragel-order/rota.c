#include "engine/compile/ragel-order/rota.h"

#include "engine/compile/ragel-order/stepwise.h"

void
sw_rota_begin (SwRota *rota, const SwGraph *graph)
{
  sw_graph_count_ways_in (graph, &rota->ways_in);
}

static void
enqueue (SwRota *rota, const SwGraph *graph, guint32 state)
{
  sw_vector_push (&rota->queue, state);
  sw_vector_push (&rota->turns, graph->nodes.items[state].turn);
}

void
sw_rota_count (SwRota *rota, SwGraph *graph, guint32 state, SwNode node, int change)
{
  const SwArc *arcs = sw_graph_get_arcs (graph, node);

  if (rota->ways_in.length == 0)
    return;
  while (rota->ways_in.length < graph->nodes.length)
    sw_vector_push (&rota->ways_in, 0);
  for (const SwArc *arc = arcs; arc < arcs + node.n_arcs; arc++)
    {
      if (arc->target == SW_NONE || arc->target == state)
        continue;
      if (rota->ways_in.items[arc->target] == 0)
        {
          graph->nodes.items[arc->target].turn = graph->n_turns++;
          enqueue (rota, graph, arc->target);
        }
      rota->ways_in.items[arc->target] += (guint32) change;
      if (rota->ways_in.items[arc->target] == 0)
        sw_vector_push (&rota->lost, arc->target);
    }
}

void
sw_rota_forget_lost (SwRota *rota, SwGraph *graph)
{
  while (rota->lost.length > 0)
    {
      guint32 state = rota->lost.items[--rota->lost.length];

      if (rota->ways_in.items[state] > 0)
        continue;
      sw_rota_count (rota, graph, state, graph->nodes.items[state], -1);
      graph->nodes.items[state].n_arcs = 0;
    }
}

void
sw_rota_line_up (SwRota *rota, const SwGraph *graph)
{
  g_auto (SwIndices) states = { 0 };

  sw_graph_list_by_turn (graph, &states);
  rota->queue.length = rota->turns.length = rota->next = 0;
  for (guint32 i = 0; i < states.length; i++)
    enqueue (rota, graph, states.items[i]);
}

guint32
sw_rota_take_turn (SwRota *rota, const SwGraph *graph)
{
  while (rota->next < rota->queue.length)
    {
      guint32 state = rota->queue.items[rota->next];

      if (rota->turns.items[rota->next++] == graph->nodes.items[state].turn
          && (rota->ways_in.length == 0 || rota->ways_in.items[state] > 0))
        return state;
    }
  return SW_NONE;
}

void
sw_rota_clear (SwRota *rota)
{
  g_free (rota->ways_in.items);
  g_free (rota->queue.items);
  g_free (rota->turns.items);
  g_free (rota->lost.items);
}
