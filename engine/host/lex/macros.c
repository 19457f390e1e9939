#include "engine/host/lex/macros.h"

#define MAX_DEPTH 64
#define MAX_DEFINITIONS 8

/* What is still to be read: the lexemes that expansions have put back, last first, and then the
 * rest. A lexeme of kind SW_LEXEME_END among the former ends the expansion of its macro. */
typedef struct
{
  SwMacros *macros;
  SwLexemeVector pending;
  SwLexemes rest;
} Input;

static gboolean
have_same_texts (SwLexemes a, SwLexemes b)
{
  while (a.first < a.end && b.first < b.end && a.first->text == b.first->text)
    a.first++, b.first++;
  return a.first == a.end && b.first == b.end;
}

void
sw_macros_define (SwMacros *macros, SwLexemes line, gboolean is_certain)
{
  SwArena *arena = macros->strings->arena;
  gsize length = (gsize) (line.end - line.first);
  const SwLexeme *name = sw_arena_copy (arena, line.first, (length + 1) * sizeof (SwLexeme));
  SwMacro *macro = sw_arena_new0 (arena, SwMacro, 1);
  guint n_others = 0;

  if (length == 0)
    return;
  *macro = (SwMacro){ name->text, sw_lexemes_get_span (line), .body = { name + 1, name + length },
                      .is_certain = is_certain };
  if (length > 2 && sw_lexeme_is (name + 1, "(") && !name[1].follows_space)
    {
      macro->body.first = sw_lexeme_skip_group (name + 1, name + length);
      macro->parameters = (SwLexemes){ name + 2, MAX (macro->body.first - 1, name + 2) };
    }
  macro->other = is_certain ? NULL : g_hash_table_lookup (macros->by_name, name->text);
  for (const SwMacro *other = macro->other; other != NULL; other = other->other)
    if (++n_others == MAX_DEFINITIONS
        || (have_same_texts (other->body, macro->body)
            && have_same_texts (other->parameters, macro->parameters)))
      return;
  g_hash_table_insert (macros->by_name, (gpointer) name->text, macro);
}

/* NULL at the end. It stays valid until something is put back. */
static const SwLexeme *
look (Input *input)
{
  while (input->pending.length > 0 && sw_vector_last (&input->pending).kind == SW_LEXEME_END)
    {
      SwMacro *macro =
          g_hash_table_lookup (input->macros->by_name, sw_vector_last (&input->pending).text);

      macro->is_expanding = FALSE;
      input->pending.length--;
    }
  if (input->pending.length > 0)
    return &sw_vector_last (&input->pending);
  return input->rest.first < input->rest.end ? input->rest.first : NULL;
}

static SwLexeme
take (Input *input)
{
  return input->pending.length > 0 ? input->pending.items[--input->pending.length]
                                   : *input->rest.first++;
}

/* Collects the brackets of a call and what is between them. */
static void
take_arguments (Input *input, SwLexemeVector *arguments)
{
  int depth = 0;

  do
    {
      SwLexeme lexeme = take (input);

      depth += sw_lexeme_is (&lexeme, "(") - sw_lexeme_is (&lexeme, ")");
      sw_vector_push (arguments, lexeme);
    }
  while (depth > 0 && look (input) != NULL);
}

/* Finds the argument that a name of the body stands for. */
static gboolean
find_argument (const SwMacro *macro, const SwLexemeVector *arguments, const SwLexeme *name,
               SwLexemes *found)
{
  const SwLexeme *parameter = macro->parameters.first;
  gboolean is_rest = sw_lexeme_is (name, "__VA_ARGS__");
  guint n_before = 0;
  int depth = 0;

  if (name->kind != SW_LEXEME_NAME || parameter == NULL)
    return FALSE;
  for (; parameter < macro->parameters.end && parameter->text != name->text
         && !(is_rest && sw_lexeme_is (parameter, "..."));
       parameter++)
    n_before += sw_lexeme_is (parameter, ",");
  if (parameter == macro->parameters.end)
    return FALSE;
  is_rest |= sw_lexeme_is (parameter + 1, "...");
  found->first = found->end = arguments->items + 1;
  for (; found->end < arguments->items + arguments->length - 1; found->end++)
    {
      depth += sw_lexeme_is (found->end, "(") - sw_lexeme_is (found->end, ")");
      if (depth > 0 || !sw_lexeme_is (found->end, ",") || (n_before == 0 && is_rest))
        continue;
      if (n_before-- == 0)
        return TRUE;
      found->first = found->end + 1;
    }
  if (n_before > 0)
    found->first = found->end;
  return TRUE;
}

