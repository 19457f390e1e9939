#include "engine/compile/fsm/embed.h"

#include "engine/compile/fsm/minimize.h"
#include "engine/compile/fsm/operators.h"
#include "engine/compile/fsm/subsets.h"
#include "engine/compile/fsm/trim.h"
#include "engine/compile/ragel-order/shares.h"
#include "engine/compile/ragel-order/stepwise.h"

static gboolean
is_at (const SwGraph *graph, guint32 state, SwEmbedPlace place)
{
  switch (place)
    {
    case SW_AT_PERCENT:
      return sw_graph_is_final (graph, state);
    case SW_AT_AT:
      return !sw_graph_is_final (graph, state);
    case SW_AT_NOT_START:
      return state != graph->start;
    case SW_AT_MIDDLE:
      return state != graph->start && !sw_graph_is_final (graph, state);
    default:
      return TRUE;
    }
}

static guint32
get_first_state (const SwGraph *graph, SwEmbedPlace place)
{
  return place == SW_AT_START ? graph->start : place == SW_AT_PERCENT ? graph->finals_from : 0;
}

static guint32
get_end_state (const SwGraph *graph, SwEmbedPlace place)
{
  return place == SW_AT_START ? graph->start + 1 : graph->nodes.length;
}

void
sw_graph_add_to_states (SwGraph *graph, SwEmbedPlace place, guint32 cargo)
{
  SwNode *nodes = graph->nodes.items;

  for (guint32 i = get_first_state (graph, place); i < get_end_state (graph, place); i++)
    if (is_at (graph, i, place))
      nodes[i].cargo = sw_cargo_merge (graph->store, nodes[i].cargo, cargo);
}

static guint32
add_to_arc (SwStore *store, guint32 own, guint32 added)
{
  guint32 merged = sw_cargo_merge (store, own, added);

  return store->is_stepwise ? sw_cargo_change_share (store, own, merged) : merged;
}

void
sw_graph_add_to_arcs (SwGraph *graph, SwEmbedPlace place, guint32 cargo)
{
  for (guint32 i = get_first_state (graph, place); i < get_end_state (graph, place); i++)
    {
      SwArc *arcs = sw_graph_get_arcs (graph, graph->nodes.items[i]);

      for (guint32 j = 0; j < graph->nodes.items[i].n_arcs; j++)
        if (place == SW_AT_AT ? sw_graph_is_final (graph, arcs[j].target)
                              : arcs[j].target != SW_NONE)
          arcs[j].cargo = add_to_arc (graph->store, arcs[j].cargo, cargo);
    }
  sw_graph_follow_shares (graph);
}

/* A needless copy is quicker than the search for a way in, but changes the turns. */
static void
isolate_start (SwGraph *graph)
{
  gboolean is_needed = !graph->store->is_stepwise || sw_graph_is_start_entered (graph);

  for (guint32 i = 0; i < graph->entries.length; i++)
    is_needed |= graph->entries.items[i].state == graph->start;
  if (is_needed)
    sw_graph_isolate_start (graph);
}

/* An action or a priority. A final start state passes on what enters it. */
static void
embed_in_transitions (SwGraph *graph, SwEmbedPlace place, SwField field, const guint32 *words)
{
  SwStore *store = graph->store;
  SwField leaving =
      field == SW_FIELD_ACTIONS ? SW_FIELD_LEAVING_ACTIONS : SW_FIELD_LEAVING_PRIORITIES;
  guint32 width = sw_field_get_stamped_width (field);

  if (place == SW_AT_START)
    isolate_start (graph);
  if (place != SW_AT_PERCENT)
    sw_graph_add_to_arcs (graph, place, sw_cargo_new (store, field, words, width));
  if (place == SW_AT_PERCENT || (place == SW_AT_START && sw_graph_is_final (graph, graph->start)))
    sw_graph_add_to_states (graph, place, sw_cargo_new (store, leaving, words, width));
  /* A new stamp keeps different states different, unless it replaces an old one. An entry can keep
   * the old start beside a copy that got nothing. */
  if (field == SW_FIELD_PRIORITIES || graph->entries.length > 0)
    graph->is_minimal = FALSE;
}

