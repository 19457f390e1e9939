/* The statements of C, C++, D, Java and C#. */
#include "engine/host/syntax/parser.h"

/* Ends a block with a call of the destructor of each object that it declares. */
static SwHostNode *
add_destructors (SwHostParser *parser, const SwDeclaration *scope, SwHostNode *statements)
{
  const SwLexeme *brace = parser->at - 1;
  SwHostNode **last = &statements;

  while (*last != NULL)
    last = &(*last)->next;
  for (const SwDeclaration *local = parser->scope; local != scope && local != NULL;
       local = local->outer)
    {
      const SwHostType *type = sw_program_resolve (parser->program, local->type);
      SwHostNode *object;

      if (type == NULL || !type->has_destructor || local->kind != SW_DECLARATION_VARIABLE)
        continue;
      object = make_use (parser, brace, local->name);
      *last = make_node (parser, SW_CODE_CALL, brace,
                         make_named (parser, SW_CODE_MEMBER, brace,
                                     sw_program_intern (parser->program, "~"), object),
                         NULL);
      last = &(*last)->next;
    }
  return statements;
}

SwHostNode *
sw_host_parse_braced_block (SwHostParser *parser)
{
  const SwLexeme *first = parser->at;
  const SwDeclaration *scope = parser->scope;
  SwHostNode *statements;

  expect (parser, "{");
  statements = sw_host_parse_until (parser, "}")->a;
  expect (parser, "}");
  if (parser->program->is_cxx && !parser->has_failed)
    statements = add_destructors (parser, scope, statements);
  parser->scope = scope;
  return make_node (parser, SW_CODE_BLOCK, first, statements, NULL);
}

/* The last statement of an action or a block may lack its semicolon, as a macro's argument does. */
static void
end_statement (SwHostParser *parser)
{
  if (has_more (parser) && !is_at (parser, "}") && !sw_lexeme_is_statement (parser->at - 1))
    expect (parser, ";");
}

static SwHostNode *
parse_body (SwHostParser *parser)
{
  const SwLexeme *first = parser->at;
  SwHostNode *body = sw_host_parse_statement (parser);

  return body != NULL ? body : make_node (parser, SW_CODE_BLOCK, first, NULL, NULL);
}

/* Without the semicolon. */
static SwHostNode *
parse_declaration (SwHostParser *parser)
{
  const SwLexeme *first = parser->at;
  SwDeclaration common = { SW_DECLARATION_VARIABLE };
  SwHostList list = { 0 };

  sw_host_parse_specifiers (parser, &common);
  do
    {
      SwDeclaration *declaration = sw_host_parse_declarator (parser, &common);
      SwHostParser inner = *parser;
      SwHostNode *value = NULL, *arguments = NULL;

      if (declaration->name == NULL || declaration->is_extern)
        continue;
      sw_host_parser_declare (parser, declaration);
      if (declaration->head.first != NULL)
        {
          inner.at = declaration->head.first;
          arguments = sw_host_parse_braced_arguments (&inner, ")");
          parser->has_failed |= inner.has_failed || is_at (parser, "{");
        }
      if (eat (parser, "=") || is_at (parser, "{"))
        value = sw_host_parse_braced_assignment (parser);
      declaration->is_parsed = TRUE;
      /* The variables of the function that runs the machine are its input, and not its code. */
      if (declaration->is_constant || declaration->is_static
          || declaration->kind == SW_DECLARATION_TYPE)
        sw_host_parser_outline (parser, declaration, first);
      if (declaration->is_static)
        declaration->body = value;
      else if (declaration->kind == SW_DECLARATION_VARIABLE)
        append (&list, make_node (parser, SW_CODE_DECLARE, first, value, arguments))->declaration =
            declaration;
    }
  while (eat (parser, ","));
  return list.first != NULL && list.first == list.last
             ? list.first
             : make_node (parser, SW_CODE_BLOCK, first, list.first, NULL);
}

