/* What C, C++, D, Java and C# declare at the top level and in records. Bodies are only delimited.
 */
#include "engine/host/syntax/parser.h"

void
sw_host_parse_enumerators (SwHostParser *parser, const char *type_name)
{
  const SwLexeme *list = parser->at;
  const SwDeclaration *previous = NULL;
  gboolean is_countable = TRUE;
  gint64 number = 0;

  for (; has_more (parser) && !is_at (parser, ";"); eat (parser, ","))
    {
      const SwLexeme *first = parser->at;
      SwHostDefinition *definition;
      SwDeclaration *constant = make_declaration (
          parser, parser->host == SW_HOST_JAVA ? SW_DECLARATION_SYMBOL : SW_DECLARATION_CONSTANT,
          parser->at->text, sw_host_type_integer (32, FALSE));

      if (parser->at++->kind != SW_LEXEME_NAME)
        {
          is_countable = FALSE;
          continue;
        }
      /* A macro that was not expanded may stand for any number of constants. */
      is_countable &= parser->host == SW_HOST_JAVA || !is_at (parser, "(");
      constant->owner = type_name;
      constant->is_parsed = TRUE;
      skip_to (parser, "= , ;");
      if (eat (parser, "="))
        {
          constant->body = sw_host_parse_whole_expression (parser, skip_to (parser, ","));
          previous = constant;
          is_countable = TRUE;
          number = 0;
        }
      else if (is_countable)
        {
          constant->previous = previous;
          constant->number = number;
        }
      else
        constant->body = make_node (parser, SW_CODE_UNKNOWN, parser->at, NULL, NULL);
      number++;
      sw_host_parser_declare (parser, constant);
      definition = sw_host_parser_outline (parser, constant, is_countable ? first : list);
      if (definition != NULL)
        {
          definition->has_value = TRUE;
          definition->follows = constant->previous != NULL ? constant->previous->name : NULL;
          definition->number = constant->number;
        }
    }
}

/* Reads from after the parameters. A constructor's initialisers are passed over. */
static void
finish_function (SwHostParser *parser, SwDeclaration *function)
{
  gboolean has_initialisers = FALSE;

  while (has_more (parser) && !is_at (parser, ";")
         && (!is_at (parser, "{") || (has_initialisers && parser->at[-1].kind == SW_LEXEME_NAME)))
    {
      has_initialisers |= is_at (parser, ":");
      function->is_virtual |= is_at (parser, "override");
      function->is_constant |= is_at (parser, "const");
      skip (parser);
    }
  if (is_at (parser, "{"))
    function->code = skip_inside (parser);
  function->kind = SW_DECLARATION_FUNCTION;
  function->owner = function->owner != NULL ? function->owner : parser->owner;
  if (parser->function == NULL)
    sw_program_declare (parser->program, function);
}

static void
parse_width (SwHostParser *parser, SwDeclaration *field)
{
  const SwHostType *type = sw_program_resolve (parser->program, field->type);
  SwHostNode *width = sw_host_parse_whole_expression (parser, skip_to (parser, ", ; ="));
  SwHostType *narrow = make_type (parser, SW_TYPE_INTEGER, NULL);

  if (sw_host_type_is (type, SW_TYPE_BOOLEAN))
    return;
  field->type = narrow;
  if (sw_host_type_is (type, SW_TYPE_INTEGER) && width->kind == SW_CODE_NUMBER && width->number > 0
      && width->number <= 64)
    *narrow = (SwHostType){ SW_TYPE_INTEGER, (guint) width->number,
                            .is_unsigned = type->is_unsigned, .item = type };
  else
    narrow->kind = SW_TYPE_FLOAT; /* whose values are never known */
}

/* Returns where the record's next field goes. */
static SwDeclaration **
parse_declaration (SwHostParser *parser, SwDeclaration **last)
{
  const SwLexeme *first = parser->at;
  SwDeclaration common = { SW_DECLARATION_VARIABLE };

  sw_host_parse_specifiers (parser, &common);
  if (parser->host != SW_HOST_C && sw_lexeme_is (parser->at - 1, "}"))
    return last;
  do
    {
      SwDeclaration *declaration = sw_host_parse_declarator (parser, &common);

      parser->has_failed |=
          parser->program->is_cxx && g_strcmp0 (declaration->name, "operator") == 0;
      if (declaration->head.first != NULL && declaration->kind != SW_DECLARATION_TYPE)
        {
          gboolean is_followed = !is_at (parser, "{ ; : const noexcept override throws");

          finish_function (parser, declaration);
          sw_host_parser_outline (parser, declaration, first);
          /* What looks like its name may be an unknown macro before another declaration. */
          if (is_followed)
            sw_host_parser_outline (parser, NULL, first);
          return last;
        }
      if (eat (parser, ":"))
        parse_width (parser, declaration);
      if (eat (parser, "=") || (is_at (parser, "{") && parser->program->is_cxx))
        declaration->code = skip_to (parser, ", ;");
      declaration->owner = declaration->owner != NULL ? declaration->owner : parser->owner;
      sw_host_parser_outline (parser, declaration, first);
      if (last == NULL || declaration->is_static || declaration->kind == SW_DECLARATION_TYPE)
        sw_host_parser_declare (parser, declaration);
      else if (declaration->name != NULL
               || (sw_host_type_is (common.type, SW_TYPE_RECORD) && common.type->name == NULL))
        {
          *last = declaration;
          last = &declaration->next;
        }
    }
  while (eat (parser, ","));
  expect (parser, ";");
  return last;
}

