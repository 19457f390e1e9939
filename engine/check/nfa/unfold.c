/* Spells an instance's syntax tree out as a network. */
#include "engine/check/nfa/fragment.h"

/* Definitions inside definitions have no limit of their own, and the walk is recursive. */
#define MAX_DEPTH 1000

typedef struct
{
  const char *name;
  guint32 node; /* where a label points, or the end that an epsilon transition leaves from */
} Named;

typedef struct
{
  SwNetwork *network;
  guint32 next_guard; /* operators' priorities are named after the user's */
  SW_VECTOR (Named) labels;
  SW_VECTOR (Named) epsilons; /* those that have not met their label yet */
} Unfolding;

static SwFragment unfold (Unfolding *unfolding, const SwExpr *expr, guint32 parent);

static SwFragment
add_priority (SwNetwork *network, SwFragment piece, SwEmbedPlace place, guint32 site, guint32 name,
              gint value)
{
  return sw_fragment_embed (network, piece, place,
                            (SwTag){ SW_TAG_PRIORITY, .site = site, .name = name, .value = value });
}

/* What should end a loop: the operands without a loop that follow it, or else the next one. */
typedef struct
{
  SwTag tag;
  SwFragment piece;
  gboolean is_open;
} Terminator;

/* Tags the last keys of a terminator, whose nodes end before the node limit. */
static void
close_terminator (SwNetwork *network, Terminator *terminator, guint32 limit)
{
  guint32 length = network->nodes.length;

  if (terminator->is_open && !terminator->piece.is_nullable)
    {
      network->nodes.length = limit;
      sw_fragment_embed (network, terminator->piece, SW_AT_AT, terminator->tag);
      network->nodes.length = length;
    }
  terminator->is_open = FALSE;
}

static void
extend_terminator (SwNetwork *network, Terminator *terminator, SwFragment left, SwFragment right,
                   SwSpan span)
{
  gboolean was_open = terminator->is_open && !terminator->piece.is_nullable;

  if (right.has_loop)
    close_terminator (network, terminator, right.first);
  if (terminator->is_open)
    {
      terminator->piece = sw_fragment_concat (network, terminator->piece, right);
      if (span.source == terminator->tag.span.source)
        terminator->tag.span.end = span.end;
    }
  else if (left.ends_in_loop && !was_open)
    {
      terminator->is_open = TRUE;
      terminator->piece = right;
      terminator->tag.span = span;
      if (right.has_loop)
        close_terminator (network, terminator, network->nodes.length);
    }
}

static SwFragment
unfold_literal (SwNetwork *network, const SwExpr *expr, guint32 site)
{
  SwFragment result = sw_fragment_new_empty (network, site);
  Terminator terminator = { .tag = { SW_TAG_TERMINATOR, .site = site } };

  for (guint i = 0; i < expr->literal.n_sets && !network->is_cut_short; i++)
    {
      const SwKeySet *set = &expr->literal.sets[i];
      guint32 keys = sw_key_sets_add (&network->facts->keys, set->ranges, set->n_ranges);
      SwFragment key = sw_fragment_new_key (network, site, keys);

      if (set->is_starred)
        key = sw_fragment_loop (network, key, site, TRUE);
      extend_terminator (network, &terminator, result, key, set->span);
      result = sw_fragment_concat (network, result, key);
    }
  close_terminator (network, &terminator, network->nodes.length);
  return result;
}

/* Unites the piece with the operands from *next on that are joined by '|'. */
static SwFragment
unfold_union (Unfolding *unfolding, SwFragment piece, const SwExpr *expr, guint32 site, guint *next)
{
  SwNetwork *network = unfolding->network;
  g_auto (SwIndices) starts = { 0 };

  piece = sw_fragment_close (network, piece, site);
  sw_vector_push (&starts, piece.start);
  for (; *next < expr->list.n_operands && expr->list.operands[*next].op == SW_OP_UNION; (*next)++)
    {
      SwFragment other = unfold (unfolding, expr->list.operands[*next].expr, site);

      network->nodes.items[other.end].next = piece.end;
      sw_vector_push (&starts, other.start);
      piece.is_nullable |= other.is_nullable;
      piece.is_spacer |= other.is_spacer;
      piece.has_loop |= other.has_loop;
      piece.ends_in_loop |= other.ends_in_loop;
    }
  piece.start = sw_network_add_forks (network, site, &starts);
  return piece;
}

/* A filter renumbers nodes, so the labels inside it are lost. */
static SwFragment
filter (Unfolding *unfolding, SwFragment piece, guint32 site, SwOperator op, const SwExpr *right)
{
  SwNetwork *network = unfolding->network;

  while (network->labels.length > 0 && sw_vector_last (&network->labels).node >= piece.first)
    network->labels.length--;
  while (unfolding->labels.length > 0 && sw_vector_last (&unfolding->labels).node >= piece.first)
    unfolding->labels.length--;
  while (unfolding->epsilons.length > 0
         && sw_vector_last (&unfolding->epsilons).node >= piece.first)
    unfolding->epsilons.length--;
  return sw_fragment_filter (network, piece, site, op, right);
}

