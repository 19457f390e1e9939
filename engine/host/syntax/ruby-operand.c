/* Ruby's operands: variables, calls with their blocks, and lists. */
#include "engine/host/syntax/parser.h"

static const char closing_words[] = "if unless while until and or do then end else elsif when in "
                                    "rescue ensure def class module alias undef redo retry";

SwDeclaration *
sw_host_parse_ruby_parameters (SwHostParser *parser, const char *closer)
{
  SwDeclaration *first = NULL, **last = &first;

  while (has_more (parser) && !is_at (parser, closer))
    {
      gboolean is_rest = eat (parser, "* ** &");
      gboolean is_block = is_rest && sw_lexeme_is (parser->at - 1, "&");
      SwDeclaration *parameter =
          sw_host_parser_declare (parser, make_variable (parser, expect_name (parser)));

      /* What a keyword gets is not followed. */
      parameter->is_variadic = is_rest || is_at (parser, ":");
      if (eat (parser, "= :"))
        {
          SwLexemes value = skip_to (parser, ", | ) ;");

          parameter->body =
              value.first < value.end ? sw_host_parse_whole_expression (parser, value) : NULL;
        }
      parameter->is_extern = is_block;
      *last = parameter;
      last = &parameter->next;
      if (!eat (parser, ","))
        break;
    }
  return first;
}

/* block: ('{' | 'do') ('|' parameters '|')? body ('}' | 'end') */
static SwHostNode *
parse_block (SwHostParser *parser, const SwLexeme *first, SwDeclaration *closure)
{
  gboolean has_braces = is_at (parser, "{");
  SwHostNode *body;

  expect (parser, "{ do");
  eat (parser, "||");
  if (eat (parser, "|"))
    {
      closure->parameters = sw_host_parse_ruby_parameters (parser, "|");
      expect (parser, "|");
    }
  body = has_braces ? sw_host_parse_until (parser, "}") : sw_host_parse_ruby_body (parser);
  expect (parser, has_braces ? "}" : "end");
  return sw_host_parser_end_closure (parser, first, body);
}

/* Whether the arguments of a call without brackets begin here. */
static gboolean
is_at_command (const SwHostParser *parser)
{
  const SwLexeme *next = look (parser, 0);

  if (!next->follows_space || next->kind == SW_LEXEME_END || next->kind == SW_LEXEME_WRITE)
    return FALSE;
  if (next->kind == SW_LEXEME_RAGEL)
    return next->piece->kind < SW_PIECE_FHOLD;
  if (next->kind != SW_LEXEME_PUNCT)
    return !is_at (parser, closing_words);
  return is_at (parser, "( [ ->")
         || (is_at (parser, "! ~ - * & ** ::") && !look (parser, 1)->follows_space);
}

static SwHostNode *
parse_call (SwHostParser *parser, const SwLexeme *first, SwHostNode *callee)
{
  gboolean is_lambda = callee->kind == SW_CODE_NAME && g_str_equal (callee->name, "lambda");
  SwHostNode *arguments = NULL, *block = NULL;

  if (is_at (parser, "(") && !parser->at->follows_space)
    {
      parser->at++;
      arguments = sw_host_parse_ruby_arguments (parser, ")");
    }
  else if (is_at_command (parser))
    arguments = sw_host_parse_ruby_arguments (parser, NULL);
  if (is_at (parser, parser->is_in_head ? "{" : "{ do"))
    block = parse_block (parser, first, sw_host_parser_begin_closure (parser, is_lambda));
  if (block != NULL
      && (callee->kind == SW_CODE_NAME ? sw_word_is (callee->name, "lambda proc")
                                       : sw_lexeme_is (first, "Proc")))
    return block;
  return make_ternary (parser, SW_CODE_CALL, first, callee, arguments, block);
}

