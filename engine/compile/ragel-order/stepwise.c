#include "engine/compile/ragel-order/stepwise.h"

#include "engine/base/compare.h"
#include "engine/compile/fsm/trim.h"
#include "engine/compile/ragel-order/shares.h"

#include <glib/gi18n-lib.h>

#define SHORT_RUN 16
#define PLAIN_SIZE 20000
#define SMALL_SIZE 4096 /* states and arcs */

void
sw_store_require_stepwise (SwStore *store)
{
  store->must_restart |= !store->is_stepwise && !store->has_failed;
  store->has_failed |= store->must_restart;
}

gboolean
sw_store_takes_at_once (const SwStore *store, guint n_operands)
{
  return !store->is_stepwise || n_operands > SHORT_RUN;
}

gboolean
sw_graph_is_followed (const SwGraph *graph)
{
  return graph->store->is_stepwise && graph->nodes.length + graph->arcs.length < SMALL_SIZE
         && (graph->features & (SW_HAS_CONDITIONS | SW_HAS_EPSILONS | SW_HAS_PRIORITIES)
             || graph->store->plain_size < PLAIN_SIZE);
}

gboolean
sw_graph_needs_turns (const SwGraph *graph)
{
  return sw_graph_is_followed (graph) || graph->features & (SW_HAS_CONDITIONS | SW_HAS_EPSILONS);
}

static int
compare_turns (gconstpointer first, gconstpointer second, gpointer data)
{
  const SwNode *nodes = ((const SwGraph *) data)->nodes.items;

  return SW_COMPARE (nodes[*(const guint32 *) first].turn, nodes[*(const guint32 *) second].turn);
}

static void
sort (const SwGraph *graph, SwIndices *states, GCompareDataFunc compare)
{
  if (graph->store->is_stepwise && states->length > 1)
    g_qsort_with_data (states->items, (int) states->length, sizeof (guint32), compare,
                       (gpointer) graph);
}

static int
compare_births (gconstpointer first, gconstpointer second, gpointer data)
{
  const SwGraph *graph = data;
  const SwNode *nodes = graph->nodes.items;
  int order =
      SW_COMPARE (nodes[*(const guint32 *) first].birth, nodes[*(const guint32 *) second].birth);

  return graph->store->is_reversed ? -order : order;
}

void
sw_graph_sort_by_birth (const SwGraph *graph, SwIndices *states)
{
  sort (graph, states, compare_births);
}

guint32
sw_arc_get_date (const SwStore *store, SwNode node, const SwArc *arc)
{
  SwList date = sw_cargo_get_list (store, arc->cargo, SW_FIELD_ATTACHED);

  return date.length > 0 ? date.items[0] : node.changed;
}

void
sw_arc_set_date (SwStore *store, SwArc *arc, guint32 date)
{
  if (!store->dates_arcs)
    return;
  arc->cargo = sw_cargo_set (store, arc->cargo, SW_FIELD_ATTACHED,
                             sw_interner_add (&store->lists, &date, 1));
  store->copies_differ = TRUE;
}

void
sw_graph_renew_start (SwGraph *graph)
{
  graph->nodes.items[graph->start].turn = graph->n_turns++;
  graph->nodes.items[graph->start].birth = graph->store->next_birth++;
}

SwGraph *
sw_graph_copy_in_turn (SwGraph *graph)
{
  SwGraph *copy;

  sw_graph_begin_shares (graph);
  copy = sw_graph_copy (graph);
  for (SwNode *node = copy->nodes.items; node <= &sw_vector_last (&copy->nodes); node++)
    {
      node->changed = node->birth = copy->store->next_birth + node->turn;
      node->debt = 0;
    }
  for (guint32 i = 0; i < copy->arcs.length && copy->store->dates_arcs; i++)
    copy->arcs.items[i].cargo =
        sw_cargo_set (copy->store, copy->arcs.items[i].cargo, SW_FIELD_ATTACHED, 0);
  copy->store->next_birth += copy->n_turns;
  return copy;
}

void
sw_graph_list_by_turn (const SwGraph *graph, SwIndices *states)
{
  for (guint32 i = 0; i < graph->nodes.length; i++)
    sw_vector_push (states, i);
  sort (graph, states, compare_turns);
}

