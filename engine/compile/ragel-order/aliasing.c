#include "engine/compile/ragel-order/aliasing.h"

#include "engine/compile/ragel-order/retrace.h"

#include <glib/gi18n-lib.h>

/* An implicit priority has one value on each side of its operator, so only a name that the user
 * gave can get another. */
static gboolean
has_users_priority (const SwBuildContext *context, guint32 attrs)
{
  SwList list = sw_attrs_get_list (&context->table, attrs, SW_ATTR_PRIORITIES);

  for (guint32 i = 0; i < list.length; i += SW_PRIORITY_WIDTH)
    if (!sw_priority_is_implicit (&context->ranks, list.items[i + 1]))
      return TRUE;
  return FALSE;
}

/* Gives the edge an alias for its list of attr, unless the list is empty or has one. */
static void
begin_alias (SwBuildContext *context, SwFsmEdge *edge, SwAttr attr, SwAttr alias)
{
  if (!context->order.is_retracing || sw_attrs_get (&context->table, edge->attrs, attr) == 0
      || sw_attrs_get (&context->table, edge->attrs, alias) != 0)
    return;

  guint32 ordinal = sw_context_take_ordinals (context, 1);

  edge->attrs = sw_attrs_set (&context->table, edge->attrs, alias,
                              sw_list_intern (&context->table, &ordinal, 1));
  context->order.copies_differ = TRUE;
}

/* Only the start state's actions get new ordinals. That shows in a copy only if its start state
 * survives, because something leads to it. */
static void
begin_action_aliases (SwFsm *fsm)
{
  SwFsmState *start = &fsm->states.items[fsm->start];
  guint32 any_actions = 0;

  SW_FOREACH_EDGE (edge, fsm, *start)
    any_actions |= sw_attrs_get (fsm->table, edge->attrs, SW_ATTR_ACTIONS);
  if (any_actions == 0 || (fsm->entries.length == 0 && !sw_fsm_is_start_entered (fsm)))
    return;
  fsm->features |= SW_HAS_ALIASED_ACTIONS;
  SW_FOREACH_EDGE (edge, fsm, *start)
    begin_alias (fsm->context, edge, SW_ATTR_ACTIONS, SW_ATTR_ACTION_ALIAS);
}

static void
begin_aliasing (SwFsm *fsm)
{
  SwBuildContext *context = fsm->context;

  begin_action_aliases (fsm);
  fsm->features |= fsm->features & SW_HAS_PRIORITIES ? SW_HAS_ALIASED_PRIORITIES : 0;
  for (guint32 i = 0; i < fsm->edges.length && fsm->features & SW_HAS_PRIORITIES; i++)
    {
      if (!context->order.is_retracing && has_users_priority (context, fsm->edges.items[i].attrs))
        sw_require_retracing (context);
      begin_alias (context, &fsm->edges.items[i], SW_ATTR_PRIORITIES, SW_ATTR_PRIORITY_ALIAS);
    }
}

SwFsm *
sw_fsm_copy_for_repeat (SwFsm *fsm)
{
  SwFsm *copy;

  begin_aliasing (fsm);
  copy = sw_fsm_copy (fsm);
  for (SwFsmState *state = copy->states.items; state <= &sw_vector_last (&copy->states); state++)
    {
      state->change_time = state->alloc_time = copy->context->order.clock + state->position;
      state->n_uncounted = 0;
    }
  for (guint32 i = 0; i < copy->edges.length && copy->context->order.records_attach_times; i++)
    copy->edges.items[i].attrs =
        sw_attrs_set (copy->table, copy->edges.items[i].attrs, SW_ATTR_ATTACH_TIME, 0);
  copy->context->order.clock += copy->n_positions;
  return copy;
}

