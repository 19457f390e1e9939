/* A regular expression becomes one NFA, since its assertions look past the operators around them.
 * Thompson's construction goes backwards here: each part is given the node that follows it. */
#include "engine/compile/grammar/walk.h"
#include "engine/compile/operators/determinize.h"

/* The copies of a repeat's operand may have this many parts for each state that is allowed. */
#define PARTS_PER_STATE 8

typedef struct
{
  SwTreeWalk *walk;
  SwRegexNfa nfa;
  SwIndices attrs;      /* of each set of each literal */
  guint32 *first_attrs; /* by expression */
  const SwExpr *repeat; /* the innermost counted one so far */
  const SwExpr *outermost;
  guint64 n_parts;
} Builder;

static guint32 build (Builder *builder, const SwExpr *expr, guint32 next);

/* NULL unless it is a literal, or mentions a built-in one. */
static const SwExpr *
get_literal (const SwExpr *expr)
{
  if (expr->kind == SW_EXPR_REFERENCE && expr->definition->is_builtin)
    return expr->definition->expr;
  return expr->kind == SW_EXPR_LITERAL ? expr : NULL;
}

/* In source order, and once for all copies. A group is used in only one place. */
static void
take_origins (Builder *builder, const SwExpr *expr)
{
  SwTreeWalk *walk = builder->walk;
  const SwExpr *literal = get_literal (expr);
  guint32 outer = walk->rule;

  builder->first_attrs[expr->index] = builder->attrs.length;
  for (guint i = 0; literal != NULL && i < literal->literal.n_sets; i++)
    sw_vector_push (&builder->attrs,
                    sw_walk_take_origin (
                        walk, expr, literal == expr ? expr->literal.sets[i].span : expr->span));
  for (guint i = 0; i < sw_expr_count_children (expr); i++)
    take_origins (builder, sw_expr_get_child (expr, i));
  if (literal == NULL && expr->kind == SW_EXPR_REFERENCE)
    {
      sw_walk_enter_rule (walk, expr->definition, expr);
      take_origins (builder, expr->definition->expr);
      walk->rule = outer;
    }
}

static guint32
add_node (Builder *builder, SwRegexNfaNode node)
{
  node.family = SW_NONE;
  node.repeat = builder->repeat;
  sw_vector_push (&builder->nfa.nodes, node);
  builder->n_parts++;
  return builder->nfa.nodes.length - 1;
}

static guint32
add_split (Builder *builder, guint32 next, guint32 other)
{
  return add_node (builder, (SwRegexNfaNode){ .step = SW_STEP_SPLIT, next, other });
}

static guint32
build_literal (Builder *builder, const SwExpr *literal, const guint32 *attrs, guint32 next)
{
  SwRegexNfa *nfa = &builder->nfa;
  SwAssertion assertion = literal->literal.assertion;

  if (assertion != SW_ASSERT_NOTHING)
    {
      nfa->assertions |= 1U << assertion;
      return add_node (builder, (SwRegexNfaNode){ SW_STEP_ASSERT, next, .assertion = assertion });
    }
  for (guint i = literal->literal.n_sets; i-- > 0;)
    {
      const SwKeySet *set = &literal->literal.sets[i];
      guint32 keys = sw_key_sets_add (&nfa->sets, set->ranges, set->n_ranges);
      guint32 loop = set->is_starred ? add_split (builder, SW_NONE, next) : SW_NONE;
      guint32 key = add_node (builder, (SwRegexNfaNode){ SW_STEP_KEY, set->is_starred ? loop : next,
                                                         .keys = keys, .attrs = attrs[i] });

      /* Only the text around a search is starred, and that is of any keys. */
      if (set->is_starred && nfa->nodes.items[next].step == SW_STEP_ACCEPT)
        nfa->universal = loop;
      if (set->is_starred)
        nfa->nodes.items[loop].next = key;
      next = set->is_starred ? loop : key;
    }
  return next;
}

/* Puts the nodes of one copy, from first on, in the families of those of the copy at base. Those in
 * an inner repeat keep their own. */
static void
rank_copy (Builder *builder, guint32 base, guint32 first, guint32 rank)
{
  for (guint32 i = first; i < builder->nfa.nodes.length; i++)
    if (builder->nfa.nodes.items[i].family == SW_NONE)
      {
        builder->nfa.nodes.items[i].family = base + (i - first);
        builder->nfa.nodes.items[i].rank = rank;
      }
}

