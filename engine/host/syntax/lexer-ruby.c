/* Ruby's lexer. What a mark means there depends on whether a value can begin at that place. */
#include "engine/host/syntax/scanner.h"

#define MAX_DEPTH 32

typedef struct
{
  SwScanner *scanner;
  guint depth;        /* of interpolations */
  guint32 body_start; /* where the next heredoc of this line begins, or 0 */
} Lexer;

static void read_code (Lexer *lexer, gboolean is_nested);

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
begins_value (const SwScanner *scanner, guint32 mark_length)
{
  const SwLexeme *previous = get_previous (scanner);
  char next = peek (scanner, mark_length);

  if (previous != NULL && sw_lexeme_is (previous, "def ."))
    return FALSE;
  return !ends_value (previous)
         || (previous->kind == SW_LEXEME_NAME && g_ascii_islower (previous->text[0])
             && scanner->follows_space && !g_ascii_isspace (next) && next != '=');
}

static void
read_interpolation (Lexer *lexer)
{
  SwScanner *scanner = lexer->scanner;

  scanner->at += 2;
  sw_scanner_add (scanner, SW_LEXEME_PUNCT, scanner->at - 2, NULL);
  if (++lexer->depth < MAX_DEPTH)
    read_code (lexer, TRUE);
  lexer->depth--;
}

/* Reads from after the opening mark. */
static void
read_literal (Lexer *lexer, guint32 start, char opener, gboolean interpolates, SwLexemeKind kind)
{
  static const char pairs[] = "()[]{}<>";
  SwScanner *scanner = lexer->scanner;
  const char *pair = opener != '\0' ? strchr (pairs, opener) : NULL;
  char closer = pair != NULL && (pair - pairs) % 2 == 0 ? pair[1] : opener;
  guint32 index = scanner->out->length;
  SwLexeme *literal;

  sw_scanner_add (scanner, kind, start, "");
  for (int depth = 1; depth > 0 && scanner->at < scanner->end;)
    if (interpolates && looks_at (scanner, "#{"))
      read_interpolation (lexer);
    else
      {
        char c = peek (scanner, 0);

        depth += c == closer ? -1 : c == opener;
        scanner->at = MIN (scanner->at + (c == '\\' ? 2 : 1), scanner->end);
      }
  while (kind == SW_LEXEME_LITERAL && g_ascii_islower (peek (scanner, 0)) && opener != '"')
    scanner->at++;
  literal = &scanner->out->items[index];
  literal->span.end = scanner->at;
  literal->text = sw_words_intern (scanner->words, scanner->text + start, scanner->at - start);
  if (scanner->out->length > index + 1)
    literal->kind = SW_LEXEME_LITERAL;
}

static gboolean
is_line (const SwScanner *scanner, const char *text)
{
  const char *line = scanner->text + scanner->at;
  gsize indent = strspn (line, " \t");

  return g_str_has_prefix (line + indent, text) && strchr ("\r\n", line[indent + strlen (text)]);
}

