/* Thompson's construction: a recursive walk over the syntax tree, which expands each definition
 * wherever it is used. */
#include "engine/nfa/fragment.h"

/* Definitions inside definitions have no limit of their own, and the walk is recursive. */
#define MAX_DEPTH 1000

typedef struct
{
  const char *name;
  guint32 node; /* where a label points, or the split that a `->` leaves from */
} NamedNode;

typedef struct
{
  SwNfa *nfa;
  guint32 next_guard; /* the next name for a guard's priority; they follow the user's */
  guint assertions;   /* a bit for each SwAssertion so far */
  guint n_assertions;
  SW_VECTOR (NamedNode) labels;
  SW_VECTOR (NamedNode) epsilons; /* those that have not met their label yet */
} Builder;

static SwNfaFragment build (Builder *builder, const SwExpr *expr, guint32 parent);

static SwNfaFragment
add_priority (SwNfa *nfa, SwNfaFragment part, SwEmbedPlace place, guint32 site, guint32 name,
              gint value)
{
  return sw_fragment_embed (
      nfa, part, place, (SwNfaTag){ SW_TAG_PRIORITY, .site = site, .name = name, .value = value });
}

/* The part of a sequence that should end the loop before it: the operands that follow, up to one
 * with a loop of its own, or else just the next one. */
typedef struct
{
  SwNfaTag tag;
  SwNfaFragment part;
  gboolean is_open;
} Terminator;

/* Tags the last keys of a terminator, whose nodes end before the node limit. */
static void
close_terminator (SwNfa *nfa, Terminator *terminator, guint32 limit)
{
  guint32 length = nfa->nodes.length;

  if (terminator->is_open && !terminator->part.is_nullable)
    {
      nfa->nodes.length = limit;
      sw_fragment_embed (nfa, terminator->part, SW_AT_FINISHING, terminator->tag);
      nfa->nodes.length = length;
    }
  terminator->is_open = FALSE;
}

/* Call this before right is appended to left. */
static void
extend_terminator (SwNfa *nfa, Terminator *terminator, SwNfaFragment left, SwNfaFragment right,
                   SwSpan span)
{
  gboolean was_open = terminator->is_open && !terminator->part.is_nullable;

  if (right.has_loop)
    close_terminator (nfa, terminator, right.first);
  if (terminator->is_open)
    {
      terminator->part = sw_fragment_concat (nfa, terminator->part, right);
      if (span.source == terminator->tag.span.source)
        terminator->tag.span.end = span.end;
    }
  else if (left.ends_in_loop && !was_open)
    {
      terminator->is_open = TRUE;
      terminator->part = right;
      terminator->tag.span = span;
      if (right.has_loop)
        close_terminator (nfa, terminator, nfa->nodes.length);
    }
}

static SwNfaFragment
build_literal (SwNfa *nfa, const SwExpr *expr, guint32 site)
{
  SwNfaFragment result = sw_fragment_new_empty (nfa, site);
  Terminator terminator = { .tag = { SW_TAG_TERMINATOR, .site = site } };

  for (guint i = 0; i < expr->literal.n_sets && !nfa->is_cut_short; i++)
    {
      const SwKeySet *set = &expr->literal.sets[i];
      guint32 keys = sw_key_sets_add (&nfa->context->keys, set->ranges, set->n_ranges);
      SwNfaFragment key = sw_fragment_new_key (nfa, site, keys);

      if (set->is_starred)
        key = sw_fragment_loop (nfa, key, site, TRUE);
      extend_terminator (nfa, &terminator, result, key, set->span);
      result = sw_fragment_concat (nfa, result, key);
    }
  close_terminator (nfa, &terminator, nfa->nodes.length);
  return result;
}

/* Until the NFA is whole, it is an epsilon node that its site tells apart. */
static SwNfaFragment
build_assertion (Builder *builder, SwAssertion assertion, guint32 site)
{
  SwNfaFragment part = sw_fragment_new_empty (builder->nfa, site);

  builder->assertions |= 1U << assertion;
  builder->n_assertions++;
  part.is_nullable = FALSE;
  return part;
}

