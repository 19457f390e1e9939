/* Go's types and declarations. */
#include "engine/host/syntax/parser.h"

/* fields: (NAME (',' NAME)* type | '*'? path) STRING? ';' */
static void
parse_fields (SwHostParser *parser, SwHostType *record)
{
  SwHostParser inner = *parser;
  SwDeclaration **last = &record->members;

  inner.end = skip_inside (parser).end;
  for (inner.at++; has_more (&inner); skip_to (&inner, ";"), eat (&inner, ";"))
    {
      SwDeclaration **first = last;
      const SwLexeme *start = inner.at;
      gboolean is_embedded = is_at (&inner, "*") || is_next (&inner, "; .")
                             || (look (&inner, 1)->kind != SW_LEXEME_NAME
                                 && look (&inner, 1)->kind != SW_LEXEME_PUNCT);
      const SwHostType *type;

      if (is_at (&inner, ";"))
        continue;
      do
        {
          *last = make_variable (&inner, is_embedded ? NULL : expect_name (&inner));
          last = &(*last)->next;
        }
      while (!is_embedded && eat (&inner, ","));
      type = sw_host_parse_go_type (&inner);
      for (SwDeclaration *field = *first; field != NULL; field = field->next)
        {
          field->type = type;
          sw_host_parser_outline (&inner, field, start);
        }
      if (is_embedded && !inner.has_failed)
        {
          (*first)->name = inner.at[-1].text;
          (*first)->is_embedded = TRUE;
        }
      inner.has_failed = FALSE;
    }
}

static const SwHostType *
parse_named_type (SwHostParser *parser)
{
  const char *name = expect_name (parser);
  const SwHostType *builtin = sw_host_type_find_builtin (SW_HOST_GO, name);

  if (eat (parser, "."))
    {
      expect_name (parser);
      return NULL;
    }
  return builtin != NULL ? builtin : sw_host_parser_name_type (parser, name);
}

static const SwHostType *
parse_type (SwHostParser *parser)
{
  SwHostType *type;

  if (is_at (parser, "["))
    {
      SwLexemes length = skip_inside (parser);

      type = make_type (parser, length.first < length.end ? SW_TYPE_ARRAY : SW_TYPE_SLICE,
                        sw_host_parse_go_type (parser));
      if (length.first < length.end && !sw_lexeme_is (length.first, "..."))
        type->length = sw_host_parse_whole_expression (parser, length);
      return type;
    }
  if (eat (parser, "*"))
    return make_type (parser, SW_TYPE_POINTER, sw_host_parse_go_type (parser));
  if (eat (parser, "map"))
    {
      skip (parser);
      return make_type (parser, SW_TYPE_MAP, sw_host_parse_go_type (parser));
    }
  if (eat (parser, "struct"))
    {
      type = make_type (parser, SW_TYPE_RECORD, NULL);
      parse_fields (parser, type);
      return type;
    }
  if (eat (parser, "func"))
    sw_host_parse_go_signature (parser, &(SwDeclaration){ 0 });
  else if (eat (parser, "interface"))
    skip (parser);
  else if (eat (parser, "chan <-"))
    sw_host_parse_go_type (parser);
  else
    return parse_named_type (parser);
  return sw_host_type_plain (SW_TYPE_POINTER);
}

const SwHostType *
sw_host_parse_go_type (SwHostParser *parser)
{
  const SwHostType *type = descend (parser) ? parse_type (parser) : NULL;

  parser->depth--;
  return type;
}

