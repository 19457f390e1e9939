#include "engine/check/diff-tokens.h"

#include "engine/host/syntax/lexeme.h"

#include <string.h>

#define RUBY_KEYWORDS "and or not if unless while until when then elsif else do case in"

/* The only use of the lexer. It gives a SwSpan for each token, and one for each line end that ends
 * a statement. A directive is plain tokens. */
static GArray *
lex (const SwMachine *machine, SwSpan span)
{
  g_autoptr (SwArena) arena = sw_arena_new ();
  g_autoptr (GHashTable) texts = g_hash_table_new (g_str_hash, g_str_equal);
  g_auto (SwLexemeVector) lexemes = { 0 };
  GArray *spans = g_array_new (FALSE, FALSE, sizeof (SwSpan));
  guint32 end = 0;

  sw_lex (&(SwWords){ arena, texts }, machine->host, &(SwCode){ .span = span }, &lexemes);
  /* The code that a literal interpolates is part of it. */
  for (const SwLexeme *lexeme = lexemes.items; lexeme < lexemes.items + lexemes.length; lexeme++)
    if (lexeme->span.start >= end)
      {
        g_array_append_val (spans, lexeme->span);
        end = lexeme->span.end;
        /* A heredoc's body lies after its opener. */
        if (machine->host == SW_HOST_RUBY && lexeme->kind == SW_LEXEME_LITERAL
            && span.source->text[lexeme->span.start] == '<')
          end = g_array_index (spans, SwSpan, spans->len - 1).end = span.end;
      }
  return spans;
}

gboolean
sw_code_token_is (const SwCodeToken *token, const char *words)
{
  const char *text = sw_code_token_get_text (token);
  gsize length = sw_code_token_get_length (token);

  while (*words != '\0')
    {
      gsize word_length = strcspn (words, " ");

      if (word_length == length && memcmp (words, text, length) == 0)
        return TRUE;
      words += word_length + (words[word_length] == ' ');
    }
  return FALSE;
}

gboolean
sw_code_token_equal (const SwCodeToken *a, const SwCodeToken *b)
{
  gsize length = sw_code_token_get_length (a);

  if (a->is_end || b->is_end)
    return a->is_end == b->is_end;
  return a->is_spaced == b->is_spaced && length == sw_code_token_get_length (b)
         && memcmp (sw_code_token_get_text (a), sw_code_token_get_text (b), length) == 0;
}

static gboolean
holds (SwSpan span, const char *text)
{
  return memmem (span.source->text + span.start, span.end - span.start, text, strlen (text))
         != NULL;
}

/* Whether the white space and comments between two tokens end a line, as a preprocessor sees it. */
static gboolean
ends_line (SwSpan gap)
{
  const char *end = gap.source->text + gap.end;

  for (const char *at = gap.source->text + gap.start; at < end; at++)
    if (*at == '\n')
      return TRUE;
    else if (*at == '\\')
      at += at[1] == '\r' ? 2 : 1;
    else if (at[0] == '/' && at[1] == '/')
      return memchr (at, '\n', (gsize) (end - at)) != NULL;
    else if (at[0] == '/' && at[1] == '*' && end - at > 2)
      {
        const char *close = memmem (at + 2, (gsize) (end - at - 2), "*/", 2);

        at = close != NULL ? close + 1 : end - 1;
      }
  return FALSE;
}

/* Whether a string stops inside its #{...}, at a quote of the code there. */
static gboolean
ends_in_interpolation (const SwCodeToken *token)
{
  const char *text = sw_code_token_get_text (token);
  guint depth = 0;

  for (gsize i = 1; i < sw_code_token_get_length (token); i++)
    if (text[i] == '{' && (depth > 0 || text[i - 1] == '#'))
      depth++;
    else if (text[i] == '}' && depth > 0)
      depth--;
  return depth > 0;
}

/* After a method's name, a mark with a space before it and none after it starts an argument. */
static void
classify_ruby (SwCodeToken *token, const SwCodeToken *before, gboolean has_gap)
{
  const char *text = sw_code_token_get_text (token);
  gboolean follows_name = before && before->is_name && !sw_code_token_is (before, RUBY_KEYWORDS);
  gboolean may_be_argument = follows_name && has_gap && *sw_code_token_get_text (before) != '@';
  gboolean is_prefix = !g_ascii_isspace (text[sw_code_token_get_length (token)]);
  gboolean follows_value = follows_name
                           || (before && !before->is_name && !before->is_end
                               && (g_ascii_isalnum (sw_code_token_get_text (
                                       before)[sw_code_token_get_length (before) - 1])
                                   || strchr (")]}\"'", *sw_code_token_get_text (before))));

  token->is_spaced = may_be_argument
                     && (sw_code_token_is (token, "( [ ::")
                         || (is_prefix && sw_code_token_is (token, "- + * & / % << ?")));
  token->is_opaque =
      (sw_code_token_get_length (token) > 3 - (text[2] != '=') && g_str_has_prefix (text, "<<"))
      || (sw_code_token_is (token, "/ % << ?") && (token->is_spaced || !follows_value))
      || (strchr ("\"`/", *text) && ends_in_interpolation (token));
}

