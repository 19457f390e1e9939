/* A state that leads to no cycle gets its class in one pass, after the states that it leads to.
 * The others start as one class, which is split until none differs from its classmates. Only the
 * states before one that has changed class are looked at again, and the largest part of a class
 * keeps its number, so each state changes class O(log n) times. */
#include "engine/compile/fsm/minimize.h"

#include "engine/compile/fsm/trim.h"
#include "engine/compile/ragel-order/stepwise.h"

#include <string.h>

#define CYCLIC 0 /* the first class of the states that lead to a cycle */

/* Its members are consecutive, those to be looked at first. */
typedef struct
{
  guint32 first;
  guint32 end;
  guint32 n_stale;
} Class;

typedef struct
{
  const SwGraph *graph;
  guint32 *classes; /* by state */
  guint32 n_classes;
  SW_VECTOR (guint64) table; /* a hash above, and a state plus one below */

  /* For the states that lead to a cycle. */
  SwIndices members;
  guint32 *places; /* by state, in members */
  guint32 *twins;  /* by stale state: the first that is like it */
  guint32 *sizes;  /* by such a first state: how many are like it */
  Class *extents;  /* by class */
  SwIndices stale_classes;
  SwIndices moved;
  SwIndices scratch;
} Minimizer;

/* Reads the next arcs that are alike but for origins and targets within one class. */
static inline SwArc
read_arc (const Minimizer *minimizer, const SwArc **next, const SwArc *end)
{
  const SwStore *store = minimizer->graph->store;
  const guint32 *classes = minimizer->classes;
  const SwArc *at = *next;
  SwArc arc = { at->low, at->high, at->target != SW_NONE ? classes[at->target] : SW_NONE,
                sw_cargo_get_core (store, at->cargo) };

  while (++at < end && at->low - 1 == arc.high && sw_cargo_get_core (store, at->cargo) == arc.cargo
         && (at->target != SW_NONE ? classes[at->target] : SW_NONE) == arc.target)
    arc.high = at->high;
  *next = at;
  return arc;
}

static guint32
hash_state (const Minimizer *minimizer, SwNode node)
{
  const SwArc *next = sw_graph_get_arcs (minimizer->graph, node);
  const SwArc *end = next + node.n_arcs;
  guint64 hash = sw_hash_mix (sw_cargo_get_core (minimizer->graph->store, node.cargo),
                              (guint64) node.flags << 32);

  while (next < end)
    {
      SwArc arc = read_arc (minimizer, &next, end);

      hash = sw_hash_mix (hash + (guint64) arc.low + ((guint64) arc.high << 16),
                          (guint64) arc.cargo << 44 ^ (guint64) arc.target << 24);
    }
  return (guint32) (sw_hash_mix (hash, 0) >> 32);
}

static gboolean
are_alike (const Minimizer *minimizer, SwNode a, SwNode b)
{
  const SwArc *a_next = sw_graph_get_arcs (minimizer->graph, a);
  const SwArc *b_next = sw_graph_get_arcs (minimizer->graph, b);
  const SwArc *a_end = a_next + a.n_arcs;
  const SwArc *b_end = b_next + b.n_arcs;

  while (a_next < a_end && b_next < b_end)
    {
      SwArc x = read_arc (minimizer, &a_next, a_end);
      SwArc y = read_arc (minimizer, &b_next, b_end);

      if (x.low != y.low || x.high != y.high || x.target != y.target || x.cargo != y.cargo)
        return FALSE;
    }
  return a_next == a_end && b_next == b_end
         && sw_cargo_get_core (minimizer->graph->store, a.cargo)
                == sw_cargo_get_core (minimizer->graph->store, b.cargo)
         && a.flags == b.flags;
}

static void
reset_table (Minimizer *minimizer, guint32 n_states)
{
  sw_vector_resize (&minimizer->table, 2U << g_bit_storage (n_states));
  memset (minimizer->table.items, 0, minimizer->table.length * sizeof (guint64));
}

