#include "engine/compile/fsm/subsets.h"

#include "engine/compile/fsm/conditions.h"
#include "engine/compile/ragel-order/rivals.h"
#include "engine/compile/ragel-order/shares.h"
#include "engine/compile/ragel-order/stepwise.h"

#define CHECK_EVERY 64
#define FEW_ARCS 64

void
sw_subsets_begin (SwSubsets *subsets, SwGraph *graph)
{
  *subsets = (SwSubsets){ .graph = graph, .first = graph->nodes.length };
  subsets->sweep.keeps_cuts = graph->store->is_stepwise;
  graph->is_minimal = FALSE;
  sw_graph_follow_shares (graph);
  if (sw_graph_is_followed (graph))
    sw_rota_begin (&subsets->rota, graph);
}

void
sw_subsets_clear (SwSubsets *subsets)
{
  sw_interner_clear (&subsets->sets);
  sw_rota_clear (&subsets->rota);
  sw_sweep_clear (&subsets->sweep);
  g_free (subsets->members.items);
  g_free (subsets->cargoes.items);
}

/* Where Ragel cuts an arc that it keeps, all pieces but the last are copies. */
static guint32
get_cargo_as_copied (const SwSubsets *subsets, const SwArc *arc)
{
  SwStore *store = subsets->graph->store;
  const SwArc *kept = sw_graph_get_arcs (subsets->graph, subsets->kept);

  if (!store->copies_differ
      || (arc >= kept && arc < kept + subsets->kept.n_arcs
          && (!store->is_stepwise || arc->high == subsets->sweep.high)))
    return arc->cargo;
  return sw_cargo_copy (store, arc->cargo);
}

/* Drops the arcs that lose by priority, each meeting the merger of those before it. Returns how
 * many are left, and their priorities. */
static guint32
keep_winners (const SwSubsets *subsets, const SwArc **arcs, guint32 n_arcs, guint32 *priorities)
{
  SwStore *store = subsets->graph->store;
  guint32 kept = 0;

  if (!store->is_stepwise && !sw_rivals_are_settled (store, arcs, n_arcs, subsets->is_in_order))
    sw_store_require_stepwise (store);
  *priorities = 0;
  for (guint32 i = 0; i < n_arcs; i++)
    {
      guint32 own = sw_cargo_get (store, arcs[i]->cargo, SW_FIELD_PRIORITIES);
      int order = own != 0 ? sw_priorities_compare (store, *priorities, own) : 0;

      store->has_close_call |= order != 0 && subsets->members_merged > 2;
      if (order > 0)
        continue;
      if (order < 0)
        kept = *priorities = 0;
      if (own != 0 && *priorities == 0)
        *priorities =
            sw_cargo_get (store, get_cargo_as_copied (subsets, arcs[i]), SW_FIELD_PRIORITIES);
      else if (own != *priorities)
        *priorities = sw_priorities_merge (store, *priorities, own);
      arcs[kept++] = arcs[i];
    }
  return kept;
}

static guint32
find_target (SwSubsets *subsets, const SwArc **arcs, guint32 n_arcs)
{
  SwIndices *members = &subsets->members;

  members->length = 0;
  for (guint32 i = 0; i < n_arcs; i++)
    if (arcs[i]->target < subsets->first)
      sw_vector_push (members, arcs[i]->target);
    else if (arcs[i]->target != SW_NONE)
      {
        guint32 length = 0;
        const guint32 *set =
            sw_interner_get (&subsets->sets, arcs[i]->target - subsets->first, &length);

        sw_indices_append (members, set, length);
      }
  sw_indices_make_set (members);
  if (members->length <= 1)
    return members->length == 1 ? members->items[0] : SW_NONE;

  guint32 state =
      subsets->first + sw_interner_add (&subsets->sets, members->items, members->length);

  if (state == subsets->graph->nodes.length)
    sw_graph_add_node (subsets->graph, (SwNode){ 0 });
  return state;
}