void
sw_graph_embed_priority (SwGraph *graph, SwEmbedPlace place, guint32 name, gint value)
{
  guint32 words[] = { sw_store_take_stamps (graph->store, 1), name, (guint32) value };

  graph->features |= SW_HAS_PRIORITIES;
  embed_in_transitions (graph, place, SW_FIELD_PRIORITIES, words);
}

static void
embed_condition (SwGraph *graph, SwEmbedPlace place, guint32 condition)
{
  g_auto (SwSubsets) subsets = { 0 };
  gboolean lacks_turns = graph->is_minimal && !sw_graph_needs_turns (graph);

  /* So that the graph is followed from now on. */
  graph->features |= SW_HAS_CONDITIONS;
  if (lacks_turns)
    sw_graph_minimize (graph);
  if (place == SW_AT_START)
    isolate_start (graph);
  sw_graph_drop_orphans (graph);
  sw_subsets_begin (&subsets, graph);
  if (place == SW_AT_PERCENT)
    {
      /* It is tested once the next machine is attached. */
      sw_graph_add_to_states (
          graph, place, sw_cargo_new (graph->store, SW_FIELD_LEAVING_CONDITIONS, &condition, 1));
      return;
    }
  sw_rota_line_up (&subsets.rota, graph);
  for (guint32 state;
       (state = sw_rota_take_turn (&subsets.rota, graph)) != SW_NONE && sw_graph_check (graph, 0);)
    if (place != SW_AT_START || state == graph->start)
      {
        sw_subsets_set (&subsets, state,
                        sw_subsets_add_condition (&subsets, graph->nodes.items[state], condition));
        sw_subsets_fill (&subsets);
        sw_rota_forget_lost (&subsets.rota, graph);
      }
  if (!graph->store->has_failed)
    sw_graph_drop_orphans (graph);
}

static guint32
get_alias (SwStore *store, const SwEmbedding *embedding)
{
  guint32 alias = GPOINTER_TO_UINT (g_hash_table_lookup (store->aliases, embedding));

  if (alias == 0)
    {
      alias = store->priority_ranks.length;
      sw_vector_push (&store->priority_ranks, embedding->name);
      g_hash_table_insert (store->aliases, (gpointer) embedding, GUINT_TO_POINTER (alias));
    }
  return alias;
}

void
sw_graph_embed (SwGraph *graph, const SwEmbedding *embedding, guint32 stamp)
{
  static const SwField fields[] = {
    [SW_EMBED_TO_STATE] = SW_FIELD_TO,
    [SW_EMBED_FROM_STATE] = SW_FIELD_FROM,
    [SW_EMBED_EOF] = SW_FIELD_EOF,
    [SW_EMBED_GLOBAL_ERROR] = SW_FIELD_ERRORS,
    [SW_EMBED_LOCAL_ERROR] = SW_FIELD_ERRORS,
  };
  SwField field = fields[embedding->kind];
  SwEmbedPlace place = embedding->place;
  guint32 words[] = { stamp, embedding->action != NULL ? embedding->action->index : 0,
                      embedding->kind == SW_EMBED_LOCAL_ERROR ? embedding->name + 1
                                                              : SW_GLOBAL_ERRORS };

  if (embedding->kind == SW_EMBED_ACTION)
    embed_in_transitions (graph, place, SW_FIELD_ACTIONS, words);
  else if (embedding->kind == SW_EMBED_PRIORITY)
    sw_graph_embed_priority (graph, place, get_alias (graph->store, embedding),
                             embedding->priority);
  else if (embedding->kind == SW_EMBED_CONDITION)
    embed_condition (graph, place, 2 * words[1] + !embedding->is_negated);
  else
    {
      if (place == SW_AT_START)
        isolate_start (graph);
      graph->features |= field == SW_FIELD_ERRORS ? SW_HAS_ERRORS : 0;
      sw_graph_add_to_states (
          graph, place,
          sw_cargo_new (graph->store, field, words, sw_field_get_stamped_width (field)));
    }
}