static SwFragment
unfold_alternation (Unfolding *unfolding, const SwExpr *expr, guint32 site)
{
  const SwOperand *operands = expr->list.operands;
  SwFragment piece = unfold (unfolding, operands[0].expr, site);

  for (guint i = 1; i < expr->list.n_operands;)
    if (operands[i].op == SW_OP_UNION)
      piece = unfold_union (unfolding, piece, expr, site, &i);
    else
      {
        piece = filter (unfolding, piece, site, operands[i].op, operands[i].expr);
        i++;
      }
  return piece;
}

static SwFragment
unfold_sequence (Unfolding *unfolding, const SwExpr *expr, guint32 site)
{
  SwNetwork *network = unfolding->network;
  SwFragment left = unfold (unfolding, expr->list.operands[0].expr, site);
  Terminator terminator = { .tag = { SW_TAG_TERMINATOR, .site = site } };

  for (guint i = 1; i < expr->list.n_operands; i++)
    {
      SwOperator op = expr->list.operands[i].op;
      guint32 right_site = network->sites.length;
      SwFragment right;

      /* Every way from one operand to the next passes through a node of the sequence itself. */
      left = sw_fragment_close (network, left, site);
      if (terminator.is_open)
        terminator.piece.end = left.end;
      right = unfold (unfolding, expr->list.operands[i].expr, site);

      if (op != SW_OP_CONCAT)
        {
          guint32 name = unfolding->next_guard++;
          guint32 length = network->nodes.length;

          network->nodes.length = right.first;
          add_priority (network, left, SW_AT_ALL, site, name, op == SW_OP_LEFT_GUARD);
          network->nodes.length = length;
          if (op == SW_OP_FINISH_GUARD && right.is_nullable)
            right = sw_fragment_embed (network, right, SW_AT_START,
                                       (SwTag){ SW_TAG_PRIORITY, .site = right_site, .name = name,
                                                .value = 1, .is_for_skip = TRUE });
          right = add_priority (network, right, op == SW_OP_FINISH_GUARD ? SW_AT_AT : SW_AT_START,
                                site, name, op != SW_OP_LEFT_GUARD);
        }
      extend_terminator (network, &terminator, left, right, expr->list.operands[i].expr->span);
      left = sw_fragment_concat (network, left, right);
    }
  close_terminator (network, &terminator, network->nodes.length);
  return left;
}

/* Leads the epsilon transitions that leave a piece to its labels, and those to `final` to exit. */
static void
resolve_epsilons (Unfolding *unfolding, guint32 first, guint32 exit)
{
  SwNetwork *network = unfolding->network;
  guint32 kept = unfolding->epsilons.length;

  while (kept > 0 && unfolding->epsilons.items[kept - 1].node >= first)
    kept--;
  for (guint32 e = kept; e < unfolding->epsilons.length; e++)
    {
      Named epsilon = unfolding->epsilons.items[e];
      guint32 target = g_str_equal (epsilon.name, "final") ? exit : SW_NONE;

      for (guint32 l = unfolding->labels.length;
           l-- > 0 && target == SW_NONE && unfolding->labels.items[l].node >= first;
           (*network->budget)--)
        if (g_str_equal (unfolding->labels.items[l].name, epsilon.name))
          target = unfolding->labels.items[l].node;
      if (target == SW_NONE)
        unfolding->epsilons.items[kept++] = epsilon;
      else
        network->nodes.items[epsilon.node].other = target;
    }
  unfolding->epsilons.length = kept;
}

static SwFragment
unfold_join (Unfolding *unfolding, const SwExpr *expr, guint32 site)
{
  SwNetwork *network = unfolding->network;
  SwFragment piece = sw_fragment_new_empty (network, site);

  piece.start = sw_network_add_node (network, SW_NODE_FORK, site, SW_NONE, SW_NONE);
  sw_vector_push (&unfolding->epsilons, (Named){ "start", piece.start });
  for (guint i = 0; i < expr->list.n_operands; i++)
    unfold (unfolding, expr->list.operands[i].expr, site);
  resolve_epsilons (unfolding, piece.first, piece.end);
  piece.is_nullable = sw_fragment_is_nullable (network, piece);
  piece.has_loop = TRUE;
  return piece;
}

static SwFragment
add_label (Unfolding *unfolding, SwFragment piece, guint32 site, const char *name)
{
  piece.start = sw_network_add_node (unfolding->network, SW_NODE_PASS, site, piece.start, SW_NONE);
  sw_vector_push (&unfolding->labels, (Named){ name, piece.start });
  return piece;
}

