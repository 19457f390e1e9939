/* Ruby's lexer. What a mark means there depends on whether a value can begin at that place. */
#include "engine/host/lex/lexer-base.h"

#define MAX_DEPTH 32

typedef struct
{
  SwHostLexer *lexer;
  guint depth;        /* of interpolations */
  guint32 body_start; /* where the next heredoc of this line begins, or 0 */
} RubyLexer;

static void read_code (RubyLexer *ruby, gboolean is_nested);

static gboolean
ends_value (const SwLexeme *lexeme)
{
  if (lexeme == NULL)
    return FALSE;
  if (lexeme->kind == SW_LEXEME_PUNCT)
    return sw_lexeme_is (lexeme, ") ] }");
  if (lexeme->kind == SW_LEXEME_RAGEL)
    return lexeme->piece->kind < SW_PIECE_FHOLD;
  return !sw_lexeme_is (lexeme, "and or not if unless while until when then else elsif do in case "
                                "return begin");
}

/* After a name and a space, as in `puts /a/`, a mark that touches what follows begins a value. */
static gboolean
begins_value (const SwHostLexer *lexer, guint32 mark_length)
{
  const SwLexeme *previous = get_previous (lexer);
  char next = peek (lexer, mark_length);

  if (previous != NULL && sw_lexeme_is (previous, "def ."))
    return FALSE;
  return !ends_value (previous)
         || (previous->kind == SW_LEXEME_NAME && g_ascii_islower (previous->text[0])
             && lexer->follows_space && !g_ascii_isspace (next) && next != '=');
}

static void
read_interpolation (RubyLexer *ruby)
{
  SwHostLexer *lexer = ruby->lexer;

  lexer->at += 2;
  sw_host_lexer_add (lexer, SW_LEXEME_PUNCT, lexer->at - 2, NULL);
  if (++ruby->depth < MAX_DEPTH)
    read_code (ruby, TRUE);
  ruby->depth--;
}

/* Reads from after the opening mark. */
static void
read_literal (RubyLexer *ruby, guint32 start, char opener, gboolean interpolates, SwLexemeKind kind)
{
  static const char pairs[] = "()[]{}<>";
  SwHostLexer *lexer = ruby->lexer;
  const char *pair = opener != '\0' ? strchr (pairs, opener) : NULL;
  char closer = pair != NULL && (pair - pairs) % 2 == 0 ? pair[1] : opener;
  guint32 index = lexer->out->length;
  SwLexeme *literal;

  sw_host_lexer_add (lexer, kind, start, "");
  for (int depth = 1; depth > 0 && lexer->at < lexer->end;)
    if (interpolates && looks_at (lexer, "#{"))
      read_interpolation (ruby);
    else
      {
        char c = peek (lexer, 0);

        depth += c == closer ? -1 : c == opener;
        lexer->at = MIN (lexer->at + (c == '\\' ? 2 : 1), lexer->end);
      }
  while (kind == SW_LEXEME_LITERAL && g_ascii_islower (peek (lexer, 0)) && opener != '"')
    lexer->at++;
  literal = &lexer->out->items[index];
  literal->span.end = lexer->at;
  literal->text = sw_string_pool_intern (lexer->strings, lexer->text + start, lexer->at - start);
  if (lexer->out->length > index + 1)
    literal->kind = SW_LEXEME_LITERAL;
}

static gboolean
is_line (const SwHostLexer *lexer, const char *text)
{
  const char *line = lexer->text + lexer->at;
  gsize indent = strspn (line, " \t");

  return g_str_has_prefix (line + indent, text) && strchr ("\r\n", line[indent + strlen (text)]);
}

