/* What a Ruby file defines: classes, methods, accessors and constants. Bodies are only delimited.
 */
#include "engine/host/syntax/parser.h"

/* Whether the word here opens something that `end` closes. */
static gboolean
opens_body (const SwHostParser *parser, const SwLexeme *first, gboolean *is_in_loop_head)
{
  const SwLexeme *previous = parser->at - 1;
  gboolean is_loop = is_at (parser, "while until for");

  if (is_at (parser, "do"))
    {
      gboolean is_own = !*is_in_loop_head;

      *is_in_loop_head = FALSE;
      return is_own;
    }
  if (!is_loop && !is_at (parser, "if unless"))
    return is_at (parser, "def class module begin case");
  /* After a value, these are modifiers. */
  if (parser->at > first && !parser->at->starts_line && previous->kind != SW_LEXEME_WRITE
      && (previous->kind == SW_LEXEME_PUNCT ? sw_lexeme_is (previous, ") ] }")
          : previous->kind == SW_LEXEME_RAGEL
              ? previous->piece->kind < SW_PIECE_FHOLD
              : !sw_lexeme_is (previous, "then else do begin and or not")))
    return FALSE;
  *is_in_loop_head = is_loop;
  return TRUE;
}

void
sw_host_parser_skip_ruby (SwHostParser *parser)
{
  const SwLexeme *first = parser->at;
  gboolean is_in_loop_head = FALSE;
  int depth = 0;

  do
    {
      gboolean is_keyword = (parser->at == first || !sw_lexeme_is (parser->at - 1, ". &. def"))
                            && (!is_next (parser, ":") || look (parser, 1)->follows_space);

      if (is_keyword)
        depth += opens_body (parser, first, &is_in_loop_head) - is_at (parser, "end");
      is_in_loop_head &= !is_at (parser, ";");
      skip (parser);
    }
  while (has_more (parser) && (depth > 0 || !is_at (parser, "; end } )")));
}

/* method: 'def' ('self' '.')? NAME '='? parameters body 'end' */
static void
parse_method (SwHostParser *parser)
{
  const SwLexeme *first = parser->at;
  SwHostParser inner = *parser;
  SwDeclaration *method = make_declaration (parser, SW_DECLARATION_FUNCTION, NULL, NULL);
  g_autofree char *name = NULL;

  sw_host_parser_skip_ruby (parser);
  inner.at++;
  inner.end = MAX (parser->at - 1, inner.at);
  method->is_static = is_next (&inner, ".");
  inner.at += method->is_static ? 2 : 0;
  name = g_strconcat (look (&inner, 0)->text,
                      is_next (&inner, "=") && !look (&inner, 1)->follows_space ? "=" : "", NULL);
  for (skip (&inner); is_at (&inner, "= ]") && !inner.at->follows_space;)
    inner.at++;
  method->name = sw_program_intern (parser->program, name);
  method->owner = parser->owner;
  method->head = is_at (&inner, "(") ? skip_inside (&inner) : skip_to (&inner, ";");
  method->code = (SwLexemes){ inner.at, inner.end };
  sw_program_declare (parser->program, method);
  sw_host_parser_outline (parser, method, first);
}

static void
declare_accessors (SwHostParser *parser)
{
  const SwLexeme *keyword = parser->at;

  for (SwLexemes names = skip_to (parser, ";"); names.first < names.end; names.first++)
    for (guint writes = 0; writes < 2 && names.first->kind == SW_LEXEME_SYMBOL; writes++)
      {
        g_autofree char *name = g_strconcat (names.first->text, writes ? "=" : "", NULL);
        SwDeclaration *accessor = make_declaration (
            parser, SW_DECLARATION_VARIABLE, sw_program_intern (parser->program, name), NULL);

        accessor->owner = parser->owner;
        if (!sw_lexeme_is (keyword, writes ? "attr_reader" : "attr_writer"))
          sw_program_declare (parser->program, accessor);
      }
}

/* A method that is made without `def` has a name, and no body that is followed. */
static void
declare_unread_method (SwHostParser *parser)
{
  SwDeclaration *method = make_declaration (
      parser, SW_DECLARATION_FUNCTION, look (parser, is_next (parser, "(") ? 2 : 1)->text, NULL);

  method->owner = parser->owner;
  method->parameters = make_variable (parser, NULL);
  method->parameters->is_variadic = TRUE;
  sw_program_declare (parser->program, method);
  sw_host_parser_skip_ruby (parser);
}

static const char *
parse_path (SwHostParser *parser)
{
  const char *name = NULL;

  for (eat (parser, "::"); is_at_name (parser); parser->at++)
    {
      name = parser->at++->text;
      if (!is_at (parser, "::"))
        break;
    }
  return name;
}

/* A class's members are its ancestors, each with no name. */
static void
add_ancestor (SwHostParser *parser, SwHostType *record)
{
  const char *name = parse_path (parser);
  SwDeclaration *ancestor;

  if (record == NULL || name == NULL)
    return;
  ancestor = make_declaration (parser, SW_DECLARATION_VARIABLE, NULL,
                               sw_host_parser_name_type (parser, name));
  ancestor->next = record->members;
  record->members = ancestor;
}

