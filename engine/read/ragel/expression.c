/* Expressions, by recursive descent, from the tightest level of precedence to the loosest. */
#include "engine/read/ragel/parser.h"

#include <glib/gi18n-lib.h>
#include <string.h>

typedef SwExpr *(*ParseOperand) (SwRagelParser *parser);

static const struct
{
  SwExprKind list;
  int token;
  SwOperator op;
} infix_operators[] = {
  { SW_EXPR_SEQUENCE, '.', SW_OP_CONCAT },
  { SW_EXPR_SEQUENCE, SW_TOKEN_LEFT_GUARD, SW_OP_LEFT_GUARD },
  { SW_EXPR_SEQUENCE, SW_TOKEN_ENTRY_GUARD, SW_OP_ENTRY_GUARD },
  { SW_EXPR_SEQUENCE, SW_TOKEN_FINISH_GUARD, SW_OP_FINISH_GUARD },
  { SW_EXPR_ALTERNATION, '|', SW_OP_UNION },
  { SW_EXPR_ALTERNATION, '&', SW_OP_INTERSECT },
  { SW_EXPR_ALTERNATION, '-', SW_OP_SUBTRACT },
  { SW_EXPR_ALTERNATION, SW_TOKEN_STRONG_SUBTRACT, SW_OP_STRONG_SUBTRACT },
  { SW_EXPR_JOIN, ',', SW_OP_NONE },
};

static SwExpr *
add_expr_from (SwRagelParser *parser, SwExpr *expr, guint32 start)
{
  if (parser->has_stopped)
    return NULL;
  expr->span = sw_ragel_parser_span_from (parser, start);
  return sw_ragel_parser_add_expr (parser, expr);
}

static gboolean
starts_with (SwSpan span, const char *text)
{
  return strncmp (span.source->text + span.start, text, strlen (text)) == 0;
}

/* bound: string | hex | '-'? decimal */
static SwToken
parse_bound (SwRagelParser *parser)
{
  guint32 start = parser->lexer.token.span.start;
  gboolean is_negative = sw_ragel_parser_accept (parser, '-');
  SwToken token = parser->lexer.token;

  if (is_negative && token.kind != SW_TOKEN_DECIMAL)
    sw_ragel_parser_fail_at_token (parser, _ ("expected a decimal number after this “-”"));
  else if (token.kind != SW_TOKEN_DECIMAL && token.kind != SW_TOKEN_HEX
           && token.kind != SW_TOKEN_STRING)
    sw_ragel_parser_fail_at_token (parser, _ ("expected a character or a number to end the range"));
  sw_ragel_parser_next (parser);
  token.span.start = start;
  return token;
}

/* literal: set | regex | bound ('..' bound)? */
static SwExpr *
parse_literal (SwRagelParser *parser)
{
  SwPendingLiteral literal = { .low = parser->lexer.token };

  if (sw_token_is_literal_of_several_lines (&literal.low))
    sw_ragel_parser_suspect (parser, literal.low.span, _ ("this literal is never closed"));
  if (!sw_ragel_parser_accept (parser, SW_TOKEN_SET)
      && !sw_ragel_parser_accept (parser, SW_TOKEN_REGEX))
    {
      SwSpan next;

      literal.low = parse_bound (parser);
      next = parser->lexer.token.span;
      if (starts_with (next, "../i"))
        sw_ragel_parser_fail_as_ragel_7 (parser,
                                         (SwSpan){ next.source, next.start, next.start + 4 });
      if (sw_ragel_parser_accept (parser, SW_TOKEN_RANGE))
        literal.high = parse_bound (parser);
    }
  return parser->has_stopped ? NULL : sw_ragel_parser_add_literal (parser, literal);
}

static SwExpr *
parse_reference (SwRagelParser *parser)
{
  SwSpan span = parser->lexer.token.span;
  const char *name = sw_ragel_parser_get_text (parser, span);
  const SwDefinition *definition = g_hash_table_lookup (parser->current->definitions_by_name, name);
  SwExpr expr = { .kind = SW_EXPR_REFERENCE, .definition = definition };

  if (definition == NULL)
    expr = (SwExpr){ SW_EXPR_LITERAL, .literal.problem = sw_ragel_parser_note_undefined (
                                          parser, span, SW_SYMBOL_RULE) };
  else if (definition->is_instance)
    {
      parser->n_faults++;
      if (g_hash_table_add (parser->current->excused_names, g_strdup (name)))
        sw_ragel_parser_error (parser, span,
                               _ ("“%s” is instantiated with “:=”, so an expression cannot use it"),
                               name);
    }
  else if (definition->is_builtin && sw_builtin_names_outer_keys (definition))
    parser->current->spec->names_outer_keys = TRUE;
  sw_ragel_parser_note_use (parser, span, SW_SYMBOL_RULE);
  sw_ragel_parser_next (parser);
  return add_expr_from (parser, &expr, span.start);
}

