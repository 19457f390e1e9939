#include "engine/compile/operators/subsets.h"

#include "engine/compile/operators/conditions.h"
#include "engine/compile/ragel-order/aliasing.h"
#include "engine/compile/ragel-order/orphans.h"
#include "engine/compile/ragel-order/priority-conflicts.h"
#include "engine/compile/ragel-order/retrace.h"

#define CHECK_EVERY 64
#define FEW_EDGES 64

void
sw_subsets_begin (SwSubsets *subsets, SwFsm *fsm)
{
  *subsets = (SwSubsets){ .fsm = fsm, .first = fsm->states.length };
  subsets->merge.keeps_cuts = sw_fsm_is_retracing (fsm);
  fsm->is_minimal = FALSE;
  sw_fsm_propagate_priorities (fsm);
  if (sw_fsm_is_tracked (fsm))
    sw_fsm_count_in_degrees (fsm, &subsets->queue.in_degrees);
}

void
sw_subsets_clear (SwSubsets *subsets)
{
  sw_interner_clear (&subsets->sets);
  sw_state_queue_clear (&subsets->queue);
  sw_range_merge_clear (&subsets->merge);
  g_free (subsets->members.items);
  g_free (subsets->attr_sets.items);
}

/* Ragel copies every edge but those of the state that it merges into. Where it cuts one of those,
 * all pieces but the last are copies too. */
static guint32
get_attrs_as_copied (const SwSubsets *subsets, const SwFsmEdge *edge)
{
  SwBuildContext *context = subsets->fsm->context;
  const SwFsmEdge *kept = sw_fsm_get_edges (subsets->fsm, subsets->kept);

  if (!context->order.copies_differ
      || (edge >= kept && edge < kept + subsets->kept.n_edges
          && (!context->order.is_retracing || edge->high == subsets->merge.high)))
    return edge->attrs;
  return sw_attrs_copy (&context->table, edge->attrs);
}

/* Drops the edges that lose by priority, comparing each with the winners so far. Returns how many
 * are left, and their merged priorities. */
static guint32
resolve_priorities (const SwSubsets *subsets, const SwFsmEdge **edges, guint32 n_edges,
                    guint32 *priorities)
{
  SwBuildContext *context = subsets->fsm->context;
  SwAttrTable *table = &context->table;
  guint32 kept = 0;

  if (!context->order.is_retracing
      && !sw_priority_conflict_is_order_free (table, edges, n_edges, subsets->is_in_order))
    sw_require_retracing (context);
  *priorities = 0;
  for (guint32 i = 0; i < n_edges; i++)
    {
      guint32 own = sw_attrs_get (table, edges[i]->attrs, SW_ATTR_PRIORITIES);
      int order = own != 0 ? sw_priorities_compare (table, *priorities, own) : 0;

      context->order.has_three_way_conflict |= order != 0 && subsets->members_merged > 2;
      if (order > 0)
        continue;
      if (order < 0)
        kept = *priorities = 0;
      if (own != 0 && *priorities == 0)
        *priorities =
            sw_attrs_get (table, get_attrs_as_copied (subsets, edges[i]), SW_ATTR_PRIORITIES);
      else if (own != *priorities)
        *priorities = sw_priorities_merge (table, *priorities, own);
      edges[kept++] = edges[i];
    }
  return kept;
}

/* The state for the subset of their targets, which it adds if that is new. */
static guint32
find_target (SwSubsets *subsets, const SwFsmEdge **edges, guint32 n_edges)
{
  SwIndices *members = &subsets->members;

  members->length = 0;
  for (guint32 i = 0; i < n_edges; i++)
    if (edges[i]->target < subsets->first)
      sw_vector_push (members, edges[i]->target);
    else if (edges[i]->target != SW_NONE)
      {
        guint32 length = 0;
        const guint32 *set =
            sw_interner_get (&subsets->sets, edges[i]->target - subsets->first, &length);

        sw_indices_append (members, set, length);
      }
  sw_indices_make_set (members);
  if (members->length <= 1)
    return members->length == 1 ? members->items[0] : SW_NONE;

  guint32 state =
      subsets->first + sw_interner_add (&subsets->sets, members->items, members->length);

  if (state == subsets->fsm->states.length)
    sw_fsm_add_state (subsets->fsm, (SwFsmState){ 0 });
  return state;
}

