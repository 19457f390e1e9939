#include "engine/build/state-order.h"

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* The shorter list first. */
static int
compare_field (const SwStore *store, guint32 a, guint32 b, SwField field)
{
  SwList x = sw_cargo_get_list (store, a, field);
  SwList y = sw_cargo_get_list (store, b, field);
  int order = COMPARE (x.length, y.length);

  for (guint32 i = 0; i < x.length && order == 0; i++)
    order = COMPARE (x.items[i], y.items[i]);
  return order;
}

/* Here and for arcs: at the first key where two states differ, the one with nothing comes first. */
static int
compare_guards (const SwStore *store, guint32 a, guint32 b)
{
  SwList x = sw_cargo_get_list (store, a, SW_FIELD_GUARDS);
  SwList y = sw_cargo_get_list (store, b, SW_FIELD_GUARDS);

  for (guint32 i = 0; i < MIN (x.length, y.length); i += 3)
    {
      int order = COMPARE (y.items[i], x.items[i]);

      order = order != 0 ? order : COMPARE (x.items[i + 2], y.items[i + 2]);
      order = order != 0 ? order : COMPARE (x.items[i + 1], y.items[i + 1]);
      if (order != 0)
        return order;
    }
  return COMPARE (x.length, y.length);
}

static int
compare_arcs (const SwGraph *graph, SwNode a, SwNode b)
{
  const SwArc *x = sw_graph_get_arcs (graph, a);
  const SwArc *y = sw_graph_get_arcs (graph, b);
  guint32 i = 0;
  guint32 j = 0;

  for (SwKey from = G_MININT64; i < a.n_arcs && j < b.n_arcs;)
    {
      SwKey high = MIN (x[i].high, y[j].high);
      int order = COMPARE (MAX (y[j].low, from), MAX (x[i].low, from));

      for (SwField field = SW_FIELD_TOKENS + 1; field-- > 0 && order == 0;)
        order = compare_field (graph->store, x[i].cargo, y[j].cargo, field);
      if (order != 0)
        return order;
      i += x[i].high == high;
      j += y[j].high == high;
      from = high + (high < G_MAXINT64);
    }
  return COMPARE (a.n_arcs - i, b.n_arcs - j);
}

static int
compare_states (gconstpointer first, gconstpointer second, gpointer data)
{
  static const SwField fields[] = {
    SW_FIELD_EPSILONS,        SW_FIELD_LEAVING_PRIORITIES, SW_FIELD_TO,     SW_FIELD_FROM,
    SW_FIELD_LEAVING_ACTIONS, SW_FIELD_LEAVING_CONDITIONS, SW_FIELD_ERRORS, SW_FIELD_EOF,
  };
  const SwGraph *graph = data;
  SwNode a = graph->nodes.items[*(const guint32 *) first];
  SwNode b = graph->nodes.items[*(const guint32 *) second];
  int order = COMPARE (b.flags, a.flags);

  for (guint i = 0; i < G_N_ELEMENTS (fields) && order == 0 && a.cargo != b.cargo; i++)
    order = compare_field (graph->store, a.cargo, b.cargo, fields[i]);
  order = order != 0 ? order : compare_guards (graph->store, a.cargo, b.cargo);
  return order != 0 ? order : compare_arcs (graph, a, b);
}

static int
compare_turns (gconstpointer first, gconstpointer second, gpointer data)
{
  const SwNode *nodes = ((const SwGraph *) data)->nodes.items;

  return COMPARE (nodes[*(const guint32 *) first].turn, nodes[*(const guint32 *) second].turn);
}

static void
sort (const SwGraph *graph, SwIndices *states, GCompareDataFunc compare)
{
  g_qsort_with_data (states->items, (int) states->length, sizeof (guint32), compare,
                     (gpointer) graph);
}

void
sw_graph_sort_by_turn (const SwGraph *graph, SwIndices *states)
{
  if (graph->store->orders_states && states->length > 1)
    sort (graph, states, compare_turns);
}

void
sw_graph_list_by_turn (const SwGraph *graph, SwIndices *states)
{
  for (guint32 i = 0; i < graph->nodes.length; i++)
    sw_vector_push (states, i);
  sw_graph_sort_by_turn (graph, states);
}

void
sw_graph_assign_turns (SwGraph *graph)
{
  g_auto (SwIndices) states = { 0 };

  sw_graph_list_by_turn (graph, &states);
  sort (graph, &states, compare_states);
  for (graph->n_turns = 0; graph->n_turns < states.length; graph->n_turns++)
    graph->nodes.items[states.items[graph->n_turns]].turn = graph->n_turns;
}
