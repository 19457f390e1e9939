#include "engine/check/fragment.h"

/* What a node costs from the budget, with all that is later done for it. */
#define NODE_COST 8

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

  network->nodes.items[node].keys = keys;
  return (SwFragment){ node, node, node, .is_nullable = FALSE };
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

/* Chains the links into each of count nodes, the first of which has the number first. Link 2i is
 * node i's next, and 2i + 1 its other. *heads has each node's first link and the result each link's
 * next, plus one, or 0 at the end. The caller frees both. */
static guint32 *
list_links (const SwNode *nodes, guint32 count, guint32 first, guint32 **heads)
{
  guint32 *chain = g_new0 (guint32, (gsize) 2 * count);

  *heads = g_new0 (guint32, count);
  for (guint32 link = 0; link < 2 * count; link++)
    {
      const SwNode *node = &nodes[link / 2];
      guint32 target = link % 2 == 0 ? node->next : node->other;

      if (node->kind == SW_NODE_ACCEPT || target < first || target - first >= count)
        continue;
      chain[link] = (*heads)[target - first];
      (*heads)[target - first] = link + 1;
    }
  return chain;
}

/* For each node of the newest piece, whether it gets to the end with no key but its own. */
static guint8 *
find_last_nodes (const SwNetwork *network, SwFragment piece)
{
  const SwNode *nodes = network->nodes.items + piece.first;
  guint32 count = network->nodes.length - piece.first;
  guint8 *is_last = g_new0 (guint8, count);
  g_autofree guint32 *heads = NULL;
  g_autofree guint32 *chain = list_links (nodes, count, piece.first, &heads);
  g_auto (SwIndices) pending = { 0 };

  sw_vector_push (&pending, piece.end - piece.first);
  while (pending.length > 0)
    {
      guint32 node = pending.items[--pending.length];

      if (is_last[node])
        continue;
      is_last[node] = TRUE;
      if (nodes[node].kind != SW_NODE_KEY)
        for (guint32 link = heads[node]; link != 0; link = chain[link - 1])
          sw_vector_push (&pending, (link - 1) / 2);
    }
  *network->budget -= count;
  return is_last;
}

gboolean
sw_fragment_is_nullable (const SwNetwork *network, SwFragment piece)
{
  g_autofree guint8 *is_last = find_last_nodes (network, piece);

  return is_last[piece.start - piece.first]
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
  g_autofree guint8 *is_last = NULL;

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
    is_last = find_last_nodes (network, piece);
  for (guint32 i = piece.first; i < network->nodes.length; i++)
    if (network->nodes.items[i].kind == SW_NODE_KEY
        && (is_last == NULL || is_last[i - piece.first]))
      tag_node (network, i, number);
  *network->budget -= (network->nodes.length - piece.first) / 2;
  return piece;
}