/* Either all parameters have names or none has. A name with no type takes the next one's. */
static SwDeclaration *
parse_parameters (SwHostParser *parser, SwLexemes lexemes)
{
  SwHostParser inner = *parser;
  SwDeclaration *first = NULL, **last = &first, **untyped = &first;
  gboolean has_names = FALSE;

  inner.end = lexemes.end;
  for (inner.at = lexemes.first; has_more (&inner); skip_to (&inner, ","), eat (&inner, ","))
    has_names |= inner.at->kind == SW_LEXEME_NAME && inner.at + 1 < inner.end
                 && !sw_lexeme_is (inner.at + 1, ", .")
                 && !is_at (&inner, "func map chan struct interface");
  for (inner.at = lexemes.first; has_more (&inner); skip_to (&inner, ","), eat (&inner, ","))
    {
      SwDeclaration *parameter = *last =
          make_variable (&inner, has_names ? expect_name (&inner) : NULL);
      const SwHostType *type;

      sw_host_parser_declare (&inner, parameter);
      last = &parameter->next;
      if (is_at (&inner, ","))
        continue;
      parameter->is_variadic = eat (&inner, "...");
      type = sw_host_parse_go_type (&inner);
      for (; *untyped != NULL; untyped = &(*untyped)->next)
        (*untyped)->type = parameter->is_variadic ? make_type (parser, SW_TYPE_SLICE, type) : type;
      inner.has_failed = FALSE;
    }
  parser->scope = inner.scope;
  return first;
}

/* The head takes in the results. */
void
sw_host_parse_go_signature (SwHostParser *parser, SwDeclaration *function)
{
  function->head.first = parser->at;
  parser->has_failed |= !is_at (parser, "(");
  skip (parser);
  if (is_at (parser, "("))
    skip (parser);
  else if (is_at_name (parser) || is_at (parser, "* [ <-"))
    function->type = sw_host_parse_go_type (parser);
  function->head.end = parser->at;
}

void
sw_host_parser_open_go_function (SwHostParser *parser, SwDeclaration *function)
{
  SwHostParser inner = parser_for (parser, function->head);

  sw_host_parser_open_go_block (parser);
  if (function->receiver != NULL)
    sw_host_parser_declare (parser, function->receiver);
  function->parameters = parse_parameters (parser, skip_inside (&inner));
  if (is_at (&inner, "("))
    function->results = parse_parameters (parser, skip_inside (&inner));
}

/* What a constant repeats if it has no values of its own. */
typedef struct
{
  gint64 iota;
  const SwHostType *type;
  SwLexemes values;
  const char *name; /* the first of the specification that has them */
} Repetition;

static void
outline_variable (SwHostParser *parser, const SwDeclaration *declaration, const SwLexeme *first,
                  const Repetition *repetition)
{
  SwHostDefinition *definition =
      parser->function == NULL || declaration->kind == SW_DECLARATION_CONSTANT
          ? sw_host_parser_outline (parser, declaration, first)
          : NULL;

  if (definition == NULL)
    return;
  definition->span = first->span;
  definition->has_value = repetition->values.first != NULL;
  definition->follows = repetition->name != first->text ? repetition->name : NULL;
  if (sw_lexemes_find (repetition->values, "iota") != NULL)
    definition->number = repetition->iota;
}

/* specification: NAME (',' NAME)* type? ('=' values)? */
static SwHostNode *
parse_variables (SwHostParser *parser, gboolean is_constant, Repetition *repetition)
{
  const SwLexeme *first = parser->at;
  g_autoptr (GPtrArray) declarations = g_ptr_array_new ();
  SwHostList targets = { 0 };
  SwHostParser values;

  do
    g_ptr_array_add (
        declarations,
        make_declaration (parser, is_constant ? SW_DECLARATION_CONSTANT : SW_DECLARATION_VARIABLE,
                          expect_name (parser), NULL));
  while (eat (parser, ","));
  if (!is_constant || (has_more (parser) && !is_at (parser, "; )")))
    {
      repetition->name = first->text;
      repetition->type = is_at (parser, "=") ? NULL : sw_host_parse_go_type (parser);
      repetition->values = eat (parser, "=") ? skip_to (parser, "; ) }") : (SwLexemes){ 0 };
    }
  values = parser_for (parser, repetition->values);
  for (guint i = 0; i < declarations->len; i++)
    {
      SwDeclaration *declaration = declarations->pdata[i];

      declaration->type = repetition->type;
      declaration->is_inferred = repetition->type == NULL;
      declaration->is_private = !g_ascii_isupper (declaration->name[0]);
      declaration->number = repetition->iota;
      outline_variable (parser, declaration, first, repetition);
      if (values.at != NULL && (is_constant || parser->function == NULL))
        {
          declaration->code = skip_to (&values, ",");
          eat (&values, ",");
        }
      if (parser->function != NULL && is_constant && declaration->code.first != NULL)
        declaration->body = sw_host_parse_whole_expression (parser, declaration->code);
      declaration->is_parsed = parser->function != NULL;
      if (parser->function != NULL && !is_constant)
        append (&targets, make_node (parser, SW_CODE_DECLARE, first, NULL, NULL))->declaration =
            declaration;
    }

  SwHostNode *list =
      targets.first != NULL && values.at != NULL ? sw_host_parse_go_values (&values) : NULL;

  parser->has_failed |= values.has_failed;
  for (guint i = 0; i < declarations->len; i++)
    sw_host_parser_declare (parser, declarations->pdata[i]);
  return make_node (parser, list != NULL ? SW_CODE_PARALLEL : SW_CODE_BLOCK, first, targets.first,
                    list);
}

