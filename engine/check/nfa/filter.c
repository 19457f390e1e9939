/* Subtraction and intersection: each node is paired with where the right side has got to. */
#include "engine/check/nfa/fragment.h"

typedef struct
{
  SwNetwork *network;
  const SwMachine *right;
  SwOperator op;
  SwFragment piece;
  SwNode *old; /* the nodes of the piece, which the pairs replace */
  guint32 end;
  gboolean has_effect;
  /* Sets of the right side's states. Only -- has more than one, since it starts at every key. */
  SwInterner places;
  SwInterner pairs; /* an old node and a place */
  SwIndices nodes;  /* by pair */
  SwIndices states;
} Filter;

static gboolean
place_is_final (const Filter *filter, guint32 place)
{
  guint32 length;
  const guint32 *states = sw_interner_get (&filter->places, place, &length);

  return length > 0 && sw_machine_is_final (filter->right, states[length - 1]);
}

/* The new node for a pair, to be filled in later; SW_NONE where no reading goes on. */
static guint32
get_node (Filter *filter, guint32 old, guint32 place)
{
  guint32 words[] = { old, place };
  guint32 length;
  guint32 pair;

  sw_interner_get (&filter->places, place, &length);
  if (old == SW_NONE || (filter->op == SW_OP_INTERSECT && length == 0))
    return SW_NONE;
  if (filter->op == SW_OP_STRONG_SUBTRACT && place_is_final (filter, place))
    {
      filter->has_effect = TRUE;
      return SW_NONE;
    }
  pair = sw_interner_add (&filter->pairs, words, 2);
  if (pair == filter->nodes.length)
    {
      guint32 site = filter->old[old - filter->piece.first].site;
      guint32 node = sw_network_add_node (filter->network, SW_NODE_PASS, site, SW_NONE, SW_NONE);

      sw_vector_push (&filter->nodes, node);
    }
  return filter->nodes.items[pair];
}

/* Where a key leads from a place. Lowers *high to the last key that leads there too. */
static guint32
advance (Filter *filter, guint32 place, SwKey key, SwKey *high)
{
  const SwMachine *right = filter->right;
  guint32 length;
  const guint32 *states = sw_interner_get (&filter->places, place, &length);

  filter->states.length = 0;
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
          *high = MIN (*high, transition->low > key ? transition->low - 1 : transition->high);
          if (transition->low <= key && target != right->error)
            sw_vector_push (&filter->states, target);
          break;
        }
      *filter->network->budget -= 1 + state->n_transitions / 8;
    }
  if (filter->op == SW_OP_STRONG_SUBTRACT)
    sw_vector_push (&filter->states, right->start);
  sw_indices_make_set (&filter->states);
  return sw_interner_add (&filter->places, filter->states.items, filter->states.length);
}

/* A copy of a key node for each place that its keys lead to. Returns the way into them. */
static guint32
split_key_node (Filter *filter, SwNode old, guint32 place)
{
  SwNetwork *network = filter->network;
  SwKeys keys = network->facts->keys.sets.items[old.keys];
  g_auto (SwIndices) targets = { 0 };
  g_auto (SwIndices) copies = { 0 };
  SwRanges stretches = { 0 };
  SwRanges group = { 0 };

  for (guint i = 0; i < keys.n_ranges; i++)
    for (SwRange rest = keys.ranges[i];; rest.low = sw_vector_last (&stretches).high + 1)
      {
        SwRange stretch = rest;
        guint32 target = advance (filter, place, rest.low, &stretch.high);

        sw_vector_push (&targets, target);
        sw_vector_push (&stretches, stretch);
        if (stretch.high == rest.high)
          break;
      }

  for (guint32 i = 0; i < targets.length; i++)
    {
      guint32 target = targets.items[i];
      SwNode copy = old;

      if (target == SW_NONE || (copy.next = get_node (filter, old.next, target)) == SW_NONE)
        continue;
      group.length = 0;
      for (guint32 j = i; j < targets.length; j++)
        if (targets.items[j] == target)
          {
            sw_vector_push (&group, stretches.items[j]);
            targets.items[j] = SW_NONE;
          }
      if (targets.length > 1)
        copy.keys = sw_key_sets_add (&network->facts->keys, group.items, group.length);
      sw_vector_push (&copies, sw_network_add_node (network, old.kind, old.site, SW_NONE, SW_NONE));
      sw_vector_last (&network->nodes) = copy;
    }
  sw_vector_clear (&stretches);
  sw_vector_clear (&group);
  return sw_network_add_forks (network, old.site, &copies);
}