/* Whatever has a body is kept as a function with no name, since it may hold a write statement or
 * assign a variable. */
static void
pass_unknown (SwHostParser *parser)
{
  skip_to (parser, "{ ;");
  if (is_at (parser, "{"))
    finish_function (parser, make_declaration (parser, SW_DECLARATION_FUNCTION, NULL, NULL));
  else
    skip (parser);
}

/* A macro of a header that was not read, alone on its line. */
static gboolean
is_lone_macro (const SwHostParser *parser, const SwLexeme *first)
{
  return parser->host == SW_HOST_C && first->kind == SW_LEXEME_NAME && first->starts_line
         && (g_str_has_suffix (first->text, "_DECLS") || g_str_has_prefix (first->text, "Q_"));
}

/* Passes over what declares nothing. A namespace's braces are passed over one at a time. */
static gboolean
pass_other (SwHostParser *parser)
{
  const SwLexeme *first = parser->at;

  if (first->kind == SW_LEXEME_CONDITIONAL || first->kind == SW_LEXEME_WRITE
      || is_at (parser, "; }") || is_lone_macro (parser, first))
    parser->at++;
  else if ((is_at (parser, "public private protected") && is_next (parser, ":"))
           || (parser->host == SW_HOST_C && is_at (parser, "@")))
    parser->at += look (parser, 1)->kind != SW_LEXEME_END ? 2 : 1;
  else if (is_at (parser, "namespace")
           || (is_at (parser, "extern") && sw_lexeme_is (look (parser, 2), "{")))
    {
      skip_to (parser, "{ ;");
      eat (parser, "{");
    }
  else if (is_at (parser, "using") && sw_lexeme_is (look (parser, 2), "="))
    {
      parser->at += 3;
      sw_host_parser_declare (parser, make_declaration (parser, SW_DECLARATION_TYPE, first[1].text,
                                                        sw_host_parse_type_name (parser)));
      parser->has_failed = FALSE;
    }
  else if (is_at (parser, "using package import module static_assert _Static_assert"))
    skip_to (parser, ";");

  return parser->at > first;
}

/* Operators, destructors and constructors that copy run where no call is written. */
static void
note_special_member (const SwHostParser *parser, SwHostType *record)
{
  SwHostParser inner = *parser;
  SwLexemes head = skip_to (&inner, "( { ; :");

  record->has_operators |= sw_lexemes_find (head, "operator") != NULL;
  for (const SwLexeme *at = head.first; at < head.end; at++)
    record->has_destructor |= sw_lexeme_is (at, "~") && at[1].text == record->name;
  if (head.first < head.end && head.end[-1].text == record->name && eat (&inner, "("))
    {
      eat (&inner, "const");
      record->has_operators |=
          look (&inner, 0)->text == record->name && is_next (&inner, "& const");
    }
}

/* One that stands outside a class is an operator of each class that it takes. */
static void
note_free_operator (const SwHostParser *parser)
{
  SwHostParser inner = *parser;

  skip_to (&inner, "( { ; operator");
  if (!is_at (&inner, "operator"))
    return;
  skip_to (&inner, "( { ;");
  for (SwLexemes words = skip_inside (&inner); words.first < words.end; words.first++)
    {
      const SwHostType *type = sw_program_resolve (
          parser->program, sw_program_find_type (parser->program, words.first->text));

      if (sw_host_type_is (type, SW_TYPE_RECORD))
        ((SwHostType *) type)->has_operators = TRUE;
    }
}

void
sw_host_parse_braced_members (SwHostParser *parser, SwHostType *record)
{
  SwDeclaration **last = record != NULL ? &record->members : NULL;

  parser->owner = record != NULL ? record->name : NULL;
  while (has_more (parser))
    {
      const SwLexeme *first = parser->at;

      if (pass_other (parser))
        continue;
      if (record != NULL && parser->program->is_cxx)
        note_special_member (parser, record);
      else if (parser->program->is_cxx)
        note_free_operator (parser);
      last = parse_declaration (parser, last);
      if (parser->has_failed || parser->at == first)
        {
          parser->has_failed = FALSE;
          parser->at = MAX (first, sw_lexeme_is (parser->at - 1, "}") ? parser->at : first);
          pass_unknown (parser);
          sw_host_parser_outline (parser, NULL, first);
        }
    }
}
