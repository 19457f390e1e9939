#include "engine/compile/ragel-order/state-queue.h"

#include "engine/compile/ragel-order/retrace.h"

static void
enqueue (SwStateQueue *queue, const SwFsm *fsm, guint32 state)
{
  sw_vector_push (&queue->states, state);
  sw_vector_push (&queue->positions, fsm->states.items[state].position);
}

void
sw_state_queue_count_edges (SwStateQueue *queue, SwFsm *fsm, guint32 id, SwFsmState state,
                            int change)
{
  if (queue->in_degrees.length == 0)
    return;
  while (queue->in_degrees.length < fsm->states.length)
    sw_vector_push (&queue->in_degrees, 0);
  SW_FOREACH_EDGE (edge, fsm, state)
    {
      if (edge->target == SW_NONE || edge->target == id)
        continue;
      if (queue->in_degrees.items[edge->target] == 0)
        {
          fsm->states.items[edge->target].position = fsm->n_positions++;
          enqueue (queue, fsm, edge->target);
        }
      queue->in_degrees.items[edge->target] += (guint32) change;
      if (queue->in_degrees.items[edge->target] == 0)
        sw_vector_push (&queue->orphans, edge->target);
    }
}

void
sw_state_queue_drop_orphans (SwStateQueue *queue, SwFsm *fsm)
{
  while (queue->orphans.length > 0)
    {
      guint32 state = queue->orphans.items[--queue->orphans.length];

      if (queue->in_degrees.items[state] > 0)
        continue;
      sw_state_queue_count_edges (queue, fsm, state, fsm->states.items[state], -1);
      fsm->states.items[state].n_edges = 0;
    }
}

void
sw_state_queue_fill (SwStateQueue *queue, const SwFsm *fsm)
{
  g_auto (SwIndices) states = { 0 };

  sw_fsm_list_by_position (fsm, &states);
  queue->states.length = queue->positions.length = queue->next = 0;
  for (guint32 i = 0; i < states.length; i++)
    enqueue (queue, fsm, states.items[i]);
}

guint32
sw_state_queue_pop (SwStateQueue *queue, const SwFsm *fsm)
{
  while (queue->next < queue->states.length)
    {
      guint32 state = queue->states.items[queue->next];

      if (queue->positions.items[queue->next++] == fsm->states.items[state].position
          && (queue->in_degrees.length == 0 || queue->in_degrees.items[state] > 0))
        return state;
    }
  return SW_NONE;
}

void
sw_state_queue_clear (SwStateQueue *queue)
{
  g_free (queue->in_degrees.items);
  g_free (queue->states.items);
  g_free (queue->positions.items);
  g_free (queue->orphans.items);
}