static gboolean
has_failed (const Builder *builder)
{
  return builder->walk->context.log.has_failed;
}

/* Of optional copies, an earlier one can do all that a later one can. Of required copies, a later
 * one can, if any number of further ones may follow. */
static guint32
build_copies (Builder *builder, const SwExpr *expr, guint32 end)
{
  SwRegexNfa *nfa = &builder->nfa;
  const SwExpr *operand = expr->repeat.operand;
  gboolean is_loop = expr->repeat.max == SW_NONE;
  guint min = expr->repeat.min;
  guint32 base = nfa->nodes.length;
  guint32 next = end;

  if (is_loop)
    {
      guint32 loop = add_split (builder, SW_NONE, end);
      guint32 round = build (builder, operand, loop);

      nfa->nodes.items[loop].next = round;
      next = min > 0 ? round : loop;
      min -= min > 0;
    }
  for (guint i = expr->repeat.max; !is_loop && i > min && !has_failed (builder); i--)
    {
      guint32 first = nfa->nodes.length;

      next = add_split (builder, build (builder, operand, next), end);
      if (expr->repeat.max - min > 1)
        rank_copy (builder, base, first, i);
    }
  base = nfa->nodes.length;
  for (guint i = 0; i < min && !has_failed (builder); i++)
    {
      guint32 first = nfa->nodes.length;

      next = build (builder, operand, next);
      if (min > 1 && (is_loop || end == nfa->universal))
        rank_copy (builder, base, first, i);
    }
  return next;
}

static guint32
build_repeat (Builder *builder, const SwExpr *expr, guint32 next)
{
  const SwExpr *outer = builder->repeat;

  if (expr->repeat.min > 1 || (expr->repeat.max > 1 && expr->repeat.max != SW_NONE))
    builder->repeat = expr;
  if (outer == NULL)
    builder->outermost = builder->repeat;
  next = build_copies (builder, expr, next);
  builder->repeat = outer;
  return next;
}

static guint32
build (Builder *builder, const SwExpr *expr, guint32 next)
{
  SwBuildContext *context = &builder->walk->context;
  guint32 start = SW_NONE;

  if (++builder->n_parts / PARTS_PER_STATE
      > sw_limits_get (context->budget.limits, SW_LIMIT_REGEX_STATES))
    sw_refuse_repeat (context, builder->repeat != NULL ? builder->outermost : NULL);
  if (has_failed (builder))
    return next;
  if (get_literal (expr) != NULL)
    return build_literal (builder, get_literal (expr),
                          builder->attrs.items + builder->first_attrs[expr->index], next);
  if (expr->kind == SW_EXPR_REFERENCE)
    return build (builder, expr->definition->expr, next);
  if (expr->kind == SW_EXPR_REPEAT)
    return build_repeat (builder, expr, next);
  for (guint i = expr->list.n_operands; i-- > 0;)
    {
      guint32 own = build (builder, expr->list.operands[i].expr, next);

      if (expr->kind == SW_EXPR_SEQUENCE)
        start = next = own;
      else
        start = start == SW_NONE ? own : add_split (builder, own, start);
    }
  return start;
}

SwFsm *
sw_walk_regex (SwTreeWalk *walk, const SwExpr *expr)
{
  g_autofree guint32 *first_attrs = g_new (guint32, walk->spec->n_exprs);
  Builder builder = { walk, .nfa.universal = SW_NONE, .first_attrs = first_attrs };
  SwFsm *fsm;

  sw_vector_reserve (&builder.attrs, 1);
  take_origins (&builder, expr);
  builder.nfa.start =
      build (&builder, expr, add_node (&builder, (SwRegexNfaNode){ .step = SW_STEP_ACCEPT }));
  fsm = has_failed (&builder) ? sw_fsm_new (&walk->context, 0)
                              : sw_fsm_determinize (&walk->context, &builder.nfa);
  sw_vector_clear (&builder.nfa.nodes);
  sw_key_sets_clear (&builder.nfa.sets);
  sw_indices_clear (&builder.attrs);
  return fsm;
}
