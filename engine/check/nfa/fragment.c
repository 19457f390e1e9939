#include "engine/check/nfa/fragment.h"

#include "engine/base/digraph.h"

/* What a node costs from the budget, with all that is later done for it. */
#define NODE_COST 8
/* As many keys as space has. */
#define MAX_SPACER_WIDTH 6

guint32
sw_network_add_node (SwNetwork *network, SwNodeKind kind, guint32 site, guint32 next, guint32 other)
{
  *network->budget -= NODE_COST;
  network->is_cut_short |= *network->budget <= 0;
  sw_vector_push (&network->nodes, (SwNode){ kind, next, other, SW_NONE, SW_NONE, site });
  return network->nodes.length - 1;
}

guint32
sw_network_add_forks (SwNetwork *network, guint32 site, SwIndices *targets)
{
  if (targets->length == 0)
    return sw_network_add_node (network, SW_NODE_PASS, site, SW_NONE, SW_NONE);

  /* A balanced tree keeps the path to each of many alternatives short. */
  while (targets->length > 1)
    {
      guint32 length = 0;

      for (guint32 i = 0; i < targets->length; i += 2)
        targets->items[length++] =
            i + 1 == targets->length
                ? targets->items[i]
                : sw_network_add_node (network, SW_NODE_FORK, site, targets->items[i],
                                       targets->items[i + 1]);
      targets->length = length;
    }
  targets->length = 0;
  return targets->items[0];
}

guint32
sw_network_add_tag (SwNetwork *network, SwTag tag)
{
  sw_vector_push (&network->tags, tag);
  return network->tags.length - 1;
}

SwFragment
sw_fragment_new_empty (SwNetwork *network, guint32 site)
{
  guint32 node = sw_network_add_node (network, SW_NODE_PASS, site, SW_NONE, SW_NONE);

  return (SwFragment){ node, node, node, .is_nullable = TRUE };
}

SwFragment
sw_fragment_new_key (SwNetwork *network, guint32 site, guint32 keys)
{
  guint32 node = sw_network_add_node (network, SW_NODE_KEY, site, SW_NONE, SW_NONE);
  const SwKeys *set = &network->facts->keys.sets.items[keys];

  network->nodes.items[node].keys = keys;
  return (SwFragment){ node, node, node,
                       .is_spacer =
                           set->n_ranges <= MAX_SPACER_WIDTH && sw_keys_count (set, ' ', ' ') > 0
                           && sw_keys_count (set, G_MININT32, G_MAXINT32) <= MAX_SPACER_WIDTH };
}

SwFragment
sw_fragment_copy (SwNetwork *network, SwFragment piece, guint32 limit)
{
  guint32 shift = network->nodes.length - piece.first;

  for (guint32 i = piece.first; i < limit; i++)
    {
      SwNode node = network->nodes.items[i];

      node.next = node.next != SW_NONE && i != piece.end ? node.next + shift : SW_NONE;
      node.other = node.other != SW_NONE ? node.other + shift : SW_NONE;
      sw_network_add_node (network, node.kind, node.site, SW_NONE, SW_NONE);
      sw_vector_last (&network->nodes) = node;
    }
  piece.first += shift;
  piece.start += shift;
  piece.end += shift;
  return piece;
}

SwFragment
sw_fragment_concat (SwNetwork *network, SwFragment left, SwFragment right)
{
  network->nodes.items[left.end].next = right.start;
  left.end = right.end;
  left.is_spacer = (left.is_spacer && right.is_nullable) || (left.is_nullable && right.is_spacer);
  left.is_nullable &= right.is_nullable;
  left.has_loop |= right.has_loop;
  left.ends_in_loop = right.ends_in_loop || (left.ends_in_loop && right.is_nullable);
  return left;
}

SwFragment
sw_fragment_close (SwNetwork *network, SwFragment piece, guint32 site)
{
  return sw_fragment_concat (network, piece, sw_fragment_new_empty (network, site));
}

