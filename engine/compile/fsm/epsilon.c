#include "engine/compile/fsm/epsilon.h"

#include "engine/base/bisect.h"
#include "engine/compile/fsm/subsets.h"
#include "engine/compile/fsm/trim.h"
#include "engine/compile/ragel-order/quirk.h"
#include "engine/compile/ragel-order/stepwise.h"

#include <glib/gi18n-lib.h>

/* The entries of a name are first..end. */
static guint32
find_entries (const SwGraph *graph, guint32 name, guint32 *end)
{
  guint32 first = SW_BISECT (i, graph->entries.length, graph->entries.items[i].name < name);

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
  SwNode *before;        /* the states as they were before any got its targets */
  const guint32 *owners; /* by state, the operand that it belongs to; may be NULL */
  guint32 *seen_in;      /* by state: the last search that found it */
  GHashTable *by_birth;  /* the states, if any has been passed over before */
  guint32 n_searches;
  SW_VECTOR (Hop) stack;
  SW_VECTOR (Hop) found;
} Closure;

/* Last first, so that they come off the stack in order. */
static void
push_hops (Closure *closure, guint32 from, gboolean is_leaving)
{
  const SwGraph *graph = closure->subsets->graph;
  SwList names = sw_cargo_get_list (graph->store, closure->before[from].cargo, SW_FIELD_EPSILONS);

  for (guint32 i = names.length; i-- > 0;)
    for (guint32 end = 0, first = find_entries (graph, names.items[i], &end); end-- > first;)
      sw_vector_push (&closure->stack, (Hop){ graph->entries.items[end].state, from, is_leaving });
}

/* A state that is passed over remembers its targets, and gets them in the next round that it is in,
 * when their names are gone. Their births still identify them. */
static void
remember_targets (const Closure *closure, guint32 state)
{
  SwStore *store = closure->subsets->graph->store;
  g_auto (SwIndices) births = { 0 };

  for (guint32 i = 0; i < closure->found.length; i++)
    sw_vector_push (&births, closure->before[closure->found.items[i].state].birth);
  g_hash_table_insert (
      store->passed_over, GUINT_TO_POINTER (closure->before[state].birth),
      GUINT_TO_POINTER (sw_interner_add (&store->lists, births.items, births.length)));
}

static void
recall_targets (Closure *closure, guint32 state)
{
  const SwStore *store = closure->subsets->graph->store;
  SwList births = sw_list_get (
      store, GPOINTER_TO_UINT (g_hash_table_lookup (
                 store->passed_over, GUINT_TO_POINTER (closure->before[state].birth))));

  for (guint32 i = 0; i < births.length; i++)
    {
      gpointer target = NULL;

      if (!g_hash_table_lookup_extended (closure->by_birth, GUINT_TO_POINTER (births.items[i]),
                                         NULL, &target))
        continue;
      closure->seen_in[GPOINTER_TO_UINT (target)] = closure->n_searches;
      sw_vector_push (&closure->found, (Hop){ GPOINTER_TO_UINT (target), state, FALSE });
    }
}

static GHashTable *
index_births (const SwGraph *graph, guint32 n_states)
{
  GHashTable *states = g_hash_table_new (NULL, NULL);

  for (guint32 i = 0; i < n_states; i++)
    g_hash_table_insert (states, GUINT_TO_POINTER (graph->nodes.items[i].birth),
                         GUINT_TO_POINTER (i));
  return states;
}

static void
find_targets (Closure *closure, guint32 state)
{
  const guint32 *owners = closure->owners;

  closure->n_searches++;
  closure->found.length = 0;
  if (closure->by_birth != NULL)
    recall_targets (closure, state);
  push_hops (closure, state, FALSE);
  while (closure->stack.length > 0)
    {
      Hop hop = closure->stack.items[--closure->stack.length];

      if (hop.state == hop.from || closure->seen_in[hop.state] == closure->n_searches)
        continue;
      closure->seen_in[hop.state] = closure->n_searches;
      hop.is_leaving |= owners != NULL && owners[hop.state] != owners[hop.from];
      sw_vector_push (&closure->found, hop);
      push_hops (closure, hop.state, hop.is_leaving);
    }
}

/* Ragel copies a target that has targets of its own, and the copy's arcs are ways in too. */
static void
copy_targets (Closure *closure, guint32 n_states)
{
  SwGraph *graph = closure->subsets->graph;
  g_autofree guint8 *is_target = g_malloc0 (n_states);
  g_auto (SwIndices) sources = { 0 };

  for (guint32 i = 0; i < n_states && sw_graph_check (graph, 0); i++)
    {
      find_targets (closure, i);
      for (guint32 j = 0; j < closure->found.length; j++)
        is_target[closure->found.items[j].state] = TRUE;
      if (closure->found.length > 0)
        sw_vector_push (&sources, i);
    }
  for (const guint32 *state = sources.items; state < sources.items + sources.length; state++)
    if (is_target[*state])
      {
        closure->before[*state] = sw_graph_merge_into_new (graph, closure->before[*state]);
        sw_rota_count (&closure->subsets->rota, graph, SW_NONE, closure->before[*state], 1);
      }
}