/* Unites the fragment with the operands from *next on that are joined by '|'. */
static SwNfaFragment
build_union (Builder *builder, SwNfaFragment part, const SwExpr *expr, guint32 site, guint *next)
{
  SwNfa *nfa = builder->nfa;
  g_auto (SwIndices) starts = { 0 };

  part = sw_fragment_close (nfa, part, site);
  sw_vector_push (&starts, part.start);
  for (; *next < expr->list.n_operands && expr->list.operands[*next].op == SW_OP_UNION; (*next)++)
    {
      SwNfaFragment other = build (builder, expr->list.operands[*next].expr, site);

      nfa->nodes.items[other.end].next = part.end;
      sw_vector_push (&starts, other.start);
      part.is_nullable |= other.is_nullable;
      part.is_padding |= other.is_padding;
      part.has_loop |= other.has_loop;
      part.ends_in_loop |= other.ends_in_loop;
    }
  part.start = sw_nfa_add_splits (nfa, site, &starts);
  return part;
}

/* A product renumbers nodes, so the labels inside it are lost. */
static SwNfaFragment
build_product (Builder *builder, SwNfaFragment part, guint32 site, SwOperator op,
               const SwExpr *right)
{
  SwNfa *nfa = builder->nfa;

  while (nfa->labels.length > 0 && sw_vector_last (&nfa->labels).node >= part.first)
    nfa->labels.length--;
  while (builder->labels.length > 0 && sw_vector_last (&builder->labels).node >= part.first)
    builder->labels.length--;
  while (builder->epsilons.length > 0 && sw_vector_last (&builder->epsilons).node >= part.first)
    builder->epsilons.length--;
  return sw_fragment_product (nfa, part, site, op, right);
}

static SwNfaFragment
build_alternation (Builder *builder, const SwExpr *expr, guint32 site)
{
  const SwExprOperand *operands = expr->list.operands;
  SwNfaFragment part = build (builder, operands[0].expr, site);

  for (guint i = 1; i < expr->list.n_operands;)
    if (operands[i].op == SW_OP_UNION)
      part = build_union (builder, part, expr, site, &i);
    else
      {
        part = build_product (builder, part, site, operands[i].op, operands[i].expr);
        i++;
      }
  return part;
}

static SwNfaFragment
build_sequence (Builder *builder, const SwExpr *expr, guint32 site)
{
  SwNfa *nfa = builder->nfa;
  SwNfaFragment left = build (builder, expr->list.operands[0].expr, site);
  Terminator terminator = { .tag = { SW_TAG_TERMINATOR, .site = site } };

  for (guint i = 1; i < expr->list.n_operands; i++)
    {
      SwOperator op = expr->list.operands[i].op;
      guint32 right_site = nfa->sites.length;
      SwNfaFragment right;

      /* Every path from one operand to the next passes through a node of the sequence itself. */
      left = sw_fragment_close (nfa, left, site);
      if (terminator.is_open)
        terminator.part.end = left.end;
      right = build (builder, expr->list.operands[i].expr, site);

      /* A guard is a pair of priorities. To tag the left side, hide the nodes of the right. */
      if (op != SW_OP_CONCAT)
        {
          guint32 name = builder->next_guard++;
          guint32 length = nfa->nodes.length;

          nfa->nodes.length = right.first;
          add_priority (nfa, left, SW_AT_ALL, site, name, op == SW_OP_LEFT_GUARD);
          nfa->nodes.length = length;
          if (op == SW_OP_FINISH_GUARD && right.is_nullable)
            right = sw_fragment_embed (nfa, right, SW_AT_START,
                                       (SwNfaTag){ SW_TAG_PRIORITY, .site = right_site,
                                                   .name = name, .value = 1, .is_for_skip = TRUE });
          right =
              add_priority (nfa, right, op == SW_OP_FINISH_GUARD ? SW_AT_FINISHING : SW_AT_START,
                            site, name, op != SW_OP_LEFT_GUARD);
        }
      extend_terminator (nfa, &terminator, left, right, expr->list.operands[i].expr->span);
      left = sw_fragment_concat (nfa, left, right);
    }
  close_terminator (nfa, &terminator, nfa->nodes.length);
  return left;
}

