/* Subtraction and intersection by the product construction: each node of the left side's NFA is
 * paired with the state of the right side's DFA. The left side keeps its tags and its ambiguity. */
#include "engine/nfa/fragment.h"

typedef struct
{
  SwNfa *nfa;
  const SwMachine *right;
  SwOperator op;
  SwNfaFragment left;
  SwNfaNode *old; /* the nodes of the left side, which the pairs replace */
  guint32 end;
  gboolean has_effect;
  /* Sets of the right side's states. Only -- has more than one, since it starts at every key. */
  SwInterner subsets;
  SwInterner pairs; /* an old node and a subset */
  SwIndices nodes;  /* by pair */
  guint32 source;   /* the subset that advance() starts from */
  SwIndices scratch;
} Product;

static gboolean
subset_is_final (const Product *product, guint32 subset)
{
  guint32 length;
  const guint32 *states = sw_interner_get (&product->subsets, subset, &length);

  return length > 0 && sw_machine_is_final (product->right, states[length - 1]);
}

/* The new node for a pair, to be filled in later; SW_NONE for a dead pair. */
static guint32
get_node (Product *product, guint32 old, guint32 subset)
{
  guint32 length;
  guint32 pair;

  sw_interner_get (&product->subsets, subset, &length);
  if (old == SW_NONE || (product->op == SW_OP_INTERSECT && length == 0))
    return SW_NONE;
  if (product->op == SW_OP_STRONG_SUBTRACT && subset_is_final (product, subset))
    {
      product->has_effect = TRUE;
      return SW_NONE;
    }
  pair = sw_interner_add (&product->pairs, (const guint32[]){ old, subset }, 2);
  if (pair == product->nodes.length)
    {
      guint32 site = product->old[old - product->left.first].site;
      guint32 node = sw_nfa_add_node (product->nfa, SW_NFA_EPSILON, site, SW_NONE, SW_NONE);

      sw_vector_push (&product->nodes, node);
    }
  return product->nodes.items[pair];
}

/* The subset that a key leads to. Lowers *last to the last key that leads there too. */
static guint32
advance (SwKey key, SwKey *last, gpointer data)
{
  Product *product = data;
  const SwMachine *right = product->right;
  SwIndices *targets = &product->scratch;
  guint32 length;
  const guint32 *states = sw_interner_get (&product->subsets, product->source, &length);

  targets->length = 0;
  for (guint32 s = 0; s < length; s++)
    {
      const SwState *state = &right->states[states[s]];

      for (guint32 t = 0; t < state->n_transitions; t++)
        {
          const SwTransition *transition = &state->transitions[t];
          guint32 target = right->edges[sw_state_get_edge (state, transition)].target;

          /* What the right side takes away only under a condition is left in. */
          if (transition->conditions != SW_NONE || transition->high < key)
            continue;
          *last = MIN (*last, transition->low > key ? transition->low - 1 : transition->high);
          if (transition->low <= key && target != right->error)
            sw_vector_push (targets, target);
          break;
        }
      product->nfa->context->budget -= 1 + state->n_transitions / 8;
    }
  if (product->op == SW_OP_STRONG_SUBTRACT)
    sw_vector_push (targets, right->start);
  sw_indices_make_set (targets);
  return sw_interner_add (&product->subsets, targets->items, targets->length);
}

static guint32
follow_key (gpointer product, guint32 next, guint32 subset)
{
  return get_node (product, next, subset);
}

static void
fill_node (Product *product, guint32 pair)
{
  guint32 length;
  const guint32 *words = sw_interner_get (&product->pairs, pair, &length);
  guint32 old = words[0];
  guint32 subset = words[1];
  SwNfaNode node = product->old[old - product->left.first];

  if (old == product->left.end)
    {
      gboolean is_kept = subset_is_final (product, subset) == (product->op == SW_OP_INTERSECT);

      node.next = is_kept ? product->end : SW_NONE;
      product->has_effect |= !is_kept;
    }
  else if (node.kind == SW_NFA_KEY)
    {
      product->source = subset;
      node = sw_nfa_split_key_node (product->nfa, node, advance, follow_key, product);
    }
  else
    {
      node.next = get_node (product, node.next, subset);
      node.other = get_node (product, node.other, subset);
    }
  product->nfa->nodes.items[product->nodes.items[pair]] = node;
}

SwNfaFragment
sw_fragment_product (SwNfa *nfa, SwNfaFragment part, guint32 site, SwOperator op,
                     const SwExpr *expr)
{
  Product product = { .nfa = nfa, .op = op };
  guint32 start;

  if (nfa->is_cut_short || (product.right = sw_nfa_context_get_dfa (nfa->context, expr)) == NULL)
    {
      nfa->is_cut_short = TRUE;
      return part;
    }

  product.left = part = sw_fragment_close (nfa, part, site);
  product.old = g_memdup2 (nfa->nodes.items + part.first,
                           (nfa->nodes.length - part.first) * sizeof (SwNfaNode));
  nfa->nodes.length = part.first;
  product.end = part.end = sw_nfa_add_node (nfa, SW_NFA_EPSILON, site, SW_NONE, SW_NONE);
  start =
      get_node (&product, part.start, sw_interner_add (&product.subsets, &product.right->start, 1));
  for (guint32 pair = 0; pair < product.nodes.length && !nfa->is_cut_short; pair++)
    fill_node (&product, pair);
  part.start = sw_nfa_add_node (nfa, SW_NFA_EPSILON, site, start, SW_NONE);
  part.is_nullable = sw_fragment_is_nullable (nfa, part);

  if (op != SW_OP_INTERSECT && !nfa->is_cut_short)
    nfa->context->subtrahends[expr->index] =
        product.has_effect || product.right->n_condition_sets > 0 ? SW_SUBTRAHEND_USEFUL
                                                                  : SW_SUBTRAHEND_IDLE;
  g_free (product.old);
  sw_interner_clear (&product.subsets);
  sw_interner_clear (&product.pairs);
  sw_indices_clear (&product.nodes);
  sw_indices_clear (&product.scratch);
  return part;
}
