#include "engine/compile/fsm/graph.h"

#include "engine/base/compare.h"
#include "engine/compile/ragel-order/probe.h"

#include <string.h>

#define FEW_ENTRIES 256

SwGraph *
sw_graph_new (SwStore *store, guint32 start_flags)
{
  SwGraph *graph = g_new0 (SwGraph, 1);

  graph->store = store;
  graph->is_minimal = TRUE;
  graph->n_share_changes = store->n_share_changes;
  sw_vector_reserve (&graph->arcs, 1);
  sw_graph_add_node (graph, (SwNode){ .flags = start_flags });
  return graph;
}

#define copy_vector(v)                                                                             \
  ((v)->capacity = (v)->length + 4,                                                                \
   (v)->items = memcpy (g_malloc_n ((v)->capacity, sizeof *(v)->items), (v)->items,                \
                        (v)->length * sizeof *(v)->items))

SwGraph *
sw_graph_copy (const SwGraph *graph)
{
  SwGraph *copy = g_memdup2 (graph, sizeof *graph);

  copy_vector (&copy->nodes);
  copy_vector (&copy->arcs);
  if (copy->entries.items != NULL)
    copy_vector (&copy->entries);
  copy->counted_bytes = 0;
  sw_graph_check (copy, 0);
  return copy;
}

void
sw_graph_free (SwGraph *graph)
{
  if (graph == NULL)
    return;
  graph->store->held_bytes -= graph->counted_bytes;
  g_free (graph->nodes.items);
  g_free (graph->arcs.items);
  g_free (graph->entries.items);
  g_free (graph);
}

gboolean
sw_graph_check (SwGraph *graph, guint64 more_bytes)
{
  SwStore *store = graph->store;
  gsize bytes = graph->nodes.capacity * sizeof (SwNode) + graph->arcs.capacity * sizeof (SwArc)
                + graph->entries.capacity * sizeof (SwGraphEntry);

  store->held_bytes += bytes - graph->counted_bytes;
  graph->counted_bytes = bytes;
  if (graph->nodes.length > store->max_states)
    sw_store_pass_limit (store, SW_LIMIT_STATES);
  return sw_store_check (store, more_bytes);
}

guint32
sw_graph_add_node (SwGraph *graph, SwNode node)
{
  graph->n_reached = 0;
  node.debt = 0;
  node.turn = graph->n_turns++;
  node.changed = node.birth = graph->store->next_birth++;
  sw_vector_push (&graph->nodes, node);
  return graph->nodes.length - 1;
}

void
sw_graph_add_entry (SwGraph *graph, guint32 name, guint32 state)
{
  guint32 n = graph->entries.length;
  guint32 place =
      n < FEW_ENTRIES ? SW_PROBE (i, n, SW_COMPARE (name, graph->entries.items[i].name)) : n;

  sw_vector_insert (&graph->entries, place, &((SwGraphEntry){ name, state }), 1);
}

static int
compare_entries (gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer data)
{
  return SW_COMPARE (((const SwGraphEntry *) a)->name, ((const SwGraphEntry *) b)->name);
}

void
sw_graph_sort_entries (SwGraph *graph)
{
  if (graph->entries.length > 1)
    g_qsort_with_data (graph->entries.items, (int) graph->entries.length, sizeof (SwGraphEntry),
                       compare_entries, NULL);
}

void
sw_graph_set_node (SwGraph *graph, guint32 state, SwNode node)
{
  SwNode *own = &graph->nodes.items[state];

  own->first = node.first;
  own->n_arcs = node.n_arcs;
  own->cargo = node.cargo;
  own->flags = node.flags;
  own->changed = graph->store->next_birth++;
  if (node.flags & SW_NODE_FINAL)
    graph->finals_from = MIN (graph->finals_from, state);
}

SwNode
sw_graph_give_arcs (SwGraph *graph, SwNode node, const SwArc *arcs, guint32 n_arcs)
{
  node.first = graph->arcs.length;
  node.n_arcs = n_arcs;
  sw_vector_resize (&graph->arcs, node.first + n_arcs);
  if (n_arcs > 0)
    memcpy (sw_graph_get_arcs (graph, node), arcs, n_arcs * sizeof *arcs);
  return node;
}

static SwNode
copy_arcs (SwGraph *graph, SwNode node)
{
  sw_vector_reserve (&graph->arcs, graph->arcs.length + node.n_arcs);
  return sw_graph_give_arcs (graph, node, sw_graph_get_arcs (graph, node), node.n_arcs);
}

SwNode
sw_graph_merge_into_new (SwGraph *graph, SwNode node)
{
  node = copy_arcs (graph, node);

  SwArc *arcs = sw_graph_get_arcs (graph, node);

  for (guint32 i = 0; i < node.n_arcs && graph->store->copies_differ; i++)
    arcs[i].cargo = sw_cargo_copy (graph->store, arcs[i].cargo);
  return node;
}

