#include "engine/build/shares.h"

#include "engine/build/stepwise.h"

#include <glib/gi18n-lib.h>

/* Guards have one value for each side, so only a name that the user gave can get another. */
static gboolean
has_users_priority (const SwStore *store, guint32 cargo)
{
  SwList list = sw_cargo_get_list (store, cargo, SW_FIELD_PRIORITIES);

  for (guint32 i = 0; i < list.length; i += SW_PRIORITY_WIDTH)
    if (list.items[i + 1] < store->n_priority_names)
      return TRUE;
  return FALSE;
}

void
sw_graph_begin_shares (SwGraph *graph)
{
  SwStore *store = graph->store;

  if (!store->is_stepwise && store->n_priority_names == 0)
    return;
  for (SwArc *arc = graph->arcs.items; arc < graph->arcs.items + graph->arcs.length; arc++)
    {
      if (!store->is_stepwise && has_users_priority (store, arc->cargo))
        sw_store_require_stepwise (store);
      if (!store->is_stepwise || sw_cargo_get (store, arc->cargo, SW_FIELD_PRIORITIES) == 0
          || sw_cargo_get (store, arc->cargo, SW_FIELD_SHARE) != 0)
        continue;

      guint32 stamp = sw_store_take_stamps (store, 1);

      arc->cargo = sw_cargo_set (store, arc->cargo, SW_FIELD_SHARE,
                                 sw_interner_add (&store->lists, &stamp, 1));
      store->copies_differ = TRUE;
    }
}

guint32
sw_cargo_change_share (SwStore *store, guint32 before, guint32 after)
{
  guint32 share = sw_cargo_get (store, before, SW_FIELD_SHARE);
  guint32 old = sw_cargo_get (store, before, SW_FIELD_PRIORITIES);
  guint32 new = sw_cargo_get (store, after, SW_FIELD_PRIORITIES);

  if (sw_list_get (store, new).length != sw_list_get (store, old).length)
    share = 0;
  if (share != 0 && new != old && !store->is_reversed)
    g_hash_table_insert (store->changed_shares, GUINT_TO_POINTER (share), GUINT_TO_POINTER (new));
  return sw_cargo_set (store, after, SW_FIELD_SHARE, share);
}

static void
follow_share (SwStore *store, SwArc *arc)
{
  guint32 share = sw_cargo_get (store, arc->cargo, SW_FIELD_SHARE);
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
  if (g_hash_table_size (graph->store->changed_shares) == 0)
    return;
  for (const SwNode *node = graph->nodes.items; node <= &sw_vector_last (&graph->nodes); node++)
    for (guint32 i = 0; i < node->n_arcs; i++)
      follow_share (graph->store, &sw_graph_get_arcs (graph, *node)[i]);
}
