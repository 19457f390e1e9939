#include "engine/compile/fsm/trim.h"

#include "engine/compile/fsm/sweep.h"
#include "engine/compile/ragel-order/stepwise.h"

#include <string.h>

#define SMALL_SIZE 4096

typedef struct
{
  const SwArc *next;
  const SwArc *end;
  guint32 state;
} Visit;

void
sw_graph_search (const SwGraph *graph, SwIndices *before, SwIndices *after)
{
  g_autofree guint8 *is_seen = g_malloc0 (graph->nodes.length);
  SW_VECTOR (Visit) stack = { 0 };

  for (guint32 root = 0; root <= graph->entries.length; root++)
    {
      SwArc first = { .target = root == 0 ? graph->start : graph->entries.items[root - 1].state };
      Visit visit = { &first, &first + 1, SW_NONE };

      while (visit.next < visit.end || stack.length > 0)
        {
          if (visit.next == visit.end)
            {
              if (after != NULL)
                sw_vector_push (after, visit.state);
              visit = stack.items[--stack.length];
              continue;
            }

          guint32 state = visit.next++->target;

          if (state == SW_NONE || is_seen[state])
            continue;
          is_seen[state] = TRUE;
          if (before != NULL)
            sw_vector_push (before, state);
          sw_vector_push (&stack, visit);
          visit.state = state;
          visit.next = sw_graph_get_arcs (graph, graph->nodes.items[state]);
          visit.end = visit.next + graph->nodes.items[state].n_arcs;
        }
    }
  g_free (stack.items);
}

/* With no array of sources yet, it only counts. */
static void
add_sources (SwSources *sources, const SwGraph *graph, const SwIndices *states)
{
  for (guint32 i = 0; i < states->length; i++)
    {
      SwNode node = graph->nodes.items[states->items[i]];
      const SwArc *arcs = sw_graph_get_arcs (graph, node);

      for (guint32 j = 0; j < node.n_arcs; j++)
        if (arcs[j].target != SW_NONE && (j == 0 || arcs[j].target != arcs[j - 1].target))
          {
            guint32 at = sources->ends[arcs[j].target]++;

            if (sources->sources != NULL)
              sources->sources[at] = states->items[i];
          }
    }
}

void
sw_sources_init (SwSources *sources, const SwGraph *graph, const SwIndices *states)
{
  guint32 total = 0;

  *sources = (SwSources){ g_new0 (guint32, graph->nodes.length), NULL };
  add_sources (sources, graph, states);
  for (guint32 i = 0; i < graph->nodes.length; i++)
    {
      total += sources->ends[i];
      sources->ends[i] = total - sources->ends[i];
    }
  sources->sources = g_new (guint32, total + 1);
  add_sources (sources, graph, states);
}

SwList
sw_sources_get (const SwSources *sources, guint32 state)
{
  guint32 first = state > 0 ? sources->ends[state - 1] : 0;

  return (SwList){ sources->sources + first, sources->ends[state] - first };
}

void
sw_sources_clear (SwSources *sources)
{
  g_free (sources->ends);
  g_free (sources->sources);
}

typedef struct
{
  SwStore *store;
  SwIndices origins;
} Overlay;

/* The arcs differ in nothing that matters but their origins. */
static SwArc
unite_origins (const SwArc **arcs, guint32 n_arcs, gpointer data)
{
  Overlay *overlay = data;
  SwIndices *origins = &overlay->origins;
  SwStore *store = overlay->store;
  SwArc arc = *arcs[0];

  origins->length = 0;
  for (guint32 i = 0; i < n_arcs; i++)
    if (i == 0 || arcs[i]->cargo != arcs[i - 1]->cargo)
      {
        SwList own = sw_cargo_get_list (store, arcs[i]->cargo, SW_FIELD_ORIGINS);

        sw_indices_append (origins, own.items, own.length);
      }
  sw_indices_make_set (origins);
  arc.cargo = sw_cargo_set (store, arc.cargo, SW_FIELD_ORIGINS,
                            sw_interner_add (&store->lists, origins->items, origins->length));
  return arc;
}

/* Gives arcs, which must keep their cuts, the origins of others that cover the same keys. */
static void
spread_origins (Overlay *overlay, SwArc *arcs, guint32 n_arcs, const SwArcs *others)
{
  const SwArc *other = others->items;

  for (SwArc *arc = arcs; arc < arcs + n_arcs; arc++)
    for (gboolean is_covered = FALSE; !is_covered;)
      {
        arc->cargo = unite_origins ((const SwArc *[]){ arc, other }, 2, overlay).cargo;
        is_covered = other->high >= arc->high;
        other += other->high <= arc->high;
      }
}

/* Gives the first state of each class the origins of all. */
static void
overlay_origins (SwGraph *graph, const guint32 *classes, const SwIndices *firsts)
{
  g_autofree guint32 *next = g_new0 (guint32, graph->nodes.length);
  g_auto (SwSweep) sweep = { 0 };
  Overlay overlay = { .store = graph->store };

  for (guint32 i = graph->nodes.length; i-- > 0;)
    if (classes[i] != SW_NONE && i != firsts->items[classes[i]])
      {
        next[i] = next[firsts->items[classes[i]]];
        next[firsts->items[classes[i]]] = i;
      }
  for (guint32 i = 0; i < firsts->length; i++)
    {
      guint32 state = firsts->items[i];
      SwNode *first = &graph->nodes.items[state];

      if (next[state] == 0)
        continue;
      do
        sw_sweep_add (&sweep, sw_graph_get_arcs (graph, graph->nodes.items[state]),
                      graph->nodes.items[state].n_arcs);
      while ((state = next[state]) != 0);
      sw_sweep_run (&sweep, unite_origins, &overlay);
      if (graph->store->is_stepwise)
        spread_origins (&overlay, sw_graph_get_arcs (graph, *first), first->n_arcs, &sweep.result);
      else
        *first = sw_graph_give_arcs (graph, *first, sweep.result.items, sweep.result.length);
    }
  sw_indices_clear (&overlay.origins);
}

