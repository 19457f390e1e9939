/* Types and declarators in C, C++, D, Java and C#. */
#include "engine/host/syntax/parser.h"

#define MAX_ANGLE_LEXEMES 200

static const char integer_words[] = "unsigned signed short long int char";
static const char record_words[] = "struct union class interface enum";
static const char modifiers[] =
    "static extern const constexpr volatile inline __inline __inline__ register virtual typedef "
    "mutable friend explicit thread_local __thread _Thread_local _Noreturn restrict __restrict "
    "typename __extension__ auto";
static const char managed_modifiers[] =
    "static const final public private protected internal abstract synchronized transient volatile "
    "native strictfp readonly immutable override virtual sealed partial unsafe auto var ref out";

static gboolean
is_at_modifier (const SwHostParser *parser)
{
  return is_at (parser, parser->host == SW_HOST_C ? modifiers : managed_modifiers)
         && (look (parser, 1)->kind == SW_LEXEME_NAME || parser->host == SW_HOST_C
             || is_next (parser, "< @"));
}

gboolean
sw_host_parser_skip_angles (SwHostParser *parser)
{
  SwHostParser inner = *parser;
  int depth = 0;

  if (!is_at (parser, "<"))
    return FALSE;
  do
    {
      if (inner.at->kind == SW_LEXEME_PUNCT && !is_at (&inner, "< > >> >>> :: , * & . ? [ ( ... ="))
        return FALSE;
      if (is_at (&inner, "< > >> >>>"))
        depth += is_at (&inner, "<") ? 1 : -(int) strlen (inner.at->text);
      skip (&inner);
    }
  while (depth > 0 && has_more (&inner) && inner.at - parser->at < MAX_ANGLE_LEXEMES);
  if (depth == 0)
    parser->at = inner.at;
  return depth == 0;
}

const char *
sw_host_parse_path (SwHostParser *parser, gboolean is_type)
{
  g_autoptr (GString) path = g_string_new (NULL);
  const char *separator = parser->host == SW_HOST_C ? "::" : ".";
  gboolean is_standard;
  const char *name;

  eat (parser, "::");
  is_standard = is_at (parser, "std");
  for (;;)
    {
      const SwLexeme *first = parser->at;
      SwHostParser inner;

      name = expect_name (parser);
      inner = *parser;
      if ((is_type || parser->program->is_cxx) && sw_host_parser_skip_angles (&inner)
          && (is_type || is_at (&inner, "( :: {")))
        parser->at = inner.at;
      if (!is_at (parser, separator) || look (parser, 1)->kind != SW_LEXEME_NAME)
        break;
      if (parser->host == SW_HOST_C && !is_standard)
        g_string_truncate (path, 0);
      /* The limits of a type go by that type. */
      for (; parser->host == SW_HOST_C && first < parser->at; first++)
        if (first->text == name || g_str_equal (name, "numeric_limits"))
          g_string_append (path, first->text);
      g_string_append (path, parser->host == SW_HOST_C ? "::" : "");
      parser->at++;
    }
  if (path->len == 0)
    return name;
  return sw_program_intern (parser->program, g_string_append (path, name)->str);
}

static gboolean
skip_attribute (SwHostParser *parser, SwDeclaration *declaration)
{
  const SwLexeme *first = parser->at;

  if (eat (parser, "__attribute__ __declspec alignas _Alignas __asm__")
      || (parser->host == SW_HOST_C && is_at (parser, "[") && is_next (parser, "[")))
    skip (parser);
  else if (parser->host != SW_HOST_C && eat (parser, "@"))
    {
      sw_host_parse_path (parser, TRUE);
      if (is_at (parser, "("))
        skip (parser);
    }
  else if (parser->host == SW_HOST_C && !eat (parser, "G_GNUC_NORETURN G_NORETURN noreturn"))
    return eat (parser, "template") && (sw_host_parser_skip_angles (parser) || TRUE);
  else if (parser->host != SW_HOST_C)
    sw_host_parser_skip_angles (parser);
  declaration->never_returns |= sw_lexemes_find ((SwLexemes){ first, parser->at },
                                                 "noreturn __noreturn__ G_GNUC_NORETURN G_NORETURN")
                                != NULL;
  return parser->at > first;
}

