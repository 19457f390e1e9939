#include "engine/nfa/fragment.h"

#include "engine/base/digraph.h"

/* What a node costs from the budget, with all that is later done for it. */
#define NODE_COST 8
/* As many keys as Ragel's `space` has. */
#define MAX_PADDING_WIDTH 6

guint32
sw_nfa_add_node (SwNfa *nfa, SwNfaNodeKind kind, guint32 site, guint32 next, guint32 other)
{
  nfa->context->budget -= NODE_COST;
  nfa->is_cut_short |= nfa->context->budget <= 0;
  sw_vector_push (&nfa->nodes, (SwNfaNode){ kind, next, other, SW_NONE, SW_NONE, site });
  return nfa->nodes.length - 1;
}

guint32
sw_nfa_add_splits (SwNfa *nfa, guint32 site, SwIndices *targets)
{
  if (targets->length == 0)
    return sw_nfa_add_node (nfa, SW_NFA_EPSILON, site, SW_NONE, SW_NONE);

  /* A balanced tree keeps the path to each of many alternatives short. */
  while (targets->length > 1)
    {
      guint32 length = 0;

      for (guint32 i = 0; i < targets->length; i += 2)
        targets->items[length++] = i + 1 == targets->length
                                       ? targets->items[i]
                                       : sw_nfa_add_node (nfa, SW_NFA_SPLIT, site,
                                                          targets->items[i], targets->items[i + 1]);
      targets->length = length;
    }
  targets->length = 0;
  return targets->items[0];
}

SwNfaNode
sw_nfa_split_key_node (SwNfa *nfa, SwNfaNode old, SwKeyLabelFunc label, SwNfaFollowFunc follow,
                       gpointer user_data)
{
  g_auto (SwIndices) keys = { 0 };
  g_auto (SwIndices) labels = { 0 };
  g_auto (SwIndices) copies = { 0 };

  sw_key_sets_split (&nfa->context->keys, old.keys, label, user_data, &keys, &labels);
  for (guint32 i = 0; i < labels.length; i++)
    {
      SwNfaNode copy = old;

      copy.keys = keys.items[i];
      if ((copy.next = follow (user_data, old.next, labels.items[i])) == SW_NONE)
        continue;
      sw_vector_push (&copies, sw_nfa_add_node (nfa, old.kind, old.site, SW_NONE, SW_NONE));
      sw_vector_last (&nfa->nodes) = copy;
    }
  return (SwNfaNode){ SW_NFA_EPSILON, sw_nfa_add_splits (nfa, old.site, &copies),
                      SW_NONE,        SW_NONE,
                      SW_NONE,        old.site };
}

SwNfaFragment
sw_fragment_new_empty (SwNfa *nfa, guint32 site)
{
  guint32 node = sw_nfa_add_node (nfa, SW_NFA_EPSILON, site, SW_NONE, SW_NONE);

  return (SwNfaFragment){ node, node, node, .is_nullable = TRUE };
}

SwNfaFragment
sw_fragment_new_key (SwNfa *nfa, guint32 site, guint32 keys)
{
  guint32 node = sw_nfa_add_node (nfa, SW_NFA_KEY, site, SW_NONE, SW_NONE);
  const SwKeys *set = &nfa->context->keys.sets.items[keys];

  nfa->nodes.items[node].keys = keys;
  return (SwNfaFragment){ node, node, node,
                          .is_padding =
                              set->n_ranges <= MAX_PADDING_WIDTH
                              && sw_keys_count (set, ' ', ' ') > 0
                              && sw_keys_count (set, G_MININT32, G_MAXINT32) <= MAX_PADDING_WIDTH };
}

SwNfaFragment
sw_fragment_copy (SwNfa *nfa, SwNfaFragment part, guint32 limit)
{
  guint32 shift = nfa->nodes.length - part.first;

  for (guint32 i = part.first; i < limit; i++)
    {
      SwNfaNode node = nfa->nodes.items[i];

      node.next = node.next != SW_NONE && i != part.end ? node.next + shift : SW_NONE;
      node.other = node.other != SW_NONE ? node.other + shift : SW_NONE;
      sw_nfa_add_node (nfa, node.kind, node.site, SW_NONE, SW_NONE);
      sw_vector_last (&nfa->nodes) = node;
    }
  part.first += shift;
  part.start += shift;
  part.end += shift;
  return part;
}

SwNfaFragment
sw_fragment_concat (SwNfa *nfa, SwNfaFragment left, SwNfaFragment right)
{
  nfa->nodes.items[left.end].next = right.start;
  left.end = right.end;
  left.is_padding =
      (left.is_padding && right.is_nullable) || (left.is_nullable && right.is_padding);
  left.is_nullable &= right.is_nullable;
  left.has_loop |= right.has_loop;
  left.ends_in_loop = right.ends_in_loop || (left.ends_in_loop && right.is_nullable);
  return left;
}