/* The body is read at once, so that its code follows the opener, and is passed over later. */
static gboolean
read_heredoc (Lexer *lexer)
{
  SwScanner *scanner = lexer->scanner;
  guint32 start = scanner->at;
  guint32 skip = 2 + (peek (scanner, 2) == '~' || peek (scanner, 2) == '-');
  char quote =
      peek (scanner, skip) == '\'' || peek (scanner, skip) == '"' ? peek (scanner, skip) : 0;
  guint32 length = 0, resume, index = scanner->out->length, body;
  g_autofree char *name = NULL;

  skip += quote != 0;
  while (quote != 0 ? strchr ("'\"\n", peek (scanner, skip + length)) == NULL
                    : is_name_byte (peek (scanner, skip + length)))
    length++;
  if (length == 0
      || (skip == 2 && !g_ascii_isupper (peek (scanner, skip))
          && ends_value (get_previous (scanner))))
    return FALSE;
  name = g_strndup (scanner->text + start + skip, length);
  resume = scanner->at = MIN (start + skip + length + (quote != 0), scanner->end);
  sw_scanner_add (scanner, SW_LEXEME_LITERAL, start, NULL);
  if (lexer->body_start > 0)
    scanner->at = lexer->body_start;
  else
    sw_scanner_pass (scanner, "\n");
  body = scanner->at;
  lexer->body_start = 0;
  while (scanner->at < scanner->end
         && (scanner->text[scanner->at - 1] != '\n' || !is_line (scanner, name)))
    if (quote != '\'' && looks_at (scanner, "#{"))
      read_interpolation (lexer);
    else
      scanner->at += quote != '\'' && looks_at (scanner, "\\#") ? 2 : 1;
  sw_scanner_pass (scanner, "\n");
  scanner->out->items[index].text =
      sw_words_intern (scanner->words, scanner->text + body, scanner->at - body);
  lexer->body_start = scanner->at;
  scanner->at = resume;
  return TRUE;
}

static void
pass_name (SwScanner *scanner)
{
  while (peek (scanner, 0) == '@')
    scanner->at++;
  if (peek (scanner, 0) == '$')
    scanner->at += g_ascii_ispunct (peek (scanner, 1)) ? 2 : 1;
  while (is_name_byte (peek (scanner, 0)))
    scanner->at++;
}

/* A method's name may end in ? or !, but a != b and x ? y : z are no such names. */
static void
pass_name_suffix (SwScanner *scanner, guint32 start)
{
  if ((peek (scanner, 0) == '?' || peek (scanner, 0) == '!') && scanner->text[start] != '@'
      && (peek (scanner, 1) != '=' || strchr ("=~>", peek (scanner, 2)) != NULL))
    scanner->at++;
}

static gboolean
read_symbol (Lexer *lexer)
{
  SwScanner *scanner = lexer->scanner;
  guint32 start = scanner->at;
  char next = peek (scanner, 1);
  g_autofree char *name = NULL;

  if (ends_value (get_previous (scanner)) && !scanner->follows_space)
    return FALSE;
  if (next == '"' || next == '\'')
    {
      scanner->at += 2;
      read_literal (lexer, start, next, next == '"', SW_LEXEME_LITERAL);
      return TRUE;
    }
  if (g_ascii_isdigit (next) || next == '\0'
      || (!is_name_byte (next) && strchr ("@$+-*/<>=![%&|^~", next) == NULL))
    return FALSE;
  scanner->at++;
  if (is_name_byte (next) || next == '@' || next == '$')
    {
      pass_name (scanner);
      pass_name_suffix (scanner, start);
    }
  else
    scanner->at +=
        (guint32) strspn (scanner->text + scanner->at, next == '[' ? "[]=" : "+-*/<>=!%&|^~@");
  scanner->at = MIN (scanner->at, scanner->end);
  name = g_strndup (scanner->text + start + 1, scanner->at - start - 1);
  sw_scanner_add (scanner, SW_LEXEME_SYMBOL, start, name);
  return TRUE;
}