/* auto [a, b] = value, whose names get copies that are not known. */
static SwHostNode *
parse_structured_binding (SwHostParser *parser)
{
  const SwLexeme *first = parser->at;
  SwHostList list = { 0 };

  parser->at += 2;
  do
    {
      SwDeclaration *name = make_variable (parser, expect_name (parser));

      name->is_parsed = TRUE;
      append (&list, make_node (parser, SW_CODE_DECLARE, first, NULL, NULL))->declaration =
          sw_host_parser_declare (parser, name);
    }
  while (eat (parser, ","));
  expect (parser, "]");
  expect (parser, "=");
  append (&list, sw_host_parse_braced_assignment (parser));
  /* Parts of anything but a call's result might be pointers to the machine. */
  parser->has_failed |= list.last->kind != SW_CODE_CALL;
  return make_node (parser, SW_CODE_BLOCK, first, list.first, NULL);
}

static SwHostNode *
parse_simple (SwHostParser *parser)
{
  if (is_at (parser, "auto") && is_next (parser, "["))
    return parse_structured_binding (parser);

  return sw_host_parser_is_at_declaration (parser) ? parse_declaration (parser)
                                                   : sw_host_parse_braced_expression (parser);
}

/* test: '(' (simple ';')? simple ')'. A declaration's value is its variable's. */
static SwHostNode *
parse_test (SwHostParser *parser)
{
  const SwLexeme *first;
  SwHostNode *test;

  expect (parser, "(");
  first = parser->at;
  test = parser->program->is_cxx && sw_host_parser_is_at_type (parser)
             ? parse_simple (parser)
             : sw_host_parse_braced_expression (parser);
  if (eat (parser, ";"))
    test = make_sequence (parser, first, test, sw_host_parse_braced_expression (parser));
  expect (parser, ")");
  return test;
}

static SwHostNode *
parse_if (SwHostParser *parser, const SwLexeme *first)
{
  SwHostNode *test = NULL, *yes;

  eat (parser, "constexpr");
  if (sw_lexeme_is (first, "if"))
    test = parse_test (parser);
  else if (is_at (parser, "("))
    skip (parser);
  yes = parse_body (parser);
  /* Ragel's statements take their semicolon with them, and a macro may add one more. */
  if (is_at (parser, ";") && is_next (parser, "else"))
    parser->at++;
  return make_ternary (parser, SW_CODE_IF, first, test, yes,
                       eat (parser, "else") ? parse_body (parser) : NULL);
}

/* The statements between an #if and its #endif, which declare into the scope around them. */
static SwHostNode *
parse_conditional (SwHostParser *parser)
{
  const SwLexeme *first = parser->at++;
  SwHostNode *yes = sw_host_parse_until (parser, "#else #endif }");
  SwHostNode *no = NULL;

  if (g_str_equal (look (parser, 0)->text, "#else"))
    {
      parser->at++;
      no = sw_host_parse_until (parser, "#endif }");
    }
  parser->has_failed |=
      !g_str_equal (first->text, "#if") || !g_str_equal (look (parser, 0)->text, "#endif");
  parser->at += !parser->has_failed;
  return make_ternary (parser, SW_CODE_IF, first, NULL, yes, no);
}

/* for: '(' simple? (';' expression? ';' expression? | (':' | 'in') expression) ')' statement */
static SwHostNode *
parse_for (SwHostParser *parser, const SwLexeme *first)
{
  SwHostNode *start, *test, *step, *loop;

  expect (parser, "(");
  start = is_at (parser, ";") ? NULL : parse_simple (parser);
  if (eat (parser, ": in") || (sw_lexeme_is (first, "foreach") && eat (parser, ";")))
    {
      SwHostNode *items = sw_host_parse_braced_expression (parser);

      expect (parser, ")");
      return make_ternary (parser, SW_CODE_EACH, first, start, parse_body (parser), items);
    }
  expect (parser, ";");
  test = is_at (parser, ";") ? NULL : sw_host_parse_braced_expression (parser);
  expect (parser, ";");
  step = is_at (parser, ")") ? NULL : sw_host_parse_braced_expression (parser);
  expect (parser, ")");
  loop = make_ternary (parser, SW_CODE_LOOP, first, test, parse_body (parser), step);
  return make_sequence (parser, first, start, loop);
}

