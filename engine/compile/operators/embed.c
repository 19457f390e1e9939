#include "engine/compile/operators/embed.h"

#include "engine/compile/operators/minimize.h"
#include "engine/compile/operators/regular.h"
#include "engine/compile/operators/subsets.h"
#include "engine/compile/ragel-order/aliasing.h"
#include "engine/compile/ragel-order/orphans.h"
#include "engine/compile/ragel-order/retrace.h"

static gboolean
is_at (const SwFsm *fsm, guint32 state, SwEmbedPlace place)
{
  switch (place)
    {
    case SW_AT_LEAVING:
      return sw_fsm_is_final (fsm, state);
    case SW_AT_FINISHING:
      return !sw_fsm_is_final (fsm, state);
    case SW_AT_NOT_START:
      return state != fsm->start;
    case SW_AT_MIDDLE:
      return state != fsm->start && !sw_fsm_is_final (fsm, state);
    default:
      return TRUE;
    }
}

static guint32
get_first_state (const SwFsm *fsm, SwEmbedPlace place)
{
  return place == SW_AT_START ? fsm->start : place == SW_AT_LEAVING ? fsm->finals_from : 0;
}

static guint32
get_end_state (const SwFsm *fsm, SwEmbedPlace place)
{
  return place == SW_AT_START ? fsm->start + 1 : fsm->states.length;
}

void
sw_fsm_add_to_states (SwFsm *fsm, SwEmbedPlace place, guint32 attrs)
{
  SwFsmState *states = fsm->states.items;

  for (guint32 i = get_first_state (fsm, place); i < get_end_state (fsm, place); i++)
    if (is_at (fsm, i, place))
      states[i].attrs = sw_attrs_merge (fsm->table, states[i].attrs, attrs);
}

static guint32
add_to_edge (SwBuildContext *context, guint32 own, guint32 added)
{
  guint32 merged = sw_attrs_merge (&context->table, own, added);

  return context->order.is_retracing ? sw_attrs_write_aliased (context, own, merged) : merged;
}

void
sw_fsm_add_to_edges (SwFsm *fsm, SwEmbedPlace place, guint32 attrs)
{
  for (guint32 i = get_first_state (fsm, place); i < get_end_state (fsm, place); i++)
    SW_FOREACH_EDGE (edge, fsm, fsm->states.items[i])
      if (place == SW_AT_FINISHING ? sw_fsm_is_final (fsm, edge->target) : edge->target != SW_NONE)
        edge->attrs = add_to_edge (fsm->context, edge->attrs, attrs);
  sw_fsm_propagate_priorities (fsm);
}

/* Copying the start state needlessly is quicker than looking for an edge into it, but a retracing
 * build would see its new position. */
static void
isolate_start (SwFsm *fsm)
{
  gboolean is_needed = !sw_fsm_is_retracing (fsm) || sw_fsm_is_start_entered (fsm);

  for (guint32 i = 0; i < fsm->entries.length; i++)
    is_needed |= fsm->entries.items[i].state == fsm->start;
  if (is_needed)
    sw_fsm_isolate_start (fsm);
}

/* An action or a priority. On a final start state, an entering one is also a leaving one. */
static void
embed_in_transitions (SwFsm *fsm, SwEmbedPlace place, SwAttr attr, const guint32 *words)
{
  SwAttrTable *table = fsm->table;
  SwAttr leaving = attr == SW_ATTR_ACTIONS ? SW_ATTR_LEAVING_ACTIONS : SW_ATTR_LEAVING_PRIORITIES;
  guint32 width = sw_attr_get_item_width (attr);

  if (place == SW_AT_START)
    isolate_start (fsm);
  if (place != SW_AT_LEAVING)
    sw_fsm_add_to_edges (fsm, place, sw_attrs_new (table, attr, words, width));
  if (place == SW_AT_LEAVING || (place == SW_AT_START && sw_fsm_is_final (fsm, fsm->start)))
    sw_fsm_add_to_states (fsm, place, sw_attrs_new (table, leaving, words, width));
  /* Adding an item with a new ordinal makes no two states equivalent. But a priority can replace an
   * old one, and an entry can keep the old start state beside a copy that got nothing. */
  if (attr == SW_ATTR_PRIORITIES || fsm->entries.length > 0)
    fsm->is_minimal = FALSE;
}