static SwFragment
unfold_augmented (Unfolding *unfolding, const SwExpr *expr, guint32 site)
{
  static const SwTagKind kinds[] = { [SW_EMBED_ACTION] = SW_TAG_ACTION,
                                     [SW_EMBED_PRIORITY] = SW_TAG_PRIORITY,
                                     [SW_EMBED_CONDITION] = SW_TAG_CONDITION };
  SwNetwork *network = unfolding->network;
  SwFragment piece = unfold (unfolding, expr->augmented.operand, site);

  for (guint i = 0; i < expr->augmented.n_embeddings; i++)
    {
      const SwEmbedding *embedding = &expr->augmented.embeddings[i];

      if (embedding->kind < G_N_ELEMENTS (kinds))
        piece = sw_fragment_embed (network, piece, embedding->place,
                                   (SwTag){ kinds[embedding->kind], embedding, site,
                                            embedding->name, .value = embedding->priority });
    }
  for (guint i = 0; i < expr->augmented.n_epsilons; i++)
    {
      const SwNamePath *path = &expr->augmented.epsilons[i];
      guint32 fork = sw_network_add_node (network, SW_NODE_FORK, site, SW_NONE, SW_NONE);

      network->nodes.items[piece.end].next = fork;
      piece.end = fork;
      sw_vector_push (&unfolding->epsilons, (Named){ path->parts[path->n_parts - 1], fork });
    }
  for (guint i = 0; i < expr->augmented.n_labels; i++)
    {
      piece = add_label (unfolding, piece, site, expr->augmented.labels[i].name);
      sw_vector_push (&network->labels,
                      (SwLabelNode){ expr->augmented.labels[i].span, piece.start });
    }
  return piece;
}

/* The piece min times; then, up to max times in all, again each time that it was not skipped. */
static SwFragment
count_out (SwNetwork *network, SwFragment piece, guint32 site, guint min, guint max,
           gboolean then_loop)
{
  guint32 limit = network->nodes.length;
  SwFragment result = sw_fragment_new_empty (network, site);
  guint32 exit = sw_network_add_node (network, SW_NODE_PASS, site, SW_NONE, SW_NONE);

  result.first = piece.first;
  for (guint i = 0; i < max + then_loop && !network->is_cut_short; i++)
    {
      SwFragment copy = i == 0 ? piece : sw_fragment_copy (network, piece, limit);

      if (i == max)
        copy = sw_fragment_loop (network, copy, site, TRUE);
      else if (i >= min)
        copy.start = sw_network_add_node (network, SW_NODE_FORK, site, copy.start, exit);
      result = sw_fragment_close (network, sw_fragment_concat (network, result, copy), site);
    }
  network->nodes.items[result.end].next = exit;
  result.end = exit;
  result.is_nullable = min == 0 || piece.is_nullable;
  return result;
}

static SwFragment
unfold_repeat (Unfolding *unfolding, const SwExpr *expr, guint32 site)
{
  SwNetwork *network = unfolding->network;
  SwFragment piece = unfold (unfolding, expr->repeat.operand, site);
  guint min = expr->repeat.min;

  switch (expr->repeat.repeat)
    {
    case SW_REPEAT_LONGEST_STAR:
      piece = add_priority (network, piece, SW_AT_ALL, site, unfolding->next_guard, 1);
      piece = add_priority (network, piece, SW_AT_PERCENT, site, unfolding->next_guard++, 0);
      return sw_fragment_loop (network, piece, site, TRUE);
    case SW_REPEAT_STAR:
    case SW_REPEAT_PLUS:
      return sw_fragment_loop (network, piece, site, expr->repeat.repeat == SW_REPEAT_STAR);
    case SW_REPEAT_OPTIONAL:
      return sw_fragment_optional (network, piece, site);
    case SW_REPEAT_EXACTLY:
    case SW_REPEAT_AT_LEAST:
      return count_out (network, piece, site, min, min, expr->repeat.repeat == SW_REPEAT_AT_LEAST);
    case SW_REPEAT_AT_MOST:
      return count_out (network, piece, site, 0, expr->repeat.max, FALSE);
    default:
      return count_out (network, piece, site, min, expr->repeat.max, FALSE);
    }
}

static SwFragment
unfold_negation (Unfolding *unfolding, const SwExpr *expr, guint32 site)
{
  SwNetwork *network = unfolding->network;
  const SwAlphabet *alphabet = network->checker->spec->alphabet;
  SwRange all = { alphabet->min, alphabet->max };
  SwFragment any =
      sw_fragment_new_key (network, site, sw_key_sets_add (&network->facts->keys, &all, 1));

  if (expr->kind == SW_EXPR_NEGATE)
    any = sw_fragment_loop (network, any, site, TRUE);
  return filter (unfolding, any, site, SW_OP_SUBTRACT, expr->operand);
}