/* Points each `->` from the node first on at its label, and `-> final` at exit. */
static void
resolve_epsilons (Builder *builder, guint32 first, guint32 exit)
{
  SwNfa *nfa = builder->nfa;
  guint32 kept = builder->epsilons.length;

  while (kept > 0 && builder->epsilons.items[kept - 1].node >= first)
    kept--;
  for (guint32 e = kept; e < builder->epsilons.length; e++)
    {
      NamedNode epsilon = builder->epsilons.items[e];
      guint32 target = g_str_equal (epsilon.name, "final") ? exit : SW_NONE;

      for (guint32 l = builder->labels.length;
           l-- > 0 && target == SW_NONE && builder->labels.items[l].node >= first;
           nfa->context->budget--)
        if (g_str_equal (builder->labels.items[l].name, epsilon.name))
          target = builder->labels.items[l].node;
      if (target == SW_NONE)
        builder->epsilons.items[kept++] = epsilon;
      else
        nfa->nodes.items[epsilon.node].other = target;
    }
  builder->epsilons.length = kept;
}

static SwNfaFragment
build_join (Builder *builder, const SwExpr *expr, guint32 site)
{
  SwNfa *nfa = builder->nfa;
  SwNfaFragment part = sw_fragment_new_empty (nfa, site);

  part.start = sw_nfa_add_node (nfa, SW_NFA_SPLIT, site, SW_NONE, SW_NONE);
  sw_vector_push (&builder->epsilons, (NamedNode){ "start", part.start });
  for (guint i = 0; i < expr->list.n_operands; i++)
    build (builder, expr->list.operands[i].expr, site);
  resolve_epsilons (builder, part.first, part.end);
  part.is_nullable = sw_fragment_is_nullable (nfa, part);
  part.has_loop = TRUE;
  return part;
}

static SwNfaFragment
add_label (Builder *builder, SwNfaFragment part, guint32 site, const char *name)
{
  part.start = sw_nfa_add_node (builder->nfa, SW_NFA_EPSILON, site, part.start, SW_NONE);
  sw_vector_push (&builder->labels, (NamedNode){ name, part.start });
  return part;
}

static SwNfaFragment
build_augmented (Builder *builder, const SwExpr *expr, guint32 site)
{
  static const SwNfaTagKind kinds[] = { [SW_EMBED_ACTION] = SW_TAG_ACTION,
                                        [SW_EMBED_PRIORITY] = SW_TAG_PRIORITY,
                                        [SW_EMBED_CONDITION] = SW_TAG_CONDITION };
  SwNfa *nfa = builder->nfa;
  SwNfaFragment part = build (builder, expr->augmented.operand, site);

  for (guint i = 0; i < expr->augmented.n_embeddings; i++)
    {
      const SwEmbedding *embedding = &expr->augmented.embeddings[i];

      if (embedding->kind < G_N_ELEMENTS (kinds))
        part = sw_fragment_embed (nfa, part, embedding->place,
                                  (SwNfaTag){ kinds[embedding->kind], embedding, site,
                                              embedding->name, .value = embedding->priority });
    }
  for (guint i = 0; i < expr->augmented.n_epsilons; i++)
    {
      const SwNamePath *path = &expr->augmented.epsilons[i];
      guint32 split = sw_nfa_add_node (nfa, SW_NFA_SPLIT, site, SW_NONE, SW_NONE);

      nfa->nodes.items[part.end].next = split;
      part.end = split;
      sw_vector_push (&builder->epsilons, (NamedNode){ path->parts[path->n_parts - 1], split });
    }
  for (guint i = 0; i < expr->augmented.n_labels; i++)
    {
      part = add_label (builder, part, site, expr->augmented.labels[i].name);
      sw_vector_push (&nfa->labels, (SwNfaLabel){ expr->augmented.labels[i].span, part.start });
    }
  return part;
}

/* Unrolls a counted repeat: min copies, then optional ones up to max, then perhaps a loop. */
static SwNfaFragment
build_count (SwNfa *nfa, SwNfaFragment part, guint32 site, guint min, guint max, gboolean then_loop)
{
  guint32 limit = nfa->nodes.length;
  SwNfaFragment result = sw_fragment_new_empty (nfa, site);
  guint32 exit = sw_nfa_add_node (nfa, SW_NFA_EPSILON, site, SW_NONE, SW_NONE);

  result.first = part.first;
  for (guint i = 0; i < max + then_loop && !nfa->is_cut_short; i++)
    {
      SwNfaFragment copy = i == 0 ? part : sw_fragment_copy (nfa, part, limit);

      if (i == max)
        copy = sw_fragment_loop (nfa, copy, site, TRUE);
      else if (i >= min)
        copy.start = sw_nfa_add_node (nfa, SW_NFA_SPLIT, site, copy.start, exit);
      result = sw_fragment_close (nfa, sw_fragment_concat (nfa, result, copy), site);
    }
  nfa->nodes.items[result.end].next = exit;
  result.end = exit;
  result.is_nullable = min == 0 || part.is_nullable;
  return result;
}