/* The body is read at once, so that its code follows the opener, and is passed over later. */
static gboolean
read_heredoc (RubyLexer *ruby)
{
  SwHostLexer *lexer = ruby->lexer;
  guint32 start = lexer->at;
  guint32 skip = 2 + (peek (lexer, 2) == '~' || peek (lexer, 2) == '-');
  char quote = peek (lexer, skip) == '\'' || peek (lexer, skip) == '"' ? peek (lexer, skip) : 0;
  guint32 length = 0, resume, index = lexer->out->length, body;
  g_autofree char *name = NULL;

  skip += quote != 0;
  while (quote != 0 ? strchr ("'\"\n", peek (lexer, skip + length)) == NULL
                    : is_name_byte (peek (lexer, skip + length)))
    length++;
  if (length == 0
      || (skip == 2 && !g_ascii_isupper (peek (lexer, skip)) && ends_value (get_previous (lexer))))
    return FALSE;
  name = g_strndup (lexer->text + start + skip, length);
  resume = lexer->at = MIN (start + skip + length + (quote != 0), lexer->end);
  sw_host_lexer_add (lexer, SW_LEXEME_LITERAL, start, NULL);
  if (ruby->body_start > 0)
    lexer->at = ruby->body_start;
  else
    sw_host_lexer_pass (lexer, "\n");
  body = lexer->at;
  ruby->body_start = 0;
  while (lexer->at < lexer->end && (lexer->text[lexer->at - 1] != '\n' || !is_line (lexer, name)))
    if (quote != '\'' && looks_at (lexer, "#{"))
      read_interpolation (ruby);
    else
      lexer->at += quote != '\'' && looks_at (lexer, "\\#") ? 2 : 1;
  sw_host_lexer_pass (lexer, "\n");
  lexer->out->items[index].text =
      sw_string_pool_intern (lexer->strings, lexer->text + body, lexer->at - body);
  ruby->body_start = lexer->at;
  lexer->at = resume;
  return TRUE;
}

static void
pass_name (SwHostLexer *lexer)
{
  while (peek (lexer, 0) == '@')
    lexer->at++;
  if (peek (lexer, 0) == '$')
    lexer->at += g_ascii_ispunct (peek (lexer, 1)) ? 2 : 1;
  while (is_name_byte (peek (lexer, 0)))
    lexer->at++;
}

/* A method's name may end in ? or !, but a != b and x ? y : z are no such names. */
static void
pass_name_suffix (SwHostLexer *lexer, guint32 start)
{
  if ((peek (lexer, 0) == '?' || peek (lexer, 0) == '!') && lexer->text[start] != '@'
      && (peek (lexer, 1) != '=' || strchr ("=~>", peek (lexer, 2)) != NULL))
    lexer->at++;
}

static gboolean
read_symbol (RubyLexer *ruby)
{
  SwHostLexer *lexer = ruby->lexer;
  guint32 start = lexer->at;
  char next = peek (lexer, 1);
  g_autofree char *name = NULL;

  if (ends_value (get_previous (lexer)) && !lexer->follows_space)
    return FALSE;
  if (next == '"' || next == '\'')
    {
      lexer->at += 2;
      read_literal (ruby, start, next, next == '"', SW_LEXEME_LITERAL);
      return TRUE;
    }
  if (g_ascii_isdigit (next) || next == '\0'
      || (!is_name_byte (next) && strchr ("@$+-*/<>=![%&|^~", next) == NULL))
    return FALSE;
  lexer->at++;
  if (is_name_byte (next) || next == '@' || next == '$')
    {
      pass_name (lexer);
      pass_name_suffix (lexer, start);
    }
  else
    lexer->at += (guint32) strspn (lexer->text + lexer->at, next == '[' ? "[]=" : "+-*/<>=!%&|^~@");
  lexer->at = MIN (lexer->at, lexer->end);
  name = g_strndup (lexer->text + start + 1, lexer->at - start - 1);
  sw_host_lexer_add (lexer, SW_LEXEME_SYMBOL, start, name);
  return TRUE;
}