static void parse_definitions (SwHostParser *parser, SwHostType *record);

/* Reads up to the `end` of a class, or of a `begin` or an `if` around definitions. */
static void
parse_inside (SwHostParser *parser, SwHostType *record)
{
  skip_to (parser, ";");
  if (descend (parser))
    parse_definitions (parser, record);
  parser->depth--;
  eat (parser, "end");
}

static void
parse_class (SwHostParser *parser)
{
  const char *outer = parser->owner;
  SwHostType *record = NULL;

  parser->owner = parse_path (parser);
  if (parser->owner != NULL)
    record = (SwHostType *) sw_program_find_type (parser->program, parser->owner);
  if (record == NULL)
    {
      record = make_type (parser, SW_TYPE_RECORD, NULL);
      record->name =
          parser->owner != NULL ? parser->owner : sw_program_intern (parser->program, "<<");
      parser->owner = record->name;
      sw_host_parser_declare (parser,
                              make_declaration (parser, SW_DECLARATION_TYPE, record->name, record));
    }
  if (eat (parser, "<"))
    add_ancestor (parser, record);
  parse_inside (parser, record);
  parser->owner = outer;
}

static void
parse_definitions (SwHostParser *parser, SwHostType *record)
{
  while (has_more (parser) && (parser->depth == 0 || !is_at (parser, "end")))
    if (eat (parser, "; private protected public")
        || (parser->at->kind == SW_LEXEME_WRITE && parser->at++))
      continue;
    else if (eat (parser, "class module"))
      parse_class (parser);
    else if (eat (parser, "begin if unless"))
      parse_inside (parser, record);
    else if (is_at (parser, "def"))
      parse_method (parser);
    else if (is_at (parser, "attr_reader attr_writer attr_accessor"))
      declare_accessors (parser);
    else if (is_at (parser, "alias alias_method define_method"))
      declare_unread_method (parser);
    else if (eat (parser, "include extend prepend"))
      add_ancestor (parser, record);
    else if (g_ascii_isupper (parser->at->text[0]) && is_next (parser, "="))
      {
        SwDeclaration *constant =
            make_declaration (parser, SW_DECLARATION_CONSTANT, parser->at->text, NULL);

        parser->at += 2;
        constant->owner = parser->owner;
        constant->code.first = parser->at;
        sw_host_parser_skip_ruby (parser);
        constant->code.end = parser->at;
        sw_program_declare (parser->program, constant);
        sw_host_parser_outline (parser, constant, constant->code.first - 2);
      }
    else
      {
        const SwLexeme *first = parser->at;

        sw_host_parser_skip_ruby (parser);
        sw_host_parser_outline (parser, NULL, first);
      }
}

static void
count_definitions (SwProgram *program, const SwLexeme *name, guint n)
{
  n += GPOINTER_TO_UINT (g_hash_table_lookup (program->redefined, name->text));
  g_hash_table_insert (program->redefined, (gpointer) name->text,
                       GUINT_TO_POINTER (MIN (n, SW_REDEFINED)));
}

/* Notes what can replace a method or a lookup, wherever in the file that stands. */
static void
find_redefinitions (SwProgram *program, SwLexemes file)
{
  for (const SwLexeme *at = file.first; at + 3 < file.end; at++)
    {
      const SwLexeme *argument = at + 1 + sw_lexeme_is (at + 1, "(");

      if (at->kind != SW_LEXEME_NAME)
        continue;
      program->has_hash_blocks |= sw_lexeme_is (at, "Hash") && sw_lexeme_is (at + 3, "{ do");
      if (sw_lexeme_is (at, "def"))
        count_definitions (program, sw_lexeme_is (at + 2, ".") ? at + 3 : at + 1, 1);
      else if (sw_lexeme_is (at, "define_method define_singleton_method alias_method")
                   ? argument->kind == SW_LEXEME_SYMBOL
                   : sw_lexeme_is (at, "alias"))
        count_definitions (program, argument, SW_REDEFINED);
      else if (sw_lexeme_is (at, "class_eval module_eval instance_eval")
                   ? argument->kind == SW_LEXEME_STRING || argument->kind == SW_LEXEME_LITERAL
                   : sw_lexeme_is (at, "define_method define_singleton_method alias_method"))
        program->redefines_any = TRUE;
      else
        program->mixes_in |= sw_lexeme_is (at, "prepend extend")
                                 ? g_ascii_isupper (argument->text[0])
                                 : sw_lexeme_is (at, "class_eval module_eval instance_eval")
                                       || (sw_lexeme_is (at, "class") && sw_lexeme_is (at + 1, "<<")
                                           && !sw_lexeme_is (at + 2, "self"));
      program->mixes_in |= sw_lexeme_is (at, "def") && sw_lexeme_is (at + 2, ".")
                           && g_ascii_islower (at[1].text[0]) && !sw_lexeme_is (at + 1, "self");
    }
}

void
sw_host_parse_ruby_file (SwHostParser *parser)
{
  find_redefinitions (parser->program, (SwLexemes){ parser->at, parser->end });

  parse_definitions (parser, NULL);
}