void
sw_graph_catch_errors (SwGraph *graph, guint32 state, guint32 cargo, guint32 target)
{
  const SwAlphabet *alphabet = graph->store->alphabet;
  SwNode *node = &graph->nodes.items[state];
  guint32 first = graph->arcs.length;
  SwKey next = alphabet->min;
  gboolean has_rest = TRUE;

  for (guint32 i = 0; i < node->n_arcs; i++)
    {
      SwArc arc = sw_graph_get_arcs (graph, *node)[i];

      if (arc.low > next)
        sw_graph_append_arc (graph, first, (SwArc){ next, arc.low - 1, target, cargo });
      if (arc.target == SW_NONE)
        arc = (SwArc){ arc.low, arc.high, target, sw_cargo_merge (graph->store, arc.cargo, cargo) };
      sw_graph_append_arc (graph, first, arc);
      has_rest = arc.high < alphabet->max;
      next = arc.high + (arc.high < G_MAXINT64);
    }
  if (has_rest)
    sw_graph_append_arc (graph, first, (SwArc){ next, alphabet->max, target, cargo });
  node->first = first;
  node->n_arcs = graph->arcs.length - first;
  graph->is_minimal = FALSE;
}

void
sw_graph_transfer_errors (SwGraph *graph, guint32 name)
{
  SwStore *store = graph->store;
  g_auto (SwIndices) moved = { 0 };
  g_auto (SwIndices) kept = { 0 };
  guint32 any_kept = 0;

  if (!(graph->features & SW_HAS_ERRORS))
    return;
  for (guint32 i = 0; i < graph->nodes.length; i++)
    {
      SwNode *node = &graph->nodes.items[i];
      SwList errors = sw_cargo_get_list (store, node->cargo, SW_FIELD_ERRORS);

      moved.length = kept.length = 0;
      for (guint32 j = 0; j < errors.length; j += 3)
        if (errors.items[j + 2] == name)
          sw_indices_append (&moved, errors.items + j, 2);
        else
          sw_indices_append (&kept, errors.items + j, 3);
      any_kept |= kept.length;
      if (moved.length == 0)
        continue;
      node->cargo = sw_cargo_set (store, node->cargo, SW_FIELD_ERRORS,
                                  sw_interner_add (&store->lists, kept.items, kept.length));
      if (!sw_graph_is_final (graph, i))
        node->cargo = sw_cargo_merge (
            store, node->cargo, sw_cargo_new (store, SW_FIELD_EOF, moved.items, moved.length));
      sw_graph_catch_errors (
          graph, i, sw_cargo_new (store, SW_FIELD_ACTIONS, moved.items, moved.length), SW_NONE);
    }
  if (any_kept == 0)
    graph->features &= ~(guint32) SW_HAS_ERRORS;
}

void
sw_graph_restamp_start (SwGraph *graph)
{
  SwStore *store = graph->store;
  SwNode start = graph->nodes.items[graph->start];
  SwArc *arcs = sw_graph_get_arcs (graph, start);
  g_auto (SwIndices) words = { 0 };
  guint32 n_stamps = 0;

  for (guint32 i = 0; i < start.n_arcs; i++)
    {
      SwList actions = sw_cargo_get_list (store, arcs[i].cargo, SW_FIELD_ACTIONS);

      words.length = 0;
      sw_indices_append (&words, actions.items, actions.length);
      for (guint32 j = 0; j < words.length; j += 2)
        words.items[j] = store->next_stamp + j / 2;
      n_stamps = MAX (n_stamps, words.length / 2);
      arcs[i].cargo = sw_cargo_set (store, arcs[i].cargo, SW_FIELD_ACTIONS,
                                    sw_interner_add (&store->lists, words.items, words.length));
    }
  sw_store_take_stamps (store, n_stamps);
  sw_graph_share_start_actions (graph);
}