static SwHostNode *
parse_do (SwHostParser *parser, const SwLexeme *first)
{
  SwHostNode *body = parse_body (parser);
  SwHostNode *loop;

  expect (parser, "while");
  loop = make_node (parser, SW_CODE_LOOP, first, parse_test (parser), body);
  loop->flag = TRUE;
  end_statement (parser);
  return loop;
}

/* arm: ('case' labels | 'default') (':' statement* | '->' statement) */
static SwHostNode *
parse_arm (SwHostParser *parser)
{
  const SwLexeme *first = parser->at;
  SwHostList labels = { 0 };
  SwHostNode *arm;

  parser->is_in_head = TRUE;
  if (!eat (parser, "default"))
    for (expect (parser, "case"); has_more (parser) && !is_at (parser, ": ->"); eat (parser, ","))
      {
        const SwLexeme *start = parser->at;
        SwHostNode *label = sw_host_parse_braced_assignment (parser);

        if (eat (parser, "..."))
          label = make_node (parser, SW_CODE_RANGE, start, label,
                             sw_host_parse_braced_assignment (parser));
        append (&labels, label);
      }
  parser->is_in_head = FALSE;
  if (eat (parser, "->"))
    return make_node (parser, SW_CODE_ARM, first, labels.first, parse_body (parser));
  expect (parser, ":");
  arm = make_node (parser, SW_CODE_ARM, first, labels.first,
                   sw_host_parse_until (parser, "case default }"));
  arm->flag = TRUE;
  return arm;
}

/* A case inside one of its switch's statements, as in Duff's device. */
static gboolean
is_inner_label (const SwHostNode *node, G_GNUC_UNUSED gpointer unused)
{
  return node->kind == SW_CODE_UNREAD && sw_lexeme_is (node->lexemes.first, "case default");
}

SwHostNode *
sw_host_parse_arms (SwHostParser *parser, const SwLexeme *first, SwHostNode *subject,
                    SwParseFunc parse_one)
{
  SwHostList arms = { 0 };
  SwHostNode *node;

  for (expect (parser, "{"); has_more (parser) && !is_at (parser, "}");)
    append (&arms, parse_one (parser));
  expect (parser, "}");
  node = make_node (parser, SW_CODE_SWITCH, first, subject, arms.first);
  node->flag = TRUE;
  return node;
}

static SwHostNode *
parse_try (SwHostParser *parser, const SwLexeme *first)
{
  SwHostNode *body = sw_host_parse_braced_block (parser);
  SwHostList handlers = { 0 };

  while (eat (parser, "catch"))
    {
      if (is_at (parser, "("))
        sw_host_parse_braced_parameters (parser, skip_inside (parser));
      append (&handlers, sw_host_parse_braced_block (parser));
    }
  return make_ternary (parser, SW_CODE_TRY, first, body, handlers.first,
                       eat (parser, "finally") ? sw_host_parse_braced_block (parser) : NULL);
}

