#include "engine/compile/fsm/operators.h"

#include "engine/compile/fsm/subsets.h"
#include "engine/compile/fsm/trim.h"
#include "engine/compile/ragel-order/stepwise.h"

static void
set_keys (SwGraph *graph, guint32 state, const SwRange *ranges, guint n_ranges, SwArc arc)
{
  graph->nodes.items[state].first = graph->arcs.length;
  graph->nodes.items[state].n_arcs = n_ranges;
  for (guint i = 0; i < n_ranges; i++)
    sw_vector_push (&graph->arcs, (SwArc){ ranges[i].low, ranges[i].high, arc.target, arc.cargo });
}

void
sw_graph_append_keys (SwGraph *graph, const SwRange *ranges, guint n_ranges, guint32 cargo)
{
  guint32 next = sw_graph_add_node (graph, (SwNode){ .flags = SW_NODE_FINAL });

  graph->nodes.items[next - 1].flags = 0;
  graph->finals_from = next;
  graph->is_minimal &= n_ranges > 0;
  set_keys (graph, next - 1, ranges, n_ranges, (SwArc){ .target = next, .cargo = cargo });
}

SwGraph *
sw_graph_new_keys (SwStore *store, const SwRange *ranges, guint n_ranges, guint32 cargo)
{
  SwGraph *graph = sw_graph_new (store, SW_NODE_FINAL);

  sw_graph_append_keys (graph, ranges, n_ranges, cargo);
  return graph;
}

SwGraph *
sw_graph_new_any (SwStore *store, guint32 cargo, gboolean is_loop)
{
  SwRange all = { store->alphabet->min, store->alphabet->max };
  SwGraph *graph;

  if (!is_loop)
    return sw_graph_new_keys (store, &all, 1, cargo);
  graph = sw_graph_new (store, SW_NODE_FINAL);
  set_keys (graph, graph->start, &all, 1, (SwArc){ .target = graph->start, .cargo = cargo });
  return graph;
}

static void
unite_at_once (SwGraph *graph, SwGraph **others, guint32 n_others)
{
  g_autofree SwNode *starts = g_new (SwNode, n_others + 1);
  g_auto (SwSubsets) subsets = { 0 };

  starts[0] = graph->nodes.items[graph->start];
  for (guint32 i = 0; i < n_others; i++)
    {
      guint32 start = sw_graph_absorb (graph, others[i]);

      starts[i + 1] = graph->nodes.items[start];
    }
  graph->start = sw_graph_add_node (graph, (SwNode){ 0 });
  sw_subsets_begin (&subsets, graph);
  subsets.is_in_order = n_others > 1 || !graph->store->is_stepwise;
  sw_subsets_set (&subsets, graph->start, sw_subsets_merge (&subsets, starts, n_others + 1));
  sw_subsets_fill (&subsets);
}

void
sw_graph_unite (SwGraph *graph, SwGraph **others, guint32 n_others)
{
  gboolean is_at_once = sw_store_takes_at_once (graph->store, n_others + 1);

  while (n_others > 0)
    {
      guint32 n = 1;

      while (n < n_others && is_at_once
             && !((graph->features | others[n - 1]->features | others[n]->features)
                  & SW_HAS_CONDITIONS))
        n++;
      unite_at_once (graph, others, n);
      others += n;
      n_others -= n;
      if (n_others > 0)
        sw_graph_trim_if_due (graph);
    }
}

/* A union, in which only the states with just these flags stay final. */
static void
unite_and_select (SwGraph *graph, SwGraph *other, guint32 wanted)
{
  sw_graph_flag_finals (graph, SW_NODE_LEFT);
  sw_graph_flag_finals (other, SW_NODE_RIGHT);
  unite_at_once (graph, &other, 1);
  for (guint32 i = graph->finals_from; i < graph->nodes.length; i++)
    {
      if (sw_graph_is_final (graph, i) && graph->nodes.items[i].flags != (SW_NODE_FINAL | wanted))
        sw_graph_unset_final (graph, i);
      graph->nodes.items[i].flags &= SW_NODE_FINAL;
    }
  if (graph->store->has_failed)
    return;
  if (graph->store->is_stepwise)
    sw_graph_drop_orphans (graph);
  sw_graph_drop_dead_ends (graph);
}

void
sw_graph_isolate_start (SwGraph *graph)
{
  if (sw_graph_is_followed (graph))
    unite_at_once (graph, NULL, 0);
  else
    graph->start = sw_graph_add_node (
        graph, sw_graph_merge_into_new (graph, graph->nodes.items[graph->start]));
}

void
sw_graph_intersect (SwGraph *graph, SwGraph *other)
{
  unite_and_select (graph, other, SW_NODE_LEFT | SW_NODE_RIGHT);
}

