/* Subtractions that take nothing away. */
#include "engine/check/analysis/syntax.h"
#include "engine/check/checks/checks.h"

#include <glib/gi18n-lib.h>

/* How many names deep an earlier subtraction is looked for. */
#define MAX_NAMES 2

/* Whether an operand and the one before it are single keys, as in '0'-'9'. */
static gboolean
is_range (SwNfaContext *context, const SwExpr *expr, guint operand)
{
  if (expr->list.operands[operand - 1].op > SW_OP_UNION)
    return FALSE;
  for (guint i = operand - 1; i <= operand; i++)
    {
      const SwExpr *side = expr->list.operands[i].expr;
      guint32 keys = sw_nfa_context_get_class (context, side);

      if (keys == SW_NONE
          || sw_keys_count (&context->keys.sets.items[keys], G_MININT32, G_MAXINT32) != 1)
        return FALSE;
    }
  return TRUE;
}

/* Whether an expression subtracts before its operand number end, or names a part that does. */
static gboolean
subtracts (const SwExpr *expr, guint end, guint depth)
{
  if (sw_expr_is_rule (expr))
    return depth > 0 && subtracts (expr->definition->expr, G_MAXUINT, depth - 1);
  for (guint i = 0; i < MIN (end, sw_expr_count_children (expr)); i++)
    if ((expr->kind == SW_EXPR_ALTERNATION && expr->list.operands[i].op >= SW_OP_SUBTRACT)
        || subtracts (sw_expr_get_child (expr, i), G_MAXUINT, depth))
      return TRUE;
  return FALSE;
}

/* Whether the author only makes sure, with an operator that is fit to keep the right side out: `--`
 * where the left side is longer than a key, or `-` between classes where others are taken out too.
 */
static gboolean
is_caution (SwNfaContext *context, const SwExpr *expr, guint operand)
{
  const SwExprOperand *operands = expr->list.operands;
  gboolean has_next =
      operand + 1 < expr->list.n_operands && operands[operand + 1].op >= SW_OP_SUBTRACT;
  gboolean is_class = sw_nfa_context_get_class (context, operands[0].expr) != SW_NONE;

  if (!is_class)
    return operands[operand].op == SW_OP_STRONG_SUBTRACT;
  return sw_nfa_context_get_class (context, operands[operand].expr) != SW_NONE
         && !is_range (context, expr, operand)
         && (has_next || subtracts (expr, operand, MAX_NAMES));
}

void
sw_check_subtractions (SwChecker *checker, const SwNfaSummary *summary)
{
  const SwBuiltSyntax *syntax = sw_checker_get_syntax (checker);
  SwNfaContext *context = summary->context;

  for (guint32 i = 0; i < syntax->exprs.length; i++)
    {
      const SwExpr *expr = syntax->exprs.items[i];

      for (guint j = 1; expr->kind == SW_EXPR_ALTERNATION && j < expr->list.n_operands; j++)
        {
          const SwExprOperand *operand = &expr->list.operands[j];
          SwFinding *finding;

          if (context->subtrahends[operand->expr->index] != SW_SUBTRAHEND_IDLE
              || operand->expr->span.source == NULL)
            continue;
          finding = sw_report_add (
              checker->report, SW_FINDING_DEAD_PART,
              is_caution (context, expr, j) ? SW_SEVERITY_NOTE : SW_SEVERITY_WARNING,
              operand->expr->span,
              g_strdup_printf (_ ("subtracting %s has no effect: the left side matches "
                                  "nothing that it would take away, so the machine still accepts "
                                  "all of that side"),
                               sw_quote_span (checker->quoter, operand->expr->span)),
              is_range (context, expr, j) ? _ ("A range is written with `..`, as in `'0'..'9'`.")
              : operand->op == SW_OP_SUBTRACT
                  ? _ ("`-` takes away whole matches only. To forbid it anywhere inside a "
                       "loop, put `--` after the loop; else delete it.")
                  : _ ("Subtract it from the whole loop, not from one key of it; else "
                       "delete it."));
          sw_causes_link (&checker->causes, finding, expr);
        }
    }
}
