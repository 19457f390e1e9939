/* Ruby's operators and assignments. */
#include "engine/host/syntax/parser.h"

static SwHostNode *parse_assignment (SwHostParser *parser);

SwHostNode *
sw_host_parser_make_ruby_target (SwHostParser *parser, SwHostNode *node)
{
  gboolean is_bare_call = node->kind == SW_CODE_CALL && node->b == NULL && node->c == NULL;

  if (is_bare_call && node->a->kind == SW_CODE_MEMBER)
    return node->a;
  if (is_bare_call && node->a->kind == SW_CODE_NAME)
    {
      SwDeclaration *local = find_local (parser, node->a->name);

      node = node->a;
      if (local == NULL && parser->function != NULL)
        local = sw_host_parser_declare (parser, make_variable (parser, node->name));
      node->declaration = local;
      return node;
    }
  parser->has_failed |=
      node->kind != SW_CODE_NAME && node->kind != SW_CODE_MEMBER && node->kind != SW_CODE_INDEX;
  return node;
}

static SwHostNode *
parse_unary (SwHostParser *parser)
{
  const SwLexeme *first = parser->at;
  SwHostNode *node;

  if (!descend (parser))
    node = give_up (parser);
  else if (!sw_host_parser_is_at_negative_receiver (parser) && eat (parser, "! ~ + -"))
    node = make_operation (parser, SW_CODE_UNARY,
                           sw_lexeme_is (first, "!")   ? SW_OPERATOR_NOT
                           : sw_lexeme_is (first, "~") ? SW_OPERATOR_COMPLEMENT
                                                       : sw_find_operator (first->text, FALSE),
                           first, parse_unary (parser), NULL);
  else if (eat (parser, "defined?"))
    {
      parse_unary (parser);
      node = make_node (parser, SW_CODE_UNKNOWN, first, NULL, NULL);
    }
  else
    {
      SwHostOperator op;

      node = sw_host_parse_ruby_operand (parser);
      op = look (parser, 0)->kind == SW_LEXEME_PUNCT ? sw_find_operator (parser->at->text, TRUE)
                                                     : SW_OPERATOR_NONE;
      /* An assignment binds tightly on its left, as in `a && b = 1`. */
      if (op != SW_OPERATOR_NONE || is_at (parser, "="))
        {
          node = sw_host_parser_make_ruby_target (parser, node);
          parser->at += !parser->has_failed;
          node =
              make_operation (parser, SW_CODE_ASSIGN, op, first, node, parse_assignment (parser));
        }
    }
  parser->depth--;
  return node;
}

/* Precedence climbing. */
static SwHostNode *
parse_binary (SwHostParser *parser, guint lowest)
{
  static const char *const levels[] = { ".. ...",    "||",    "&&", "== != === =~ !~ <=>",
                                        "< > <= >=", "| ^",   "&",  "<< >>",
                                        "+ -",       "* / %", "**", NULL };
  const SwLexeme *first = parser->at;
  SwHostNode *node = parse_unary (parser);
  guint depth = parser->depth;

  for (guint level; (level = find_precedence (parser, levels)) >= lowest && descend (parser);)
    {
      const SwLexeme *mark = parser->at++;
      SwHostOperator op = sw_find_operator (mark->text, FALSE);
      SwHostNode *right = level == 1 && is_at (parser, "] )") ? make_number (parser, mark, -1)
                                                              : parse_binary (parser, level + 1);

      node = make_operation (parser, level == 1 ? SW_CODE_RANGE : SW_CODE_BINARY,
                             op != SW_OPERATOR_NONE ? op : SW_OPERATOR_OTHER, first, node, right);
      node->flag = sw_lexeme_is (mark, "...");
    }
  parser->depth = depth;
  return node;
}

/* assignment: binary ('?' assignment ':' assignment)? */
static SwHostNode *
parse_assignment (SwHostParser *parser)
{
  const SwLexeme *first = parser->at;
  SwHostNode *test = parse_binary (parser, 1);
  SwHostNode *yes, *no;

  if (!eat (parser, "?") || !descend (parser))
    return test;
  yes = parse_assignment (parser);
  eat (parser, ";");
  expect (parser, ":");
  no = parse_assignment (parser);
  parser->depth--;
  return make_ternary (parser, SW_CODE_IF, first, test, yes, no);
}

/* argument: ('*' | '**' | '&')? assignment | (NAME ':' | assignment '=>') assignment */
static SwHostNode *
parse_argument (SwHostParser *parser)
{
  const SwLexeme *first = parser->at;
  SwHostNode *key;

  if (eat (parser, "* ** &"))
    return make_node (parser, SW_CODE_SPREAD, first, parse_assignment (parser), NULL);
  if (is_next (parser, ":") && !look (parser, 1)->follows_space)
    {
      parser->at += 2;
      key = make_named (parser, SW_CODE_SYMBOL, first, first->text, NULL);
    }
  else
    {
      key = parse_assignment (parser);
      if (!eat (parser, "=>"))
        return key;
    }
  return make_node (parser, SW_CODE_PAIR, first, key, parse_assignment (parser));
}

/* With no closer, they are those of a call without brackets. */
SwHostNode *
sw_host_parse_ruby_arguments (SwHostParser *parser, const char *closer)
{
  gboolean was_in_head = parser->is_in_head;
  SwHostList list = { 0 };

  parser->is_in_head = closer == NULL;
  do
    if (closer == NULL || !is_at (parser, closer))
      append (&list, parse_argument (parser));
  while (eat (parser, ","));
  parser->is_in_head = was_in_head;
  while (closer != NULL && eat (parser, ";"))
    continue;
  if (closer != NULL)
    expect (parser, closer);
  return list.first;
}

static SwHostNode *
parse_negation (SwHostParser *parser)
{
  const SwLexeme *first = parser->at;

  if (eat (parser, "not") && descend (parser))
    return make_operation (parser, SW_CODE_UNARY, SW_OPERATOR_NOT, first, parse_negation (parser),
                           NULL);
  return parse_assignment (parser);
}

SwHostNode *
sw_host_parse_ruby_expression (SwHostParser *parser)
{
  const SwLexeme *first = parser->at;
  SwHostNode *node = parse_negation (parser);

  while (eat (parser, "and or") && descend (parser))
    {
      SwHostOperator op = sw_lexeme_is (parser->at - 1, "or") ? SW_OPERATOR_OR : SW_OPERATOR_AND;

      node = make_operation (parser, SW_CODE_BINARY, op, first, node, parse_negation (parser));
    }
  return node;
}