static SwExpr *
parse_nested (SwRagelParser *parser, ParseOperand parse)
{
  SwExpr *expr = NULL;

  if (sw_ragel_parser_check_limit (parser, parser->lexer.token.span, SW_LIMIT_NESTING,
                                   ++parser->depth))
    {
      sw_ragel_parser_next (parser);
      expr = parse (parser);
    }
  parser->depth--;
  return expr;
}

/* Ragel 7 has operators such as :condstar(...) and :nfa |*...*|. Gives the span of the name. */
static gboolean
find_ragel_7_operator (const SwRagelLexer *lexer, SwSpan *span)
{
  if (!starts_with (lexer->token.span, ":nfa") && !starts_with (lexer->token.span, ":cond"))
    return FALSE;
  *span = lexer->token.span;
  span->end = sw_skip_word (span->source, span->end);
  return TRUE;
}

static gboolean
expect_bracket (SwRagelParser *parser, SwSpan opener)
{
  SwDiagnostic *error;
  guint line;

  if (sw_ragel_parser_expect (parser, ')'))
    return TRUE;
  error = parser->diagnostics->pdata[parser->diagnostics->len - 1];
  line = sw_span_get_position (opener).line;
  if (parser->lexer.token.span.source->text[parser->lexer.token.span.start] == ';'
      && sw_span_get_position (error->span).line != line)
    {
      g_free (error->message);
      error->message = g_strdup_printf (_ ("expected “)” here, to close the “(” on line %u"), line);
    }
  return FALSE;
}

/* primary: literal | word | '(' join ')' */
static SwExpr *
parse_primary (SwRagelParser *parser)
{
  SwSpan span = parser->lexer.token.span;
  SwExpr *expr;

  switch (sw_lexer_starts_statement (&parser->lexer) ? 0 : parser->lexer.token.kind)
    {
    case SW_TOKEN_STRING:
    case SW_TOKEN_SET:
    case SW_TOKEN_REGEX:
    case SW_TOKEN_DECIMAL:
    case SW_TOKEN_HEX:
    case '-':
      return parse_literal (parser);
    case SW_TOKEN_WORD:
      return parse_reference (parser);
    case '(':
      expr = parse_nested (parser, sw_parse_join);
      if (expr == NULL || !expect_bracket (parser, span))
        return NULL;
      expr->span = sw_ragel_parser_span_from (parser, span.start);
      return expr;
    case SW_TOKEN_SCANNER:
      sw_ragel_parser_fail (parser, span, _ ("a scanner must be the whole right side of a “:=”"));
      return NULL;
    default:
      if (find_ragel_7_operator (&parser->lexer, &span))
        sw_ragel_parser_fail_as_ragel_7 (parser, span);
      sw_ragel_parser_fail_at_token (parser, _ ("expected a machine: a literal, a name or a “(”"));
      return NULL;
    }
}

/* negation: ('!' | '^') negation | primary */
static SwExpr *
parse_negation (SwRagelParser *parser)
{
  SwToken token = parser->lexer.token;
  SwExpr expr = { .kind = token.kind == '!' ? SW_EXPR_NEGATE : SW_EXPR_NEGATE_KEY };

  if (token.kind != '!' && token.kind != '^')
    return parse_primary (parser);
  expr.operand = parse_nested (parser, parse_negation);
  return add_expr_from (parser, &expr, token.span.start);
}

static gboolean
read_count (const char **p, guint64 *count)
{
  if (!g_ascii_isdigit (**p))
    return FALSE;
  *count = g_ascii_strtoull (*p, (char **) p, 10);
  return TRUE;
}

/* counts: '{' (n | ',' n | n ',' | n ',' n) '}', with no spaces. Anything else is host code. */
static gboolean
accept_counts (SwRagelParser *parser, SwExpr *expr)
{
  SwSpan span = parser->lexer.token.span;
  const char *p = span.source->text + span.end;
  guint64 min = 0;
  guint64 max = 0;
  gboolean has_min = read_count (&p, &min);
  gboolean has_comma = *p == ',';
  gboolean has_max;

  p += has_comma;
  has_max = read_count (&p, &max);
  if (*p != '}' || !(has_min || has_max))
    return FALSE;
  span.end = (guint32) (p + 1 - span.source->text);
  if (!sw_ragel_parser_check_limit (parser, (SwSpan){ span.source, expr->span.start, span.end },
                                    SW_LIMIT_REPETITION, MAX (min, max)))
    return FALSE;
  expr->repeat.repeat = !has_comma ? SW_REPEAT_EXACTLY
                        : !has_min ? SW_REPEAT_AT_MOST
                        : !has_max ? SW_REPEAT_AT_LEAST
                                   : SW_REPEAT_BETWEEN;
  expr->repeat.min = (guint) MIN (min, G_MAXUINT);
  expr->repeat.max = !has_comma ? expr->repeat.min : has_max ? (guint) MIN (max, SW_NONE) : SW_NONE;
  parser->lexer.text.position = span.end;
  sw_ragel_parser_next (parser);
  return TRUE;
}

