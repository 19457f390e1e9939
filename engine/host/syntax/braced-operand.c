/* The operands of C, C++, D, Java, C# and Go. */
#include "engine/host/syntax/parser.h"

/* A copy of each variable that a C++ lambda captures by value hides the variable inside it. */
static SwHostNode *
declare_copies (SwHostParser *parser, SwLexemes captures, SwLexemes body)
{
  gboolean copies_all = sw_lexeme_is (captures.first, "=");
  SwLexemes names = copies_all ? body : captures;
  SwHostList copies = { 0 };

  for (const SwLexeme *name = names.first; name < names.end; name++)
    {
      SwDeclaration *local = find_local (parser, name->text);
      gboolean is_shared = FALSE;
      SwHostNode *copy;

      for (const SwLexeme *at = captures.first; at < captures.end; at++)
        is_shared |= at->text == name->text && sw_lexeme_is (at - 1, "&");
      if (name->kind != SW_LEXEME_NAME || local == NULL || local->function == parser->function
          || local->kind != SW_DECLARATION_VARIABLE || local->is_static || is_shared)
        continue;
      copy = make_node (parser, SW_CODE_DECLARE, name, make_use (parser, name, name->text), NULL);
      copy->declaration = make_variable (parser, name->text);
      copy->declaration->is_inferred = copy->declaration->is_static = TRUE;
      sw_host_parser_declare (parser, copy->declaration);
      append (&copies, copy);
    }
  return copies.first;
}

/* lambda: '[' captures ']' ('(' parameters ')')? ... block */
static SwHostNode *
parse_lambda (SwHostParser *parser)
{
  const SwLexeme *first = parser->at;
  SwLexemes captures = skip_inside (parser);
  SwDeclaration *closure = sw_host_parser_begin_closure (parser, TRUE);
  SwHostNode *copies, *node;
  gboolean is_mutable;

  for (const SwLexeme *at = captures.first + 1; at < captures.end; at++)
    parser->has_failed |= sw_lexeme_is (at, "= ( {") || sw_lexeme_is (at - 1, "*");
  if (is_at (parser, "("))
    closure->parameters = sw_host_parse_braced_parameters (parser, skip_inside (parser));
  is_mutable = is_at (parser, "mutable");
  skip_to (parser, "{");
  copies = declare_copies (
      parser, captures, (SwLexemes){ parser->at, sw_lexeme_skip_group (parser->at, parser->end) });
  node = sw_host_parser_end_closure (parser, first, sw_host_parse_braced_block (parser));
  /* Each copy of a mutable lambda has values of its own, which are not told apart. */
  for (SwHostNode *copy = copies; copy != NULL && is_mutable; copy = copy->next)
    copy->a = NULL;
  node->a = copies;
  return node;
}

/* Java's and C#'s: (NAME | '(' parameters ')') ARROW (block | assignment) */
static SwHostNode *
parse_arrow_lambda (SwHostParser *parser)
{
  const SwLexeme *first = parser->at;
  SwDeclaration *closure = sw_host_parser_begin_closure (parser, TRUE);
  SwDeclaration **last = &closure->parameters;
  SwHostNode *body;

  for (skip (parser); first < parser->at; first++)
    if (first->kind == SW_LEXEME_NAME && sw_lexeme_is (first + 1, ", ) -> =>"))
      {
        *last = sw_host_parser_declare (parser, make_variable (parser, first->text));
        last = &(*last)->next;
      }
  parser->at++;
  body = is_at (parser, "{") ? sw_host_parse_braced_block (parser)
                             : make_node (parser, SW_CODE_RETURN, first,
                                          sw_host_parse_braced_assignment (parser), NULL);
  return sw_host_parser_end_closure (parser, first, body);
}

/* Objective-C's: '[' receiver NAME (':' argument (NAME? (':' | ',') argument)*)? ']' */
static SwHostNode *
parse_message (SwHostParser *parser)
{
  const SwLexeme *first = parser->at++;
  SwHostNode *receiver = sw_host_parse_braced_unary (parser);
  SwHostNode *method = make_named (parser, SW_CODE_MEMBER, first, expect_name (parser), receiver);
  SwHostList arguments = { 0 };

  while (eat (parser, ": ,"))
    {
      append (&arguments, sw_host_parse_braced_assignment (parser));
      parser->at += is_at_name (parser);
    }
  expect (parser, "]");
  return make_node (parser, SW_CODE_CALL, first, method, arguments.first);
}

/* new: 'new' type ('[' expression? ']')* ('(' arguments ')')? composite? */
static SwHostNode *
parse_new (SwHostParser *parser, const SwLexeme *first)
{
  SwDeclaration common = { 0 };
  SwHostNode *length = NULL, *arguments = NULL, *node;

  sw_host_parse_specifiers (parser, &common);
  while (eat (parser, "*"))
    common.type = make_type (parser, SW_TYPE_POINTER, common.type);
  if (is_at (parser, "["))
    length = sw_host_parse_whole_expression (parser, skip_inside (parser));
  while (is_at (parser, "["))
    skip (parser), common.type = NULL;
  if (is_at (parser, "{") && parser->host != SW_HOST_C)
    return sw_host_parse_braced_composite (parser, first, common.type);
  if (eat (parser, "( {"))
    arguments =
        sw_host_parse_braced_arguments (parser, sw_lexeme_is (parser->at - 1, "(") ? ")" : "}");
  parser->has_failed |= is_at (parser, "{");
  node = make_node (parser, SW_CODE_NEW, first, length, arguments);
  node->type = length != NULL ? make_type (parser, SW_TYPE_SLICE, common.type) : common.type;
  return node;
}