static void
read_modifier (SwHostParser *parser, SwDeclaration *common)
{
  common->is_static |= is_at (parser, "static");
  common->is_private |= is_at (parser, parser->host == SW_HOST_C ? "static" : "private");
  common->is_extern |= is_at (parser, "extern");
  common->is_constant |= is_at (parser, "const constexpr final readonly immutable");
  common->is_virtual |= is_at (parser, "virtual");
  common->is_inferred |= is_at (parser, "auto var");
  common->never_returns |= is_at (parser, "_Noreturn");
  if (is_at (parser, "typedef"))
    common->kind = SW_DECLARATION_TYPE;
  parser->at++;
  parser->at += look (parser, 0)->kind == SW_LEXEME_STRING;
}

/* record: ('struct' | 'class' | ...) NAME? (bases)? ('{' members '}')? */
static const SwHostType *
parse_record (SwHostParser *parser, SwDeclaration *common)
{
  gboolean is_enum = is_at (parser, "enum");
  SwHostType *record = make_type (parser, is_enum ? SW_TYPE_ENUMERATION : SW_TYPE_RECORD, NULL);
  SwHostParser inner;

  record->is_union = is_at (parser, "union");
  parser->at++;
  eat (parser, "class struct");
  while (skip_attribute (parser, common))
    continue;
  if (is_at_name (parser))
    record->name = sw_host_parse_path (parser, TRUE);
  eat (parser, "final");
  if (!is_at (parser, "{ : extends implements"))
    return sw_host_parser_name_type (parser, record->name != NULL ? record->name : "");
  if (eat (parser, ": extends"))
    {
      while (eat (parser, "public private protected virtual"))
        continue;
      record->item = sw_host_parse_type_name (parser);
    }
  skip_to (parser, "{ ;");
  if (is_enum && record->item != NULL)
    *record = (SwHostType){ SW_TYPE_NAMED, .name = record->name, .item = record->item };
  sw_host_parser_declare (parser,
                          make_declaration (parser, SW_DECLARATION_TYPE, record->name, record));
  if (!is_at (parser, "{"))
    return record;
  inner = *parser;
  inner.end = skip_inside (parser).end;
  inner.at++;
  if (is_enum)
    sw_host_parse_enumerators (&inner, record->name);
  else if (descend (&inner))
    sw_host_parse_braced_members (&inner, record);
  parser->scope = inner.scope;
  return record;
}

static const SwHostType *
parse_named_type (SwHostParser *parser)
{
  const char *name = sw_host_parse_path (parser, TRUE);
  const SwHostType *type = sw_host_type_find_builtin (parser->host, name);

  if (type == NULL || sw_program_find_type (parser->program, name) != NULL)
    type = sw_host_parser_name_type (parser, name);
  if (parser->host != SW_HOST_C && (type->kind == SW_TYPE_NAMED || type->kind == SW_TYPE_LIST))
    type = make_type (parser, SW_TYPE_POINTER, type);
  while (parser->host != SW_HOST_C && is_at (parser, "[") && is_next (parser, "]"))
    {
      skip (parser);
      type = make_type (parser, SW_TYPE_SLICE, type);
    }
  return type;
}