static void
parse_type_specification (SwHostParser *parser)
{
  const SwLexeme *first = parser->at;
  const char *name = expect_name (parser);
  const char *outer = parser->owner;
  const SwHostType *type;
  SwDeclaration *declaration;

  eat (parser, "=");
  parser->owner = name;
  type = sw_host_parse_go_type (parser);
  parser->owner = outer;
  if (sw_host_type_is (type, SW_TYPE_RECORD))
    ((SwHostType *) type)->name = name;
  declaration = make_declaration (parser, SW_DECLARATION_TYPE, name, type);
  declaration->span = first->span;
  sw_host_parser_outline (parser, sw_host_parser_declare (parser, declaration), first);
}

SwHostNode *
sw_host_parse_go_declaration (SwHostParser *parser)
{
  const SwLexeme *first = parser->at++;
  gboolean is_group = eat (parser, "(");
  Repetition repetition = { 0 };
  SwHostList list = { 0 };

  for (; has_more (parser) && !is_at (parser, ")"); repetition.iota++)
    {
      if (sw_lexeme_is (first, "type"))
        parse_type_specification (parser);
      else
        append (&list, parse_variables (parser, sw_lexeme_is (first, "const"), &repetition));
      if (!is_group || !eat (parser, ";"))
        break;
    }
  if (is_group)
    expect (parser, ")");
  return make_node (parser, SW_CODE_BLOCK, first, list.first, NULL);
}

/* function: 'func' ('(' receiver ')')? NAME ('[' ... ']')? signature block? */
static void
parse_function (SwHostParser *parser)
{
  const SwLexeme *first = parser->at - 1;
  SwDeclaration *function = make_declaration (parser, SW_DECLARATION_FUNCTION, NULL, NULL);

  if (is_at (parser, "("))
    {
      SwHostParser inner = *parser;
      const SwHostType *type;

      inner.function = function;
      function->receiver = parse_parameters (&inner, skip_inside (parser));
      type = function->receiver != NULL ? function->receiver->type : NULL;
      type = sw_host_type_is (type, SW_TYPE_POINTER) ? type->item : type;
      function->owner = type != NULL && type->name != NULL ? type->name : "";
    }
  function->span = parser->at->span;
  function->name = expect_name (parser);
  if (is_at (parser, "["))
    skip (parser);
  sw_host_parse_go_signature (parser, function);
  if (is_at (parser, "{"))
    function->code = skip_inside (parser);
  if (parser->has_failed)
    return;
  sw_program_declare (parser->program, function);
  sw_host_parser_outline (parser, function, first);
}

void
sw_host_parse_go_file (SwHostParser *parser)
{
  while (has_more (parser))
    {
      const SwLexeme *first = parser->at;

      if (eat (parser, "func"))
        parse_function (parser);
      else if (is_at (parser, "var const type"))
        sw_host_parse_go_declaration (parser);
      if (parser->has_failed || parser->at == first)
        {
          parser->has_failed = FALSE;
          parser->at = first;
          if (is_at (parser, "func var const"))
            sw_host_parser_outline (parser, NULL, skip_to (parser, ";").first);
          skip (parser);
        }
    }
}