static SwFsmEdge
combine (const SwFsmEdge **edges, guint32 n_edges, gpointer data)
{
  SwSubsets *subsets = data;
  SwBuildContext *context = subsets->fsm->context;
  SwAttrTable *table = &context->table;
  SwIndices *attr_sets = &subsets->attr_sets;
  guint32 any_attrs = 0;
  guint32 priorities = 0;

  if (n_edges == 1)
    return (SwFsmEdge){ .target = edges[0]->target,
                        .attrs = get_attrs_as_copied (subsets, edges[0]) };
  for (guint32 i = 0; i < n_edges; i++)
    any_attrs |= edges[i]->attrs;
  if (any_attrs == 0)
    return (SwFsmEdge){ .target = find_target (subsets, edges, n_edges) };
  n_edges = resolve_priorities (subsets, edges, n_edges, &priorities);

  guint32 first = get_attrs_as_copied (subsets, edges[0]);
  guint32 target = find_target (subsets, edges, n_edges);

  attr_sets->length = 0;
  for (guint32 i = 0; i < n_edges; i++)
    if (edges[i]->attrs != 0)
      sw_vector_push (attr_sets, i == 0 ? first : edges[i]->attrs);

  guint32 attrs = sw_attrs_merge_all (table, attr_sets->items, attr_sets->length);

  attrs = sw_attrs_set (table, attrs, SW_ATTR_PRIORITIES, priorities);
  if (context->order.is_retracing)
    attrs = sw_attrs_set (
        table, sw_attrs_write_aliased (context, first, attrs), SW_ATTR_ATTACH_TIME,
        target == edges[0]->target ? sw_attrs_get (table, first, SW_ATTR_ATTACH_TIME) : 0);
  return (SwFsmEdge){ .target = target, .attrs = attrs };
}

/* Leaves the edges of the result in subsets->merge. They include `more`, which may be NULL. */
static SwFsmState
merge_states (SwSubsets *subsets, const SwFsmState *states, guint32 n_states,
              const SwFsmEdges *more)
{
  SwFsm *fsm = subsets->fsm;
  SwIndices *attr_sets = &subsets->attr_sets;
  SwFsmState merged = { 0 };

  attr_sets->length = 0;
  for (guint32 i = 0; i < n_states; i++)
    {
      sw_range_merge_add (&subsets->merge, sw_fsm_get_edges (fsm, states[i]), states[i].n_edges);
      merged.flags |= states[i].flags;
      if (states[i].attrs != 0)
        sw_vector_push (attr_sets, states[i].attrs);
    }
  merged.attrs = sw_attrs_merge_all (fsm->table, attr_sets->items, attr_sets->length);
  for (guint32 i = 0; more != NULL && i < more->length; i++)
    sw_range_merge_add (&subsets->merge, &more->items[i], 1);
  subsets->merge.combines_single = fsm->context->order.copies_differ;
  sw_range_merge_run (&subsets->merge, combine, subsets);
  return merged;
}

/* Ragel merges in the edges that conditions have moved one by one, which decides the order of the
 * new subsets. */
static SwFsmState
merge_in_steps (SwSubsets *subsets, const SwFsmState *states, guint32 n_states,
                const SwFsmEdges *moved)
{
  SwFsm *fsm = subsets->fsm;
  const SwFsmEdges *result = &subsets->merge.result;
  SwFsmState merged = merge_states (subsets, states, n_states, NULL);
  SwFsmState kept = subsets->kept;

  for (guint32 i = 0; i < moved->length; i++)
    {
      subsets->kept = sw_fsm_give_edges (fsm, merged, result->items, result->length);
      merge_states (subsets, &subsets->kept, 1, &(SwFsmEdges){ &moved->items[i], 1, 1 });
      fsm->edges.length = subsets->kept.first;
    }
  subsets->kept = kept;
  return merged;
}

static SwFsmState
widen (SwSubsets *subsets, const SwFsmState *states, guint32 n_states, SwWidening *widening)
{
  gboolean is_in_steps =
      n_states > 1 && widening->added.length <= FEW_EDGES && sw_fsm_is_tracked (subsets->fsm);
  SwFsmState merged =
      (is_in_steps ? merge_in_steps : merge_states) (subsets, states, n_states, &widening->added);

  return sw_widening_apply (widening, subsets->fsm, merged, &subsets->merge.result);
}

static gboolean
has_guards (const SwFsm *fsm, const SwFsmState *states, guint32 n_states)
{
  for (guint32 i = 0; i < n_states && fsm->features & SW_HAS_CONDITIONS; i++)
    if (sw_attrs_get (fsm->table, states[i].attrs, SW_ATTR_GUARDS) != 0)
      return TRUE;
  return FALSE;
}

SwFsmState
sw_subsets_merge (SwSubsets *subsets, const SwFsmState *states, guint32 n_states)
{
  SwFsm *fsm = subsets->fsm;
  const SwFsmEdges *result = &subsets->merge.result;
  SwFsmState merged;

  if (n_states < 2
      || (!has_guards (fsm, states, n_states)
          && (n_states == 2 || subsets->is_in_order
              || sw_may_merge_at_once (fsm->context, n_states))))
    {
      merged = merge_states (subsets, states, n_states, NULL);
      return sw_fsm_give_edges (fsm, merged, result->items, result->length);
    }
  /* One by one, since the sets of conditions that arise on the way decide the numbering. */
  merged = fsm->context->order.copies_differ && subsets->kept.n_edges == 0
               ? sw_fsm_merge_into_new (fsm, states[0])
               : states[0];
  for (guint32 i = 1;
       i < n_states && sw_context_check (fsm->context, sw_interner_get_size (&subsets->sets)); i++)
    {
      g_auto (SwWidening) widening = { 0 };

      sw_widen_for_merge (&widening, fsm, merged, states[i]);
      merged = widen (subsets, (SwFsmState[]){ merged, states[i] }, 2, &widening);
    }
  return merged;
}

