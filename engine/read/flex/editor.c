#include "engine/read/flex/editor.h"

#include "engine/base/bisect.h"
#include "engine/base/host-text.h"
#include "engine/read/flex/tokens.h"

static void
note_names (SwFlexParser *parser, const SwStatementStart *statement)
{
  SW_FOREACH_FLEX_TOKEN (token, statement)
    {
      if (token.kind != SW_FLEX_TOKEN_NAME)
        continue;

      guint32 start = token.span.start + 1;
      SwSpan word = sw_flex_span (parser, start, sw_flex_skip_name (parser->source, start));
      g_autofree char *text = sw_span_dup_text (word);
      const SwFlexName *name = g_hash_table_lookup (parser->names_by_text, text);

      if (name != NULL && word.end < token.span.end)
        sw_flex_note_use (parser, word, name->symbol);
    }
}

/* A start condition is a macro, so every word of its name means it. */
static void
note_conditions (SwFlexParser *parser, const SwSpan *blocks, guint n_blocks)
{
  for (const SwSpan *code = blocks; code < blocks + n_blocks; code++)
    for (SwHostText text = sw_host_text_new (parser->source, SW_HOST_C, code->start);
         text.position < code->end;)
      {
        SwHostToken token = sw_host_text_next (&text);
        guint32 index = token.kind == SW_HOST_TOKEN_WORD
                            ? sw_flex_find_condition (parser, token.span)
                            : SW_NONE;

        if (index != SW_NONE && parser->conditions.items[index].symbol != SW_NONE)
          sw_flex_note_use (parser, token.span, parser->conditions.items[index].symbol);
      }
}

void
sw_flex_finish_symbols (SwFlexParser *parser)
{
  const SwLexerCode *code = parser->code;
  SwArena *arena = parser->builder->arena;

  for (guint32 i = 0; i < parser->statements.length; i++)
    note_names (parser, &parser->statements.items[i]);
  note_conditions (parser, code->definitions.spans, code->definitions.n_spans);
  note_conditions (parser, code->prologue.spans, code->prologue.n_spans);
  note_conditions (parser, parser->rule_code.items, parser->rule_code.length);
  note_conditions (parser, code->epilogue.spans, code->epilogue.n_spans);
  parser->builder->file->symbols = (SwSymbolTable){
    sw_arena_copy (arena, parser->symbols.items, parser->symbols.length * sizeof (SwSymbol)),
    sw_arena_copy (arena, parser->references.items,
                   parser->references.length * sizeof (SwReference)),
    sw_arena_copy (arena, parser->statements.items,
                   parser->statements.length * sizeof (SwStatementStart)),
    parser->symbols.length,
    parser->references.length,
    parser->statements.length,
  };
}

/* The last that starts at a place or before it, or NULL. */
static const SwStatementStart *
find_statement (const SwFile *file, SwSpan place)
{
  const SwStatementStart *all = file->symbols.statements;
  guint n_before = SW_BISECT (i, file->symbols.n_statements, all[i].offset <= place.start);

  return n_before > 0 ? &all[n_before - 1] : NULL;
}

/* The token that has the character at an offset, if any has. */
static SwFlexToken
find_token (const SwStatementStart *statement, guint32 offset)
{
  if (statement != NULL)
    SW_FOREACH_FLEX_TOKEN (token, statement)
      if (token.span.start <= offset && offset < token.span.end)
        return token;
  return (SwFlexToken){ .kind = SW_FLEX_TOKEN_END };
}

static SwSpan
widen (SwSpan place, const char *others)
{
  const char *text = place.source->text;

  while (place.start > 0
         && (g_ascii_isalnum (text[place.start - 1])
             || (text[place.start - 1] != '\0' && strchr (others, text[place.start - 1]) != NULL)))
    place.start--;
  while (g_ascii_isalnum (text[place.end])
         || (text[place.end] != '\0' && strchr (others, text[place.end]) != NULL))
    place.end++;
  return place;
}

static gboolean
follows_begin (SwSpan word)
{
  SwSpan before = { word.source, word.start, word.start };

  while (before.start > 0 && strchr (" \t(", word.source->text[before.start - 1]) != NULL)
    before.end = --before.start;
  before = widen (before, "_");
  return before.end < word.start
         && (sw_span_is (before, "BEGIN") || sw_span_is (before, "yy_push_state"));
}

/* Whether a place is on the first line of a statement that starts with a text. */
static gboolean
is_in_directive (const SwStatementStart *statement, SwSpan place, const char *text)
{
  return statement != NULL && !statement->is_in_scanner
         && sw_flex_has_text (place.source, statement->offset, text)
         && place.start <= sw_flex_find_line_end (place.source, statement->offset);
}