static SwNfaFragment
build_repeat (Builder *builder, const SwExpr *expr, guint32 site)
{
  SwNfa *nfa = builder->nfa;
  guint n_assertions = builder->n_assertions;
  SwNfaFragment part = build (builder, expr->repeat.operand, site);
  guint min = expr->repeat.min;

  /* A loop has no empty round, but an assertion may be all that the first one is. */
  if (expr->repeat.repeat == SW_REPEAT_PLUS && builder->n_assertions > n_assertions)
    return build_count (nfa, part, site, 1, 1, TRUE);
  if (nfa->context->options.unbounds_repeats && expr->repeat.max != SW_NONE
      && expr->repeat.max - min >= SW_NFA_MANY_ROUNDS)
    return build_count (nfa, part, site, min, min, TRUE);
  switch (expr->repeat.repeat)
    {
    case SW_REPEAT_LONGEST_STAR:
      part = add_priority (nfa, part, SW_AT_ALL, site, builder->next_guard, 1);
      part = add_priority (nfa, part, SW_AT_LEAVING, site, builder->next_guard++, 0);
      return sw_fragment_loop (nfa, part, site, TRUE);
    case SW_REPEAT_STAR:
    case SW_REPEAT_PLUS:
      return sw_fragment_loop (nfa, part, site, expr->repeat.repeat == SW_REPEAT_STAR);
    case SW_REPEAT_OPTIONAL:
      return sw_fragment_optional (nfa, part, site);
    case SW_REPEAT_EXACTLY:
    case SW_REPEAT_AT_LEAST:
      return build_count (nfa, part, site, min, min, expr->repeat.repeat == SW_REPEAT_AT_LEAST);
    case SW_REPEAT_AT_MOST:
      return build_count (nfa, part, site, 0, expr->repeat.max, FALSE);
    default:
      return build_count (nfa, part, site, min, expr->repeat.max, FALSE);
    }
}

static SwNfaFragment
build_negation (Builder *builder, const SwExpr *expr, guint32 site)
{
  SwNfa *nfa = builder->nfa;
  const SwAlphabet *alphabet = nfa->context->compilation->spec->alphabet;
  SwRange all = { alphabet->min, alphabet->max };
  SwNfaFragment any =
      sw_fragment_new_key (nfa, site, sw_key_sets_add (&nfa->context->keys, &all, 1));

  if (expr->kind == SW_EXPR_NEGATE)
    any = sw_fragment_loop (nfa, any, site, TRUE);
  return build_product (builder, any, site, SW_OP_SUBTRACT, expr->operand);
}

/* Labels are visible only inside their definition, and its name is a label in the one around it. */
static SwNfaFragment
build_definition (Builder *builder, const SwDefinition *definition, guint32 site)
{
  guint32 n_labels = builder->labels.length;
  guint32 n_epsilons = builder->epsilons.length;
  SwNfaFragment part = build (builder, definition->expr, site);

  resolve_epsilons (builder, part.first, SW_NONE);
  builder->labels.length = MIN (builder->labels.length, n_labels);
  builder->epsilons.length = MIN (builder->epsilons.length, n_epsilons);
  if (builder->nfa->context->options.keeps_rules && !definition->is_builtin)
    part = sw_fragment_embed (builder->nfa, part, SW_AT_START,
                              (SwNfaTag){ SW_TAG_RULE, .site = site });
  return add_label (builder, part, site, definition->name);
}

