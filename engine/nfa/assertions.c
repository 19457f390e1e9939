/* Removes assertions by the product construction: each node is paired with a look (see look.h). */
#include "engine/base/digraph.h"
#include "engine/nfa/fragment.h"
#include "engine/syntax/look.h"

typedef struct
{
  SwNfa *nfa;
  const SwNfaNode *old;
  guint assertions;
  SwInterner pairs; /* an old node and a look */
  SwIndices nodes;  /* by pair */
  SwLook source;    /* the look that read_key() starts from */
} Product;

/* The new node for a pair, to be filled in later; SW_NONE for a dead pair. */
static guint32
get_node (Product *product, guint32 old, SwLook look)
{
  guint32 pair;

  if (old == SW_NONE || look == 0)
    return SW_NONE;
  pair = sw_interner_add (&product->pairs, (const guint32[]){ old, look }, 2);
  if (pair == product->nodes.length)
    sw_vector_push (&product->nodes, sw_nfa_add_node (product->nfa, SW_NFA_EPSILON,
                                                      product->old[old].site, SW_NONE, SW_NONE));
  return product->nodes.items[pair];
}

static guint32
read_key (SwKey key, SwKey *last, gpointer data)
{
  const Product *product = data;

  sw_look_bound_key (key, last);
  return sw_look_read (product->source, key, product->assertions);
}

static guint32
follow_key (gpointer product, guint32 next, guint32 look)
{
  return get_node (product, next, look);
}

static void
fill_node (Product *product, guint32 pair)
{
  SwNfa *nfa = product->nfa;
  const guint32 *words = sw_interner_get (&product->pairs, pair, &(guint32){ 0 });
  SwNfaNode node = product->old[words[0]];
  const SwExpr *expr = sw_nfa_get_expr (nfa, node.site);
  SwLook look =
      expr->kind == SW_EXPR_LITERAL ? sw_look_assert (words[1], expr->literal.assertion) : words[1];

  product->source = look;
  if (node.kind == SW_NFA_KEY)
    node = sw_nfa_split_key_node (nfa, node, read_key, follow_key, product);
  else if (node.kind != SW_NFA_ACCEPT)
    {
      node.next = get_node (product, node.next, look);
      node.other = get_node (product, node.other, look);
    }
  else if (!sw_look_may_end (look))
    return;
  nfa->nodes.items[product->nodes.items[pair]] = node;
}

/* So that nothing is said to be expected which an assertion then refuses. */
static void
cut_dead_ends (SwNfa *nfa)
{
  g_auto (SwDigraph) backwards = { .n_nodes = nfa->nodes.length };
  g_auto (SwIndices) ends = { 0 };
  g_autofree guint32 *ways_out = NULL;

  for (guint32 i = 0; i < nfa->nodes.length; i++)
    if (nfa->nodes.items[i].kind == SW_NFA_ACCEPT)
      sw_vector_push (&ends, i);
    else
      {
        sw_digraph_add_edge (&backwards, nfa->nodes.items[i].next, i);
        sw_digraph_add_edge (&backwards, nfa->nodes.items[i].other, i);
      }
  ways_out = sw_digraph_search (&backwards, ends.items, ends.length);
  for (guint32 i = 0; i < nfa->nodes.length; i++)
    if (ways_out[i] == SW_NONE)
      nfa->nodes.items[i] = (SwNfaNode){ SW_NFA_EPSILON, SW_NONE, SW_NONE,
                                         SW_NONE,        SW_NONE, nfa->nodes.items[i].site };
}

void
sw_nfa_remove_assertions (SwNfa *nfa, guint assertions)
{
  g_autofree SwNfaNode *old = g_memdup2 (nfa->nodes.items, nfa->nodes.length * sizeof *old);
  Product product = { nfa, old, .assertions = assertions };

  nfa->nodes.length = 0;
  nfa->start = get_node (&product, nfa->start, SW_LOOK_START);
  for (guint32 pair = 0; pair < product.nodes.length && !nfa->is_cut_short; pair++)
    fill_node (&product, pair);
  cut_dead_ends (nfa);
  sw_interner_clear (&product.pairs);
  sw_indices_clear (&product.nodes);
}