void
sw_fsm_embed_priority (SwFsm *fsm, SwEmbedPlace place, guint32 name, gint value)
{
  guint32 words[] = { sw_context_take_ordinals (fsm->context, 1), name, (guint32) value };

  fsm->features |= SW_HAS_PRIORITIES;
  embed_in_transitions (fsm, place, SW_ATTR_PRIORITIES, words);
}

static void
embed_condition (SwFsm *fsm, SwEmbedPlace place, guint32 condition)
{
  g_auto (SwSubsets) subsets = { 0 };
  gboolean lacks_positions = fsm->is_minimal && !sw_fsm_needs_positions (fsm);

  /* Set first, so that minimising assigns the positions that the visit below needs. */
  fsm->features |= SW_HAS_CONDITIONS;
  if (lacks_positions)
    sw_fsm_minimize (fsm);
  if (place == SW_AT_START)
    isolate_start (fsm);
  sw_fsm_drop_orphans (fsm);
  sw_subsets_begin (&subsets, fsm);
  if (place == SW_AT_LEAVING)
    {
      /* It is tested once the next machine is attached. */
      sw_fsm_add_to_states (fsm, place,
                            sw_attrs_new (fsm->table, SW_ATTR_LEAVING_CONDITIONS, &condition, 1));
      return;
    }
  sw_state_queue_fill (&subsets.queue, fsm);
  for (guint32 state;
       (state = sw_state_queue_pop (&subsets.queue, fsm)) != SW_NONE && sw_fsm_check (fsm, 0);)
    if (place != SW_AT_START || state == fsm->start)
      {
        sw_subsets_set (&subsets, state,
                        sw_subsets_add_condition (&subsets, fsm->states.items[state], condition));
        sw_subsets_fill (&subsets);
        sw_state_queue_drop_orphans (&subsets.queue, fsm);
      }
  if (!sw_fsm_has_failed (fsm))
    sw_fsm_drop_orphans (fsm);
}

static guint32
get_priority_name (SwPriorityRanks *ranks, const SwEmbedding *embedding)
{
  guint32 name = GPOINTER_TO_UINT (g_hash_table_lookup (ranks->embedding_names, embedding));

  if (name == 0)
    {
      name = ranks->by_name.length;
      sw_vector_push (&ranks->by_name, embedding->name);
      g_hash_table_insert (ranks->embedding_names, (gpointer) embedding, GUINT_TO_POINTER (name));
    }
  return name;
}

void
sw_fsm_embed (SwFsm *fsm, const SwEmbedding *embedding, guint32 ordinal)
{
  static const SwAttr attr_of_kind[] = {
    [SW_EMBED_TO_STATE] = SW_ATTR_TO,
    [SW_EMBED_FROM_STATE] = SW_ATTR_FROM,
    [SW_EMBED_EOF] = SW_ATTR_EOF,
    [SW_EMBED_GLOBAL_ERROR] = SW_ATTR_ERRORS,
    [SW_EMBED_LOCAL_ERROR] = SW_ATTR_ERRORS,
  };
  SwAttr attr = attr_of_kind[embedding->kind];
  SwEmbedPlace place = embedding->place;
  guint32 words[] = { ordinal, embedding->action != NULL ? embedding->action->index : 0,
                      embedding->kind == SW_EMBED_LOCAL_ERROR ? embedding->name + 1
                                                              : SW_GLOBAL_ERRORS };

  if (embedding->kind == SW_EMBED_ACTION)
    embed_in_transitions (fsm, place, SW_ATTR_ACTIONS, words);
  else if (embedding->kind == SW_EMBED_PRIORITY)
    sw_fsm_embed_priority (fsm, place, get_priority_name (&fsm->context->ranks, embedding),
                           embedding->priority);
  else if (embedding->kind == SW_EMBED_CONDITION)
    embed_condition (fsm, place, 2 * words[1] + !embedding->is_negated);
  else
    {
      if (place == SW_AT_START)
        isolate_start (fsm);
      fsm->features |= attr == SW_ATTR_ERRORS ? SW_HAS_ERRORS : 0;
      sw_fsm_add_to_states (fsm, place,
                            sw_attrs_new (fsm->table, attr, words, sw_attr_get_item_width (attr)));
    }
}