static gboolean
accept_repeat (SwRagelParser *parser, SwExpr *expr)
{
  static const int tokens[] = { '*', SW_TOKEN_LONGEST_STAR, '?',
                                '+' }; /* in the order of SwRepeat */

  for (SwRepeat repeat = 0; repeat < G_N_ELEMENTS (tokens); repeat++)
    if (sw_ragel_parser_accept (parser, tokens[repeat]))
      {
        expr->repeat.repeat = repeat;
        expr->repeat.min = repeat == SW_REPEAT_PLUS;
        expr->repeat.max = repeat == SW_REPEAT_OPTIONAL ? 1 : SW_NONE;
        return TRUE;
      }
  return parser->lexer.token.kind == '{' && accept_counts (parser, expr);
}

/* repetition: negation ('*' | '**' | '?' | '+' | counts)* */
static SwExpr *
parse_repetition (SwRagelParser *parser)
{
  SwExpr *operand = parse_negation (parser);

  while (operand != NULL)
    {
      SwExpr expr = { .kind = SW_EXPR_REPEAT, .span = operand->span, .repeat.operand = operand };

      if (!accept_repeat (parser, &expr))
        break;
      operand = add_expr_from (parser, &expr, operand->span.start);
    }
  return parser->has_stopped ? NULL : operand;
}

/* labels: (word ':')* */
static void
parse_labels (SwRagelParser *parser, SwExpr *expr)
{
  while (parser->lexer.token.kind == SW_TOKEN_WORD && sw_lexer_peek (&parser->lexer) == ':')
    {
      SwSpan span = parser->lexer.token.span;
      SwLabel label = { sw_ragel_parser_keep_text (parser, span), span };

      g_array_append_val (parser->labels, label);
      sw_ragel_parser_declare (parser, SW_SYMBOL_LABEL, label.name, span);
      sw_ragel_parser_next (parser);
      sw_ragel_parser_next (parser);
    }
  expr->augmented.labels =
      sw_ragel_parser_take_items (parser, parser->labels, 0, &expr->augmented.n_labels);
}

static void
parse_embeddings (SwRagelParser *parser, SwExpr *expr)
{
  SwEmbedding embedding;

  while (sw_parse_embedding (parser, &embedding))
    g_array_append_val (parser->embeddings, embedding);
  expr->augmented.embeddings =
      sw_ragel_parser_take_items (parser, parser->embeddings, 0, &expr->augmented.n_embeddings);
}

/* epsilons: ('->' word ('::' word)*)* */
static void
parse_epsilons (SwRagelParser *parser, SwExpr *expr)
{
  g_autoptr (GArray) paths = NULL;
  g_autoptr (GArray) parts = NULL;

  if (parser->lexer.token.kind != SW_TOKEN_EPSILON)
    return;
  paths = g_array_new (FALSE, FALSE, sizeof (SwNamePath));
  parts = g_array_new (FALSE, FALSE, sizeof (const char *));
  while (sw_ragel_parser_accept (parser, SW_TOKEN_EPSILON))
    {
      guint32 start = parser->lexer.token.span.start;
      SwNamePath path = { 0 };

      do
        {
          SwSpan span = parser->lexer.token.span;
          const char *part =
              sw_ragel_parser_expect_word (parser, _ ("expected the name of a label"));

          if (part != NULL)
            sw_ragel_parser_note_use (parser, span, SW_SYMBOL_LABEL);
          g_array_append_val (parts, part);
        }
      while (sw_ragel_parser_accept (parser, SW_TOKEN_NAME_SEPARATOR));
      path.parts = sw_ragel_parser_take_items (parser, parts, 0, &path.n_parts);
      path.span = sw_ragel_parser_span_from (parser, start);
      g_array_append_val (paths, path);
    }
  expr->augmented.epsilons =
      sw_ragel_parser_take_items (parser, paths, 0, &expr->augmented.n_epsilons);
}

/* augmented: labels repetition embedding* epsilons */
static SwExpr *
parse_augmented (SwRagelParser *parser)
{
  guint32 start = parser->lexer.token.span.start;
  SwExpr expr = { .kind = SW_EXPR_AUGMENTED };
  SwExpr *operand;

  parse_labels (parser, &expr);
  operand = parse_repetition (parser);
  parse_embeddings (parser, &expr);
  parse_epsilons (parser, &expr);
  if (expr.augmented.n_labels + expr.augmented.n_embeddings + expr.augmented.n_epsilons == 0)
    return parser->has_stopped ? NULL : operand;
  expr.augmented.operand = operand;
  return add_expr_from (parser, &expr, start);
}

