#include "engine/build/epsilon.h"

#include "engine/build/quirk.h"
#include "engine/build/state-order.h"
#include "engine/build/subsets.h"
#include "engine/build/trim.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>

static int
compare_entries (const void *a, const void *b)
{
  const SwGraphEntry *x = a;
  const SwGraphEntry *y = b;

  if (x->name != y->name)
    return x->name < y->name ? -1 : 1;
  return (x->state > y->state) - (x->state < y->state);
}

void
sw_graph_sort_entries (SwGraph *graph)
{
  SwGraphEntry *entries = graph->entries.items;
  guint32 kept = 0;

  if (graph->entries.length > 1)
    qsort (entries, graph->entries.length, sizeof *entries, compare_entries);
  for (guint32 i = 0; i < graph->entries.length; i++)
    if (kept == 0 || compare_entries (&entries[kept - 1], &entries[i]) != 0)
      entries[kept++] = entries[i];
  graph->entries.length = kept;
}

/* The entries of a name are first..end. */
static guint32
find_entries (const SwGraph *graph, guint32 name, guint32 *end)
{
  guint32 first = 0;

  for (guint32 high = graph->entries.length; first < high;)
    if (graph->entries.items[(first + high) / 2].name < name)
      first = (first + high) / 2 + 1;
    else
      high = (first + high) / 2;
  for (*end = first; *end < graph->entries.length && graph->entries.items[*end].name == name;)
    ++*end;
  return first;
}

static SwNode
merge_named (SwSubsets *subsets, guint32 name)
{
  const SwGraph *graph = subsets->graph;
  guint32 end = 0;
  guint32 first = find_entries (graph, name, &end);
  g_autofree SwNode *nodes = g_new (SwNode, end - first);

  for (guint32 i = first; i < end; i++)
    nodes[i - first] = graph->nodes.items[graph->entries.items[i].state];
  return sw_subsets_merge (subsets, nodes, end - first);
}

typedef struct
{
  guint32 state;
  guint32 from;
  gboolean is_leaving;
} Hop;

typedef struct
{
  SwSubsets *subsets;
  const SwNode *before;  /* the states as they were before any got its targets */
  const guint32 *owners; /* by state, the operand that it belongs to; may be NULL */
  guint32 *seen_from;    /* by state: the last state that got it, plus one */
  SW_VECTOR (Hop) hops;
} Closure;

/* Last first, so that they come off the stack in order. */
static void
push_hops (Closure *closure, guint32 from, gboolean is_leaving)
{
  const SwGraph *graph = closure->subsets->graph;
  SwList names = sw_cargo_get_list (graph->store, closure->before[from].cargo, SW_FIELD_EPSILONS);

  for (guint32 i = names.length; i-- > 0;)
    for (guint32 end = 0, first = find_entries (graph, names.items[i], &end); end-- > first;)
      sw_vector_push (&closure->hops, (Hop){ graph->entries.items[end].state, from, is_leaving });
}

static void
close_state (Closure *closure, guint32 state)
{
  const guint32 *owners = closure->owners;

  push_hops (closure, state, FALSE);
  while (closure->hops.length > 0)
    {
      Hop hop = closure->hops.items[--closure->hops.length];

      if (hop.state == hop.from || closure->seen_from[hop.state] == state + 1)
        continue;
      closure->seen_from[hop.state] = state + 1;
      hop.is_leaving |= owners != NULL && owners[hop.state] != owners[hop.from];
      sw_subsets_attach (closure->subsets, state, closure->before[hop.state], hop.is_leaving);
      push_hops (closure, hop.state, hop.is_leaving);
    }
}

static void
count_ways_in (const SwGraph *graph, guint32 state, int change, SwIndices *ways_in)
{
  const SwArc *arcs = sw_graph_get_arcs (graph, graph->nodes.items[state]);

  for (guint32 i = 0; ways_in != NULL && i < graph->nodes.items[state].n_arcs; i++)
    if (arcs[i].target < ways_in->length && arcs[i].target != state)
      ways_in->items[arcs[i].target] += (guint32) change;
}

/* Given the ways into each state, it passes over one that has none left by its turn. Returns
 * whether it closed all. */
static gboolean
close_all (SwSubsets *subsets, guint32 n_states, const guint32 *owners, SwIndices *ways_in)
{
  SwGraph *graph = subsets->graph;
  g_autofree SwNode *before = g_memdup2 (graph->nodes.items, n_states * sizeof (SwNode));
  g_autofree guint32 *seen_from = g_new0 (guint32, n_states);
  Closure closure = { subsets, before, owners, seen_from, { 0 } };
  g_auto (SwIndices) states = { 0 };
  gboolean is_done = FALSE;

  sw_graph_list_by_turn (graph, &states);
  for (gboolean has_closed = TRUE; has_closed && !is_done;)
    {
      has_closed = FALSE;
      is_done = TRUE;
      for (guint32 turn = 0; turn < states.length && !graph->store->has_failed; turn++)
        {
          guint32 i = states.items[turn];

          if (sw_cargo_get (graph->store, graph->nodes.items[i].cargo, SW_FIELD_EPSILONS) == 0)
            continue;
          if (ways_in != NULL && ways_in->items[i] == 0)
            {
              is_done = FALSE;
              continue;
            }
          count_ways_in (graph, i, -1, ways_in);
          close_state (&closure, i);
          count_ways_in (graph, i, 1, ways_in);
          graph->nodes.items[i].cargo =
              sw_cargo_set (graph->store, graph->nodes.items[i].cargo, SW_FIELD_EPSILONS, 0);
          has_closed = sw_graph_check (graph, 0);
        }
    }
  graph->features &= is_done ? ~(guint32) SW_HAS_EPSILONS : G_MAXUINT32;
  g_free (closure.hops.items);
  return is_done;
}