SwFsmState
sw_subsets_add_condition (SwSubsets *subsets, SwFsmState state, guint32 condition)
{
  g_auto (SwWidening) widening = { 0 };

  sw_widen_for_condition (&widening, subsets->fsm, state, condition);
  return widen (subsets, &state, 1, &widening);
}

void
sw_subsets_set (SwSubsets *subsets, guint32 id, SwFsmState state)
{
  SwFsm *fsm = subsets->fsm;

  sw_state_queue_count_edges (&subsets->queue, fsm, id, state, 1);
  sw_state_queue_count_edges (&subsets->queue, fsm, id, fsm->states.items[id], -1);
  sw_fsm_set_state (fsm, id, state);
}

static SwFsmState
add_leaving_attrs (SwSubsets *subsets, guint32 attrs, SwFsmState next)
{
  SwFsm *fsm = subsets->fsm;
  SwAttrTable *table = fsm->table;
  guint32 conditions = sw_attrs_get (table, attrs, SW_ATTR_LEAVING_CONDITIONS);
  guint32 lists[SW_N_ATTRS] = {
    [SW_ATTR_ACTIONS] = sw_attrs_get (table, attrs, SW_ATTR_LEAVING_ACTIONS),
    [SW_ATTR_PRIORITIES] = sw_attrs_get (table, attrs, SW_ATTR_LEAVING_PRIORITIES),
  };
  guint32 added = sw_attrs_copy (table, sw_attrs_from_lists (table, lists));

  if (added != 0)
    {
      next = sw_fsm_merge_into_new (fsm, next);
      SW_FOREACH_EDGE (edge, fsm, next)
        if (edge->target != SW_NONE)
          edge->attrs = sw_attrs_merge (table, edge->attrs, added);
    }
  for (guint32 i = 0; i < sw_list_get (table, conditions).length; i++)
    next = sw_subsets_add_condition (subsets, next, sw_list_get (table, conditions).items[i]);
  return next;
}

void
sw_subsets_attach (SwSubsets *subsets, guint32 id, SwFsmState next, gboolean is_leaving)
{
  SwFsm *fsm = subsets->fsm;
  SwFsmState state = fsm->states.items[id];

  if (id % CHECK_EVERY == 0)
    sw_fsm_check (fsm, 0);
  if (sw_fsm_has_failed (fsm))
    return;
  if (is_leaving && state.attrs != 0)
    next = add_leaving_attrs (subsets, state.attrs, next);
  /* The edges that it has keep their attach times, though its change_time moves on. */
  if (fsm->context->order.records_attach_times && sw_fsm_is_tracked (fsm))
    SW_FOREACH_EDGE (edge, fsm, state)
      sw_fsm_edge_set_attach_time (fsm->context, edge,
                                   sw_fsm_edge_get_attach_time (fsm->context, state, edge));
  subsets->kept = state;
  sw_subsets_set (subsets, id, sw_subsets_merge (subsets, (SwFsmState[]){ state, next }, 2));
  subsets->kept.n_edges = 0;
}

void
sw_subsets_fill (SwSubsets *subsets)
{
  SwFsm *fsm = subsets->fsm;
  SW_VECTOR (SwFsmState) states = { 0 };
  g_auto (SwIndices) members = { 0 };

  g_assert (fsm->states.length == subsets->first + sw_interner_count (&subsets->sets));
  for (guint32 i = subsets->n_filled; i < sw_interner_count (&subsets->sets); i++)
    {
      guint32 length = 0;
      const guint32 *set = sw_interner_get (&subsets->sets, i, &length);

      if (i % CHECK_EVERY == 0 && !sw_fsm_check (fsm, sw_interner_get_size (&subsets->sets)))
        break;
      members.length = 0;
      sw_indices_append (&members, set, length);
      if (!subsets->is_in_order)
        sw_fsm_sort_by_alloc_time (fsm, &members);
      subsets->members_merged = length;
      sw_vector_resize (&states, length);
      for (guint32 j = 0; j < length; j++)
        states.items[j] = fsm->states.items[members.items[j]];
      sw_subsets_set (subsets, subsets->first + i,
                      sw_subsets_merge (subsets, states.items, length));
    }
  subsets->n_filled = sw_interner_count (&subsets->sets);
  g_free (states.items);
  sw_fsm_propagate_priorities (fsm);
}