/* Labels are visible only inside their definition, and its name is a label in the one around it. */
static SwFragment
unfold_definition (Unfolding *unfolding, const SwDefinition *definition, guint32 site)
{
  guint32 n_labels = unfolding->labels.length;
  guint32 n_epsilons = unfolding->epsilons.length;
  SwFragment piece = unfold (unfolding, definition->expr, site);

  resolve_epsilons (unfolding, piece.first, SW_NONE);
  unfolding->labels.length = MIN (unfolding->labels.length, n_labels);
  unfolding->epsilons.length = MIN (unfolding->epsilons.length, n_epsilons);
  return add_label (unfolding, piece, site, definition->name);
}

static SwFragment
unfold_scanner (Unfolding *unfolding, const SwExpr *expr, guint32 site)
{
  SwNetwork *network = unfolding->network;
  SwFragment result = sw_fragment_new_empty (network, site);
  g_auto (SwIndices) starts = { 0 };

  for (guint i = 0; i < expr->scanner.n_patterns; i++)
    {
      const SwPatternDef *pattern = &expr->scanner.patterns[i];
      guint32 own_site = network->sites.length;
      SwFragment piece = unfold (unfolding, pattern->expr, site);
      guint32 accept =
          sw_network_add_node (network, SW_NODE_ACCEPT, network->is_cut_short ? site : own_site,
                               SW_NONE, pattern->number);

      network->nodes.items[piece.end].next = accept;
      resolve_epsilons (unfolding, piece.first, SW_NONE);
      sw_vector_push (&starts, piece.start);
    }
  result.start = sw_network_add_forks (network, site, &starts);
  return result;
}

static SwFragment
unfold_site (Unfolding *unfolding, const SwExpr *expr, guint32 site)
{
  SwNetwork *network = unfolding->network;
  guint32 keys = sw_expr_get_class (network->facts, network->checker->spec, expr);

  if (keys != SW_NONE)
    return sw_fragment_new_key (network, site, keys);

  switch (expr->kind)
    {
    case SW_EXPR_LITERAL:
      return unfold_literal (network, expr, site);
    case SW_EXPR_REFERENCE:
      return unfold_definition (unfolding, expr->definition, site);
    case SW_EXPR_JOIN:
      return unfold_join (unfolding, expr, site);
    case SW_EXPR_ALTERNATION:
      return unfold_alternation (unfolding, expr, site);
    case SW_EXPR_SEQUENCE:
      return unfold_sequence (unfolding, expr, site);
    case SW_EXPR_AUGMENTED:
      return unfold_augmented (unfolding, expr, site);
    case SW_EXPR_REPEAT:
      return unfold_repeat (unfolding, expr, site);
    case SW_EXPR_SCANNER:
      return unfold_scanner (unfolding, expr, site);
    default:
      return unfold_negation (unfolding, expr, site);
    }
}

static SwFragment
unfold (Unfolding *unfolding, const SwExpr *expr, guint32 parent)
{
  SwNetwork *network = unfolding->network;
  guint32 site = network->sites.length;
  guint32 depth = parent == SW_NONE ? 0 : network->sites.items[parent].depth + 1;
  SwFragment piece;

  sw_vector_push (&network->sites, (SwSite){ expr, parent, site + 1, depth, FALSE });
  network->is_too_deep |= depth > MAX_DEPTH;
  network->is_cut_short |= network->is_too_deep || *network->budget <= 0;
  if (network->is_cut_short)
    return sw_fragment_new_empty (network, site);
  piece = unfold_site (unfolding, expr, site);
  network->sites.items[site].end = network->sites.length;
  network->sites.items[site].is_spacer = piece.is_spacer;
  return piece;
}

SwNetwork *
sw_network_new (SwChecker *checker, SwExprFacts *facts, const SwDefinition *definition,
                gint64 *budget)
{
  SwNetwork *network = g_new (SwNetwork, 1);
  Unfolding unfolding = { .network = network, .next_guard = checker->spec->n_priority_names };
  SwFragment piece;
  guint32 accept;

  *network = (SwNetwork){ .checker = checker, .facts = facts, .definition = definition };
  network->budget = budget;
  piece = unfold (&unfolding, definition->expr, SW_NONE);
  resolve_epsilons (&unfolding, piece.first, SW_NONE);
  accept = sw_network_add_node (network, SW_NODE_ACCEPT, 0, SW_NONE, 0);
  network->nodes.items[piece.end].next = accept;
  network->start = piece.start;
  network->sink = sw_network_add_node (network, SW_NODE_PASS, 0, SW_NONE, SW_NONE);
  sw_vector_clear (&unfolding.labels);
  sw_vector_clear (&unfolding.epsilons);
  return network;
}
