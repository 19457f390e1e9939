#include "engine/machine/effects-tokens.h"

#include <string.h>

/* Longest first. */
static const char *const operators[] = {
  "<<=", ">>=", "...", "||=", "&&=", "===", "<=>", "->", "++", "--", "+=",
  "-=",  "*=",  "/=",  "%=",  "&=",  "|=",  "^=",  "==", "!=", "<=", ">=",
  "&&",  "||",  "<<",  ">>",  "::",  ":=",  "..",  "=>", "=~",
};

typedef struct
{
  SwHostLexer *lexer;
  SwHost host;
  SwSource *source;
  const char *at;
  const char *end;
  GArray *tokens;
} Splitter;

const char *
sw_host_lexer_intern (SwHostLexer *lexer, const char *text, gssize length)
{
  g_autofree char *copy = length < 0 ? g_strdup (text) : g_strndup (text, (gsize) length);
  char *interned = g_hash_table_lookup (lexer->texts, copy);

  if (interned == NULL)
    {
      interned = sw_arena_strdup (lexer->arena, copy);
      g_hash_table_add (lexer->texts, interned);
    }
  return interned;
}

gboolean
sw_host_token_is (const SwHostToken *token, const char *words)
{
  gsize length;

  if (token->kind != SW_HOST_TOKEN_NAME && token->kind != SW_HOST_TOKEN_PUNCT)
    return FALSE;
  length = strlen (token->text);
  for (const char *at = words; length > 0 && (at = strstr (at, token->text)) != NULL; at++)
    if ((at == words || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0'))
      return TRUE;
  return FALSE;
}

gboolean
sw_host_token_is_statement (const SwHostToken *token)
{
  return token->kind == SW_HOST_TOKEN_RAGEL && token->piece->kind >= SW_PIECE_FHOLD;
}

gboolean
sw_host_token_ends_value (const SwHostToken *token)
{
  if (token->kind == SW_HOST_TOKEN_PUNCT)
    return sw_host_token_is (token, ") ] } ++ --");
  return !sw_host_token_is_statement (token)
         && !sw_host_token_is (token, "and or not if unless while until when then elsif else do");
}

const SwHostToken *
sw_host_token_skip_group (const SwHostToken *open, const SwHostToken *end)
{
  guint depth = 0;

  for (const SwHostToken *token = open; token < end; token++)
    if (token->kind != SW_HOST_TOKEN_PUNCT)
      continue;
    else if (strchr ("([{", token->text[0]) != NULL)
      depth++;
    else if (strchr (")]}", token->text[0]) != NULL && --depth == 0)
      return token + 1;
  return end;
}

SwSpan
sw_host_tokens_get_span (SwHostTokens tokens)
{
  SwSpan span = tokens.first->span;

  span.end = MAX (span.end, tokens.end[-1].span.end);
  return span;
}

static gboolean
looking_at (const Splitter *splitter, const char *text)
{
  gsize length = strlen (text);

  return (gsize) (splitter->end - splitter->at) >= length
         && memcmp (splitter->at, text, length) == 0;
}

static char
peek (const Splitter *splitter, gsize ahead)
{
  return (char) (ahead < (gsize) (splitter->end - splitter->at) ? splitter->at[ahead] : '\0');
}

/* The token stands for the next length bytes, and has their text unless another is given. */
static void
add (Splitter *splitter, SwHostTokenKind kind, gsize length, const char *text)
{
  guint32 start = (guint32) (splitter->at - splitter->source->text);
  SwHostToken token = {
    .kind = kind,
    .text = text != NULL ? sw_host_lexer_intern (splitter->lexer, text, -1)
                         : sw_host_lexer_intern (splitter->lexer, splitter->at, (gssize) length),
    .span = { splitter->source, start, start + (guint32) length },
  };

  g_array_append_val (splitter->tokens, token);
  splitter->at += length;
}

static gboolean
follows_value (const Splitter *splitter)
{
  GArray *tokens = splitter->tokens;

  return tokens->len > 0
         && sw_host_token_ends_value (&g_array_index (tokens, SwHostToken, tokens->len - 1));
}

static gboolean
is_word_byte (char c)
{
  return g_ascii_isalnum (c) || c == '_' || (guchar) c >= 0x80;
}

static gsize
measure_word (const Splitter *splitter, gsize length)
{
  while (is_word_byte (peek (splitter, length)))
    length++;
  return length;
}

/* Up to the line end, which a backslash hides. */
static gsize
measure_line (const Splitter *splitter, gboolean may_continue)
{
  const char *at = splitter->at;

  for (; at < splitter->end && *at != '\n'; at++)
    if (may_continue && *at == '\\')
      at += at + 1 < splitter->end && at[1] == '\r' ? 2 : 1;
  return (gsize) (MIN (at, splitter->end) - splitter->at);
}

/* 0 if it is not closed. Only strings may span lines. */
static gsize
measure_quoted (const Splitter *splitter)
{
  char quote = *splitter->at;
  gboolean is_raw = quote == '`' && splitter->host != SW_HOST_RUBY;
  gboolean is_string = quote != '/' && (quote != '\'' || splitter->host == SW_HOST_RUBY);

  for (const char *at = splitter->at + 1; at < splitter->end; at++)
    if (*at == quote)
      return (gsize) (at + 1 - splitter->at);
    else if (*at == '\\' && !is_raw)
      at++;
    else if (!is_string && (*at == '\n' || at - splitter->at > (quote == '/' ? 1000 : 12)))
      break;
  return 0;
}

static gboolean
skip_between (Splitter *splitter, const char *open, const char *close)
{
  const char *found;

  if (!looking_at (splitter, open))
    return FALSE;
  found = memmem (splitter->at + 2, (gsize) (splitter->end - splitter->at - 2), close, 2);
  splitter->at = found != NULL ? found + 2 : splitter->end;
  return TRUE;
}

static gboolean
skip_comment (Splitter *splitter)
{
  if (looking_at (splitter, splitter->host == SW_HOST_RUBY ? "#" : "//"))
    {
      splitter->at += measure_line (splitter, FALSE);
      return TRUE;
    }
  return (splitter->host != SW_HOST_RUBY && skip_between (splitter, "/*", "*/"))
         || (splitter->host == SW_HOST_D && skip_between (splitter, "/+", "+/"))
         || (splitter->host == SW_HOST_OCAML && skip_between (splitter, "(*", "*)"));
}

/* Which side of an #if is compiled is the host's to know, so it reads as an if statement. */
static void
add_directive (Splitter *splitter)
{
  gsize length = measure_line (splitter, TRUE);
  g_autofree char *line = g_strndup (splitter->at + 1, length - 1);
  const char *name = g_strchug (line);
  gboolean tests = g_str_has_prefix (name, "if") || g_str_has_prefix (name, "elif");
  gboolean goes_on = g_str_has_prefix (name, "el");

  if (goes_on || g_str_has_prefix (name, "endif"))
    add (splitter, SW_HOST_TOKEN_PUNCT, 0, "}");
  if (goes_on)
    add (splitter, SW_HOST_TOKEN_NAME, 0, "else");
  if (tests)
    {
      add (splitter, SW_HOST_TOKEN_NAME, 0, "if");
      add (splitter, SW_HOST_TOKEN_PUNCT, 0, "(");
      add (splitter, SW_HOST_TOKEN_PUNCT, length, ")");
    }
  else
    splitter->at += length;
  if (tests || goes_on)
    add (splitter, SW_HOST_TOKEN_PUNCT, 0, "{");
}

/* Symbols, hash keys, variables with a sigil, and names that end in ? or !. */
static gboolean
add_ruby_word (Splitter *splitter)
{
  char first = *splitter->at;
  gsize length = looking_at (splitter, "@@") ? 2 : strchr ("@$:", first) != NULL ? 1 : 0;
  gsize sigil = length;

  if (first == '$' && g_ascii_ispunct (peek (splitter, 1)) && peek (splitter, 1) != '_')
    {
      add (splitter, SW_HOST_TOKEN_LITERAL, 2, NULL);
      return TRUE;
    }
  length = measure_word (splitter, length);
  if (length == sigil || g_ascii_isdigit (first))
    return FALSE;
  if (sigil == 0 && (peek (splitter, length) == '?' || peek (splitter, length) == '!')
      && peek (splitter, length + 1) != '=')
    length++;
  if (sigil == 0 && peek (splitter, length) == ':' && peek (splitter, length + 1) == ' ')
    add (splitter, SW_HOST_TOKEN_LITERAL, length, NULL);
  else
    add (splitter, first == ':' ? SW_HOST_TOKEN_LITERAL : SW_HOST_TOKEN_NAME, length, NULL);
  return TRUE;
}

/* OCaml's references and brackets, in the words of the other hosts. */
static gboolean
add_ocaml_token (Splitter *splitter)
{
  static const char *const translations[][2] = {
    { ":=", "=" },  { "<-", "=" },   { "=", "==" },       { "begin", "{" }, { "end", "}" },
    { "do", "{" },  { "done", "}" }, { "in", ";" },       { "incr", "++" }, { "decr", "--" },
    { "->", "=>" }, { "!", "" },     { ".contents", "" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (translations); i++)
    {
      const char *word = translations[i][0];
      gsize length = strlen (word);

      if (!looking_at (splitter, word)
          || (is_word_byte (word[length - 1]) && is_word_byte (peek (splitter, length))))
        continue;
      if (translations[i][1][0] == '\0')
        splitter->at += length;
      else
        add (splitter, SW_HOST_TOKEN_PUNCT, length, translations[i][1]);
      return TRUE;
    }
  return FALSE;
}

static void
add_punctuation (Splitter *splitter)
{
  gsize length = 1;

  for (gsize i = 0; length == 1 && i < G_N_ELEMENTS (operators); i++)
    if (*splitter->at == operators[i][0] && looking_at (splitter, operators[i]))
      length = strlen (operators[i]);
  add (splitter, SW_HOST_TOKEN_PUNCT, length, NULL);
}

static void
add_token (Splitter *splitter)
{
  gboolean is_ruby = splitter->host == SW_HOST_RUBY;
  char c = *splitter->at;
  gsize length = 0;

  if (c == '"' || c == '\'' || c == '`' || (is_ruby && c == '/' && !follows_value (splitter)))
    length = measure_quoted (splitter);
  if (length > 0)
    add (splitter, SW_HOST_TOKEN_LITERAL, length, "\"\"");
  else if (c == '#' && peek (splitter, 1) == '#')
    add (splitter, SW_HOST_TOKEN_PUNCT, 2, NULL);
  else if (c == '#' && !splitter->lexer->is_in_macro
           && (splitter->host == SW_HOST_C || splitter->host == SW_HOST_CSHARP))
    add_directive (splitter);
  else if ((is_ruby && add_ruby_word (splitter))
           || (splitter->host == SW_HOST_OCAML && add_ocaml_token (splitter)))
    return;
  else if (is_word_byte (c))
    add (splitter, g_ascii_isdigit (c) ? SW_HOST_TOKEN_NUMBER : SW_HOST_TOKEN_NAME,
         measure_word (splitter, 0), NULL);
  else
    add_punctuation (splitter);
}

void
sw_host_lexer_split (SwHostLexer *lexer, SwSpan span, GArray *tokens)
{
  const char *text = span.source->text;
  SwHost host = lexer->machine->host;
  Splitter splitter = { lexer, host, span.source, text + span.start, text + span.end, tokens };

  while (splitter.at < splitter.end)
    {
      char c = *splitter.at;

      if (c == '\\' && (peek (&splitter, 1) == '\n' || peek (&splitter, 1) == '\r'))
        splitter.at += looking_at (&splitter, "\\\r\n") ? 3 : 2;
      else if (c == '\n' && (host == SW_HOST_RUBY || host == SW_HOST_GO)
               && follows_value (&splitter))
        add (&splitter, SW_HOST_TOKEN_PUNCT, 1, ";");
      else if ((guchar) c <= ' ')
        splitter.at++;
      else if (!skip_comment (&splitter))
        add_token (&splitter);
    }
}