void
sw_fsm_catch_errors (SwFsm *fsm, guint32 id, guint32 attrs, guint32 target)
{
  const SwAlphabet *alphabet = fsm->context->alphabet;
  SwFsmState *state = &fsm->states.items[id];
  guint32 first = fsm->edges.length;
  SwKey next = alphabet->min;
  gboolean has_rest = TRUE;

  for (guint32 i = 0; i < state->n_edges; i++)
    {
      SwFsmEdge edge = sw_fsm_get_edges (fsm, *state)[i];

      if (edge.low > next)
        sw_fsm_append_edge (fsm, first, (SwFsmEdge){ next, edge.low - 1, target, attrs });
      if (edge.target == SW_NONE)
        edge = (SwFsmEdge){ edge.low, edge.high, target,
                            sw_attrs_merge (fsm->table, edge.attrs, attrs) };
      sw_fsm_append_edge (fsm, first, edge);
      has_rest = edge.high < alphabet->max;
      next = edge.high + (edge.high < G_MAXINT64);
    }
  if (has_rest)
    sw_fsm_append_edge (fsm, first, (SwFsmEdge){ next, alphabet->max, target, attrs });
  state->first = first;
  state->n_edges = fsm->edges.length - first;
  fsm->is_minimal = FALSE;
}

void
sw_fsm_transfer_errors (SwFsm *fsm, guint32 name)
{
  SwAttrTable *table = fsm->table;
  g_auto (SwIndices) moved = { 0 };
  g_auto (SwIndices) kept = { 0 };
  guint32 any_kept = 0;

  if (!(fsm->features & SW_HAS_ERRORS))
    return;
  for (guint32 i = 0; i < fsm->states.length; i++)
    {
      SwFsmState *state = &fsm->states.items[i];
      SwList errors = sw_attrs_get_list (table, state->attrs, SW_ATTR_ERRORS);

      moved.length = kept.length = 0;
      for (guint32 j = 0; j < errors.length; j += 3)
        if (errors.items[j + 2] == name)
          sw_indices_append (&moved, errors.items + j, 2);
        else
          sw_indices_append (&kept, errors.items + j, 3);
      any_kept |= kept.length;
      if (moved.length == 0)
        continue;
      state->attrs = sw_attrs_set_words (table, state->attrs, SW_ATTR_ERRORS, &kept);
      if (!sw_fsm_is_final (fsm, i))
        state->attrs = sw_attrs_merge (
            table, state->attrs, sw_attrs_new (table, SW_ATTR_EOF, moved.items, moved.length));
      sw_fsm_catch_errors (fsm, i, sw_attrs_new (table, SW_ATTR_ACTIONS, moved.items, moved.length),
                           SW_NONE);
    }
  if (any_kept == 0)
    fsm->features &= ~(guint32) SW_HAS_ERRORS;
}

void
sw_fsm_reorder_start_actions (SwFsm *fsm)
{
  SwBuildContext *context = fsm->context;
  SwFsmState start = fsm->states.items[fsm->start];
  g_auto (SwIndices) words = { 0 };
  guint32 n_ordinals = 0;

  SW_FOREACH_EDGE (edge, fsm, start)
    {
      SwList actions = sw_attrs_get_list (fsm->table, edge->attrs, SW_ATTR_ACTIONS);

      words.length = 0;
      sw_indices_append (&words, actions.items, actions.length);
      for (guint32 j = 0; j < words.length; j += 2)
        words.items[j] = context->next_ordinal + j / 2;
      n_ordinals = MAX (n_ordinals, words.length / 2);
      edge->attrs = sw_attrs_set_words (fsm->table, edge->attrs, SW_ATTR_ACTIONS, &words);
    }
  sw_context_take_ordinals (context, n_ordinals);
  sw_fsm_propagate_start_actions (fsm);
}
