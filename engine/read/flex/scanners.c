/* Each start condition becomes a scanner, with a pattern for each rule that is active in it. */
#include "engine/read/flex/parser.h"

/* A node has only one parent, so a rule needs a tree of its own in each scanner. */
static const SwExpr *
copy_expr (SwGrammarBuilder *builder, const SwExpr *expr)
{
  SwExpr copy = *expr;

  if (expr->kind == SW_EXPR_REPEAT)
    copy.repeat.operand = copy_expr (builder, expr->repeat.operand);
  else if (expr->kind == SW_EXPR_SEQUENCE || expr->kind == SW_EXPR_ALTERNATION)
    {
      SwExprOperand *operands = sw_arena_copy (builder->arena, expr->list.operands,
                                               expr->list.n_operands * sizeof *operands);

      for (guint i = 0; i < expr->list.n_operands; i++)
        operands[i].expr = copy_expr (builder, operands[i].expr);
      copy.list.operands = operands;
    }
  return sw_grammar_builder_add_expr (builder, &copy);
}

static void
add_default_rule (SwFlexParser *parser)
{
  SwSpan end = sw_flex_span (parser, parser->rules_span.end, parser->rules_span.end);
  SwRange all = { 0, sw_flex_count_keys (&parser->options) - 1 };
  SwExpr *expr = sw_grammar_builder_add_keys (parser->builder, &all, 1, end);

  expr->literal.is_default_rule = TRUE;
  sw_vector_push (&parser->rules, (SwFlexRule){ .pattern = { .span = end,
                                                             .expr = expr,
                                                             .rule = ++parser->n_numbered,
                                                             .is_default = TRUE } });
  for (guint32 i = 0; i < parser->conditions.length; i++)
    sw_vector_push (&parser->conditions.items[i].rules, parser->rules.length - 1);
}

static void
add_scanner (SwFlexParser *parser, const SwFlexCondition *condition)
{
  SwGrammarBuilder *builder = parser->builder;
  SwPatternDef *patterns = sw_arena_new0 (builder->arena, SwPatternDef, condition->rules.length);
  SwExpr scanner = { .kind = SW_EXPR_SCANNER, .span = condition->name_span };

  for (guint32 i = 0; i < condition->rules.length; i++)
    {
      SwFlexRule *rule = &parser->rules.items[condition->rules.items[i]];

      patterns[i] = rule->pattern;
      patterns[i].number = ++builder->spec->n_patterns;
      if (rule->is_placed)
        patterns[i].expr = copy_expr (builder, rule->pattern.expr);
      rule->is_placed = TRUE;
    }
  scanner.scanner.patterns = patterns;
  scanner.scanner.n_patterns = condition->rules.length;
  scanner.scanner.is_exclusive = condition->is_exclusive;
  if (condition->eof_rule != SW_NONE)
    {
      scanner.scanner.eof_action = parser->rules.items[condition->eof_rule].pattern.action;
      scanner.scanner.eof_span = parser->rules.items[condition->eof_rule].pattern.span;
    }
  sw_grammar_builder_instantiate (builder, condition->name, condition->name_span,
                                  condition->name_span,
                                  sw_grammar_builder_add_expr (builder, &scanner));
}

void
sw_flex_add_scanners (SwFlexParser *parser)
{
  if (!parser->options.has_no_default)
    add_default_rule (parser);
  for (guint32 i = 0; i < parser->conditions.length && !parser->builder->has_failed; i++)
    add_scanner (parser, &parser->conditions.items[i]);
}