static SwArc
meet (const SwArc **arcs, guint32 n_arcs, gpointer data)
{
  SwSubsets *subsets = data;
  SwStore *store = subsets->graph->store;
  SwIndices *cargoes = &subsets->cargoes;
  guint32 any_cargo = 0;
  guint32 priorities = 0;

  if (n_arcs == 1)
    return (SwArc){ .target = arcs[0]->target, .cargo = get_cargo_as_copied (subsets, arcs[0]) };
  for (guint32 i = 0; i < n_arcs; i++)
    any_cargo |= arcs[i]->cargo;
  if (any_cargo == 0)
    return (SwArc){ .target = find_target (subsets, arcs, n_arcs) };
  n_arcs = keep_winners (subsets, arcs, n_arcs, &priorities);

  guint32 first = get_cargo_as_copied (subsets, arcs[0]);
  guint32 target = find_target (subsets, arcs, n_arcs);

  cargoes->length = 0;
  for (guint32 i = 0; i < n_arcs; i++)
    if (arcs[i]->cargo != 0)
      sw_vector_push (cargoes, i == 0 ? first : arcs[i]->cargo);

  guint32 cargo = sw_cargo_merge_all (store, cargoes->items, cargoes->length);

  cargo = sw_cargo_set (store, cargo, SW_FIELD_PRIORITIES, priorities);
  if (store->is_stepwise)
    cargo = sw_cargo_set (store, sw_cargo_change_share (store, first, cargo), SW_FIELD_ATTACHED,
                          target == arcs[0]->target ? sw_cargo_get (store, first, SW_FIELD_ATTACHED)
                                                    : 0);
  return (SwArc){ .target = target, .cargo = cargo };
}

/* The arcs of the result are in the sweep. */
static SwNode
sweep_nodes (SwSubsets *subsets, const SwNode *nodes, guint32 n_nodes, const SwArcs *more)
{
  SwGraph *graph = subsets->graph;
  SwIndices *cargoes = &subsets->cargoes;
  SwNode merged = { 0 };

  cargoes->length = 0;
  for (guint32 i = 0; i < n_nodes; i++)
    {
      sw_sweep_add (&subsets->sweep, sw_graph_get_arcs (graph, nodes[i]), nodes[i].n_arcs);
      merged.flags |= nodes[i].flags;
      if (nodes[i].cargo != 0)
        sw_vector_push (cargoes, nodes[i].cargo);
    }
  merged.cargo = sw_cargo_merge_all (graph->store, cargoes->items, cargoes->length);
  for (guint32 i = 0; more != NULL && i < more->length; i++)
    sw_sweep_add (&subsets->sweep, &more->items[i], 1);
  subsets->sweep.meets_alone = graph->store->copies_differ;
  sw_sweep_run (&subsets->sweep, meet, subsets);
  return merged;
}

/* Ragel merges the moved arcs in one by one, which decides the order of the new sets of states. */
static SwNode
sweep_in_steps (SwSubsets *subsets, const SwNode *nodes, guint32 n_nodes, const SwArcs *moved)
{
  SwGraph *graph = subsets->graph;
  const SwArcs *result = &subsets->sweep.result;
  SwNode merged = sweep_nodes (subsets, nodes, n_nodes, NULL);
  SwNode kept = subsets->kept;

  for (guint32 i = 0; i < moved->length; i++)
    {
      subsets->kept = sw_graph_give_arcs (graph, merged, result->items, result->length);
      sweep_nodes (subsets, &subsets->kept, 1, &(SwArcs){ &moved->items[i], 1, 1 });
      graph->arcs.length = subsets->kept.first;
    }
  subsets->kept = kept;
  return merged;
}

static SwNode
widen (SwSubsets *subsets, const SwNode *nodes, guint32 n_nodes, SwWidening *widening)
{
  gboolean is_in_steps =
      n_nodes > 1 && widening->added.length <= FEW_ARCS && sw_graph_is_followed (subsets->graph);
  SwNode merged =
      (is_in_steps ? sweep_in_steps : sweep_nodes) (subsets, nodes, n_nodes, &widening->added);

  return sw_widening_apply (widening, subsets->graph, merged, &subsets->sweep.result);
}

static gboolean
has_guards (const SwGraph *graph, const SwNode *nodes, guint32 n_nodes)
{
  for (guint32 i = 0; i < n_nodes && graph->features & SW_HAS_CONDITIONS; i++)
    if (sw_cargo_get (graph->store, nodes[i].cargo, SW_FIELD_GUARDS) != 0)
      return TRUE;
  return FALSE;
}

SwNode
sw_subsets_merge (SwSubsets *subsets, const SwNode *nodes, guint32 n_nodes)
{
  SwGraph *graph = subsets->graph;
  const SwArcs *result = &subsets->sweep.result;
  SwNode merged;

  if (n_nodes < 2
      || (!has_guards (graph, nodes, n_nodes)
          && (n_nodes == 2 || subsets->is_in_order
              || sw_store_takes_at_once (graph->store, n_nodes))))
    {
      merged = sweep_nodes (subsets, nodes, n_nodes, NULL);
      return sw_graph_give_arcs (graph, merged, result->items, result->length);
    }
  /* One by one, since the sets of conditions that arise on the way decide the numbering. */
  merged = graph->store->copies_differ && subsets->kept.n_arcs == 0
               ? sw_graph_merge_into_new (graph, nodes[0])
               : nodes[0];
  for (guint32 i = 1;
       i < n_nodes && sw_store_check (graph->store, sw_interner_get_size (&subsets->sets)); i++)
    {
      g_auto (SwWidening) widening = { 0 };

      sw_widen_for_merge (&widening, graph, merged, nodes[i]);
      merged = widen (subsets, (SwNode[]){ merged, nodes[i] }, 2, &widening);
    }
  return merged;
}