static void
close_state (Closure *closure, guint32 state)
{
  SwGraph *graph = closure->subsets->graph;

  find_targets (closure, state);
  for (guint32 i = 0; i < closure->found.length; i++)
    {
      Hop hop = closure->found.items[i];

      sw_subsets_attach (closure->subsets, state, closure->before[hop.state], hop.is_leaving);
    }
  graph->nodes.items[state].cargo =
      sw_cargo_set (graph->store, graph->nodes.items[state].cargo, SW_FIELD_EPSILONS, 0);
}

static gboolean
has_epsilons (const SwGraph *graph, guint32 state)
{
  return sw_cargo_get (graph->store, graph->nodes.items[state].cargo, SW_FIELD_EPSILONS) != 0;
}

/* If it may, it passes over a state that has no way in by its turn. Returns whether it closed all.
 */
static gboolean
close_all (SwSubsets *subsets, guint32 n_states, const guint32 *owners, gboolean may_pass)
{
  SwGraph *graph = subsets->graph;
  g_autofree SwNode *before = g_memdup2 (graph->nodes.items, n_states * sizeof (SwNode));
  g_autofree guint32 *seen_in = g_new0 (guint32, n_states);
  g_autoptr (GHashTable) by_birth =
      g_hash_table_size (graph->store->passed_over) > 0 ? index_births (graph, n_states) : NULL;
  Closure closure = { subsets, before, owners, seen_in, .by_birth = by_birth };
  SwRota *rota = &subsets->rota;
  gboolean is_done = TRUE;

  rota->ways_in.length = 0;
  if (may_pass)
    sw_rota_begin (rota, graph);
  sw_rota_line_up (rota, graph);
  copy_targets (&closure, n_states);
  for (guint32 state;
       (state = sw_rota_take_turn (rota, graph)) != SW_NONE && sw_graph_check (graph, 0);)
    if (has_epsilons (graph, state))
      close_state (&closure, state);
  for (guint32 i = 0; i < n_states; i++)
    if (has_epsilons (graph, i) && !graph->store->has_failed)
      {
        find_targets (&closure, i);
        remember_targets (&closure, i);
        is_done = FALSE;
      }
    else if (by_birth != NULL && (may_pass || owners != NULL))
      g_hash_table_remove (graph->store->passed_over, GUINT_TO_POINTER (before[i].birth));
  graph->features &= is_done ? ~(guint32) SW_HAS_EPSILONS : G_MAXUINT32;
  g_free (closure.stack.items);
  g_free (closure.found.items);
  return is_done;
}

static gboolean
resolve (SwGraph *graph, gboolean may_pass)
{
  g_auto (SwSubsets) subsets = { 0 };
  gboolean is_done;

  sw_subsets_begin (&subsets, graph);
  is_done = close_all (&subsets, graph->nodes.length, NULL, may_pass);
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

  if (!(graph->features & SW_HAS_EPSILONS))
    return;
  sw_graph_drop_orphans (graph);
  sw_graph_sort_entries (graph);
  meant = sw_graph_copy (graph);
  if (resolve (graph, TRUE))
    return;

  guint32 n_sets = store->condition_sets.length;

  resolve (meant, FALSE);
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

  sw_graph_drop_orphans (graph);
  assign_owner (&owners, graph, 0);
  for (guint32 i = 0; i < n_others; i++)
    {
      sw_graph_drop_orphans (others[i]);
      sw_graph_absorb (graph, others[i]);
      assign_owner (&owners, graph, i + 1);
    }
  graph->start = sw_graph_add_node (graph, (SwNode){ 0 });

  guint32 end = sw_graph_add_node (graph, (SwNode){ 0 });

  assign_owner (&owners, graph, SW_NONE);
  if (final != SW_NONE)
    sw_graph_add_entry (graph, final, end);
  sw_graph_sort_entries (graph);
  sw_subsets_begin (&subsets, graph);
  sw_graph_set_node (graph, graph->start, merge_named (&subsets, start));

  sw_graph_find_flagged (graph, SW_NODE_FINAL, 0, &finals);
  for (guint32 i = 0; i < finals.length; i++)
    graph->nodes.items[finals.items[i]].flags = 0;
  graph->nodes.items[end].flags = SW_NODE_FINAL;
  close_all (&subsets, owners.length, owners.items, FALSE);
  for (guint32 i = 0; i < finals.length; i++)
    if (!sw_graph_is_final (graph, finals.items[i]))
      sw_graph_unset_final (graph, finals.items[i]);
  sw_subsets_fill (&subsets);
  if (!graph->store->has_failed)
    sw_graph_trim (graph);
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
      gboolean is_one_state = TRUE;

      find_entries (graph, entry->name, &end);
      if (end - first == 1)
        continue;
      /* Like Ragel, this leaves the states for sets of targets empty. */
      sw_subsets_begin (&subsets, graph);
      for (guint32 i = first + 1; i < end; i++)
        is_one_state &= graph->entries.items[i].state == entry->state;
      if (!is_one_state)
        sw_vector_push (merged, entry->name);
      entry->state = sw_graph_add_node (graph, merge_named (&subsets, entry->name));
    }
  for (guint32 i = 0; i < graph->entries.length; i++)
    if (kept == 0 || graph->entries.items[kept - 1].name != graph->entries.items[i].name)
      graph->entries.items[kept++] = graph->entries.items[i];
  graph->entries.length = kept;
}