static gboolean
is_macro_like (const char *name)
{
  return g_str_has_prefix (name, "__")
         || (strlen (name) > 3
             && name[strspn (name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789")] == 0);
}

/* Whether the name here is a type or an attribute, as against what is being declared. */
static gboolean
is_before_declarator (const SwHostParser *parser, gboolean has_type)
{
  SwHostParser inner = *parser;
  const char *name = sw_host_parse_path (&inner, TRUE);

  if (!has_type)
    return !is_at (&inner, "(") || is_next (&inner, "* &")
           || sw_host_type_find_builtin (parser->host, name) != NULL
           || sw_lexeme_is (parser->at - 1, "new");
  if (!is_at_name (&inner))
    return is_at (&inner, "* &") && !g_str_has_suffix (name, "operator");
  return !is_macro_like (inner.at->text) || look (&inner, 1)->kind == SW_LEXEME_NAME
         || is_next (&inner, "*");
}

void
sw_host_parse_specifiers (SwHostParser *parser, SwDeclaration *common)
{
  gboolean has_type = FALSE, is_integer = FALSE, is_unsigned = FALSE;
  guint bits = 32;

  while (has_more (parser))
    if (is_at_modifier (parser))
      {
        has_type |= is_at (parser, "auto var");
        read_modifier (parser, common);
      }
    else if (skip_attribute (parser, common))
      continue;
    else if (parser->host == SW_HOST_C && is_at (parser, integer_words))
      {
        is_unsigned |= is_at (parser, "unsigned");
        bits = is_at (parser, "char")    ? 8
               : is_at (parser, "short") ? 16
               : is_at (parser, "long")  ? 64
                                         : bits;
        common->type = sw_host_type_integer (bits, is_unsigned);
        has_type = is_integer = TRUE;
        parser->at++;
      }
    else if (eat (parser, "typeof __typeof__ __typeof decltype"))
      { /* This may make a reference. */
        parser->has_failed |= is_next (parser, "auto (");
        skip (parser);
        has_type = TRUE;
      }
    else if (is_at (parser, record_words) && (has_type = TRUE))
      common->type = parse_record (parser, common);
    else if ((is_at_name (parser) || is_at (parser, "::"))
             && (!has_type || parser->host == SW_HOST_C) && is_before_declarator (parser, has_type))
      {
        gboolean is_attribute = has_type && !is_at (parser, "double")
                                && (is_integer || is_macro_like (parser->at->text))
                                && !sw_host_type_is (common->type, SW_TYPE_NAMED);
        const SwHostType *type = parse_named_type (parser);

        common->type = is_attribute ? common->type : type;
        has_type = TRUE;
      }
    else
      break;
  common->is_inferred &= common->type == NULL;
}

static const SwHostType *
parse_dimensions (SwHostParser *parser, const SwHostType *item)
{
  SwLexemes length;
  SwHostType *array;

  if (!is_at (parser, "[") || is_next (parser, "[") || !descend (parser))
    return item;
  length = skip_inside (parser);
  array = make_type (parser, parser->host == SW_HOST_C ? SW_TYPE_ARRAY : SW_TYPE_SLICE,
                     parse_dimensions (parser, item));
  parser->depth--;
  if (length.first < length.end)
    array->length = sw_host_parse_whole_expression (parser, length);
  return array;
}

static void
parse_pointers (SwHostParser *parser, SwDeclaration *declaration)
{
  for (;;)
    if (eat (parser, "* & &&"))
      {
        SwHostType *type = make_type (
            parser, sw_lexeme_is (parser->at - 1, "*") ? SW_TYPE_POINTER : SW_TYPE_REFERENCE,
            declaration->type);

        type->is_read_only = declaration->is_constant;
        declaration->is_constant = FALSE;
        declaration->is_inferred &= type->kind == SW_TYPE_REFERENCE;
        declaration->type = type;
      }
    else if (is_at_modifier (parser))
      read_modifier (parser, declaration);
    else if (!skip_attribute (parser, declaration))
      return;
}

static void
parse_declared_name (SwHostParser *parser, SwDeclaration *declaration)
{
  const char *name, *last;

  declaration->span = parser->at->span;
  name = sw_host_parse_path (parser, FALSE);
  last = g_strrstr (name, "::");
  declaration->name = last != NULL ? sw_program_intern (parser->program, last + 2) : name;
  if (last != NULL)
    declaration->owner = sw_string_pool_intern (&parser->program->strings, name, last - name);
}

SwDeclaration *
sw_host_parse_declarator (SwHostParser *parser, const SwDeclaration *common)
{
  SwDeclaration *declaration = sw_arena_copy (parser->program->arena, common, sizeof *common);

  declaration->function = parser->function;
  parse_pointers (parser, declaration);
  declaration->is_variadic = eat (parser, "...");
  /* A pointer to a function or to an array. */
  if (is_at (parser, "(") && is_next (parser, "* &"))
    {
      SwLexemes inside = skip_inside (parser);

      for (; inside.first < inside.end && declaration->name == NULL; inside.first++)
        if (inside.first->kind == SW_LEXEME_NAME && !sw_lexeme_is (inside.first, modifiers))
          {
            declaration->name = inside.first->text;
            declaration->span = inside.first->span;
          }

      declaration->type = is_at (parser, "(") ? sw_host_type_plain (SW_TYPE_POINTER) : NULL;
      while (is_at (parser, "( ["))
        skip (parser);
      return declaration;
    }
  if (is_at_name (parser))
    parse_declared_name (parser, declaration);
  declaration->type = parse_dimensions (parser, declaration->type);
  if (is_at (parser, "(") && declaration->name != NULL)
    declaration->head = skip_inside (parser);
  while (skip_attribute (parser, declaration)
         || (declaration->name != NULL && is_at_name (parser) && is_macro_like (parser->at->text)
             && parser->at++))
    continue;
  return declaration;
}

const SwHostType *
sw_host_parse_type_name (SwHostParser *parser)
{
  SwDeclaration common = { 0 };

  sw_host_parse_specifiers (parser, &common);
  parse_pointers (parser, &common);
  if (is_at (parser, "(") && is_next (parser, "*") && sw_lexeme_is (look (parser, 2), ")"))
    return sw_host_parse_declarator (parser, &common)->type;
  return is_at (parser, "[") && (is_next (parser, "]") || common.type != NULL)
                 && sw_lexeme_is (sw_lexeme_skip_group (parser->at, parser->end), ")")
                 && sw_lexeme_is (sw_lexeme_skip_group (parser->at, parser->end) + 1, "{")
             ? parse_dimensions (parser, common.type)
             : common.type;
}

/* A constructor has the name of its type. */
static gboolean
names_value (const SwHostParser *parser, const char *name)
{
  const SwDeclaration *value = sw_program_find (parser->program, name);

  return value != NULL && value->owner != value->name;
}

static gboolean
is_at_type_keyword (const SwHostParser *parser)
{
  return is_at_modifier (parser)
         || (is_at (parser, record_words)
             && (look (parser, 1)->kind == SW_LEXEME_NAME || is_next (parser, "{")))
         || (parser->host == SW_HOST_C
             && (is_at (parser, integer_words)
                 || is_at (parser, "void float double typeof __typeof__ decltype __attribute__")));
}

gboolean
sw_host_parser_is_at_type (const SwHostParser *parser)
{
  const SwDeclaration *local = find_local (parser, look (parser, 0)->text);
  SwHostParser inner = *parser;
  const char *name;

  if (local != NULL || !is_at_name (parser))
    return local != NULL && local->kind == SW_DECLARATION_TYPE;
  if (is_at_type_keyword (parser))
    return TRUE;
  name = sw_host_parse_path (&inner, TRUE);
  return !names_value (parser, name)
         && (sw_host_type_find_builtin (parser->host, name) != NULL
             || sw_program_find_type (parser->program, name) != NULL
             || g_str_has_suffix (name, "_t"));
}

gboolean
sw_host_parser_is_at_declaration (const SwHostParser *parser)
{
  const SwDeclaration *local = find_local (parser, look (parser, 0)->text);
  SwHostParser inner = *parser;
  gboolean has_marks = FALSE;

  if (local != NULL && local->kind != SW_DECLARATION_TYPE
      && look (parser, 1)->kind != SW_LEXEME_NAME)
    return FALSE;
  if (is_at_type_keyword (parser))
    return TRUE;
  if (!is_at_name (parser) || is_at (parser, "new delete throw sizeof"))
    return FALSE;
  sw_host_parse_path (&inner, TRUE);
  while (is_at (&inner, "[") && is_next (&inner, "]"))
    skip (&inner);
  while (parser->host != SW_HOST_JAVA && eat (&inner, "* & const"))
    has_marks = TRUE;
  return is_at_name (&inner) && !is_at (&inner, "instanceof")
         && (!has_marks || sw_host_parser_is_at_type (parser)
             || (is_next (&inner, "= ; , [ :") && !names_value (parser, parser->at->text)));
}

SwDeclaration *
sw_host_parse_braced_parameters (SwHostParser *parser, SwLexemes lexemes)
{
  SwHostParser inner = parser_for (parser, lexemes);
  SwDeclaration *first = NULL, **last = &first;

  while (has_more (&inner) && !(is_at (&inner, "void") && inner.at + 1 == inner.end))
    {
      SwDeclaration common = { SW_DECLARATION_VARIABLE };
      gboolean is_reference = parser->host != SW_HOST_C && is_at (&inner, "ref out");

      sw_host_parse_specifiers (&inner, &common);
      *last = sw_host_parser_declare (&inner, sw_host_parse_declarator (&inner, &common));
      if (sw_host_type_is ((*last)->type, SW_TYPE_ARRAY))
        (*last)->type = make_type (parser, SW_TYPE_POINTER, (*last)->type->item);
      if (is_reference)
        (*last)->type = make_type (parser, SW_TYPE_REFERENCE, (*last)->type);
      inner.has_failed = FALSE;
      if (eat (&inner, "="))
        (*last)->body = sw_host_parse_whole_expression (&inner, skip_to (&inner, ","));
      last = &(*last)->next;
      skip_to (&inner, ",");
      eat (&inner, ",");
    }
  parser->scope = inner.scope;
  return first;
}