/* Returns whether a literal began here. */
static gboolean
read_any_literal (RubyLexer *ruby)
{
  SwHostLexer *lexer = ruby->lexer;
  guint32 start = lexer->at;
  char c = peek (lexer, 0);
  char next = peek (lexer, 1);
  guint32 has_letter = g_ascii_isalpha (next);

  if (c == '"' || c == '\'' || c == '`' || (c == '/' && begins_value (lexer, 1)))
    {
      lexer->at++;
      read_literal (ruby, start, c, c != '\'',
                    c == '"' || c == '\'' ? SW_LEXEME_STRING : SW_LEXEME_LITERAL);
    }
  else if (c == '%' && begins_value (lexer, 1) && g_ascii_ispunct (peek (lexer, 1 + has_letter)))
    {
      lexer->at += 2 + has_letter;
      read_literal (ruby, start, lexer->text[lexer->at - 1],
                    !has_letter || strchr ("qwis", next) == NULL, SW_LEXEME_LITERAL);
    }
  else if (c == '?' && !ends_value (get_previous (lexer)) && g_ascii_isgraph (next)
           && !is_name_byte (peek (lexer, next == '\\' ? 3 : 2)))
    {
      lexer->at = MIN (start + (next == '\\' ? 3 : 2), lexer->end);
      sw_host_lexer_add (lexer, SW_LEXEME_LITERAL, start, NULL);
    }
  else if (c == ':' && next != ':')
    return read_symbol (ruby);
  else
    return c == '<' && next == '<' && begins_value (lexer, 2) && read_heredoc (ruby);
  return TRUE;
}

static void
end_line (RubyLexer *ruby)
{
  SwHostLexer *lexer = ruby->lexer;
  const SwLexeme *previous = get_previous (lexer);
  guint32 next = ruby->body_start > 0 ? ruby->body_start : lexer->at + 1;
  const char *rest = lexer->text + next + strspn (lexer->text + next, " \t");
  gboolean goes_on = (rest[0] == '.' && rest[1] != '.') || (rest[0] == '&' && rest[1] == '.');

  if (!goes_on
      && (previous == NULL
          || (previous->kind == SW_LEXEME_PUNCT ? sw_lexeme_is (previous, ") ] }")
                                                : !sw_lexeme_is (previous, "and or not"))))
    sw_host_lexer_add (lexer, SW_LEXEME_PUNCT, lexer->at, ";");
  lexer->at = MIN (next, lexer->end);
  lexer->starts_line = TRUE;
  ruby->body_start = 0;
}

static gboolean
pass_gap (RubyLexer *ruby)
{
  SwHostLexer *lexer = ruby->lexer;
  gboolean is_first_column = lexer->at == 0 || lexer->text[lexer->at - 1] == '\n';
  char c = peek (lexer, 0);

  if (c == '\n')
    end_line (ruby);
  else if (g_ascii_isspace (c) || c == '\0')
    lexer->at++;
  else if (looks_at (lexer, "\\\n") || looks_at (lexer, "\\\r\n"))
    sw_host_lexer_pass (lexer, "\n");
  else if (is_first_column && looks_at (lexer, "__END__") && is_line (lexer, "__END__"))
    lexer->at = lexer->end;
  else if (c == '#' || (is_first_column && looks_at (lexer, "=begin")))
    {
      if (c == '=')
        sw_host_lexer_pass (lexer, "\n=end");
      while (lexer->at < lexer->end && peek (lexer, 0) != '\n')
        lexer->at++;
    }
  else
    return FALSE;
  lexer->follows_space = TRUE;
  return TRUE;
}

/* Nested code ends after the brace that closes it. */
static void
read_code (RubyLexer *ruby, gboolean is_nested)
{
  SwHostLexer *lexer = ruby->lexer;

  for (int n_braces = 1; lexer->at < lexer->end && (n_braces > 0 || !is_nested);)
    {
      guint32 start = lexer->at;
      char c = peek (lexer, 0);

      if (sw_host_lexer_read_piece (lexer) || pass_gap (ruby) || read_any_literal (ruby))
        continue;
      if (g_ascii_isdigit (c))
        sw_host_lexer_read_number (lexer);
      else if (is_name_byte (c) || c == '@' || c == '$')
        {
          pass_name (lexer);
          pass_name_suffix (lexer, start);
          sw_host_lexer_add (lexer, SW_LEXEME_NAME, start, NULL);
        }
      else
        {
          n_braces += (c == '{') - (c == '}');
          sw_host_lexer_read_punctuation (lexer);
        }
    }
}

void
sw_host_lexer_read_ruby (SwHostLexer *lexer)
{
  read_code (&(RubyLexer){ .lexer = lexer }, FALSE);
}