static void
add_punctuators (SwMacros *macros, const char *punctuators, SwLexemeVector *out)
{
  for (; *punctuators != '\0'; punctuators++)
    sw_vector_push (out,
                    (SwLexeme){ .kind = SW_LEXEME_PUNCT,
                                .text = sw_string_pool_intern (macros->strings, punctuators, 1) });
}

/* The ## operator: joins the lexeme at an index to the one before. */
static void
paste (SwMacros *macros, SwLexemeVector *out, guint32 index)
{
  SwLexeme *left = &out->items[index - 1];
  g_autofree char *text = g_strconcat (left->text, left[1].text, NULL);

  left->text = sw_string_pool_intern (macros->strings, text, -1);
  left->is_final = FALSE;
  memmove (left + 1, left + 2, (out->length-- - index - 1) * sizeof *left);
}

static void
stringify (SwMacros *macros, SwLexemes argument, SwLexemeVector *out)
{
  g_autoptr (GString) text = g_string_new ("\"");
  gboolean is_plain = TRUE;

  for (const SwLexeme *lexeme = argument.first; lexeme < argument.end; lexeme++)
    {
      g_string_append (text, lexeme > argument.first && lexeme->follows_space ? " " : "");
      g_string_append (text, lexeme->text);
      is_plain &= strpbrk (lexeme->text, "\"\\") == NULL && lexeme->kind != SW_LEXEME_RAGEL;
    }
  g_string_append_c (text, '"');
  sw_vector_push (out,
                  (SwLexeme){ .kind = is_plain ? SW_LEXEME_STRING : SW_LEXEME_LITERAL,
                              .text = sw_string_pool_intern (macros->strings, text->str, -1) });
}

static void
substitute (SwMacros *macros, const SwMacro *macro, const SwLexemeVector *arguments,
            SwLexemeVector *out)
{
  guint32 operand = out->length; /* where the left operand of a ## would begin */

  for (const SwLexeme *at = macro->body.first; at < macro->body.end; at++)
    {
      gboolean is_pasted = sw_lexeme_is (at, "##") && at + 1 < macro->body.end;
      guint32 start = out->length;
      SwLexemes argument;

      at += is_pasted;
      if (sw_lexeme_is (at, "#") && find_argument (macro, arguments, at + 1, &argument))
        stringify (macros, argument, out), at++;
      else if (!find_argument (macro, arguments, at, &argument))
        sw_vector_push (out, *at);
      else if (is_pasted || (at + 1 < macro->body.end && sw_lexeme_is (at + 1, "##")))
        for (; argument.first < argument.end; argument.first++)
          sw_vector_push (out, *argument.first);
      else
        sw_macros_expand (macros, argument, out);

      /* In GNU C, ", ## __VA_ARGS__" drops the comma if there are no more arguments. */
      if (!is_pasted)
        operand = start;
      else if (start > operand && sw_lexeme_is (&out->items[start - 1], ","))
        out->length -= out->length == start;
      else if (start > operand && out->length > start)
        paste (macros, out, start);
    }
  if (macro->parameters.first == NULL && arguments->length > 0)
    sw_vector_insert (out, out->length, arguments->items, arguments->length);
}

/* A macro that stands for a type or an attribute cannot become a conditional expression, nor can
 * one whose other definitions need arguments that it has not taken. */
static gboolean
may_be_either (const SwMacros *macros, const SwMacro *macro)
{
  for (const SwMacro *one = macro; one != NULL; one = one->other)
    if ((macro->parameters.first == NULL && one->parameters.first != NULL)
        || (one->body.first == one->body.end
                ? macros->n_braces <= 0
                : sw_lexeme_is (one->body.first,
                                "__attribute__ __declspec static inline extern const "
                                "__inline __inline__ restrict __restrict [ , register")))
      return FALSE;
  return macro->other != NULL;
}

