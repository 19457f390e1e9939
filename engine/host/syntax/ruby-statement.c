/* Ruby's statements, and the constructs that begin with a keyword. */
#include "engine/host/syntax/parser.h"

static SwHostNode *
parse_test (SwHostParser *parser, gboolean is_negated)
{
  const SwLexeme *first = parser->at;
  SwHostNode *test = sw_host_parse_ruby_expression (parser);

  return is_negated ? make_operation (parser, SW_CODE_UNARY, SW_OPERATOR_NOT, first, test, NULL)
                    : test;
}

/* `unless` is an `if` with its parts the other way round. */
static SwHostNode *
make_if (SwHostParser *parser, const SwLexeme *first, gboolean is_unless, SwHostNode *test,
         SwHostNode *yes, SwHostNode *no)
{
  return make_ternary (parser, SW_CODE_IF, first, test, is_unless ? no : yes, is_unless ? yes : no);
}

static SwHostNode *
parse_if (SwHostParser *parser, const SwLexeme *first)
{
  SwHostNode *test = parse_test (parser, FALSE);
  SwHostNode *yes, *no = NULL;

  while (eat (parser, "; then"))
    continue;
  yes = sw_host_parse_until (parser, "elsif else end");
  if (eat (parser, "elsif"))
    no = descend (parser) ? parse_if (parser, parser->at - 1) : NULL;
  else
    {
      no = eat (parser, "else") ? sw_host_parse_until (parser, "end") : NULL;
      expect (parser, "end");
    }
  return make_if (parser, first, sw_lexeme_is (first, "unless"), test, yes, no);
}

static SwHostNode *
parse_loop (SwHostParser *parser, const SwLexeme *first)
{
  gboolean is_each = sw_lexeme_is (first, "for");
  SwHostNode *variable = NULL, *test, *body, *loop;

  parser->is_in_head = TRUE;
  if (is_each)
    {
      variable = sw_host_parser_make_ruby_target (parser, sw_host_parse_ruby_operand (parser));
      expect (parser, "in");
    }
  test = parse_test (parser, sw_lexeme_is (first, "until"));
  parser->is_in_head = FALSE;
  eat (parser, "do");
  body = sw_host_parse_until (parser, "end");
  expect (parser, "end");
  if (!is_each)
    return make_node (parser, SW_CODE_LOOP, first, test, body);
  loop = make_ternary (parser, SW_CODE_EACH, first, variable, body, test);
  sw_host_parser_assign_in_body (parser, loop);
  return loop;
}

static SwHostNode *
parse_case (SwHostParser *parser, const SwLexeme *first)
{
  SwHostNode *subject = is_at (parser, "; when") ? NULL : sw_host_parse_ruby_expression (parser);
  SwHostList arms = { 0 };

  while (eat (parser, ";"))
    continue;
  while (is_at (parser, "when else"))
    {
      const SwLexeme *head = parser->at++;
      SwHostNode *labels =
          sw_lexeme_is (head, "when") ? sw_host_parse_ruby_arguments (parser, NULL) : NULL;

      while (eat (parser, "; then"))
        continue;
      append (&arms, make_node (parser, SW_CODE_ARM, head, labels,
                                sw_host_parse_until (parser, "when else end")));
    }
  expect (parser, "end");
  return make_node (parser, SW_CODE_SWITCH, first, subject, arms.first);
}

SwHostNode *
sw_host_parse_ruby_body (SwHostParser *parser)
{
  const SwLexeme *first = parser->at;
  SwHostNode *body = sw_host_parse_until (parser, "rescue ensure end");
  SwHostList handlers = { 0 };
  SwHostNode *last;

  while (eat (parser, "rescue"))
    {
      skip_to (parser, "; then =>");
      if (eat (parser, "=>"))
        sw_host_parser_make_ruby_target (parser, sw_host_parse_ruby_operand (parser));
      eat (parser, "then");
      append (&handlers, sw_host_parse_until (parser, "rescue else ensure end"));
    }
  last = eat (parser, "ensure") ? sw_host_parse_until (parser, "end") : NULL;
  if (handlers.first == NULL && last == NULL)
    return body;
  return make_ternary (parser, SW_CODE_TRY, first, body, handlers.first, last);
}