SwNfaFragment
sw_fragment_close (SwNfa *nfa, SwNfaFragment part, guint32 site)
{
  return sw_fragment_concat (nfa, part, sw_fragment_new_empty (nfa, site));
}

SwNfaFragment
sw_fragment_optional (SwNfa *nfa, SwNfaFragment part, guint32 site)
{
  part = sw_fragment_close (nfa, part, site);
  part.start = sw_nfa_add_node (nfa, SW_NFA_SPLIT, site, part.start, part.end);
  part.is_nullable = TRUE;
  return part;
}

SwNfaFragment
sw_fragment_loop (SwNfa *nfa, SwNfaFragment part, guint32 site, gboolean may_skip)
{
  guint32 round = sw_nfa_add_node (nfa, SW_NFA_ROUND, site, part.start, SW_NONE);
  guint32 end = sw_nfa_add_node (nfa, SW_NFA_EPSILON, site, SW_NONE, SW_NONE);
  guint32 again = sw_nfa_add_node (nfa, SW_NFA_LOOP, site, round, end);

  /* No reading has an empty round, so a loop over what may be empty is skipped instead. */
  part.is_nullable |= may_skip;
  nfa->nodes.items[part.end].next = again;
  part.start = part.is_nullable ? sw_nfa_add_node (nfa, SW_NFA_SPLIT, site, round, end) : round;
  part.end = end;
  part.has_loop = part.ends_in_loop = TRUE;
  return part;
}

/* For each node of the newest fragment, SW_NONE unless an epsilon path leads from it to the end.
 * A key node counts if such a path follows its key. */
static guint32 *
find_last_nodes (const SwNfa *nfa, SwNfaFragment part)
{
  const SwNfaNode *nodes = nfa->nodes.items + part.first;
  g_auto (SwDigraph) backwards = { .n_nodes = nfa->nodes.length - part.first };
  guint32 end = part.end - part.first;

  for (guint32 i = 0; i < backwards.n_nodes; i++)
    for (guint arm = 0; arm < 2 && nodes[i].kind != SW_NFA_ACCEPT; arm++)
      {
        guint32 target = (arm == 0 ? nodes[i].next : nodes[i].other) - part.first;

        if (target < backwards.n_nodes && nodes[target].kind != SW_NFA_KEY)
          sw_digraph_add_edge (&backwards, target, i);
      }
  nfa->context->budget -= backwards.n_nodes;
  return sw_digraph_search (&backwards, &end, 1);
}

gboolean
sw_fragment_is_nullable (const SwNfa *nfa, SwNfaFragment part)
{
  g_autofree guint32 *last = find_last_nodes (nfa, part);

  return last[part.start - part.first] != SW_NONE
         && nfa->nodes.items[part.start].kind != SW_NFA_KEY;
}

static void
tag_node (SwNfa *nfa, guint32 node, guint32 tag)
{
  SwNfaCell cell = { tag, nfa->nodes.items[node].tags };

  if (nfa->cells.length == 0 || sw_vector_last (&nfa->cells).value != tag
      || sw_vector_last (&nfa->cells).next != cell.next)
    sw_vector_push (&nfa->cells, cell);
  nfa->nodes.items[node].tags = nfa->cells.length - 1;
}

SwNfaFragment
sw_fragment_embed (SwNfa *nfa, SwNfaFragment part, SwEmbedPlace place, SwNfaTag tag)
{
  guint32 number = nfa->tags.length;
  g_autofree guint32 *last = NULL;

  sw_vector_push (&nfa->tags, tag);
  if (place == SW_AT_START)
    {
      part.start = sw_nfa_add_node (nfa, SW_NFA_EPSILON, tag.site, part.start, SW_NONE);
      tag_node (nfa, part.start, number);
      return part;
    }
  if (place == SW_AT_LEAVING)
    {
      part = sw_fragment_close (nfa, part, tag.site);
      tag_node (nfa, part.end, number);
      return part;
    }

  if (nfa->is_cut_short)
    return part;
  if (place == SW_AT_FINISHING)
    last = find_last_nodes (nfa, part);
  for (guint32 i = part.first; i < nfa->nodes.length; i++)
    if (nfa->nodes.items[i].kind == SW_NFA_KEY && (last == NULL || last[i - part.first] != SW_NONE))
      tag_node (nfa, i, number);
  nfa->context->budget -= (nfa->nodes.length - part.first) / 2;
  return part;
}
