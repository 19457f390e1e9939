#include "engine/check/ambiguity/overlap.h"

static void
reverse (SwIndices *list)
{
  for (guint32 i = 0, j = list->length; i + 1 < j--; i++)
    {
      guint32 item = list->items[i];

      list->items[i] = list->items[j];
      list->items[j] = item;
    }
}

static guint32
get_hop_before (const SwThreads *threads, guint32 hop)
{
  return threads->threads.items[threads->hops.items[hop].from].way_in;
}

void
sw_reading_trace (const SwThreads *threads, guint32 hop, SwIndices *reading)
{
  for (reading->length = 0; hop != SW_NONE; hop = get_hop_before (threads, hop))
    sw_vector_push (reading, hop);
  reverse (reading);
  *threads->network->budget -= reading->length;
}

void
sw_reading_complete (const SwThreads *threads, SwIndices *reading)
{
  guint32 to;

  while ((to = threads->hops.items[sw_vector_last (reading)].to) < SW_HOP_DONE
         && threads->threads.items[to].way_out != SW_NONE)
    sw_vector_push (reading, threads->threads.items[to].way_out);
}

/* Appends the nodes that a reading goes through for the key at a place, in order. */
static void
list_nodes (const SwThreads *threads, guint32 hop, SwIndices *nodes)
{
  const SwRouteCell *cells = threads->moves.routes.items;
  guint32 first = nodes->length;
  SwIndices added;

  for (guint32 c = sw_hop_get_move (threads, hop)->route; c != SW_NONE; c = cells[c].parent)
    sw_vector_push (nodes, cells[c].node);
  added = (SwIndices){ nodes->items + first, nodes->length - first, 0 };
  reverse (&added);
  *threads->network->budget -= added.length;
}

static guint32
find_operand (const SwNetwork *network, guint32 site, guint32 node)
{
  guint32 inner = network->nodes.items[node].site;

  return sw_network_site_holds (network, site, inner)
             ? sw_network_find_child_site (network, site, inner)
             : site;
}

/* The operands are those that read the first key that the readings give to different ones. */
static void
find_operands (const SwOverlap *overlap, const SwThreads *threads, guint32 last,
               SwOverlapCause *cause)
{
  for (guint32 i = overlap->fork; i <= last; i++)
    {
      guint32 found[2];

      for (guint r = 0; r < 2; r++)
        found[r] = find_operand (threads->network, cause->site,
                                 sw_hop_get_move (threads, overlap->hops[r].items[i])->node);
      if (i > overlap->fork && found[0] == found[1])
        continue;
      cause->operands[0] = found[0];
      cause->operands[1] = found[1];
      if (found[0] != found[1])
        return;
    }
}

SwOverlapCause
sw_overlap_find_cause (const SwOverlap *overlap, const SwThreads *threads, guint32 last)
{
  const SwNetwork *network = threads->network;
  SwIndices nodes[2] = { { 0 }, { 0 } };
  SwOverlapCause cause;
  guint32 first = 1;

  for (guint r = 0; r < 2; r++)
    for (guint32 i = overlap->fork; i <= last; i++)
      list_nodes (threads, overlap->hops[r].items[i], &nodes[r]);
  while (first < MIN (nodes[0].length, nodes[1].length)
         && nodes[0].items[first] == nodes[1].items[first])
    first++;
  while (MIN (nodes[0].length, nodes[1].length) > first
         && sw_vector_last (&nodes[0]) == sw_vector_last (&nodes[1]))
    {
      nodes[0].length--;
      nodes[1].length--;
    }

  cause.site = network->nodes.items[nodes[0].items[first - 1]].site;
  for (guint r = 0; r < 2; r++)
    {
      for (guint32 i = first; i < nodes[r].length; i++)
        cause.site = sw_network_find_common_site (network, cause.site,
                                                  network->nodes.items[nodes[r].items[i]].site);
      sw_indices_clear (&nodes[r]);
    }
  cause.operands[0] = cause.operands[1] = cause.site;
  find_operands (overlap, threads, last, &cause);
  return cause;
}

void
sw_overlap_trace (SwOverlap *overlap, const SwThreads *threads, const guint32 hops[2])
{
  sw_reading_trace (threads, hops[0], &overlap->hops[0]);
  sw_reading_trace (threads, hops[1], &overlap->hops[1]);
  overlap->focus = overlap->hops[0].length - 1;
  overlap->fork = 0;
  while (overlap->hops[0].items[overlap->fork] == overlap->hops[1].items[overlap->fork])
    overlap->fork++;
  overlap->spans_detour = FALSE;
  for (guint32 i = overlap->fork; i < overlap->focus; i++)
    overlap->spans_detour |=
        sw_hop_get_turn (threads, overlap->hops[0].items[i])->kind == SW_TURN_DETOUR;
  overlap->offsets.length = 0;
  overlap->cause = sw_overlap_find_cause (overlap, threads, overlap->fork);
}

const SwIndices *
sw_overlap_get_longer (const SwOverlap *overlap)
{
  return &overlap->hops[overlap->hops[1].length > overlap->hops[0].length];
}

gboolean
sw_hop_reads (const SwThreads *threads, guint32 hop, SwKey key)
{
  const SwNode *node = sw_hop_get_node (threads, hop);

  return node->kind == SW_NODE_KEY
         && sw_keys_count (&threads->network->facts->keys.sets.items[node->keys], key, key) > 0;
}

gboolean
sw_hop_is_blank (const SwThreads *threads, guint32 hop)
{
  SwKey key = sw_turn_get_key (threads, sw_hop_get_turn (threads, hop));

  return threads->checker->machine->n_key_names == 0 && key > 0 && key <= ' '
         && g_ascii_isspace (key);
}

gboolean
sw_overlap_has_conditions (const SwOverlap *overlap, const SwThreads *threads)
{
  return (sw_hop_get_move (threads, overlap->hops[0].items[overlap->fork])->traits
          & sw_hop_get_move (threads, overlap->hops[1].items[overlap->fork])->traits
          & SW_MOVE_HAS_CONDITION)
         != 0;
}

void
sw_overlap_clear (SwOverlap *overlap)
{
  sw_indices_clear (&overlap->hops[0]);
  sw_indices_clear (&overlap->hops[1]);
  sw_vector_clear (&overlap->input);
  sw_indices_clear (&overlap->offsets);
}