SwHostNode *
sw_host_parse_ruby_keyword (SwHostParser *parser)
{
  const SwLexeme *first = parser->at;
  SwHostNode *node;

  if (eat (parser, "if unless"))
    return parse_if (parser, first);
  if (eat (parser, "while until for"))
    return parse_loop (parser, first);
  if (eat (parser, "case"))
    return parse_case (parser, first);
  if (eat (parser, "begin"))
    {
      node = sw_host_parse_ruby_body (parser);
      expect (parser, "end");
      return node;
    }
  if (!eat (parser, "return break next"))
    return NULL;
  node = has_more (parser) && !is_at (parser, "; } ) : if unless while until and or end else")
             ? sw_host_parse_ruby_arguments (parser, NULL)
             : NULL;
  return make_node (parser,
                    sw_lexeme_is (first, "return")  ? SW_CODE_RETURN
                    : sw_lexeme_is (first, "break") ? SW_CODE_BREAK
                                                    : SW_CODE_CONTINUE,
                    first, node, NULL);
}

static gboolean
is_at_parallel (const SwHostParser *parser)
{
  SwHostParser inner = *parser;
  guint n_commas = 0;

  while (is_at_name (&inner))
    {
      for (inner.at++; is_at (&inner, ". [") && !inner.at->follows_space; skip (&inner))
        eat (&inner, ".");
      if (!eat (&inner, ","))
        break;
      n_commas++;
    }
  return n_commas > 0 && is_at (&inner, "=");
}

static SwHostNode *
parse_parallel (SwHostParser *parser)
{
  const SwLexeme *first = parser->at;
  SwHostList targets = { 0 };

  do
    append (&targets,
            sw_host_parser_make_ruby_target (parser, sw_host_parse_ruby_operand (parser)));
  while (eat (parser, ",") && !is_at (parser, "="));
  expect (parser, "=");
  return make_node (parser, SW_CODE_PARALLEL, first, targets.first,
                    sw_host_parse_ruby_arguments (parser, NULL));
}

SwHostNode *
sw_host_parse_ruby_statement (SwHostParser *parser)
{
  const SwLexeme *first = parser->at;
  SwHostNode *node;

  /* What a script defines has been read already. */
  if (is_at (parser, "def class module") && parser->function->name == NULL
      && parser->function->function == NULL && !parser->is_in_action)
    {
      sw_host_parser_skip_ruby (parser);
      return NULL;
    }
  node = is_at_parallel (parser) ? parse_parallel (parser) : sw_host_parse_ruby_expression (parser);

  /* Ragel ends its own statements with a line end. */
  while (!parser->has_failed && !sw_lexeme_is_statement (parser->at - 1)
         && eat (parser, "if unless while until rescue") && descend (parser))
    {
      const SwLexeme *word = parser->at - 1;
      SwHostNode *operand = parse_test (parser, sw_lexeme_is (word, "until"));

      if (sw_lexeme_is (word, "if unless"))
        node = make_if (parser, first, sw_lexeme_is (word, "unless"), operand, node, NULL);
      else if (sw_lexeme_is (word, "rescue"))
        node = make_node (parser, SW_CODE_TRY, first, node, operand);
      else
        {
          node = make_node (parser, SW_CODE_LOOP, first, operand, node);
          node->flag = sw_lexeme_is (first, "begin");
        }
    }
  parser->has_failed |= has_more (parser) && !sw_lexeme_is_statement (parser->at - 1)
                        && !is_at (parser, "; } ) end else elsif when rescue ensure")
                        && !parser->at->starts_line;
  return node;
}
