#include "engine/compile/ragel-order/retrace.h"

#include "engine/base/compare.h"
#include "engine/compile/fsm/trim.h"

#define MAX_PAIRWISE_OPERANDS 16
/* Both count states and edges. */
#define MAX_PLAIN_SIZE 20000
#define MAX_TRACKED_SIZE 4096

void
sw_require_retracing (SwBuildContext *context)
{
  context->order.must_restart |= !context->order.is_retracing && !context->log.has_failed;
  context->log.has_failed |= context->order.must_restart;
}

gboolean
sw_may_merge_at_once (const SwBuildContext *context, guint n_operands)
{
  return !context->order.is_retracing || n_operands > MAX_PAIRWISE_OPERANDS;
}

gboolean
sw_fsm_is_tracked (const SwFsm *fsm)
{
  return sw_fsm_is_retracing (fsm) && fsm->states.length + fsm->edges.length < MAX_TRACKED_SIZE
         && (fsm->features & (SW_HAS_CONDITIONS | SW_HAS_EPSILONS | SW_HAS_PRIORITIES)
             || fsm->context->order.plain_size_tracked < MAX_PLAIN_SIZE);
}

gboolean
sw_fsm_needs_positions (const SwFsm *fsm)
{
  return sw_fsm_is_tracked (fsm) || fsm->features & (SW_HAS_CONDITIONS | SW_HAS_EPSILONS);
}

static int
compare_positions (gconstpointer first, gconstpointer second, gpointer data)
{
  const SwFsmState *states = ((const SwFsm *) data)->states.items;

  return SW_COMPARE (states[*(const guint32 *) first].position,
                     states[*(const guint32 *) second].position);
}

static void
sort (const SwFsm *fsm, SwIndices *states, GCompareDataFunc compare)
{
  if (sw_fsm_is_retracing (fsm) && states->length > 1)
    g_qsort_with_data (states->items, (int) states->length, sizeof (guint32), compare,
                       (gpointer) fsm);
}

static int
compare_alloc_times (gconstpointer first, gconstpointer second, gpointer data)
{
  const SwFsm *fsm = data;
  const SwFsmState *states = fsm->states.items;
  int order = SW_COMPARE (states[*(const guint32 *) first].alloc_time,
                          states[*(const guint32 *) second].alloc_time);

  return fsm->context->order.is_reversed ? -order : order;
}

void
sw_fsm_sort_by_alloc_time (const SwFsm *fsm, SwIndices *states)
{
  sort (fsm, states, compare_alloc_times);
}

guint32
sw_fsm_edge_get_attach_time (const SwBuildContext *context, SwFsmState state, const SwFsmEdge *edge)
{
  SwList attach_time = sw_attrs_get_list (&context->table, edge->attrs, SW_ATTR_ATTACH_TIME);

  return attach_time.length > 0 ? attach_time.items[0] : state.change_time;
}

void
sw_fsm_edge_set_attach_time (SwBuildContext *context, SwFsmEdge *edge, guint32 attach_time)
{
  if (!context->order.records_attach_times)
    return;
  edge->attrs = sw_attrs_set (&context->table, edge->attrs, SW_ATTR_ATTACH_TIME,
                              sw_list_intern (&context->table, &attach_time, 1));
  context->order.copies_differ = TRUE;
}

void
sw_fsm_renew_start (SwFsm *fsm)
{
  fsm->states.items[fsm->start].position = fsm->n_positions++;
  fsm->states.items[fsm->start].alloc_time = fsm->context->order.clock++;
}

void
sw_fsm_list_by_position (const SwFsm *fsm, SwIndices *states)
{
  for (guint32 i = 0; i < fsm->states.length; i++)
    sw_vector_push (states, i);
  sort (fsm, states, compare_positions);
}

void
sw_fsm_end_retracing (SwFsm *fsm)
{
  fsm->context->order.is_retracing = FALSE;
  sw_fsm_trim (fsm);
}