static gboolean
starts_operand (const SwRagelLexer *lexer)
{
  SwSpan span;

  return sw_lexer_starts_operand (lexer) || find_ragel_7_operator (lexer, &span);
}

/* Reads the operator before another operand of a list, or returns FALSE. */
static gboolean
accept_infix (SwRagelParser *parser, SwExprKind list, SwOperator *op)
{
  for (gsize i = 0; i < G_N_ELEMENTS (infix_operators); i++)
    if (infix_operators[i].list == list
        && sw_ragel_parser_accept (parser, infix_operators[i].token))
      {
        *op = infix_operators[i].op;
        return TRUE;
      }
  *op = SW_OP_CONCAT;
  return list == SW_EXPR_SEQUENCE && starts_operand (&parser->lexer);
}

static SwExpr *
parse_list (SwRagelParser *parser, SwExprKind kind, ParseOperand parse_operand)
{
  guint32 start = parser->lexer.token.span.start;
  guint base = parser->operands->len;
  SwExpr *first = parse_operand (parser);
  SwExprOperand operand = { .expr = first };
  SwExpr expr = { .kind = kind };

  for (SwOperator op; operand.expr != NULL && accept_infix (parser, kind, &op);)
    {
      g_array_append_val (parser->operands, operand);
      operand.op = op;
      operand.expr = parse_operand (parser);
    }
  if (parser->operands->len == base)
    return first;
  g_array_append_val (parser->operands, operand);
  expr.list.operands =
      sw_ragel_parser_take_items (parser, parser->operands, base, &expr.list.n_operands);
  return add_expr_from (parser, &expr, start);
}

/* sequence: augmented (('.' | '<:' | ':>' | ':>>')? augmented)* */
static SwExpr *
parse_sequence (SwRagelParser *parser)
{
  return parse_list (parser, SW_EXPR_SEQUENCE, parse_augmented);
}

/* alternation: sequence (('|' | '&' | '-' | '--') sequence)* */
static SwExpr *
parse_alternation (SwRagelParser *parser)
{
  return parse_list (parser, SW_EXPR_ALTERNATION, parse_sequence);
}

/* join: alternation (',' alternation)* */
SwExpr *
sw_parse_join (SwRagelParser *parser)
{
  return parse_list (parser, SW_EXPR_JOIN, parse_alternation);
}

/* pattern: join ('=>' action_use | '{' code '}')? ';' */
static SwPatternDef
parse_pattern (SwRagelParser *parser)
{
  guint32 start = parser->lexer.token.span.start;
  SwPatternDef pattern = { .expr = sw_parse_join (parser) };

  if (sw_ragel_parser_accept (parser, SW_TOKEN_PATTERN_ARROW) || parser->lexer.token.kind == '{')
    pattern.action = sw_parse_action_use (parser);
  pattern.span = sw_ragel_parser_span_from (parser, start);
  pattern.number = ++parser->current->spec->n_patterns;
  sw_ragel_parser_expect (parser, ';');
  return pattern;
}

/* scanner: '|*' (pattern | statement)+ '*' '|' */
SwExpr *
sw_parse_scanner (SwRagelParser *parser)
{
  g_autoptr (GArray) patterns = g_array_new (FALSE, FALSE, sizeof (SwPatternDef));
  SwSpan opener = parser->lexer.token.span;
  SwExpr expr = { .kind = SW_EXPR_SCANNER };
  guint n_recoveries = parser->n_recoveries;

  for (sw_ragel_parser_next (parser); !parser->has_stopped; sw_ragel_parser_recover (parser))
    {
      sw_ragel_parser_begin_statement (parser, TRUE);
      if (parser->lexer.token.kind == '*')
        break;
      if (sw_parse_statement_in_scanner (parser))
        continue;
      if (sw_lexer_is_at_end (&parser->lexer) || sw_lexer_starts_statement (&parser->lexer))
        {
          if (parser->n_recoveries == n_recoveries)
            sw_ragel_parser_error (parser, opener, _ ("this scanner has no “*|” to close it"));
          return NULL;
        }

      SwPatternDef pattern = parse_pattern (parser);

      if (!parser->has_stopped)
        g_array_append_val (patterns, pattern);
    }
  parser->point.is_in_scanner = FALSE;
  sw_ragel_parser_next (parser);
  sw_ragel_parser_expect (parser, '|');
  if (patterns->len == 0 && parser->n_recoveries == n_recoveries)
    sw_ragel_parser_fail (parser, opener, _ ("a scanner needs at least one pattern"));
  expr.scanner.patterns =
      sw_ragel_parser_take_items (parser, patterns, 0, &expr.scanner.n_patterns);
  return add_expr_from (parser, &expr, opener.start);
}