static gboolean
find_allowed_words (const SwFile *file, SwSpan place, SwAllowedWords *allowed)
{
  static const char *const directives[] = { "option", "s", "x", "top", "array", "pointer", NULL };
  const SwStatementStart *statement = find_statement (file, place);
  SwFlexToken token = find_token (statement, place.start - 1);
  char last = place.start > 0 ? place.source->text[place.start - 1] : '\0';

  *allowed = (SwAllowedWords){ widen (place, "_-"), .n_symbols = file->symbols.n_symbols };
  if (token.kind == SW_FLEX_TOKEN_NAME && last != '}')
    allowed->kinds = 1U << SW_SYMBOL_RULE;
  else if ((token.kind == SW_FLEX_TOKEN_CONDITIONS && last != '>') || follows_begin (allowed->word))
    allowed->kinds = 1U << SW_SYMBOL_INSTANCE;
  else if (is_in_directive (statement, place, "%") && allowed->word.start == statement->offset + 1)
    allowed->keywords = directives;
  else if (is_in_directive (statement, place, "%option") && place.start > statement->offset)
    allowed->keywords = sw_flex_get_option_names ();
  return allowed->kinds != 0 || allowed->keywords != NULL;
}

static const char *
check_name (const SwSymbol *symbol, const char *name)
{
  static const char *const taken[] = { "INITIAL", "BEGIN", "ECHO", "REJECT", "EOF", NULL };
  g_autoptr (SwSource) source = sw_source_new ("", name, strlen (name));

  if (symbol->kind != SW_SYMBOL_INSTANCE)
    return *name != '\0' && sw_flex_skip_name (source, 0) == source->length
               ? NULL
               : _ ("a name has only ASCII letters, digits, “_” and “-”, and starts with a letter "
                    "or “_”");
  if (g_strv_contains (taken, name))
    return _ ("flex gives that name a meaning of its own");
  return sw_is_word_start (*name) && sw_skip_word (source, 0) == source->length
             ? NULL
             : _ ("a name has only ASCII letters, digits and “_”, and does not start with a digit");
}

static const char *
explain_operator (SwFlexToken token)
{
  static const struct
  {
    const char *start;
    const char *meaning;
  } operators[] = {
    { "*", N_ ("Any number of the part before it, or none.") },
    { "+", N_ ("One or more of the part before it.") },
    { "?", N_ ("The part before it, or nothing.") },
    { "|", N_ ("Either all that is on its left, or all that is on its right.") },
    { ".", N_ ("Any one byte but a newline.") },
    { "/", N_ ("Trailing context: what follows must match too, and counts towards the longest "
               "match, but is not part of the token.") },
    { "{-}", N_ ("The bytes of the class on its left that are not in the class on its right.") },
    { "{+}", N_ ("The bytes of both classes.") },
    { "{", N_ ("A count: {n} is n times, {n,} at least n times, and {n,m} from n to m times.") },
    { "(?", N_ ("Flags for what is inside: i ignores case, s lets “.” match a newline, and x "
                "ignores white space and comments. After “-” they are off.") },
    { "<<EOF>>", N_ ("The end of the input. With no start conditions, the rule is for all that "
                     "have no such rule above it, even exclusive ones.") },
  };
  const SwSource *source = token.span.source;

  if (sw_span_is (token.span, "^") && token.is_first)
    return _ ("The rule matches only at the start of a line.");
  if (sw_span_is (token.span, "$") && sw_flex_get_next_token (token).kind == SW_FLEX_TOKEN_END)
    return _ ("A newline must follow. It counts towards the longest match, but is not part of the "
              "token.");
  for (guint i = 0; i < G_N_ELEMENTS (operators); i++)
    if (sw_flex_has_text (source, token.span.start, operators[i].start))
      return _ (operators[i].meaning);
  return NULL;
}

static char *
explain (const SwFile *file, SwSpan place, SwSpan *span)
{
  const SwStatementStart *statement = find_statement (file, place);
  SwFlexToken token = find_token (statement, place.start);
  gboolean is_exclusive = is_in_directive (statement, place, "%x");

  *span = token.span;
  if (token.kind == SW_FLEX_TOKEN_OPERATOR)
    return g_strdup (explain_operator (token));
  if (token.kind == SW_FLEX_TOKEN_CONDITIONS && sw_span_is (token.span, "<*>"))
    return g_strdup (_ ("In every start condition, even an exclusive one."));
  if (!is_exclusive && !is_in_directive (statement, place, "%s"))
    return NULL;
  *span = (SwSpan){ place.source, statement->offset,
                    sw_flex_skip_name (place.source, statement->offset + 1) };
  if (place.start >= span->end)
    return NULL;
  return g_strdup (is_exclusive ? _ ("Exclusive start conditions: only the rules that name one, or "
                                     "have <*>, are active in it.")
                                : _ ("Inclusive start conditions: the rules with no start "
                                     "condition are active in them too."));
}

const SwEditorSupport sw_flex_editor_support = { find_allowed_words, check_name, explain };