void
sw_graph_subtract (SwGraph *graph, SwGraph *other)
{
  unite_and_select (graph, other, SW_NODE_LEFT);
}

/* Lets the other graph follow these states. */
static void
attach (SwGraph *graph, SwIndices *states, SwGraph *other, gboolean stay_final)
{
  g_auto (SwSubsets) subsets = { 0 };
  guint32 finals_from = graph->nodes.length;
  guint32 start = sw_graph_absorb (graph, other);
  SwNode next = graph->nodes.items[start];

  if (!stay_final)
    graph->finals_from = finals_from;
  sw_graph_sort_by_birth (graph, states);
  sw_subsets_begin (&subsets, graph);
  for (guint32 i = 0; i < states->length; i++)
    {
      guint32 state = states->items[i];

      if (!stay_final)
        graph->nodes.items[state].flags &= ~(guint32) SW_NODE_FINAL;
      sw_subsets_attach (&subsets, state, next, TRUE);
      if (!sw_graph_is_final (graph, state))
        sw_graph_unset_final (graph, state);
    }
  sw_subsets_fill (&subsets);
}

static gboolean
is_string (const SwGraph *graph)
{
  for (guint32 i = 0; i < graph->nodes.length; i++)
    {
      SwNode node = graph->nodes.items[i];
      gboolean is_last = i + 1 == graph->nodes.length;

      if (sw_graph_is_final (graph, i) != is_last || node.n_arcs != !is_last
          || (!is_last && sw_graph_get_arcs (graph, node)->target != i + 1))
        return FALSE;
    }
  return graph->start == 0 && graph->nodes.length > 1 && graph->entries.length == 0;
}

void
sw_graph_concatenate (SwGraph *graph, SwGraph *other)
{
  g_auto (SwIndices) finals = { 0 };

  sw_graph_find_flagged (graph, SW_NODE_FINAL, graph->finals_from, &finals);

  /* A string after the one end of a machine makes no two states alike. */
  gboolean stays_minimal = graph->is_minimal && finals.length == 1
                           && graph->nodes.items[finals.items[0]].n_arcs == 0 && is_string (other);
  guint32 n_reached = graph->n_reached > 0 ? graph->n_reached + other->nodes.length - 1 : 0;

  attach (graph, &finals, other, FALSE);
  graph->is_minimal = stays_minimal;
  graph->n_reached = n_reached;
}

void
sw_graph_star (SwGraph *graph)
{
  g_auto (SwIndices) finals = { 0 };
  g_auto (SwSubsets) subsets = { 0 };

  sw_graph_isolate_start (graph);

  SwNode start = graph->nodes.items[graph->start];

  sw_graph_find_flagged (graph, SW_NODE_FINAL, graph->finals_from, &finals);
  sw_graph_sort_by_birth (graph, &finals);
  sw_subsets_begin (&subsets, graph);
  for (guint32 i = 0; i < finals.length; i++)
    sw_subsets_attach (&subsets, finals.items[i], start, TRUE);
  graph->nodes.items[graph->start].flags |= SW_NODE_FINAL;
  sw_subsets_fill (&subsets);
}

void
sw_graph_repeat (SwGraph *graph, guint32 n)
{
  g_autoptr (SwGraph) one = sw_graph_copy_in_turn (graph);

  for (guint32 i = 1; i < n && sw_graph_check (graph, 0); i++)
    {
      sw_graph_concatenate (graph, i + 1 == n ? sw_graph_copy (one) : sw_graph_copy_in_turn (one));
      sw_graph_trim_if_due (graph);
    }
}

void
sw_graph_repeat_up_to (SwGraph *graph, guint32 n)
{
  g_autoptr (SwGraph) one = sw_graph_copy_in_turn (graph);
  g_auto (SwIndices) ends = { 0 };

  sw_graph_flag_finals (one, SW_NODE_RIGHT);
  sw_graph_find_flagged (graph, SW_NODE_FINAL, graph->finals_from, &ends);
  graph->nodes.items[graph->start].flags |= SW_NODE_FINAL;
  graph->finals_from = MIN (graph->finals_from, graph->start);
  graph->is_minimal = FALSE;
  for (guint32 i = 1; i < n && sw_graph_check (graph, 0); i++)
    {
      guint32 from = ends.length > 0 ? ends.items[0] : graph->nodes.length;

      attach (graph, &ends, i + 1 == n ? sw_graph_copy (one) : sw_graph_copy_in_turn (one), TRUE);
      ends.length = 0;
      sw_graph_find_flagged (graph, SW_NODE_RIGHT, sw_graph_trim_if_due (graph) ? 0 : from, &ends);
      for (guint32 j = 0; j < ends.length; j++)
        graph->nodes.items[ends.items[j]].flags = SW_NODE_FINAL;
    }
}
