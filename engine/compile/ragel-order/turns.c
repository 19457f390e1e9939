/* Ragel minimises by sorting states into parts, and splitting each part by its states' targets
 * until none changes. The parts' order is that of the states that it is left with. This retraces it
 * for that order alone, since minimize.c finds the classes far sooner. */
#include "engine/base/bisect.h"
#include "engine/base/compare.h"
#include "engine/compile/ragel-order/stepwise.h"

#include <stdlib.h>

/* Splitting is quadratic on a long chain, so it ends when it has looked at each state this often,
 * and the build has used up its spare looks. */
#define LOOKS_PER_STATE 8
#define SPARE_LOOKS 1000000
#define MAX_SPLIT_STATES 20000

typedef struct
{
  SwArc *arc;
  guint32 source;
  guint32 date;
} Way;

/* Its states are consecutive. */
typedef struct
{
  guint32 first;
  guint32 end;
  gboolean is_waiting;
} Part;

typedef struct
{
  const SwGraph *graph;
  SwIndices states;
  guint32 *part_of;
  SW_VECTOR (Part) parts;
  SwIndices waiting; /* parts */
  SW_VECTOR (Way) ways;
} Refiner;

/* Priorities go by where they are written, guards first, before they go by their stamps. */
static int
compare_places (const SwStore *store, guint32 a, guint32 b)
{
  int order = SW_COMPARE (sw_store_is_guard (store, b), sw_store_is_guard (store, a));

  return order != 0 ? order : SW_COMPARE (a, b);
}

/* The shorter list first. */
static int
compare_field (const SwStore *store, guint32 a, guint32 b, SwField field)
{
  SwList x = sw_cargo_get_list (store, a, field);
  SwList y = sw_cargo_get_list (store, b, field);
  int order = SW_COMPARE (x.length, y.length);
  gboolean is_priority = field == SW_FIELD_PRIORITIES || field == SW_FIELD_LEAVING_PRIORITIES;

  for (guint32 i = 0; i < x.length && order == 0 && x.items != y.items; i++)
    {
      if (is_priority && i % SW_PRIORITY_WIDTH == 0)
        order = compare_places (store, x.items[i + 1], y.items[i + 1]);
      order = order != 0 ? order : SW_COMPARE (x.items[i], y.items[i]);
    }
  return order;
}

/* Here and for arcs: at the first key where two states differ, the one with nothing comes first. */
static int
compare_guards (const SwStore *store, guint32 a, guint32 b)
{
  SwList x = sw_cargo_get_list (store, a, SW_FIELD_GUARDS);
  SwList y = sw_cargo_get_list (store, b, SW_FIELD_GUARDS);

  for (guint32 i = 0; i < MIN (x.length, y.length); i += SW_GUARD_WIDTH)
    {
      int order = SW_COMPARE (y.items[i], x.items[i]);

      order = order != 0 ? order : SW_COMPARE (x.items[i + 2], y.items[i + 2]);
      order = order != 0 ? order : SW_COMPARE (x.items[i + 1], y.items[i + 1]);
      if (order != 0)
        return order;
    }
  return SW_COMPARE (x.length, y.length);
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
      int order = SW_COMPARE (MAX (y[j].low, from), MAX (x[i].low, from));

      for (SwField field = SW_FIELD_TOKENS + 1;
           field-- > 0 && order == 0 && x[i].cargo != y[j].cargo;)
        order = compare_field (graph->store, x[i].cargo, y[j].cargo, field);
      if (order != 0)
        return order;
      i += x[i].high == high;
      j += y[j].high == high;
      from = high + (high < G_MAXINT64);
    }
  return SW_COMPARE (a.n_arcs - i, b.n_arcs - j);
}

static int
compare_states (gconstpointer first, gconstpointer second, gpointer data)
{
  static const SwField fields[] = {
    SW_FIELD_EPSILONS,        SW_FIELD_LEAVING_PRIORITIES, SW_FIELD_TO,     SW_FIELD_FROM,
    SW_FIELD_LEAVING_ACTIONS, SW_FIELD_LEAVING_CONDITIONS, SW_FIELD_ERRORS, SW_FIELD_EOF,
  };
  const SwGraph *graph = ((const Refiner *) data)->graph;
  SwNode a = graph->nodes.items[*(const guint32 *) first];
  SwNode b = graph->nodes.items[*(const guint32 *) second];
  int order = SW_COMPARE (b.flags, a.flags);

  for (guint i = 0; i < G_N_ELEMENTS (fields) && order == 0 && a.cargo != b.cargo; i++)
    order = compare_field (graph->store, a.cargo, b.cargo, fields[i]);
  if (order == 0 && a.cargo != b.cargo)
    order = compare_guards (graph->store, sw_cargo_get_core (graph->store, a.cargo),
                            sw_cargo_get_core (graph->store, b.cargo));
  return order != 0 ? order : compare_arcs (graph, a, b);
}

static int
compare_targets (gconstpointer first, gconstpointer second, gpointer data)
{
  const Refiner *refiner = data;
  const SwGraph *graph = refiner->graph;
  SwNode a = graph->nodes.items[*(const guint32 *) first];
  SwNode b = graph->nodes.items[*(const guint32 *) second];
  const SwArc *x = sw_graph_get_arcs (graph, a);
  const SwArc *y = sw_graph_get_arcs (graph, b);

  for (guint32 i = 0, j = 0; i < a.n_arcs && j < b.n_arcs;)
    {
      SwKey high = MIN (x[i].high, y[j].high);
      int order = SW_COMPARE (x[i].target != SW_NONE ? refiner->part_of[x[i].target] + 1 : 0,
                              y[j].target != SW_NONE ? refiner->part_of[y[j].target] + 1 : 0);

      if (order != 0)
        return order;
      i += x[i].high == high;
      j += y[j].high == high;
    }
  return 0;
}