/* The first state since the reset that is like this one, which may be itself. */
static guint32
find_twin (Minimizer *minimizer, guint32 state)
{
  const SwNode *nodes = minimizer->graph->nodes.items;
  guint64 *table = minimizer->table.items;
  guint32 mask = minimizer->table.length - 1;
  guint32 hash = hash_state (minimizer, nodes[state]);
  guint32 at = hash & mask;

  for (; table[at] != 0; at = (at + 1) & mask)
    if (table[at] >> 32 == hash
        && are_alike (minimizer, nodes[state], nodes[(guint32) table[at] - 1]))
      return (guint32) table[at] - 1;
  table[at] = (guint64) hash << 32 | (state + 1);
  return state;
}

static void
classify_acyclic (Minimizer *minimizer)
{
  const SwGraph *graph = minimizer->graph;
  g_auto (SwIndices) order = { 0 };

  sw_graph_search (graph, NULL, &order);
  reset_table (minimizer, order.length);
  for (guint32 i = 0; i < order.length; i++)
    {
      guint32 state = order.items[i];
      const SwArc *arc = sw_graph_get_arcs (graph, graph->nodes.items[state]);
      const SwArc *end = arc + graph->nodes.items[state].n_arcs;

      /* A target with no class yet is still being searched, so the arc closes a cycle. */
      while (arc < end
             && (arc->target == SW_NONE
                 || (minimizer->classes[arc->target] != SW_NONE
                     && minimizer->classes[arc->target] != CYCLIC)))
        arc++;
      if (arc < end)
        {
          minimizer->classes[state] = CYCLIC;
          sw_vector_push (&minimizer->members, state);
          continue;
        }

      guint32 twin = find_twin (minimizer, state);

      minimizer->classes[state] = twin != state ? minimizer->classes[twin] : minimizer->n_classes++;
    }
}

static void
put_member (Minimizer *minimizer, guint32 state, guint32 place)
{
  minimizer->members.items[place] = state;
  minimizer->places[state] = place;
}

static void
mark_stale (Minimizer *minimizer, guint32 state)
{
  Class *class = &minimizer->extents[minimizer->classes[state]];
  guint32 fresh = class->first + class->n_stale;

  if (class->end - class->first == 1 || minimizer->places[state] < fresh)
    return;
  put_member (minimizer, minimizer->members.items[fresh], minimizer->places[state]);
  put_member (minimizer, state, fresh);
  if (class->n_stale++ == 0)
    sw_vector_push (&minimizer->stale_classes, minimizer->classes[state]);
}

/* Puts the stale members that are alike next to each other, and sets their twins. */
static void
group_stale (Minimizer *minimizer, Class class)
{
  SwIndices *stale = &minimizer->scratch;
  guint32 place = class.first;

  stale->length = 0;
  sw_indices_append (stale, minimizer->members.items + class.first, class.n_stale);
  reset_table (minimizer, class.n_stale);
  for (guint32 i = 0; i < stale->length; i++)
    {
      guint32 state = stale->items[i];

      minimizer->sizes[state] = 0;
      minimizer->twins[state] = stale->length > 1 ? find_twin (minimizer, state) : state;
      minimizer->sizes[minimizer->twins[state]]++;
    }
  for (guint32 i = 0; i < stale->length; i++)
    {
      guint32 state = stale->items[i];
      guint32 twin = minimizer->twins[state];

      if (twin != state)
        put_member (minimizer, state, minimizer->places[twin] + --minimizer->sizes[twin]);
      else
        {
          put_member (minimizer, state, place);
          place += minimizer->sizes[state];
        }
    }
}

/* The members that are not stale are one part, since no stale one can be like them. */
static guint32
find_part_end (const Minimizer *minimizer, Class class, guint32 first)
{
  const guint32 *members = minimizer->members.items;
  guint32 fresh = class.first + class.n_stale;
  guint32 end = first;

  while (end < fresh && minimizer->twins[members[end]] == members[first])
    end++;
  return first < fresh ? end : class.end;
}