static SwHostNode *
parse_name (SwHostParser *parser)
{
  const SwLexeme *first = parser->at++;
  SwHostNode *node = make_use (parser, first, first->text);
  gboolean has_brackets = is_at (parser, "(") && !parser->at->follows_space;

  if (sw_lexeme_is (first, "self"))
    node->kind = SW_CODE_SELF;
  else if (first->text[0] == '@' && first->text[1] != '@')
    {
      node->kind = SW_CODE_MEMBER;
      node->a = make_node (parser, SW_CODE_SELF, first, NULL, NULL);
    }
  else if (has_brackets || (look (parser, 0)->kind != SW_LEXEME_PUNCT && is_at_command (parser))
           || (node->declaration == NULL
               && (g_ascii_islower (first->text[0]) || first->text[0] == '_')))
    {
      node->declaration = NULL;
      node = parse_call (parser, first, node);
    }
  if (node->kind == SW_CODE_CALL && sw_lexeme_is (first, "raise fail throw"))
    return make_node (parser, SW_CODE_THROW, first, node->b, NULL);
  return node;
}

gboolean
sw_host_parser_is_at_negative_receiver (const SwHostParser *parser)
{
  return is_at (parser, "-") && look (parser, 1)->kind == SW_LEXEME_NUMBER
         && !look (parser, 1)->follows_space && sw_lexeme_is (look (parser, 2), ". [");
}

static SwHostNode *
parse_primary (SwHostParser *parser)
{
  const SwLexeme *first = parser->at;
  SwHostNode *node = sw_host_parse_literal (parser);

  if (node != NULL || (node = sw_host_parse_ruby_keyword (parser)) != NULL)
    return node;
  if (sw_host_parser_is_at_negative_receiver (parser) && eat (parser, "-"))
    return make_operation (parser, SW_CODE_UNARY, SW_OPERATOR_SUBTRACT, first,
                           sw_host_parse_literal (parser), NULL);
  if (eat (parser, "("))
    {
      node = sw_host_parse_until (parser, ")");
      expect (parser, ")");
      return node->a != NULL && node->a->next == NULL ? node->a : node;
    }
  if (eat (parser, "[ {"))
    return make_typed (parser, SW_CODE_COMPOSITE, first,
                       sw_host_type_plain (first->text[0] == '[' ? SW_TYPE_LIST : SW_TYPE_MAP),
                       sw_host_parse_ruby_arguments (parser, first->text[0] == '[' ? "]" : "}"));
  if (eat (parser, "->"))
    {
      SwDeclaration *closure = sw_host_parser_begin_closure (parser, TRUE);
      gboolean has_brackets = eat (parser, "(");

      closure->parameters = sw_host_parse_ruby_parameters (parser, has_brackets ? ")" : "{ do");
      if (has_brackets)
        expect (parser, ")");
      return parse_block (parser, first, closure);
    }
  eat (parser, "::");
  if (!is_at_name (parser) || is_at (parser, closing_words))
    return give_up (parser);
  return parse_name (parser);
}

static SwHostNode *
parse_method (SwHostParser *parser, const SwLexeme *first, SwHostNode *receiver)
{
  const SwLexeme *mark = parser->at - 1;
  const char *name =
      is_at (parser, "(") ? sw_program_intern (parser->program, "call") : expect_name (parser);
  SwHostNode *node = make_named (parser, SW_CODE_MEMBER, first, name, receiver);

  if (sw_lexeme_is (mark, "::") && g_ascii_isupper (name[0]) && !is_at (parser, "("))
    return node;
  node = parse_call (parser, first, node);
  node->flag = sw_lexeme_is (mark, "&.");
  return node;
}

SwHostNode *
sw_host_parse_ruby_operand (SwHostParser *parser)
{
  const SwLexeme *first = parser->at;
  SwHostNode *node = parse_primary (parser);
  guint depth = parser->depth;

  while (!sw_host_node_is_control (node) && descend (parser))
    if (eat (parser, ". &. ::"))
      node = parse_method (parser, first, node);
    else if (eat (parser, "["))
      {
        node = make_node (parser, SW_CODE_INDEX, first, node,
                          sw_host_parse_ruby_arguments (parser, "]"));
        node->flag = parser->program->has_hash_blocks;
      }
    else
      break;
  parser->depth = depth;
  return node;
}