/* Numbers the classes in the order of their first states, which it lists. */
static void
number_classes (const SwGraph *graph, guint32 *classes, SwIndices *firsts)
{
  g_autofree guint32 *numbers = g_new0 (guint32, graph->nodes.length + 1);

  for (guint32 i = 0; i < graph->nodes.length; i++)
    if (classes[i] != SW_NONE)
      {
        if (numbers[classes[i]] == 0)
          {
            sw_vector_push (firsts, i);
            numbers[classes[i]] = firsts->length;
          }
        classes[i] = numbers[classes[i]] - 1;
      }
}

void
sw_graph_merge_classes (SwGraph *graph, guint32 *classes)
{
  g_auto (SwIndices) firsts = { 0 };
  SwArcs arcs = { 0 };
  guint32 n_arcs = 0;
  guint32 n_entries = 0;

  number_classes (graph, classes, &firsts);
  if (graph->store->options->origins == SW_ORIGINS_MERGED)
    overlay_origins (graph, classes, &firsts);
  for (guint32 i = 0; i < firsts.length; i++)
    n_arcs += graph->nodes.items[firsts.items[i]].n_arcs;
  sw_vector_reserve (&arcs, n_arcs);
  for (guint32 i = 0; i < firsts.length; i++)
    {
      SwNode node = graph->nodes.items[firsts.items[i]];
      const SwArc *old = sw_graph_get_arcs (graph, node);

      node.first = arcs.length;
      for (guint32 j = 0; j < node.n_arcs; j++)
        {
          SwArc arc = old[j];

          if (arc.target == SW_NONE || (arc.target = classes[arc.target]) != SW_NONE)
            sw_arcs_append (&arcs, graph->store->is_stepwise ? SW_NONE : node.first, arc);
        }
      node.n_arcs = arcs.length - node.first;
      graph->nodes.items[i] = node;
    }
  for (guint32 i = 0; i < graph->entries.length; i++)
    {
      SwGraphEntry entry = graph->entries.items[i];

      if ((entry.state = classes[entry.state]) != SW_NONE)
        graph->entries.items[n_entries++] = entry;
    }
  g_free (graph->arcs.items);
  graph->arcs = arcs;
  graph->nodes.length = firsts.length;
  graph->entries.length = n_entries;
  graph->start = classes[graph->start];
  graph->finals_from = 0;
  graph->trimmed_size = (gsize) firsts.length + arcs.length;
}

static guint32 *
drop_all (const SwGraph *graph)
{
  return memset (g_new (guint32, graph->nodes.length), 0xFF,
                 graph->nodes.length * sizeof (guint32));
}

void
sw_graph_trim (SwGraph *graph)
{
  g_autofree guint32 *classes = drop_all (graph);
  g_auto (SwIndices) reached = { 0 };

  sw_graph_search (graph, &reached, NULL);
  for (guint32 i = 0; i < reached.length; i++)
    classes[reached.items[i]] = reached.items[i];
  sw_graph_merge_classes (graph, classes);
}

gboolean
sw_graph_trim_if_due (SwGraph *graph)
{
  gsize size = (gsize) graph->nodes.length + graph->arcs.length;
  gboolean is_due = size > 2 * graph->trimmed_size + SMALL_SIZE
                    || graph->nodes.length > graph->store->max_states
                    || sw_graph_is_followed (graph);

  if (graph->nodes.length > graph->store->max_states)
    sw_graph_trim (graph);
  else if (is_due)
    sw_graph_drop_orphans (graph);
  return is_due;
}

void
sw_graph_drop_dead_ends (SwGraph *graph)
{
  g_autofree guint32 *classes = drop_all (graph);
  g_auto (SwIndices) reached = { 0 };
  g_auto (SwIndices) live = { 0 };
  g_auto (SwSources) sources = { 0 };

  if (graph->store->is_stepwise)
    for (guint32 i = 0; i < graph->nodes.length; i++)
      sw_vector_push (&reached, i);
  else
    sw_graph_search (graph, &reached, NULL);
  sw_sources_init (&sources, graph, &reached);
  for (guint32 i = 0; i < reached.length; i++)
    if (sw_graph_is_final (graph, reached.items[i]))
      sw_vector_push (&live, classes[reached.items[i]] = reached.items[i]);
  for (guint32 i = 0; i < live.length; i++)
    {
      SwList list = sw_sources_get (&sources, live.items[i]);

      for (guint32 j = 0; j < list.length; j++)
        if (classes[list.items[j]] == SW_NONE)
          sw_vector_push (&live, classes[list.items[j]] = list.items[j]);
    }
  classes[graph->start] = graph->start;
  sw_graph_merge_classes (graph, classes);
  sw_graph_strand_orphans (graph);
  graph->is_minimal = FALSE;
}
