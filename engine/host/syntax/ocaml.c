/* As much of OCaml as actions that only steer or call are written in. Every variable is a ref. */
#include "engine/host/syntax/parser.h"

static gboolean
is_at_operand (const SwHostParser *parser)
{
  SwLexemeKind kind = look (parser, 0)->kind;

  if (kind == SW_LEXEME_RAGEL)
    return parser->at->piece->kind < SW_PIECE_FHOLD;
  return kind == SW_LEXEME_PUNCT
             ? is_at (parser, "( !")
             : kind != SW_LEXEME_END
                   && !is_at (parser, "then else end in do done with mod if let fun function match "
                                      "try while for to");
}

/* operand: '!'? NAME ('.' NAME | '.' index)* | literal | '(' statements ')' | 'begin' ... 'end' */
static SwHostNode *
parse_operand (SwHostParser *parser)
{
  const SwLexeme *first = parser->at;
  SwHostNode *node = sw_host_parse_literal (parser);
  gboolean is_read;

  if (node != NULL)
    return node;
  if (eat (parser, "( begin"))
    {
      node = sw_host_parse_until (parser, ") end");
      expect (parser, ") end");
      return node;
    }
  if (!is_at_operand (parser))
    return give_up (parser);
  is_read = eat (parser, "!");
  node = make_use (parser, first, expect_name (parser));
  for (guint n = 0; n < 16 && eat (parser, "."); n++)
    node = is_at (parser, "( [")
               ? make_node (parser, SW_CODE_UNKNOWN, first,
                            sw_host_parse_all_statements (parser, skip_inside (parser)), NULL)
               : make_named (parser, SW_CODE_MEMBER, first, expect_name (parser), node);
  node->flag = !is_read && node->kind == SW_CODE_NAME;
  return node;
}

/* A variable that is passed without ! is passed by reference. */
static SwHostNode *
parse_application (SwHostParser *parser)
{
  const SwLexeme *first = parser->at;
  SwHostNode *callee = parse_operand (parser);
  SwHostList arguments = { 0 };

  if (sw_lexeme_is (first, "incr decr"))
    return make_operation (parser, SW_CODE_ASSIGN,
                           sw_lexeme_is (first, "incr") ? SW_OPERATOR_ADD : SW_OPERATOR_SUBTRACT,
                           first, parse_operand (parser), make_number (parser, first, 1));
  while (is_at_operand (parser))
    {
      SwHostNode *argument = parse_operand (parser);

      append (&arguments, argument->kind == SW_CODE_NAME && argument->flag
                              ? make_node (parser, SW_CODE_ADDRESS, first, argument, NULL)
                              : argument);
    }
  if (arguments.first == NULL)
    return callee;
  if (sw_lexeme_is (first, "not"))
    return make_operation (parser, SW_CODE_UNARY, SW_OPERATOR_NOT, first, arguments.first, NULL);
  return sw_lexeme_is (first, "raise failwith invalid_arg exit")
             ? make_node (parser, SW_CODE_THROW, first, arguments.first, NULL)
             : make_node (parser, SW_CODE_CALL, first, callee, arguments.first);
}

static SwHostNode *
parse_level (SwHostParser *parser, guint level)
{
  static const char *const levels[] = {
    "||", "&&", "= <> == != < > <= >=", "^ @", "+ -", "* / mod"
  };
  const SwLexeme *first = parser->at;
  SwHostNode *node;

  if (level == G_N_ELEMENTS (levels))
    return parse_application (parser);
  node = parse_level (parser, level + 1);
  while (eat (parser, levels[level]) && descend (parser))
    {
      const SwLexeme *mark = parser->at - 1;
      SwHostOperator op = sw_lexeme_is (mark, "=")         ? SW_OPERATOR_EQUAL
                          : sw_lexeme_is (mark, "<>")      ? SW_OPERATOR_NOT_EQUAL
                          : sw_lexeme_is (mark, "^ @ mod") ? SW_OPERATOR_OTHER
                                                           : sw_find_operator (mark->text, FALSE);

      node =
          make_operation (parser, SW_CODE_BINARY, op, first, node, parse_level (parser, level + 1));
    }
  return node;
}

static SwHostNode *
parse_expression (SwHostParser *parser)
{
  const SwLexeme *first = parser->at;
  SwHostNode *node = parse_level (parser, 0);

  if (eat (parser, ":= <-"))
    return make_node (parser, SW_CODE_ASSIGN, first, node, parse_level (parser, 0));
  return node;
}

SwHostNode *
sw_host_parse_ocaml_statement (SwHostParser *parser)
{
  const SwLexeme *first = parser->at;
  SwHostNode *test, *yes, *node;

  if (sw_lexeme_is_statement (first))
    return sw_host_parse_ragel (parser);
  if (!eat (parser, "if"))
    {
      node = parse_expression (parser);
      parser->has_failed |= has_more (parser) && !is_at (parser, "; ) end else");
      return node;
    }
  test = parse_expression (parser);
  expect (parser, "then");
  yes = sw_host_parse_statement (parser);
  return make_ternary (parser, SW_CODE_IF, first, test, yes,
                       eat (parser, "else") ? sw_host_parse_statement (parser) : NULL);
}