SwFragment
sw_fragment_optional (SwNetwork *network, SwFragment piece, guint32 site)
{
  piece = sw_fragment_close (network, piece, site);
  piece.start = sw_network_add_node (network, SW_NODE_FORK, site, piece.start, piece.end);
  piece.is_nullable = TRUE;
  return piece;
}

SwFragment
sw_fragment_loop (SwNetwork *network, SwFragment piece, guint32 site, gboolean may_skip)
{
  guint32 round = sw_network_add_node (network, SW_NODE_ROUND, site, piece.start, SW_NONE);
  guint32 end = sw_network_add_node (network, SW_NODE_PASS, site, SW_NONE, SW_NONE);
  guint32 again = sw_network_add_node (network, SW_NODE_LOOP, site, round, end);

  /* No reading has an empty round, so a loop over what may be empty is skipped instead. */
  piece.is_nullable |= may_skip;
  network->nodes.items[piece.end].next = again;
  piece.start =
      piece.is_nullable ? sw_network_add_node (network, SW_NODE_FORK, site, round, end) : round;
  piece.end = end;
  piece.has_loop = piece.ends_in_loop = TRUE;
  return piece;
}

/* For each node of the newest piece, SW_NONE unless it gets to the end with no key but its own. */
static guint32 *
find_last_nodes (const SwNetwork *network, SwFragment piece)
{
  const SwNode *nodes = network->nodes.items + piece.first;
  g_auto (SwDigraph) backwards = { .n_nodes = network->nodes.length - piece.first };
  guint32 end = piece.end - piece.first;

  for (guint32 i = 0; i < backwards.n_nodes; i++)
    for (guint way = 0; way < 2 && nodes[i].kind != SW_NODE_ACCEPT; way++)
      {
        guint32 target = (way == 0 ? nodes[i].next : nodes[i].other) - piece.first;

        if (target < backwards.n_nodes && nodes[target].kind != SW_NODE_KEY)
          sw_digraph_add_edge (&backwards, target, i);
      }
  *network->budget -= backwards.n_nodes;
  return sw_digraph_search (&backwards, &end, 1);
}

gboolean
sw_fragment_is_nullable (const SwNetwork *network, SwFragment piece)
{
  g_autofree guint32 *last = find_last_nodes (network, piece);

  return last[piece.start - piece.first] != SW_NONE
         && network->nodes.items[piece.start].kind != SW_NODE_KEY;
}

static void
tag_node (SwNetwork *network, guint32 node, guint32 tag)
{
  SwTagCell cell = { tag, network->nodes.items[node].tags };

  if (network->cells.length == 0 || sw_vector_last (&network->cells).tag != tag
      || sw_vector_last (&network->cells).next != cell.next)
    sw_vector_push (&network->cells, cell);
  network->nodes.items[node].tags = network->cells.length - 1;
}

SwFragment
sw_fragment_embed (SwNetwork *network, SwFragment piece, SwEmbedPlace place, SwTag tag)
{
  guint32 number = sw_network_add_tag (network, tag);
  g_autofree guint32 *last = NULL;

  if (place == SW_AT_START)
    {
      piece.start = sw_network_add_node (network, SW_NODE_PASS, tag.site, piece.start, SW_NONE);
      tag_node (network, piece.start, number);
      return piece;
    }
  if (place == SW_AT_PERCENT)
    {
      piece = sw_fragment_close (network, piece, tag.site);
      tag_node (network, piece.end, number);
      return piece;
    }

  if (network->is_cut_short)
    return piece;
  if (place == SW_AT_AT)
    last = find_last_nodes (network, piece);
  for (guint32 i = piece.first; i < network->nodes.length; i++)
    if (network->nodes.items[i].kind == SW_NODE_KEY
        && (last == NULL || last[i - piece.first] != SW_NONE))
      tag_node (network, i, number);
  *network->budget -= (network->nodes.length - piece.first) / 2;
  return piece;
}