void
sw_graph_choose_survivors (SwGraph *graph, const guint32 *classes, guint32 n_classes)
{
  g_autofree SwNode **firsts = g_new0 (SwNode *, n_classes);

  for (guint32 i = 0; i < graph->nodes.length; i++)
    {
      SwNode *first = firsts[classes[i]];
      SwNode node = graph->nodes.items[i];

      if (first == NULL)
        firsts[classes[i]] = &graph->nodes.items[i];
      else if (node.turn < first->turn)
        {
          graph->nodes.items[i] = *first;
          *first = node;
        }
    }
}

void
sw_graph_fuse_arcs (SwGraph *graph)
{
  graph->store->is_stepwise = FALSE;
  sw_graph_trim (graph);
}

void
sw_graph_count_ways_in (const SwGraph *graph, SwIndices *ways_in)
{
  for (guint32 i = 0; i < graph->nodes.length; i++)
    sw_vector_push (ways_in, i == graph->start || graph->nodes.items[i].is_stranded);
  for (guint32 i = 0; i < graph->entries.length; i++)
    ways_in->items[graph->entries.items[i].state]++;
  for (guint32 i = 0; i < graph->nodes.length; i++)
    {
      const SwArc *arcs = sw_graph_get_arcs (graph, graph->nodes.items[i]);

      for (const SwArc *arc = arcs; arc < arcs + graph->nodes.items[i].n_arcs; arc++)
        if (arc->target != SW_NONE && arc->target != i)
          ways_in->items[arc->target]++;
    }
}

static guint32
get_debt (const SwNode *node)
{
  return node->is_stranded ? 0 : node->debt;
}

/* A state whose debt cancels its ways in goes too, and the arcs to it with it. */
static void
drop_orphans (SwGraph *graph)
{
  g_autofree guint32 *classes = g_new (guint32, graph->nodes.length);
  g_auto (SwIndices) ways_in = { 0 };
  g_auto (SwIndices) orphans = { 0 };
  const SwNode *nodes = graph->nodes.items;

  sw_graph_count_ways_in (graph, &ways_in);
  ways_in.items[graph->start] += get_debt (&nodes[graph->start]);
  for (guint32 i = 0; i < graph->nodes.length; i++)
    {
      classes[i] = i;
      if (ways_in.items[i] <= get_debt (&nodes[i]))
        sw_vector_push (&orphans, i);
    }
  for (guint32 i = 0; i < orphans.length; i++)
    {
      guint32 state = orphans.items[i];
      const SwArc *arcs = sw_graph_get_arcs (graph, nodes[state]);

      classes[state] = SW_NONE;
      for (const SwArc *arc = arcs; arc < arcs + nodes[state].n_arcs; arc++)
        if (arc->target != SW_NONE && arc->target != state
            && --ways_in.items[arc->target] == get_debt (&nodes[arc->target]))
          sw_vector_push (&orphans, arc->target);
    }
  for (guint32 i = 0; i < orphans.length; i++)
    if (ways_in.items[orphans.items[i]] > 0)
      sw_store_report (graph->store, SW_SEVERITY_WARNING, SW_CAUSE_QUIRK, graph->store->span, "%s",
                       _ ("here Ragel loses a state that an epsilon transition names inside a "
                          "repetition; put the epsilon transitions in a join"));
  if (orphans.length > 0)
    sw_graph_merge_classes (graph, classes);
  else
    graph->trimmed_size = (gsize) graph->nodes.length + graph->arcs.length;
}

void
sw_graph_drop_orphans (SwGraph *graph)
{
  if (graph->store->is_stepwise)
    drop_orphans (graph);
  else
    sw_graph_trim (graph);
}

void
sw_graph_strand_orphans (SwGraph *graph)
{
  g_auto (SwIndices) ways_in = { 0 };

  if (graph->store->is_stepwise)
    sw_graph_count_ways_in (graph, &ways_in);
  for (guint32 i = 0; i < ways_in.length; i++)
    graph->nodes.items[i].is_stranded |= ways_in.items[i] <= graph->nodes.items[i].debt;
}