static void
split_class (Minimizer *minimizer, guint32 number)
{
  Class class = minimizer->extents[number];
  Class largest = { 0 };

  for (guint32 first = class.first, end = 0; first < class.end; first = end)
    {
      end = find_part_end (minimizer, class, first);
      if (end - first > largest.end - largest.first)
        largest = (Class){ first, end, 0 };
    }
  minimizer->extents[number] = largest;
  for (guint32 first = class.first, end = 0; first < class.end; first = end)
    {
      end = find_part_end (minimizer, class, first);
      if (first == largest.first)
        continue;
      for (guint32 i = first; i < end; i++)
        minimizer->classes[minimizer->members.items[i]] = minimizer->n_classes;
      sw_indices_append (&minimizer->moved, minimizer->members.items + first, end - first);
      minimizer->extents[minimizer->n_classes++] = (Class){ first, end, 0 };
    }
}

static void
classify_cyclic (Minimizer *minimizer)
{
  guint32 n_states = minimizer->graph->nodes.length;
  guint32 n_members = minimizer->members.length;
  g_autofree guint32 *by_state = g_new (guint32, 3 * (gsize) n_states);
  g_autofree Class *extents = g_new (Class, minimizer->n_classes + n_members);
  g_auto (SwSources) sources = { 0 };

  minimizer->places = by_state;
  minimizer->twins = by_state + n_states;
  minimizer->sizes = by_state + 2 * (gsize) n_states;
  minimizer->extents = extents;
  extents[CYCLIC] = (Class){ 0, n_members, n_members };
  sw_sources_init (&sources, minimizer->graph, &minimizer->members);
  sw_vector_push (&minimizer->stale_classes, CYCLIC);
  while (minimizer->stale_classes.length > 0)
    {
      SwIndices *stale = &minimizer->stale_classes;

      /* All are compared before any changes its class. */
      for (guint32 i = 0; i < stale->length; i++)
        group_stale (minimizer, extents[stale->items[i]]);
      for (guint32 i = 0; i < stale->length; i++)
        split_class (minimizer, stale->items[i]);
      stale->length = 0;
      for (guint32 i = 0; i < minimizer->moved.length; i++)
        {
          SwList list = sw_sources_get (&sources, minimizer->moved.items[i]);

          for (guint32 j = 0; j < list.length; j++)
            mark_stale (minimizer, list.items[j]);
        }
      minimizer->moved.length = 0;
    }
}

void
sw_graph_minimize (SwGraph *graph)
{
  gsize size = graph->nodes.length * sizeof (guint32);
  Minimizer minimizer = { .graph = graph, .n_classes = CYCLIC + 1 };
  gboolean has_turns = sw_graph_needs_turns (graph);

  if ((graph->is_minimal && !has_turns) || graph->store->has_failed)
    return;
  if (has_turns)
    {
      sw_graph_trim (graph);
      sw_graph_assign_turns (graph);
    }
  minimizer.classes = memset (g_malloc (size), 0xFF, size);
  classify_acyclic (&minimizer);
  if (minimizer.members.length > 1)
    classify_cyclic (&minimizer);
  if (has_turns)
    sw_graph_choose_survivors (graph, minimizer.classes, minimizer.n_classes);
  sw_graph_merge_classes (graph, minimizer.classes);
  graph->is_minimal = TRUE;
  graph->n_reached = graph->nodes.length;
  g_free (minimizer.classes);
  g_free (minimizer.table.items);
  g_free (minimizer.members.items);
  g_free (minimizer.stale_classes.items);
  g_free (minimizer.moved.items);
  g_free (minimizer.scratch.items);
}

void
sw_graph_settle (SwGraph *graph, gboolean is_last)
{
  SwMinimize when = graph->store->options->minimize;

  if (graph->store->is_stepwise && !graph->store->has_failed)
    sw_graph_trim_if_due (graph);
  if (when == SW_MINIMIZE_EVERY || (when == SW_MINIMIZE_MOST && is_last))
    sw_graph_minimize (graph);
  if (!graph->store->is_stepwise && !graph->store->has_failed)
    sw_graph_trim_if_due (graph);
  sw_graph_check (graph, 0);
}