static void
split (Refiner *refiner, guint32 number, GCompareDataFunc compare)
{
  Part whole = refiner->parts.items[number];
  guint32 *states = refiner->states.items;
  guint32 first_new = refiner->parts.length;

  g_qsort_with_data (states + whole.first, (int) (whole.end - whole.first), sizeof (guint32),
                     compare, refiner);
  for (guint32 i = whole.first + 1; i < whole.end; i++)
    if (compare (&states[i - 1], &states[i], refiner) != 0)
      {
        refiner->parts.items[number].end = i;
        number = refiner->parts.length;
        sw_vector_push (&refiner->parts, (Part){ i, whole.end, FALSE });
      }
  for (number = first_new; number < refiner->parts.length; number++)
    for (guint32 i = refiner->parts.items[number].first; i < refiner->parts.items[number].end; i++)
      refiner->part_of[states[i]] = number;
}

static void
wait_for (Refiner *refiner, guint32 number)
{
  Part *part = &refiner->parts.items[number];

  if (!part->is_waiting && part->end - part->first > 1)
    sw_vector_push (&refiner->waiting, number);
  part->is_waiting = TRUE;
}

/* By target, and then from the latest to the earliest. */
static int
compare_ways (const void *first, const void *second)
{
  const Way *a = first;
  const Way *b = second;
  int order = SW_COMPARE (a->arc->target, b->arc->target);

  order = order != 0 ? order : SW_COMPARE (b->date, a->date);
  return order != 0 ? order : SW_COMPARE (b->arc, a->arc);
}

static void
find_ways (Refiner *refiner)
{
  const SwGraph *graph = refiner->graph;

  for (guint32 i = 0; i < graph->nodes.length; i++)
    {
      SwNode node = graph->nodes.items[i];
      SwArc *arcs = sw_graph_get_arcs (graph, node);

      for (SwArc *arc = arcs; arc < arcs + node.n_arcs; arc++)
        sw_vector_push (&refiner->ways, (Way){ arc, i, sw_arc_get_date (graph->store, node, arc) });
    }
  if (refiner->ways.length > 1)
    qsort (refiner->ways.items, refiner->ways.length, sizeof (Way), compare_ways);
}

/* The index of the first way into a state, or into a later one. */
static guint32
find_first_way (const Refiner *refiner, guint32 state)
{
  return SW_BISECT (i, refiner->ways.length, refiner->ways.items[i].arc->target < state);
}

static void
wake_sources (Refiner *refiner, guint32 number)
{
  for (guint32 i = refiner->parts.items[number].first; i < refiner->parts.items[number].end; i++)
    for (guint32 way = find_first_way (refiner, refiner->states.items[i]),
                 end = find_first_way (refiner, refiner->states.items[i] + 1);
         way < end; way++)
      wait_for (refiner, refiner->part_of[refiner->ways.items[way].source]);
}

/* The arcs into a state that is merged away get their new target now. */
static void
redate_ways (Refiner *refiner, guint32 state)
{
  SwStore *store = refiner->graph->store;

  for (guint32 way = find_first_way (refiner, state), end = find_first_way (refiner, state + 1);
       way < end; way++)
    sw_arc_set_date (store, refiner->ways.items[way].arc, store->next_birth++);
}

static void
refine (Refiner *refiner)
{
  SwStore *store = refiner->graph->store;
  gint64 looks = (gint64) refiner->states.length * LOOKS_PER_STATE;

  for (guint32 i = 0; i < refiner->parts.length; i++)
    wait_for (refiner, i);
  if (refiner->waiting.length > 0)
    find_ways (refiner);
  for (guint32 next = 0;
       next < refiner->waiting.length && (looks > 0 || store->n_spare_looks < SPARE_LOOKS); next++)
    {
      guint32 number = refiner->waiting.items[next];
      guint32 first_new = refiner->parts.length;
      Part *part = &refiner->parts.items[number];

      part->is_waiting = FALSE;
      store->n_spare_looks += looks > 0 ? 0 : part->end - part->first;
      looks -= part->end - part->first;
      split (refiner, number, compare_targets);
      if (refiner->parts.length > first_new)
        wake_sources (refiner, number);
      for (guint32 i = first_new; i < refiner->parts.length; i++)
        wake_sources (refiner, i);
    }
}

void
sw_graph_assign_turns (SwGraph *graph)
{
  g_autofree guint32 *part_of = g_new0 (guint32, graph->nodes.length);
  Refiner refiner = { .graph = graph, .part_of = part_of };

  graph->store->plain_size += graph->features == 0 ? graph->nodes.length + graph->arcs.length : 0;
  sw_graph_list_by_turn (graph, &refiner.states);
  sw_vector_push (&refiner.parts, (Part){ 0, graph->nodes.length, FALSE });
  split (&refiner, 0, compare_states);
  if (graph->nodes.length <= MAX_SPLIT_STATES)
    refine (&refiner);
  graph->n_turns = 0;
  for (const Part *part = refiner.parts.items; part <= &sw_vector_last (&refiner.parts); part++)
    for (guint32 i = part->first; i < part->end; i++)
      {
        graph->nodes.items[refiner.states.items[i]].turn = graph->n_turns++;
        if (i > part->first && graph->store->dates_arcs && sw_graph_is_followed (graph))
          redate_ways (&refiner, refiner.states.items[i]);
      }
  g_free (refiner.ways.items);
  g_free (refiner.states.items);
  g_free (refiner.parts.items);
  g_free (refiner.waiting.items);
}