static const char *
spell_definition (SwMacros *macros, const SwMacro *macro)
{
  g_autoptr (GString) text = g_string_new ("#define");

  for (const SwLexeme *at = macro->parameters.first != NULL ? macro->parameters.first - 2
                                                            : macro->body.first - 1;
       at < macro->body.end; at++)
    g_string_append_printf (text, "%s%s", at->follows_space ? " " : "", at->text);
  return sw_string_pool_intern (macros->strings, text->str, -1);
}

static void
replace (SwMacros *macros, const SwMacro *macro, const SwLexemeVector *arguments,
         SwLexemeVector *out)
{
  if (!may_be_either (macros, macro))
    {
      substitute (macros, macro, arguments, out);
      return;
    }
  add_punctuators (macros, "(", out);
  for (; macro != NULL; macro = macro->other)
    {
      if (macro->other != NULL)
        sw_vector_push (out,
                        (SwLexeme){ SW_LEXEME_UNKNOWN, .text = spell_definition (macros, macro) });
      add_punctuators (macros, macro->other != NULL ? "?({" : "({", out);
      substitute (macros, macro, arguments, out);
      add_punctuators (macros, macro->other != NULL ? ";}):" : ";}))", out);
    }
}

static void
expand_use (Input *input, SwMacro *macro, SwLexeme name)
{
  SwMacros *macros = input->macros;
  g_auto (SwLexemeVector) arguments = { 0 };
  g_auto (SwLexemeVector) result = { 0 };
  gboolean is_outermost = macros->depth == 1 && input->pending.length == 0;
  gboolean closes = is_outermost || name.closes_macro;

  if (macro->parameters.first != NULL)
    {
      take_arguments (input, &arguments);
      closes = is_outermost || sw_vector_last (&arguments).closes_macro;
      if (sw_vector_last (&arguments).span.source == name.span.source)
        name.span.end = MAX (name.span.end, sw_vector_last (&arguments).span.end);
    }
  if (macros->budget > 0 && macros->depth < MAX_DEPTH)
    replace (macros, macro, &arguments, &result);
  else
    add_punctuators (macros, "\\", &result);
  macros->budget -= result.length + arguments.length + 1;

  macro->is_expanding = TRUE;
  sw_vector_push (&input->pending, (SwLexeme){ .kind = SW_LEXEME_END, .text = macro->name });
  for (guint32 i = result.length; i-- > 0;)
    {
      SwLexeme lexeme = result.items[i];

      lexeme.span = name.span;
      lexeme.macro = lexeme.macro != NULL ? lexeme.macro : macro->name;
      lexeme.starts_line = FALSE;
      lexeme.opens_macro = i == 0 && (is_outermost || name.opens_macro);
      lexeme.closes_macro = i == result.length - 1 && closes;
      sw_vector_push (&input->pending, lexeme);
    }
}

void
sw_macros_expand (SwMacros *macros, SwLexemes lexemes, SwLexemeVector *out)
{
  Input input = { macros, .rest = lexemes };

  macros->depth++;
  while (look (&input) != NULL)
    {
      SwLexeme lexeme = take (&input);
      SwMacro *macro = lexeme.kind == SW_LEXEME_NAME && !lexeme.is_final
                           ? g_hash_table_lookup (macros->by_name, lexeme.text)
                           : NULL;

      lexeme.is_final |= macro != NULL && macro->is_expanding;
      if (macro != NULL && !lexeme.is_final
          && (macro->parameters.first == NULL
              || (look (&input) != NULL && sw_lexeme_is (look (&input), "("))))
        expand_use (&input, macro, lexeme);
      else
        {
          if (macros->depth == 1 && lexeme.kind == SW_LEXEME_PUNCT)
            macros->n_braces += (lexeme.text[0] == '{') - (lexeme.text[0] == '}');
          sw_vector_push (out, lexeme);
        }
    }
  macros->depth--;
  sw_vector_clear (&input.pending);
}