/* Those that open a scope for what their heads declare. NULL if there is none here. */
static SwHostNode *
parse_compound (SwHostParser *parser)
{
  const SwLexeme *first = parser->at;
  SwHostNode *test;

  if (eat (parser, parser->host == SW_HOST_D ? "if version debug" : "if"))
    return parse_if (parser, first);
  if (eat (parser, parser->host == SW_HOST_C ? "for" : "for foreach"))
    return parse_for (parser, first);
  if (eat (parser, "do"))
    return parse_do (parser, first);
  if (eat (parser, "switch"))
    {
      SwHostNode *node = sw_host_parse_arms (parser, first, parse_test (parser), parse_arm);

      parser->has_failed |= sw_host_node_find (node, is_inner_label, NULL) != NULL;
      return node;
    }
  if (is_next (parser, "{") && eat (parser, "try"))
    return parse_try (parser, first);
  if (parser->host == SW_HOST_JAVA && is_next (parser, "(") && eat (parser, "synchronized"))
    {
      test = parse_test (parser);
      return make_sequence (parser, first, test, sw_host_parse_braced_block (parser));
    }
  if (!eat (parser, "while"))
    return is_at (parser, "{") ? sw_host_parse_braced_block (parser) : NULL;
  test = parse_test (parser);
  return make_node (parser, SW_CODE_LOOP, first, test, parse_body (parser));
}

SwHostNode *
sw_host_parse_jump (SwHostParser *parser)
{
  const SwLexeme *first = parser->at;
  gboolean is_bare = is_next (parser, "; }") || look (parser, 1)->kind == SW_LEXEME_END;
  const char *label;

  if (eat (parser, "return"))
    return make_node (parser, SW_CODE_RETURN, first,
                      is_bare                      ? NULL
                      : parser->host == SW_HOST_GO ? sw_host_parse_go_values (parser)
                                                   : sw_host_parse_braced_expression (parser),
                      NULL);
  if (!eat (parser, "goto break continue"))
    return NULL;
  label = is_bare ? NULL : expect_name (parser);
  parser->has_failed |= is_bare && sw_lexeme_is (first, "goto");
  return make_named (parser,
                     sw_lexeme_is (first, "goto")    ? SW_CODE_GOTO
                     : sw_lexeme_is (first, "break") ? SW_CODE_BREAK
                                                     : SW_CODE_CONTINUE,
                     first, label, NULL);
}

SwHostNode *
sw_host_parse_labelled (SwHostParser *parser)
{
  const SwLexeme *first = parser->at;
  SwHostNode *label, *block;

  if (first->kind != SW_LEXEME_NAME || !is_next (parser, ":") || is_at (parser, "default"))
    return NULL;
  parser->at += 2;
  label = make_named (parser, SW_CODE_LABEL, first, first->text, NULL);
  label->next = is_at (parser, "} case default") ? NULL : sw_host_parse_statement (parser);
  block = make_named (parser, SW_CODE_BLOCK, first, first->text, label);
  for (SwHostNode *loop = label->next; loop != NULL; loop = loop->next != NULL ? loop->next
                                                            : loop->kind == SW_CODE_BLOCK ? loop->a
                                                                                          : NULL)
    if (loop->kind == SW_CODE_LOOP || loop->kind == SW_CODE_EACH)
      loop->name = first->text;
  return block;
}

SwHostNode *
sw_host_parse_braced_statement (SwHostParser *parser)
{
  const SwLexeme *first = parser->at;
  const SwDeclaration *scope = parser->scope;
  SwHostNode *node;

  while (parser->host == SW_HOST_C && is_at (parser, "[") && is_next (parser, "["))
    skip (parser);
  if (first->kind == SW_LEXEME_CONDITIONAL)
    return parse_conditional (parser);
  if (parser->at > first && eat (parser, ";"))
    return NULL;

  if (sw_lexeme_is_statement (first))
    return sw_host_parse_ragel (parser);
  node = parse_compound (parser);
  parser->scope = scope;
  if (node != NULL || (node = sw_host_parse_labelled (parser)) != NULL)
    return node;
  if ((is_at (parser, "using") && look (parser, 1)->kind == SW_LEXEME_NAME)
      || (parser->host == SW_HOST_JAVA && eat (parser, "assert")))
    skip_to (parser, ";");
  else if ((node = sw_host_parse_jump (parser)) == NULL)
    node = parse_simple (parser);
  end_statement (parser);
  return node;
}