/* A conversion that is written like a call, after its type. */
static SwHostNode *
parse_conversion (SwHostParser *parser, const SwLexeme *first, const SwHostType *type)
{
  if (is_at (parser, "{"))
    return sw_host_parse_braced_composite (parser, first, type);
  return make_typed (parser, SW_CODE_CAST, first, type,
                     eat (parser, "(") ? sw_host_parse_braced_arguments (parser, ")") : NULL);
}

static SwHostNode *
parse_go_operand (SwHostParser *parser)
{
  const SwLexeme *first = parser->at;
  SwDeclaration *closure;

  if (!eat (parser, "func"))
    return parse_conversion (parser, first, sw_host_parse_go_type (parser));
  closure = sw_host_parser_begin_closure (parser, TRUE);
  sw_host_parse_go_signature (parser, closure);
  sw_host_parser_open_go_function (parser, closure);
  return sw_host_parser_end_closure (parser, first, sw_host_parse_braced_block (parser));
}

static SwHostNode *
parse_name (SwHostParser *parser)
{
  const SwLexeme *first = parser->at;
  gboolean is_go = parser->host == SW_HOST_GO;
  const SwHostType *type;

  if (find_local (parser, first->text) != NULL && !sw_lexeme_is (first + 1, "::"))
    return make_use (parser, first, expect_name (parser));
  if (is_at (parser, "if else for while do switch case default return break continue goto"))
    return give_up (parser);
  if (!is_go && eat (parser, "this super"))
    return make_node (parser, SW_CODE_SELF, first, NULL, NULL);
  if (!is_go && look (parser, 1)->kind == SW_LEXEME_NAME && eat (parser, "new"))
    return parse_new (parser, first);
  if (!is_go && eat (parser, "throw"))
    return make_node (parser, SW_CODE_THROW, first,
                      is_at (parser, "; ) :") ? NULL : sw_host_parse_braced_assignment (parser),
                      NULL);
  if (eat (parser, "static_cast reinterpret_cast const_cast dynamic_cast"))
    {
      expect (parser, "<");
      type = sw_host_parse_type_name (parser);
      skip_to (parser, "(");
      return parse_conversion (parser, first, type);
    }
  if (parser->host == SW_HOST_C && is_at (parser, "int char short long unsigned signed"))
    {
      SwDeclaration common = { 0 };

      sw_host_parse_specifiers (parser, &common);
      return parse_conversion (parser, first, common.type);
    }
  if (is_at (parser, "::"))
    return make_named (parser, SW_CODE_NAME, first, sw_host_parse_path (parser, FALSE), NULL);
  return make_use (parser, first,
                   parser->host == SW_HOST_C ? sw_host_parse_path (parser, FALSE)
                                             : expect_name (parser));
}

static SwHostNode *
parse_brackets (SwHostParser *parser)
{
  const SwLexeme *first = parser->at++;
  gboolean was_in_head = parser->is_in_head;
  SwHostNode *node;

  parser->is_in_head = FALSE;
  node = is_at (parser, "{") ? sw_host_parse_braced_block (parser)
                             : sw_host_parse_braced_expression (parser);
  parser->is_in_head = was_in_head;
  expect (parser, ")");
  node->is_macro |= first->opens_macro && parser->at[-1].closes_macro
                    && sw_span_equal (first->span, parser->at[-1].span);
  return node;
}

SwHostNode *
sw_host_parse_braced_primary (SwHostParser *parser)
{
  SwHostNode *literal = sw_host_parse_literal (parser);
  SwHostParser after = *parser;

  if (literal != NULL)
    return literal;
  skip (&after);
  if (parser->host == SW_HOST_GO && is_at (parser, "func [ map chan struct interface"))
    return parse_go_operand (parser);
  if (parser->host != SW_HOST_C && is_at (&after, parser->host == SW_HOST_JAVA ? "->" : "=>")
      && !parser->is_in_head)
    return parse_arrow_lambda (parser);
  if (is_at_name (parser) || is_at (parser, "::"))
    return parse_name (parser);
  if (is_at (parser, "("))
    return parse_brackets (parser);
  if (is_at (parser, "{"))
    return sw_host_parse_braced_composite (parser, parser->at, NULL);
  if (parser->host == SW_HOST_C && is_at (parser, "["))
    return is_at (&after, "( { mutable") ? parse_lambda (parser) : parse_message (parser);
  if (parser->host == SW_HOST_C && eat (parser, "@"))
    return sw_host_parse_braced_primary (parser);
  return give_up (parser);
}