/* Returns whether a literal began here. */
static gboolean
read_any_literal (Lexer *lexer)
{
  SwScanner *scanner = lexer->scanner;
  guint32 start = scanner->at;
  char c = peek (scanner, 0);
  char next = peek (scanner, 1);
  guint32 has_letter = g_ascii_isalpha (next);

  if (c == '"' || c == '\'' || c == '`' || (c == '/' && begins_value (scanner, 1)))
    {
      scanner->at++;
      read_literal (lexer, start, c, c != '\'',
                    c == '"' || c == '\'' ? SW_LEXEME_STRING : SW_LEXEME_LITERAL);
    }
  else if (c == '%' && begins_value (scanner, 1)
           && g_ascii_ispunct (peek (scanner, 1 + has_letter)))
    {
      scanner->at += 2 + has_letter;
      read_literal (lexer, start, scanner->text[scanner->at - 1],
                    !has_letter || strchr ("qwis", next) == NULL, SW_LEXEME_LITERAL);
    }
  else if (c == '?' && !ends_value (get_previous (scanner)) && g_ascii_isgraph (next)
           && !is_name_byte (peek (scanner, next == '\\' ? 3 : 2)))
    {
      scanner->at = MIN (start + (next == '\\' ? 3 : 2), scanner->end);
      sw_scanner_add (scanner, SW_LEXEME_LITERAL, start, NULL);
    }
  else if (c == ':' && next != ':')
    return read_symbol (lexer);
  else
    return c == '<' && next == '<' && begins_value (scanner, 2) && read_heredoc (lexer);
  return TRUE;
}

static void
end_line (Lexer *lexer)
{
  SwScanner *scanner = lexer->scanner;
  const SwLexeme *previous = get_previous (scanner);
  guint32 next = lexer->body_start > 0 ? lexer->body_start : scanner->at + 1;
  const char *rest = scanner->text + next + strspn (scanner->text + next, " \t");
  gboolean goes_on = (rest[0] == '.' && rest[1] != '.') || (rest[0] == '&' && rest[1] == '.');

  if (!goes_on
      && (previous == NULL
          || (previous->kind == SW_LEXEME_PUNCT ? sw_lexeme_is (previous, ") ] }")
                                                : !sw_lexeme_is (previous, "and or not"))))
    sw_scanner_add (scanner, SW_LEXEME_PUNCT, scanner->at, ";");
  scanner->at = MIN (next, scanner->end);
  scanner->starts_line = TRUE;
  lexer->body_start = 0;
}

static gboolean
pass_gap (Lexer *lexer)
{
  SwScanner *scanner = lexer->scanner;
  gboolean is_first_column = scanner->at == 0 || scanner->text[scanner->at - 1] == '\n';
  char c = peek (scanner, 0);

  if (c == '\n')
    end_line (lexer);
  else if (g_ascii_isspace (c) || c == '\0')
    scanner->at++;
  else if (looks_at (scanner, "\\\n") || looks_at (scanner, "\\\r\n"))
    sw_scanner_pass (scanner, "\n");
  else if (is_first_column && looks_at (scanner, "__END__") && is_line (scanner, "__END__"))
    scanner->at = scanner->end;
  else if (c == '#' || (is_first_column && looks_at (scanner, "=begin")))
    {
      if (c == '=')
        sw_scanner_pass (scanner, "\n=end");
      while (scanner->at < scanner->end && peek (scanner, 0) != '\n')
        scanner->at++;
    }
  else
    return FALSE;
  scanner->follows_space = TRUE;
  return TRUE;
}

/* Nested code ends after the brace that closes it. */
static void
read_code (Lexer *lexer, gboolean is_nested)
{
  SwScanner *scanner = lexer->scanner;

  for (int n_braces = 1; scanner->at < scanner->end && (n_braces > 0 || !is_nested);)
    {
      guint32 start = scanner->at;
      char c = peek (scanner, 0);

      if (sw_scanner_read_piece (scanner) || pass_gap (lexer) || read_any_literal (lexer))
        continue;
      if (g_ascii_isdigit (c))
        sw_scanner_read_number (scanner);
      else if (is_name_byte (c) || c == '@' || c == '$')
        {
          pass_name (scanner);
          pass_name_suffix (scanner, start);
          sw_scanner_add (scanner, SW_LEXEME_NAME, start, NULL);
        }
      else
        {
          n_braces += (c == '{') - (c == '}');
          sw_scanner_read_punctuation (scanner);
        }
    }
}

void
sw_scanner_read_ruby (SwScanner *scanner)
{
  read_code (&(Lexer){ .scanner = scanner }, FALSE);
}