static gboolean
resolve (SwGraph *graph, SwIndices *ways_in)
{
  g_auto (SwSubsets) subsets = { 0 };
  gboolean is_done;

  sw_subsets_begin (&subsets, graph);
  is_done = close_all (&subsets, graph->nodes.length, NULL, ways_in);
  sw_subsets_fill (&subsets);
  return is_done;
}

/* Ragel sets a state aside once all arcs to it lead to sets that it is in, and those sets then
 * lack what its epsilon transitions would have added. */
void
sw_graph_resolve_epsilons (SwGraph *graph, SwSpan span)
{
  SwStore *store = graph->store;
  g_autoptr (SwGraph) meant = NULL;
  g_auto (SwIndices) ways_in = { 0 };

  if (!(graph->features & SW_HAS_EPSILONS))
    return;
  sw_graph_trim (graph);
  sw_graph_sort_entries (graph);
  meant = sw_graph_copy (graph);
  for (guint32 i = 0; i < graph->nodes.length; i++)
    sw_vector_push (&ways_in, i == graph->start);
  for (guint32 i = 0; i < graph->nodes.length; i++)
    count_ways_in (graph, i, 1, &ways_in);
  for (guint32 i = 0; i < graph->entries.length; i++)
    ways_in.items[graph->entries.items[i].state]++;
  if (resolve (graph, &ways_in))
    return;

  guint32 n_sets = store->condition_sets.length;

  resolve (meant, NULL);
  sw_warn_if_different (graph, meant, span, _ ("put the epsilon transitions in a join"));
  store->condition_sets.length = n_sets;
}

static void
assign_owner (SwIndices *owners, const SwGraph *graph, guint32 owner)
{
  while (owners->length < graph->nodes.length)
    sw_vector_push (owners, owner);
}

void
sw_graph_join (SwGraph *graph, SwGraph **others, guint32 n_others, guint32 start, guint32 final)
{
  g_auto (SwIndices) owners = { 0 };
  g_auto (SwIndices) finals = { 0 };
  g_auto (SwSubsets) subsets = { 0 };

  sw_graph_trim (graph);
  assign_owner (&owners, graph, 0);
  for (guint32 i = 0; i < n_others; i++)
    {
      sw_graph_trim (others[i]);
      sw_graph_absorb (graph, others[i]);
      assign_owner (&owners, graph, i + 1);
    }
  graph->start = sw_graph_add_node (graph, (SwNode){ 0 });

  guint32 end = sw_graph_add_node (graph, (SwNode){ 0 });

  assign_owner (&owners, graph, SW_NONE);
  sw_vector_push (&graph->entries, (SwGraphEntry){ final, end });
  sw_graph_sort_entries (graph);
  sw_subsets_begin (&subsets, graph);
  sw_graph_set_node (graph, graph->start, merge_named (&subsets, start));

  sw_graph_find_flagged (graph, SW_NODE_FINAL, 0, &finals);
  for (guint32 i = 0; i < finals.length; i++)
    graph->nodes.items[finals.items[i]].flags = 0;
  graph->nodes.items[end].flags = SW_NODE_FINAL;
  close_all (&subsets, owners.length, owners.items, NULL);
  for (guint32 i = 0; i < finals.length; i++)
    if (!sw_graph_is_final (graph, finals.items[i]))
      sw_graph_unset_final (graph, finals.items[i]);
  sw_subsets_fill (&subsets);
}

void
sw_graph_merge_entries (SwGraph *graph, SwIndices *merged)
{
  guint32 kept = 0;

  sw_graph_sort_entries (graph);
  for (guint32 first = 0, end = 0; first < graph->entries.length; first = end)
    {
      SwGraphEntry *entry = &graph->entries.items[first];
      g_auto (SwSubsets) subsets = { 0 };

      find_entries (graph, entry->name, &end);
      if (end - first == 1)
        continue;
      /* Like Ragel, this leaves the states for sets of targets empty. */
      sw_subsets_begin (&subsets, graph);
      entry->state = sw_graph_add_node (graph, merge_named (&subsets, entry->name));
      sw_vector_push (merged, entry->name);
    }
  for (guint32 i = 0; i < graph->entries.length; i++)
    if (kept == 0 || graph->entries.items[kept - 1].name != graph->entries.items[i].name)
      graph->entries.items[kept++] = graph->entries.items[i];
  graph->entries.length = kept;
}
