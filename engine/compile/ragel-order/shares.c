#include "engine/compile/ragel-order/shares.h"

#include "engine/compile/ragel-order/stepwise.h"

#include <glib/gi18n-lib.h>

/* Guards have one value for each side, so only a name that the user gave can get another. */
static gboolean
has_users_priority (const SwStore *store, guint32 cargo)
{
  SwList list = sw_cargo_get_list (store, cargo, SW_FIELD_PRIORITIES);

  for (guint32 i = 0; i < list.length; i += SW_PRIORITY_WIDTH)
    if (!sw_store_is_guard (store, list.items[i + 1]))
      return TRUE;
  return FALSE;
}

static void
begin_share (SwStore *store, SwArc *arc, SwField field, SwField share)
{
  if (!store->is_stepwise || sw_cargo_get (store, arc->cargo, field) == 0
      || sw_cargo_get (store, arc->cargo, share) != 0)
    return;

  guint32 stamp = sw_store_take_stamps (store, 1);

  arc->cargo = sw_cargo_set (store, arc->cargo, share, sw_interner_add (&store->lists, &stamp, 1));
  store->copies_differ = TRUE;
}

/* Only the start's actions get new stamps, and a copy's start lasts only if something leads to it.
 */
static void
begin_action_shares (SwGraph *graph)
{
  SwNode *start = &graph->nodes.items[graph->start];
  SwArc *arcs = sw_graph_get_arcs (graph, *start);
  guint32 any_actions = 0;

  for (guint32 i = 0; i < start->n_arcs; i++)
    any_actions |= sw_cargo_get (graph->store, arcs[i].cargo, SW_FIELD_ACTIONS);
  if (any_actions == 0 || (graph->entries.length == 0 && !sw_graph_is_start_entered (graph)))
    return;
  graph->features |= SW_HAS_SHARED_ACTIONS;
  for (guint32 i = 0; i < start->n_arcs; i++)
    begin_share (graph->store, &arcs[i], SW_FIELD_ACTIONS, SW_FIELD_ACTION_SHARE);
}

void
sw_graph_begin_shares (SwGraph *graph)
{
  SwStore *store = graph->store;

  begin_action_shares (graph);
  graph->features |= graph->features & SW_HAS_PRIORITIES ? SW_HAS_SHARED_PRIORITIES : 0;
  for (guint32 i = 0; i < graph->arcs.length && graph->features & SW_HAS_PRIORITIES; i++)
    {
      if (!store->is_stepwise && has_users_priority (store, graph->arcs.items[i].cargo))
        sw_store_require_stepwise (store);
      begin_share (store, &graph->arcs.items[i], SW_FIELD_PRIORITIES, SW_FIELD_PRIORITY_SHARE);
    }
}

guint32
sw_cargo_change_share (SwStore *store, guint32 before, guint32 after)
{
  guint32 share = sw_cargo_get (store, before, SW_FIELD_PRIORITY_SHARE);
  guint32 old = sw_cargo_get (store, before, SW_FIELD_PRIORITIES);
  guint32 new = sw_cargo_get (store, after, SW_FIELD_PRIORITIES);

  if (sw_list_get (store, new).length != sw_list_get (store, old).length)
    share = 0;
  if (share != 0 && new != old && !store->is_reversed)
    {
      g_hash_table_insert (store->changed_shares, GUINT_TO_POINTER (share), GUINT_TO_POINTER (new));
      store->n_share_changes++;
    }
  after = sw_cargo_set (store, after, SW_FIELD_PRIORITY_SHARE, share);
  share = sw_cargo_get (store, before, SW_FIELD_ACTIONS)
                  == sw_cargo_get (store, after, SW_FIELD_ACTIONS)
              ? sw_cargo_get (store, before, SW_FIELD_ACTION_SHARE)
              : 0;
  return sw_cargo_set (store, after, SW_FIELD_ACTION_SHARE, share);
}

static void
follow_share (SwStore *store, SwArc *arc)
{
  guint32 share = sw_cargo_get (store, arc->cargo, SW_FIELD_PRIORITY_SHARE);
  guint32 old = sw_cargo_get (store, arc->cargo, SW_FIELD_PRIORITIES);
  guint32 new =
      GPOINTER_TO_UINT (g_hash_table_lookup (store->changed_shares, GUINT_TO_POINTER (share)));

  if (new == 0)
    return;
  if (sw_priorities_compare (store, old, new) != 0)
    sw_store_report (store, SW_SEVERITY_WARNING, SW_CAUSE_QUIRK, store->span, "%s",
                     _ ("this changes a priority in one copy of a repetition, and Ragel then "
                        "changes it in the others too; write the copies out"));
  arc->cargo = sw_cargo_set (store, arc->cargo, SW_FIELD_PRIORITIES, new);
}

void
sw_graph_follow_shares (SwGraph *graph)
{
  if (!(graph->features & SW_HAS_SHARED_PRIORITIES)
      || graph->n_share_changes == graph->store->n_share_changes)
    return;
  graph->n_share_changes = graph->store->n_share_changes;
  for (const SwNode *node = graph->nodes.items; node <= &sw_vector_last (&graph->nodes); node++)
    for (guint32 i = 0; i < node->n_arcs; i++)
      follow_share (graph->store, &sw_graph_get_arcs (graph, *node)[i]);
}

void
sw_graph_share_start_actions (SwGraph *graph)
{
  SwStore *store = graph->store;
  SwNode start = graph->nodes.items[graph->start];
  const SwArc *arcs = sw_graph_get_arcs (graph, start);
  g_autoptr (GHashTable) by_share = NULL;

  if (!(graph->features & SW_HAS_SHARED_ACTIONS))
    return;
  if (sw_graph_is_start_entered (graph))
    sw_store_require_stepwise (store);
  by_share = g_hash_table_new (NULL, NULL);
  for (const SwArc *arc = arcs; arc < arcs + start.n_arcs; arc++)
    g_hash_table_insert (by_share,
                         GUINT_TO_POINTER (sw_cargo_get (store, arc->cargo, SW_FIELD_ACTION_SHARE)),
                         GUINT_TO_POINTER (sw_cargo_get (store, arc->cargo, SW_FIELD_ACTIONS)));
  g_hash_table_remove (by_share, NULL);
  for (SwArc *arc = graph->arcs.items; arc < graph->arcs.items + graph->arcs.length; arc++)
    {
      gpointer actions = g_hash_table_lookup (
          by_share, GUINT_TO_POINTER (sw_cargo_get (store, arc->cargo, SW_FIELD_ACTION_SHARE)));

      if (actions != NULL)
        arc->cargo = sw_cargo_set (store, arc->cargo, SW_FIELD_ACTIONS, GPOINTER_TO_UINT (actions));
    }
}