static SwNfaFragment
build_scanner (Builder *builder, const SwExpr *expr, guint32 site)
{
  SwNfa *nfa = builder->nfa;
  SwNfaFragment result = sw_fragment_new_empty (nfa, site);
  g_auto (SwIndices) starts = { 0 };
  g_auto (SwIndices) anchored = { 0 };

  for (guint i = 0; i < expr->scanner.n_patterns; i++)
    {
      const SwPatternDef *pattern = &expr->scanner.patterns[i];
      guint32 own_site = nfa->sites.length;
      SwNfaFragment part = build (builder, pattern->expr, site);
      guint32 accept = sw_nfa_add_node (nfa, SW_NFA_ACCEPT, nfa->is_cut_short ? site : own_site,
                                        SW_NONE, pattern->number);

      nfa->nodes.items[part.end].next = accept;
      resolve_epsilons (builder, part.first, SW_NONE);
      sw_vector_push (pattern->is_anchored ? &anchored : &starts, part.start);
    }
  result.start = sw_nfa_add_splits (nfa, site, &starts);
  sw_vector_push (&anchored, result.start);
  nfa->line_start = sw_nfa_add_splits (nfa, site, &anchored);
  return result;
}

static SwNfaFragment
build_site (Builder *builder, const SwExpr *expr, guint32 site)
{
  SwNfa *nfa = builder->nfa;
  guint32 keys = sw_nfa_context_get_class (nfa->context, expr);
  gboolean has_parts = expr->kind == SW_EXPR_ALTERNATION || sw_expr_is_rule (expr);

  if (keys != SW_NONE && !(has_parts && nfa->context->options.keeps_rules))
    return sw_fragment_new_key (nfa, site, keys);
  if (expr->kind == SW_EXPR_REFERENCE && !has_parts
      && expr->definition->expr->kind == SW_EXPR_LITERAL)
    return build_literal (nfa, expr->definition->expr, site);

  switch (expr->kind)
    {
    case SW_EXPR_LITERAL:
      return expr->literal.assertion != SW_ASSERT_NOTHING
                 ? build_assertion (builder, expr->literal.assertion, site)
                 : build_literal (nfa, expr, site);
    case SW_EXPR_REFERENCE:
      return build_definition (builder, expr->definition, site);
    case SW_EXPR_JOIN:
      return build_join (builder, expr, site);
    case SW_EXPR_ALTERNATION:
      return build_alternation (builder, expr, site);
    case SW_EXPR_SEQUENCE:
      return build_sequence (builder, expr, site);
    case SW_EXPR_AUGMENTED:
      return build_augmented (builder, expr, site);
    case SW_EXPR_REPEAT:
      return build_repeat (builder, expr, site);
    case SW_EXPR_SCANNER:
      return build_scanner (builder, expr, site);
    default:
      return build_negation (builder, expr, site);
    }
}

static SwNfaFragment
build (Builder *builder, const SwExpr *expr, guint32 parent)
{
  SwNfa *nfa = builder->nfa;
  guint32 site = nfa->sites.length;
  guint32 depth = parent == SW_NONE ? 0 : nfa->sites.items[parent].depth + 1;
  SwNfaFragment part;

  sw_vector_push (&nfa->sites, (SwNfaSite){ expr, parent, site + 1, depth, FALSE });
  nfa->is_too_deep |= depth > MAX_DEPTH;
  nfa->is_cut_short |= nfa->is_too_deep || nfa->context->budget <= 0;
  if (nfa->is_cut_short)
    return sw_fragment_new_empty (nfa, site);
  part = build_site (builder, expr, site);
  nfa->sites.items[site].end = nfa->sites.length;
  nfa->sites.items[site].is_padding = part.is_padding;
  return part;
}

SwNfa *
sw_nfa_new (SwNfaContext *context, SwNfaRoot root)
{
  SwNfa *nfa = g_new (SwNfa, 1);
  Builder builder = { .nfa = nfa, .next_guard = context->compilation->spec->n_priority_names };
  SwNfaFragment part;
  guint32 accept;

  *nfa = (SwNfa){ .context = context, .root = root };
  part = build (&builder, root.definition->expr, SW_NONE);
  resolve_epsilons (&builder, part.first, SW_NONE);
  accept = sw_nfa_add_node (nfa, SW_NFA_ACCEPT, 0, SW_NONE, 0);
  nfa->nodes.items[part.end].next = accept;
  nfa->start = part.start;
  if (builder.assertions != 0 && !nfa->is_cut_short)
    sw_nfa_remove_assertions (nfa, builder.assertions);
  nfa->sink = sw_nfa_add_node (nfa, SW_NFA_EPSILON, 0, SW_NONE, SW_NONE);
  sw_vector_clear (&builder.labels);
  sw_vector_clear (&builder.epsilons);
  return nfa;
}