guint32
sw_attrs_write_aliased (SwBuildContext *context, guint32 before, guint32 after)
{
  SwAttrTable *table = &context->table;
  guint32 alias = sw_attrs_get (table, before, SW_ATTR_PRIORITY_ALIAS);
  guint32 old = sw_attrs_get (table, before, SW_ATTR_PRIORITIES);
  guint32 new = sw_attrs_get (table, after, SW_ATTR_PRIORITIES);

  if (sw_list_get (table, new).length != sw_list_get (table, old).length)
    alias = 0;
  if (alias != 0 && new != old && !context->order.is_reversed)
    {
      g_hash_table_insert (context->order.alias_writes, GUINT_TO_POINTER (alias),
                           GUINT_TO_POINTER (new));
      context->order.n_alias_writes++;
    }
  after = sw_attrs_set (table, after, SW_ATTR_PRIORITY_ALIAS, alias);
  alias =
      sw_attrs_get (table, before, SW_ATTR_ACTIONS) == sw_attrs_get (table, after, SW_ATTR_ACTIONS)
          ? sw_attrs_get (table, before, SW_ATTR_ACTION_ALIAS)
          : 0;
  return sw_attrs_set (table, after, SW_ATTR_ACTION_ALIAS, alias);
}

static void
propagate_priorities (SwBuildContext *context, SwFsmEdge *edge)
{
  guint32 alias = sw_attrs_get (&context->table, edge->attrs, SW_ATTR_PRIORITY_ALIAS);
  guint32 old = sw_attrs_get (&context->table, edge->attrs, SW_ATTR_PRIORITIES);
  guint32 new = GPOINTER_TO_UINT (
      g_hash_table_lookup (context->order.alias_writes, GUINT_TO_POINTER (alias)));

  if (new == 0)
    return;
  if (sw_priorities_compare (&context->table, old, new) != 0)
    sw_build_log_add_quirk (
        &context->log, _ ("this changes a priority in one copy of a repetition, and Ragel then "
                          "changes it in the others too; write the copies out"));
  edge->attrs = sw_attrs_set (&context->table, edge->attrs, SW_ATTR_PRIORITIES, new);
}

void
sw_fsm_propagate_priorities (SwFsm *fsm)
{
  if (!(fsm->features & SW_HAS_ALIASED_PRIORITIES)
      || fsm->n_alias_writes == fsm->context->order.n_alias_writes)
    return;
  fsm->n_alias_writes = fsm->context->order.n_alias_writes;
  for (guint32 i = 0; i < fsm->states.length; i++)
    SW_FOREACH_EDGE (edge, fsm, fsm->states.items[i])
      propagate_priorities (fsm->context, edge);
}

void
sw_fsm_propagate_start_actions (SwFsm *fsm)
{
  g_autoptr (GHashTable) by_alias = NULL;

  if (!(fsm->features & SW_HAS_ALIASED_ACTIONS))
    return;
  if (sw_fsm_is_start_entered (fsm))
    sw_require_retracing (fsm->context);
  by_alias = g_hash_table_new (NULL, NULL);
  SW_FOREACH_EDGE (edge, fsm, fsm->states.items[fsm->start])
    g_hash_table_insert (
        by_alias, GUINT_TO_POINTER (sw_attrs_get (fsm->table, edge->attrs, SW_ATTR_ACTION_ALIAS)),
        GUINT_TO_POINTER (sw_attrs_get (fsm->table, edge->attrs, SW_ATTR_ACTIONS)));
  g_hash_table_remove (by_alias, NULL);
  for (SwFsmEdge *edge = fsm->edges.items; edge < fsm->edges.items + fsm->edges.length; edge++)
    {
      gpointer actions = g_hash_table_lookup (
          by_alias,
          GUINT_TO_POINTER (sw_attrs_get (fsm->table, edge->attrs, SW_ATTR_ACTION_ALIAS)));

      if (actions != NULL)
        edge->attrs =
            sw_attrs_set (fsm->table, edge->attrs, SW_ATTR_ACTIONS, GPOINTER_TO_UINT (actions));
    }
}