guint32
sw_graph_absorb (SwGraph *graph, SwGraph *other)
{
  guint32 offset = graph->nodes.length;
  guint32 first = graph->arcs.length;
  guint32 start = other->start + offset;

  sw_vector_resize (&graph->nodes, offset + other->nodes.length);
  for (guint32 i = 0; i < other->nodes.length; i++)
    {
      graph->nodes.items[offset + i] = other->nodes.items[i];
      graph->nodes.items[offset + i].first += first;
      graph->nodes.items[offset + i].turn += graph->n_turns;
    }
  sw_vector_resize (&graph->arcs, first + other->arcs.length);
  for (guint32 i = 0; i < other->arcs.length; i++)
    {
      SwArc arc = other->arcs.items[i];

      arc.target += arc.target != SW_NONE ? offset : 0;
      graph->arcs.items[first + i] = arc;
    }
  for (guint32 i = 0; i < other->entries.length; i++)
    sw_graph_add_entry (graph, other->entries.items[i].name,
                        other->entries.items[i].state + offset);
  graph->n_turns += other->n_turns;
  if (other->features & SW_HAS_SHARED_PRIORITIES)
    graph->n_share_changes = MIN (graph->n_share_changes, other->n_share_changes);
  graph->features |= other->features;
  graph->is_minimal = FALSE;
  sw_graph_free (other);
  return start;
}

gboolean
sw_graph_is_start_entered (const SwGraph *graph)
{
  for (guint32 i = 0; i < graph->arcs.length; i++)
    if (graph->arcs.items[i].target == graph->start)
      return TRUE;
  return FALSE;
}

void
sw_graph_unset_final (SwGraph *graph, guint32 state)
{
  SwNode *node = &graph->nodes.items[state];

  node->flags &= ~(guint32) SW_NODE_FINAL;
  for (SwField field = SW_FIELD_LEAVING_ACTIONS; field <= SW_FIELD_LEAVING_CONDITIONS; field++)
    node->cargo = sw_cargo_set (graph->store, node->cargo, field, 0);
}

void
sw_graph_flag_finals (SwGraph *graph, guint32 flag)
{
  for (guint32 i = graph->finals_from; i < graph->nodes.length; i++)
    if (sw_graph_is_final (graph, i))
      graph->nodes.items[i].flags |= flag;
}

void
sw_graph_find_flagged (const SwGraph *graph, guint32 flag, guint32 from, SwIndices *states)
{
  for (guint32 i = from; i < graph->nodes.length; i++)
    if (graph->nodes.items[i].flags & flag)
      sw_vector_push (states, i);
}

typedef struct
{
  SwStore *store;
  SwRewrite rewrite;
  gconstpointer data;
  SwInterner seen;
  SwIndices results; /* by number in seen */
  SwIndices words;
} Rewriter;

static guint32
rewrite_cargo (Rewriter *rewriter, guint32 cargo)
{
  SwStore *store = rewriter->store;
  guint32 number = sw_interner_add (&rewriter->seen, &cargo, 1);
  guint32 lists[SW_N_FIELDS] = { 0 };

  if (number < rewriter->results.length)
    return rewriter->results.items[number];
  for (SwField field = 0; field < SW_N_FIELDS; field++)
    if (sw_cargo_get (store, cargo, field) != 0)
      {
        rewriter->words.length = 0;
        rewriter->rewrite (field, sw_cargo_get_list (store, cargo, field), &rewriter->words,
                           rewriter->data);
        lists[field] =
            sw_interner_add (&store->lists, rewriter->words.items, rewriter->words.length);
      }
  sw_vector_push (&rewriter->results, sw_cargo_from_lists (store, lists));
  return sw_vector_last (&rewriter->results);
}

void
sw_graph_rewrite (SwGraph *graph, SwRewrite rewrite, gconstpointer data)
{
  Rewriter rewriter = { .store = graph->store, .rewrite = rewrite, .data = data };

  for (guint32 i = 0; i < graph->nodes.length; i++)
    {
      SwNode *node = &graph->nodes.items[i];
      SwArc *arcs = sw_graph_get_arcs (graph, *node);

      if (node->cargo != 0)
        node->cargo = rewrite_cargo (&rewriter, node->cargo);
      for (guint32 j = 0; j < node->n_arcs; j++)
        if (arcs[j].cargo != 0)
          arcs[j].cargo = rewrite_cargo (&rewriter, arcs[j].cargo);
    }
  sw_interner_clear (&rewriter.seen);
  sw_vector_clear (&rewriter.results);
  sw_vector_clear (&rewriter.words);
}