/* Raw strings and text blocks. */
static gboolean
opens_raw_text (SwHost host, const SwCodeToken *token, const SwCodeToken *before)
{
  gboolean is_string = *sw_code_token_get_text (token) == '"';

  switch (host)
    {
    case SW_HOST_C:
      return is_string && sw_code_token_is (before, "R LR uR UR u8R");
    case SW_HOST_D:
      return (is_string || sw_code_token_is (token, "{")) && sw_code_token_is (before, "q r");
    case SW_HOST_OCAML:
      return sw_code_token_is (before, "{")
             && sw_code_token_get_text (
                    token)[token->is_name ? sw_code_token_get_length (token) : 0]
                    == '|';
    default:
      return is_string && sw_code_token_is (before, "@ $ \"\"");
    }
}

static void
add_end (GArray *tokens, SwSpan gap)
{
  SwCodeToken end = { { gap.source, gap.start, gap.start }, .is_end = TRUE };

  g_array_append_val (tokens, end);
}

static void
classify (SwHost host, SwCodeToken *token, SwCodeTokens earlier, SwSpan gap)
{
  const SwCodeToken *before = earlier.end > earlier.first ? earlier.end - 1 : NULL;
  char c = *sw_code_token_get_text (token);

  token->is_name = g_ascii_isalpha (c) || c == '_' || (guchar) c >= 0x80
                   || (host == SW_HOST_RUBY && (c == '@' || c == '$'));
  token->is_end = c == ';' || c == '\n';
  if (host == SW_HOST_RUBY)
    classify_ruby (token, before, gap.start < gap.end);
  else if (before && gap.start == gap.end)
    token->is_opaque = opens_raw_text (host, token, before);
  else if (host == SW_HOST_C && holds (gap, "//") && (holds (gap, "\\\n") || holds (gap, "\\\r\n")))
    token->is_spaced = token->is_opaque = TRUE; /* the comment goes on over its line */
  else if (host == SW_HOST_C && c == '(' && earlier.end - earlier.first > 1)
    token->is_spaced = sw_code_token_is (earlier.end - 2, "define");
}

void
sw_code_tokens_split (const SwMachine *machine, SwSpan span, GArray *tokens)
{
  g_autoptr (GArray) spans = lex (machine, span);
  gboolean has_directives = machine->host == SW_HOST_C || machine->host == SW_HOST_CSHARP;
  gboolean is_in_directive = FALSE;
  guint first = tokens->len;
  SwSpan gap = span;

  for (guint i = 0; i < spans->len; i++)
    {
      SwCodeToken token = { .span = g_array_index (spans, SwSpan, i) };
      SwCodeTokens earlier;

      gap.end = token.span.start;
      token.starts_line = i == 0 || span.source->text[gap.start - 1] == '\n' || ends_line (gap);
      if (is_in_directive && token.starts_line)
        add_end (tokens, gap);
      if (token.starts_line)
        is_in_directive = has_directives && sw_code_token_is (&token, "#");
      /* The lexer passes over what reads a reference. */
      if (machine->host == SW_HOST_OCAML && (holds (gap, "!") || holds (gap, ".contents")))
        g_array_append_vals (tokens, &(SwCodeToken){ .span = gap }, 1);
      earlier = sw_code_tokens_of (tokens);
      earlier.first += first;
      classify (machine->host, &token, earlier, gap);
      /* Within a directive only the line end is one, so that a ';' does not seem to close it. */
      token.is_end &= !is_in_directive;
      g_array_append_val (tokens, token);
      gap.start = token.span.end;
    }
  if (is_in_directive)
    add_end (tokens, gap);
}

/* Where a line end is as good as a ';', neither is needed before a closing bracket or at the end.
 */
static gboolean
is_idle_end (SwHost host, const SwCodeToken *token, const SwCodeToken *end)
{
  return (host == SW_HOST_RUBY || host == SW_HOST_GO) && token->is_end
         && (token + 1 == end || sw_code_token_is (token + 1, ") ] }"));
}

void
sw_code_tokens_normalise (SwHost host, SwCodeTokens tokens, GArray *normal)
{
  gboolean is_verbatim = FALSE;

  for (const SwCodeToken *token = tokens.first; token < tokens.end; token++)
    {
      SwCodeToken copy = *token;

      is_verbatim |= token->is_opaque;
      if (is_verbatim && token > tokens.first && token[-1].span.end < token->span.start)
        {
          SwCodeToken gap = { .span = { token->span.source, token[-1].span.end,
                                        token->span.start } };

          g_array_append_val (normal, gap);
        }
      copy.is_end &= !is_verbatim;
      if (is_verbatim || !is_idle_end (host, token, tokens.end))
        g_array_append_val (normal, copy);
    }
}

char *
sw_code_tokens_dup_digest (SwCodeTokens tokens)
{
  g_autoptr (GString) bytes = g_string_new (NULL);

  for (const SwCodeToken *token = tokens.first; token < tokens.end; token++)
    {
      guint32 length = token->is_end ? 0 : (guint32) sw_code_token_get_length (token);
      guint32 head = 2 * length + token->is_spaced;

      g_string_append_len (bytes, (const char *) &head, sizeof head);
      g_string_append_len (bytes, sw_code_token_get_text (token), length);
    }
  return g_compute_checksum_for_data (G_CHECKSUM_SHA256, (const guchar *) bytes->str, bytes->len);
}