SwNode
sw_subsets_add_condition (SwSubsets *subsets, SwNode node, guint32 condition)
{
  g_auto (SwWidening) widening = { 0 };

  sw_widen_for_condition (&widening, subsets->graph, node, condition);
  return widen (subsets, &node, 1, &widening);
}

void
sw_subsets_set (SwSubsets *subsets, guint32 state, SwNode node)
{
  SwGraph *graph = subsets->graph;

  sw_rota_count (&subsets->rota, graph, state, node, 1);
  sw_rota_count (&subsets->rota, graph, state, graph->nodes.items[state], -1);
  sw_graph_set_node (graph, state, node);
}

static SwNode
add_leaving_cargo (SwSubsets *subsets, guint32 cargo, SwNode next)
{
  SwGraph *graph = subsets->graph;
  SwStore *store = graph->store;
  guint32 conditions = sw_cargo_get (store, cargo, SW_FIELD_LEAVING_CONDITIONS);
  guint32 lists[SW_N_FIELDS] = {
    [SW_FIELD_ACTIONS] = sw_cargo_get (store, cargo, SW_FIELD_LEAVING_ACTIONS),
    [SW_FIELD_PRIORITIES] = sw_cargo_get (store, cargo, SW_FIELD_LEAVING_PRIORITIES),
  };
  guint32 added = sw_cargo_copy (store, sw_cargo_from_lists (store, lists));

  if (added != 0)
    {
      next = sw_graph_merge_into_new (graph, next);

      SwArc *arcs = sw_graph_get_arcs (graph, next);

      for (guint32 i = 0; i < next.n_arcs; i++)
        if (arcs[i].target != SW_NONE)
          arcs[i].cargo = sw_cargo_merge (store, arcs[i].cargo, added);
    }
  for (guint32 i = 0; i < sw_list_get (store, conditions).length; i++)
    next = sw_subsets_add_condition (subsets, next, sw_list_get (store, conditions).items[i]);
  return next;
}

void
sw_subsets_attach (SwSubsets *subsets, guint32 state, SwNode next, gboolean is_leaving)
{
  SwGraph *graph = subsets->graph;
  SwNode node = graph->nodes.items[state];

  if (state % CHECK_EVERY == 0)
    sw_graph_check (graph, 0);
  if (graph->store->has_failed)
    return;
  if (is_leaving && node.cargo != 0)
    next = add_leaving_cargo (subsets, node.cargo, next);
  for (guint32 i = 0; i < node.n_arcs && graph->store->dates_arcs && sw_graph_is_followed (graph);
       i++)
    {
      SwArc *arc = &sw_graph_get_arcs (graph, node)[i];

      sw_arc_set_date (graph->store, arc, sw_arc_get_date (graph->store, node, arc));
    }
  subsets->kept = node;
  sw_subsets_set (subsets, state, sw_subsets_merge (subsets, (SwNode[]){ node, next }, 2));
  subsets->kept.n_arcs = 0;
}

void
sw_subsets_fill (SwSubsets *subsets)
{
  SwGraph *graph = subsets->graph;
  SW_VECTOR (SwNode) nodes = { 0 };
  g_auto (SwIndices) members = { 0 };

  for (guint32 i = subsets->n_filled; i < sw_interner_count (&subsets->sets); i++)
    {
      guint32 length = 0;
      const guint32 *set = sw_interner_get (&subsets->sets, i, &length);

      if (i % CHECK_EVERY == 0 && !sw_graph_check (graph, sw_interner_get_size (&subsets->sets)))
        break;
      members.length = 0;
      sw_indices_append (&members, set, length);
      if (!subsets->is_in_order)
        sw_graph_sort_by_birth (graph, &members);
      subsets->members_merged = length;
      sw_vector_resize (&nodes, length);
      for (guint32 j = 0; j < length; j++)
        nodes.items[j] = graph->nodes.items[members.items[j]];
      sw_subsets_set (subsets, subsets->first + i, sw_subsets_merge (subsets, nodes.items, length));
    }
  subsets->n_filled = sw_interner_count (&subsets->sets);
  g_free (nodes.items);
  sw_graph_follow_shares (graph);
}
