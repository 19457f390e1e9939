#include "engine/check/ambiguity/overlap.h"

/* Reverses the items from first on. */
static void
reverse (SwIndices *list, guint32 first)
{
  for (guint32 i = first, j = list->length; i + 1 < j--; i++)
    {
      guint32 item = list->items[i];

      list->items[i] = list->items[j];
      list->items[j] = item;
    }
}

void
sw_overlap_trace_side (SwOverlap *overlap, guint side, guint32 edge)
{
  const SwSubsetGraph *graph = overlap->graph;
  SwIndices *reading = &overlap->readings[side];

  for (reading->length = 0; edge != SW_NONE; edge = graph->items[graph->edges[edge].from].in)
    sw_vector_push (reading, edge);
  reverse (reading, 0);
  overlap->focus = reading->length - 1;
  *graph->budget -= reading->length;
}

void
sw_overlap_trace_one (SwOverlap *overlap, guint32 edge)
{
  sw_overlap_trace_side (overlap, 0, edge);
  overlap->fork = overlap->focus;
}

void
sw_overlap_complete (SwOverlap *overlap, guint side)
{
  const SwSubsetGraph *graph = overlap->graph;
  SwIndices *reading = &overlap->readings[side];
  guint32 to;

  while ((to = graph->edges[sw_vector_last (reading)].to) < SW_NFA_DONE
         && graph->items[to].out != SW_NONE)
    sw_vector_push (reading, graph->items[to].out);
}

/* Appends the nodes of an edge's path, in order. */
static void
list_nodes (const SwSubsetGraph *graph, guint32 edge, SwIndices *nodes)
{
  const SwNfaCell *cells = graph->closures.cells.items;
  guint32 first = nodes->length;

  for (guint32 c = sw_nfa_edge_get_path (graph, edge)->nodes; c != SW_NONE; c = cells[c].next)
    sw_vector_push (nodes, cells[c].value);
  reverse (nodes, first);
  *graph->budget -= nodes->length - first;
}

/* The operands are those that read the first key that the readings give to different ones. */
static void
find_operands (const SwOverlap *overlap, guint32 last, SwOverlapCause *cause)
{
  for (guint32 at = overlap->fork; at <= last; at++)
    {
      guint32 found[2];

      for (guint side = 0; side < 2; side++)
        found[side] = sw_nfa_find_child_site (overlap->graph->nfa, cause->site,
                                              sw_overlap_get_node (overlap, side, at)->site);
      if (at > overlap->fork && found[0] == found[1])
        continue;
      cause->operands[0] = found[0];
      cause->operands[1] = found[1];
      if (found[0] != found[1])
        return;
    }
}

/* Drops the nodes that the readings share at both ends, and takes the lowest common ancestor of the
 * rest and of the node where they part. */
SwOverlapCause
sw_overlap_find_cause (const SwOverlap *overlap, guint32 last)
{
  const SwNfa *nfa = overlap->graph->nfa;
  SwIndices nodes[2] = { { 0 }, { 0 } };
  SwOverlapCause cause = { 0 };
  guint32 first = 1;

  for (guint side = 0; side < 2; side++)
    for (guint32 at = overlap->fork; at <= last; at++)
      list_nodes (overlap->graph, overlap->readings[side].items[at], &nodes[side]);
  while (first < MIN (nodes[0].length, nodes[1].length)
         && nodes[0].items[first] == nodes[1].items[first])
    first++;
  while (MIN (nodes[0].length, nodes[1].length) > first
         && sw_vector_last (&nodes[0]) == sw_vector_last (&nodes[1]))
    {
      nodes[0].length--;
      nodes[1].length--;
    }

  cause.site = nfa->nodes.items[nodes[0].items[first - 1]].site;
  for (guint side = 0; side < 2; side++)
    {
      for (guint32 i = first; i < nodes[side].length; i++)
        cause.site =
            sw_nfa_find_common_site (nfa, cause.site, nfa->nodes.items[nodes[side].items[i]].site);
      sw_indices_clear (&nodes[side]);
    }
  find_operands (overlap, last, &cause);
  return cause;
}

void
sw_overlap_trace (SwOverlap *overlap, const guint32 edges[2])
{
  sw_overlap_trace_side (overlap, 0, edges[0]);
  sw_overlap_trace_side (overlap, 1, edges[1]);
  /* One input leads to all items of a subset, and so to both edges. */
  g_assert (edges[0] != edges[1] && overlap->readings[0].length == overlap->readings[1].length);
  overlap->fork = 0;
  while (overlap->readings[0].items[overlap->fork] == overlap->readings[1].items[overlap->fork])
    overlap->fork++;
  overlap->needs_input = FALSE;
  for (guint32 at = overlap->fork; at < overlap->focus; at++)
    overlap->needs_input |= sw_overlap_get_transition (overlap, at)->kind == SW_SUBSET_STEER;
  overlap->offsets.length = 0;
  overlap->cause = sw_overlap_find_cause (overlap, overlap->fork);
}

guint32
sw_overlap_count_keys (const SwOverlap *overlap)
{
  guint32 length = sw_overlap_get_longer (overlap)->length;

  return length
         - (length > 0 && sw_overlap_get_transition (overlap, length - 1)->kind == SW_SUBSET_END);
}

gboolean
sw_overlap_is_blank (const SwOverlap *overlap, guint32 at)
{
  SwKey key = sw_overlap_get_transition (overlap, at)->key;

  return overlap->graph->machine->n_key_names == 0 && key > 0 && key <= ' '
         && g_ascii_isspace (key);
}

gboolean
sw_overlap_has_conditions (const SwOverlap *overlap)
{
  guint flags = SW_PATH_HAS_CONDITION;

  for (guint side = 0; side < 2; side++)
    flags &=
        sw_nfa_edge_get_path (overlap->graph, overlap->readings[side].items[overlap->fork])->flags;
  return flags != 0;
}

void
sw_overlap_clear (SwOverlap *overlap)
{
  sw_indices_clear (&overlap->readings[0]);
  sw_indices_clear (&overlap->readings[1]);
  sw_vector_clear (&overlap->input);
  sw_indices_clear (&overlap->offsets);
}
