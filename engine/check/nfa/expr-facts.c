/* Expressions that are just a set of keys, which a network holds as one node. */
#include "engine/check/nfa/network.h"

/* In SwExprFacts.classes, a set's number is stored plus FIRST_SET. */
enum
{
  UNKNOWN,
  NO_CLASS,
  FIRST_SET,
};

/* Deeper expressions are spelled out node by node instead. */
#define MAX_DEPTH 32

void
sw_expr_facts_init (SwExprFacts *facts, const SwSpec *spec)
{
  sw_key_sets_init (&facts->keys);
  facts->n_exprs = spec->n_exprs;
  facts->classes = g_new0 (guint32, spec->n_exprs);
  facts->filters = g_new0 (SwMachine *, spec->n_exprs);
  facts->subtrahends = g_new0 (guint8, spec->n_exprs);
}

void
sw_expr_facts_clear (SwExprFacts *facts)
{
  for (guint i = 0; i < facts->n_exprs; i++)
    g_clear_pointer (&facts->filters[i], sw_machine_unref);
  sw_key_sets_clear (&facts->keys);
  g_free (facts->classes);
  g_free (facts->filters);
  g_free (facts->subtrahends);
}

static guint32 get_class (SwExprFacts *facts, const SwSpec *spec, const SwExpr *expr, guint depth);

/* Takes the operands from *next on that are joined by '|'. SW_NONE if any two overlap. */
static guint32
unite (SwExprFacts *facts, const SwExpr *expr, guint32 left, guint *next)
{
  SwRanges ranges = { 0 };
  guint64 total = 0;
  guint32 result;

  for (guint32 set = left;; (*next)++)
    {
      const SwKeys *keys = &facts->keys.sets.items[set];

      for (guint i = 0; i < keys->n_ranges; i++)
        sw_vector_push (&ranges, keys->ranges[i]);
      total += sw_keys_count (keys, G_MININT64, G_MAXINT64);
      if (*next == expr->list.n_operands || expr->list.operands[*next].op != SW_OP_UNION)
        break;
      set = facts->classes[expr->list.operands[*next].expr->index] - FIRST_SET;
    }
  result = sw_key_sets_add (&facts->keys, ranges.items, ranges.length);
  sw_vector_clear (&ranges);
  return sw_keys_count (&facts->keys.sets.items[result], G_MININT64, G_MAXINT64) == total ? result
                                                                                          : SW_NONE;
}

static guint32
combine (SwExprFacts *facts, const SwSpec *spec, const SwExpr *expr, guint depth)
{
  const SwOperand *operands = expr->list.operands;
  guint32 result;

  for (guint i = 0; i < expr->list.n_operands; i++)
    if (get_class (facts, spec, operands[i].expr, depth) == SW_NONE)
      return SW_NONE;

  result = facts->classes[operands[0].expr->index] - FIRST_SET;
  for (guint i = 1; i < expr->list.n_operands && result != SW_NONE;)
    {
      guint index = operands[i].expr->index;
      guint32 left = result;
      guint32 right = facts->classes[index] - FIRST_SET;

      if (operands[i].op == SW_OP_UNION)
        result = unite (facts, expr, left, &i);
      else if (operands[i++].op == SW_OP_INTERSECT)
        result = sw_key_sets_intersect (&facts->keys, left, right);
      else
        {
          result = sw_key_sets_subtract (&facts->keys, left, right);
          facts->subtrahends[index] = result == left ? SW_SUBTRAHEND_IDLE : SW_SUBTRAHEND_USEFUL;
        }
    }
  return result;
}

static guint32
find_class (SwExprFacts *facts, const SwSpec *spec, const SwExpr *expr, guint depth)
{
  SwRange all = { spec->alphabet->min, spec->alphabet->max };
  guint32 inner;

  switch (expr->kind)
    {
    case SW_EXPR_LITERAL:
      if (expr->literal.n_sets != 1 || expr->literal.sets[0].is_starred)
        return SW_NONE;
      return sw_key_sets_add (&facts->keys, expr->literal.sets[0].ranges,
                              expr->literal.sets[0].n_ranges);
    case SW_EXPR_REFERENCE:
      return get_class (facts, spec, expr->definition->expr, depth);
    case SW_EXPR_ALTERNATION:
      return combine (facts, spec, expr, depth);
    case SW_EXPR_NEGATE_KEY:
      if ((inner = get_class (facts, spec, expr->operand, depth)) == SW_NONE)
        return SW_NONE;
      return sw_key_sets_subtract (&facts->keys, sw_key_sets_add (&facts->keys, &all, 1), inner);
    default:
      return SW_NONE;
    }
}

static guint32
get_class (SwExprFacts *facts, const SwSpec *spec, const SwExpr *expr, guint depth)
{
  guint32 *slot = &facts->classes[expr->index];

  if (*slot == UNKNOWN)
    {
      guint32 set = depth < MAX_DEPTH ? find_class (facts, spec, expr, depth + 1) : SW_NONE;

      *slot = set == SW_NONE ? NO_CLASS : set + FIRST_SET;
    }
  return *slot == NO_CLASS ? SW_NONE : *slot - FIRST_SET;
}

guint32
sw_expr_get_class (SwExprFacts *facts, const SwSpec *spec, const SwExpr *expr)
{
  return get_class (facts, spec, expr, 0);
}
