#include "engine/read/abnf/editor.h"

#include "engine/read/abnf/lexer.h"

#include <glib/gi18n-lib.h>

static SwSymbol
make_symbol (const char *name, SwSpan name_span, SwSpan span)
{
  return (SwSymbol){ SW_SYMBOL_RULE, name, name_span, span, .parent = SW_NONE };
}

SwSymbolTable
sw_abnf_make_symbol_table (const SwAbnf *abnf)
{
  g_autofree const char **core = sw_abnf_list_core_rules ();
  g_autofree guint32 *numbers = g_new0 (guint32, abnf->rules.length); /* from 1 */
  SwSymbol *symbols =
      sw_arena_new0 (abnf->arena, SwSymbol, abnf->defined.length + g_strv_length ((GStrv) core));
  SwReference *references = sw_arena_new0 (abnf->arena, SwReference, abnf->mentions.length);
  SwSymbolTable table = { .symbols = symbols, .references = references };

  for (guint32 i = 0; i < abnf->defined.length; i++)
    {
      const SwAbnfRule *rule = abnf->defined.items[i];

      symbols[table.n_symbols++] = make_symbol (rule->name, rule->name_span, rule->span);
      numbers[rule->index] = table.n_symbols;
    }
  for (guint i = 0; core[i] != NULL; i++)
    {
      const SwAbnfRule *rule = sw_abnf_find_rule (abnf, core[i]);

      if (rule != NULL && numbers[rule->index] > 0)
        continue;
      symbols[table.n_symbols++] = make_symbol (core[i], (SwSpan){ 0 }, (SwSpan){ 0 });
      if (rule != NULL)
        numbers[rule->index] = table.n_symbols;
    }
  for (guint32 i = 0; i < abnf->mentions.length; i++)
    {
      SwAbnfMention mention = abnf->mentions.items[i];

      if (numbers[mention.rule->index] > 0)
        references[table.n_references++] =
            (SwReference){ mention.span, numbers[mention.rule->index] - 1, FALSE };
    }
  return table;
}

/* The first token of the place's line that ends after an offset. No token holds a line end. */
static SwAbnfToken
find_token (SwSpan place, guint32 offset)
{
  SwSpan line = sw_source_get_line (place.source, sw_span_get_position (place).line);
  SwAbnfToken token =
      sw_abnf_lex (place.source, MAX (line.start, sw_source_get_start (place.source)));

  while (token.span.end <= offset && token.kind != SW_ABNF_TOKEN_END)
    token = sw_abnf_lex (place.source, token.span.end);
  return token;
}

static gboolean
find_allowed_words (G_GNUC_UNUSED const SwFile *file, SwSpan place, SwAllowedWords *allowed)
{
  SwAbnfToken token = find_token (place, MAX (place.start, 1) - 1);
  gboolean is_within = token.span.start < place.start && place.start <= token.span.end;

  *allowed = (SwAllowedWords){ place, 1U << SW_SYMBOL_RULE, .n_symbols = SW_NONE };
  if (token.kind == SW_ABNF_TOKEN_NAME && token.span.start <= place.start)
    allowed->word = token.span;
  return !is_within || token.kind < SW_ABNF_TOKEN_COMMENT || token.kind == SW_ABNF_TOKEN_NAME
         || token.kind == SW_ABNF_TOKEN_REPEAT;
}

static const char *
check_name (G_GNUC_UNUSED const SwSymbol *symbol, const char *name)
{
  return g_regex_match_simple ("^[A-Za-z_][-\\w]*\\z", name, G_REGEX_RAW, 0)
             ? NULL
             : _ ("a name has only ASCII letters, digits and “-”, and starts with a letter");
}

static const char *
explain_token (SwAbnfToken token)
{
  const char *text = token.span.source->text + token.span.start;

  switch (token.kind)
    {
    case '/':
      return _ ("Alternatives: either side matches, and their order does not count.");
    case '[':
    case ']':
      return _ ("An option: what is between the brackets, or nothing.");
    case SW_ABNF_TOKEN_EXTEND:
      return _ ("Adds alternatives to a rule that is defined elsewhere.");
    case SW_ABNF_TOKEN_REPEAT:
      return memchr (text, '*', token.span.end - token.span.start) != NULL
                 ? _ ("Repeats the next element at least as often as the number before “*” says, "
                      "and at most as often as the one after it. A missing number is no bound.")
                 : _ ("Repeats the next element exactly this many times.");
    case SW_ABNF_TOKEN_STRING:
      return g_ascii_strncasecmp (text, "%s", 2) == 0 ? _ ("A string in exactly this letter case.")
                                                      : _ ("A string in any letter case.");
    case SW_ABNF_TOKEN_PROSE:
      return _ ("Prose, which only people can follow. A rule that reaches it cannot be run.");
    default:
      return NULL;
    }
}

static char *
explain (G_GNUC_UNUSED const SwFile *file, SwSpan place, SwSpan *span)
{
  SwAbnfToken token = find_token (place, place.start);

  *span = token.span;
  return token.span.start <= place.start ? g_strdup (explain_token (token)) : NULL;
}

const SwEditorSupport sw_abnf_editor_support = { find_allowed_words, check_name, explain };
