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
      target->declaration = sw_host_parser_declare (
          parser,
          sw_host_parser_new_declaration (parser, SW_DECLARATION_VARIABLE, target->name, NULL));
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
  SwHostNode *values, *node;
  gboolean is_range;

  if (eat (parser, "<-"))
    {
      targets->next = sw_host_parse_braced_expression (parser);
      return sw_host_parser_make (parser, SW_CODE_UNKNOWN, first, targets, NULL);
    }
  if (op == SW_OPERATOR_NONE && !is_at (parser, "= := range"))
    return targets;
  parser->at += targets != NULL;
  is_range = eat (parser, "range");
  values = sw_host_parse_go_values (parser);
  if (declares)
    declare_targets (parser, targets);
  if (is_range)
    {
      node = sw_host_parser_make (parser, SW_CODE_EACH, first, targets, NULL);
      node->c = values;
      return node;
    }
  return sw_host_parser_make_operation (
      parser,
      declares || targets == NULL || targets->next != NULL ? SW_CODE_PARALLEL : SW_CODE_ASSIGN, op,
      first, targets, values);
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
put_after (SwHostParser *parser, const SwLexeme *first, SwHostNode *start, SwHostNode *node)
{
  if (start == NULL)
    return node;
  start->next = node;
  return sw_host_parser_make (parser, SW_CODE_BLOCK, first, start, NULL);
}

/* head: (simple? ';')? simple? */
static SwHostNode *
parse_head (SwHostParser *parser, SwHostNode **start)
{
  SwHostNode *test = parse_head_part (parser);

  *start = NULL;
  if (!eat (parser, ";"))
    return test;
  *start = test;
  return parse_head_part (parser);
}

static SwHostNode *
parse_if (SwHostParser *parser, const SwLexeme *first)
{
  SwHostNode *start;
  SwHostNode *test = parse_head (parser, &start);
  SwHostNode *yes = parse_block (parser);
  SwHostNode *no = eat (parser, "else") ? sw_host_parse_statement (parser) : NULL;
  SwHostNode *node = sw_host_parser_make (parser, SW_CODE_IF, first, test, yes);

  node->c = no;
  return put_after (parser, first, start, node);
}

static SwHostNode *
parse_for (SwHostParser *parser, const SwLexeme *first)
{
  SwHostNode *start, *loop;
  SwHostNode *test = parse_head (parser, &start);
  SwHostNode *step = eat (parser, ";") ? parse_head_part (parser) : NULL;
  gboolean is_range = test != NULL && test->kind == SW_CODE_EACH;

  loop = sw_host_parser_make (parser, is_range ? SW_CODE_EACH : SW_CODE_LOOP, first,
                              is_range ? test->a : test, parse_block (parser));
  loop->c = is_range ? test->c : step;
  if (is_range)
    sw_host_parser_assign_in_body (parser, loop);
  return put_after (parser, first, start, loop);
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
  arm = sw_host_parser_make (parser, SW_CODE_ARM, first, labels,
                             sw_host_parse_until (parser, "case default fallthrough }"));
  arm->flag = eat (parser, "fallthrough");
  while (eat (parser, ";"))
    continue;
  parser->scope = scope;
  return arm;
}

static SwHostNode *
parse_switch (SwHostParser *parser, const SwLexeme *first)
{
  SwHostNode *start, *node;
  SwHostNode *subject = parse_head (parser, &start);
  SwHostList arms = { 0 };

  for (expect (parser, "{"); has_more (parser) && !is_at (parser, "}");)
    append (&arms, parse_arm (parser));
  expect (parser, "}");
  node = sw_host_parser_make (parser, SW_CODE_SWITCH, first, subject, arms.first);
  node->flag = TRUE;
  return put_after (parser, first, start, node);
}

static SwHostNode *
parse_compound (SwHostParser *parser)
{
  const SwLexeme *first = parser->at;

  sw_host_parser_open_go_block (parser);
  if (eat (parser, "if"))
    return parse_if (parser, first);
  if (eat (parser, "for"))
    return parse_for (parser, first);
  if (eat (parser, "switch"))
    return parse_switch (parser, first);
  return sw_host_parse_braced_block (parser);
}

void
sw_host_parser_open_go_block (SwHostParser *parser)
{
  SwDeclaration *boundary =
      sw_host_parser_new_declaration (parser, SW_DECLARATION_VARIABLE, NULL, NULL);

  boundary->outer = parser->scope;
  parser->scope = boundary;
}

SwHostNode *
sw_host_parse_go_statement (SwHostParser *parser)
{
  const SwDeclaration *scope = parser->scope;
  const SwLexeme *first = parser->at;
  SwHostNode *node;

  if (first->kind == SW_LEXEME_WRITE
      || (first->kind == SW_LEXEME_RAGEL && first->piece->kind >= SW_PIECE_FHOLD))
    return sw_host_parse_ragel (parser);
  if (is_at (parser, "if for switch {"))
    {
      node = parse_compound (parser);
      parser->scope = scope;
      return node;
    }
  if (is_at (parser, "select go defer"))
    return sw_host_parser_give_up (parser);
  if ((node = sw_host_parse_labelled (parser)) != NULL)
    return node;
  if (is_at (parser, "var const type"))
    node = sw_host_parse_go_declaration (parser);
  else if ((node = sw_host_parse_jump (parser)) == NULL)
    node = parse_simple (parser);
  parser->has_failed |= has_more (parser) && !is_at (parser, "; }") && !parser->at->starts_line;
  return node;
}
