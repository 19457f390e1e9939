/* Go's statements. */
#include "engine/host/syntax/parser.h"

SwHostNode *
sw_host_parse_go_values (SwHostParser *parser)
{
  SwHostList list = { 0 };

  do
    append (&list, sw_host_parse_braced_expression (parser));
  while (eat (parser, ","));
  return list.first;
}

/* Whether a variable was declared in the block that the parser is in. */
static gboolean
is_in_same_block (const SwHostParser *parser, const SwDeclaration *local)
{
  const SwDeclaration *other = parser->scope;

  while (other != NULL && other != local && other->name != NULL)
    other = other->outer;
  return other == local && local != NULL;
}

/* := declares those of its names that are new in this block. */
static void
declare_targets (SwHostParser *parser, SwHostNode *targets)
{
  for (SwHostNode *target = targets; target != NULL; target = target->next)
    {
      parser->has_failed |= target->kind != SW_CODE_NAME;
      if (parser->has_failed || is_in_same_block (parser, target->declaration))
        continue;
      target->kind = SW_CODE_DECLARE;
      target->declaration = sw_host_parser_declare (parser, make_variable (parser, target->name));
      target->declaration->is_inferred = TRUE;
    }
}

/* simple: values (ASSIGN 'range'? values)? */
static SwHostNode *
parse_simple (SwHostParser *parser)
{
  const SwLexeme *first = parser->at;
  SwHostNode *targets = is_at (parser, "range") ? NULL : sw_host_parse_go_values (parser);
  gboolean declares = is_at (parser, ":=");
  SwHostOperator op = sw_find_operator (look (parser, 0)->text, TRUE);
  SwHostNode *values;
  gboolean is_range;

  if (eat (parser, "<-"))
    {
      targets->next = sw_host_parse_braced_expression (parser);
      return make_node (parser, SW_CODE_UNKNOWN, first, targets, NULL);
    }
  if (op == SW_OPERATOR_NONE && !is_at (parser, "= := range"))
    return targets;
  parser->at += targets != NULL;
  is_range = eat (parser, "range");
  values = sw_host_parse_go_values (parser);
  if (declares)
    declare_targets (parser, targets);
  if (is_range)
    return make_ternary (parser, SW_CODE_EACH, first, targets, NULL, values);
  return make_operation (parser,
                         declares || targets == NULL || targets->next != NULL ? SW_CODE_PARALLEL
                                                                              : SW_CODE_ASSIGN,
                         op, first, targets, values);
}

static SwHostNode *
parse_head_part (SwHostParser *parser)
{
  SwHostNode *node;

  parser->is_in_head = TRUE;
  node = is_at (parser, "; {") ? NULL : parse_simple (parser);
  parser->is_in_head = FALSE;
  return node;
}

static SwHostNode *
parse_block (SwHostParser *parser)
{
  const SwDeclaration *scope = parser->scope;
  SwHostNode *block;

  sw_host_parser_open_go_block (parser);
  block = sw_host_parse_braced_block (parser);
  parser->scope = scope;
  return block;
}

static SwHostNode *
parse_arm (SwHostParser *parser)
{
  const SwLexeme *first = parser->at;
  const SwDeclaration *scope = parser->scope;
  SwHostNode *labels = NULL, *arm;

  if (!eat (parser, "default"))
    {
      expect (parser, "case");
      labels = sw_host_parse_go_values (parser);
    }
  expect (parser, ":");
  sw_host_parser_open_go_block (parser);
  arm = make_node (parser, SW_CODE_ARM, first, labels,
                   sw_host_parse_until (parser, "case default fallthrough }"));
  arm->flag = eat (parser, "fallthrough");
  while (eat (parser, ";"))
    continue;
  parser->scope = scope;
  return arm;
}

/* Reads from after the test of a `for`. */
static SwHostNode *
parse_loop (SwHostParser *parser, const SwLexeme *first, SwHostNode *test)
{
  SwHostNode *step = eat (parser, ";") ? parse_head_part (parser) : NULL;
  SwHostNode *loop;

  if (test == NULL || test->kind != SW_CODE_EACH)
    return make_ternary (parser, SW_CODE_LOOP, first, test, parse_block (parser), step);
  loop = make_ternary (parser, SW_CODE_EACH, first, test->a, parse_block (parser), test->c);
  sw_host_parser_assign_in_body (parser, loop);
  return loop;
}

/* compound: block | ('if' | 'for' | 'switch') (simple? ';')? simple? ... */
static SwHostNode *
parse_compound (SwHostParser *parser)
{
  const SwLexeme *first = parser->at;
  SwHostNode *start = NULL, *test, *node;

  sw_host_parser_open_go_block (parser);
  if (!eat (parser, "if for switch"))
    return sw_host_parse_braced_block (parser);
  test = parse_head_part (parser);
  if (eat (parser, ";"))
    {
      start = test;
      test = parse_head_part (parser);
    }
  if (sw_lexeme_is (first, "for"))
    node = parse_loop (parser, first, test);
  else if (sw_lexeme_is (first, "switch"))
    node = sw_host_parse_arms (parser, first, test, parse_arm);
  else
    {
      SwHostNode *yes = parse_block (parser);

      node = make_ternary (parser, SW_CODE_IF, first, test, yes,
                           eat (parser, "else") ? sw_host_parse_statement (parser) : NULL);
    }
  return make_sequence (parser, first, start, node);
}

void
sw_host_parser_open_go_block (SwHostParser *parser)
{
  SwDeclaration *boundary = make_variable (parser, NULL);

  boundary->outer = parser->scope;
  parser->scope = boundary;
}

SwHostNode *
sw_host_parse_go_statement (SwHostParser *parser)
{
  const SwDeclaration *scope = parser->scope;
  const SwLexeme *first = parser->at;
  SwHostNode *node;

  if (sw_lexeme_is_statement (first))
    return sw_host_parse_ragel (parser);
  if (is_at (parser, "if for switch {"))
    {
      node = parse_compound (parser);
      parser->scope = scope;
      return node;
    }
  if (is_at (parser, "select go defer"))
    return give_up (parser);
  if ((node = sw_host_parse_labelled (parser)) != NULL)
    return node;
  if (is_at (parser, "var const type"))
    node = sw_host_parse_go_declaration (parser);
  else if ((node = sw_host_parse_jump (parser)) == NULL)
    node = parse_simple (parser);
  parser->has_failed |= has_more (parser) && !is_at (parser, "; }") && !parser->at->starts_line;
  return node;
}