static void
fill_node (Filter *filter, guint32 pair)
{
  guint32 length;
  const guint32 *words = sw_interner_get (&filter->pairs, pair, &length);
  guint32 old = words[0];
  guint32 place = words[1];
  SwNode node = filter->old[old - filter->piece.first];

  if (old == filter->piece.end)
    {
      gboolean is_kept = place_is_final (filter, place) == (filter->op == SW_OP_INTERSECT);

      node.next = is_kept ? filter->end : SW_NONE;
      filter->has_effect |= !is_kept;
    }
  else if (node.kind == SW_NODE_KEY)
    {
      guint32 copies = split_key_node (filter, node, place);

      node = (SwNode){ SW_NODE_PASS, copies, SW_NONE, SW_NONE, SW_NONE, node.site };
    }
  else
    {
      node.next = get_node (filter, node.next, place);
      node.other = get_node (filter, node.other, place);
    }
  filter->network->nodes.items[filter->nodes.items[pair]] = node;
}

static const SwMachine *
get_right_side (SwNetwork *network, const SwExpr *expr)
{
  const SwChecker *checker = network->checker;
  SwMachine **slot;

  /* All mentions of a definition share one build. */
  while (expr->kind == SW_EXPR_REFERENCE)
    expr = expr->definition->expr;
  slot = &network->facts->filters[expr->index];
  if (*slot == NULL)
    {
      g_autoptr (GPtrArray) diagnostics = sw_diagnostics_new ();
      SwBuildOptions options = { .only_expr = expr,
                                 .limits = checker->options->limits,
                                 .cancellable = checker->options->cancellable };

      *slot = sw_build (checker->compilation->file, checker->spec, &options, diagnostics);
    }
  return *slot;
}

SwFragment
sw_fragment_filter (SwNetwork *network, SwFragment piece, guint32 site, SwOperator op,
                    const SwExpr *expr)
{
  Filter filter = { .network = network, .op = op };
  guint32 start;

  if (network->is_cut_short || (filter.right = get_right_side (network, expr)) == NULL)
    {
      network->is_cut_short = TRUE;
      return piece;
    }

  filter.piece = piece = sw_fragment_close (network, piece, site);
  filter.old = g_memdup2 (network->nodes.items + piece.first,
                          (network->nodes.length - piece.first) * sizeof (SwNode));
  network->nodes.length = piece.first;
  filter.end = piece.end = sw_network_add_node (network, SW_NODE_PASS, site, SW_NONE, SW_NONE);
  start =
      get_node (&filter, piece.start, sw_interner_add (&filter.places, &filter.right->start, 1));
  for (guint32 pair = 0; pair < filter.nodes.length && !network->is_cut_short; pair++)
    fill_node (&filter, pair);
  piece.start = sw_network_add_node (network, SW_NODE_PASS, site, start, SW_NONE);
  piece.is_nullable = sw_fragment_is_nullable (network, piece);

  if (op != SW_OP_INTERSECT && !network->is_cut_short)
    network->facts->subtrahends[expr->index] =
        filter.has_effect || filter.right->n_condition_sets > 0 ? SW_SUBTRAHEND_USEFUL
                                                                : SW_SUBTRAHEND_IDLE;
  g_free (filter.old);
  sw_interner_clear (&filter.places);
  sw_interner_clear (&filter.pairs);
  sw_indices_clear (&filter.nodes);
  sw_indices_clear (&filter.states);
  return piece;
}
