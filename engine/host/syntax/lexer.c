/* The lexer of C and the languages that spell as it does, and of OCaml. */
#include "engine/host/syntax/scanner.h"

void
sw_scanner_add (SwScanner *scanner, SwLexemeKind kind, guint32 start, const char *text)
{
  SwLexeme lexeme = {
    .kind = kind,
    .starts_line = scanner->starts_line,
    .follows_space = scanner->follows_space,
    .span = { scanner->code->span.source, start, scanner->at },
  };

  lexeme.text = text != NULL
                    ? sw_words_intern (scanner->words, text, -1)
                    : sw_words_intern (scanner->words, scanner->text + start, scanner->at - start);
  sw_vector_push (scanner->out, lexeme);
  scanner->starts_line = scanner->follows_space = FALSE;
}

void
sw_scanner_pass (SwScanner *scanner, const char *text)
{
  const char *found =
      memmem (scanner->text + scanner->at, scanner->end - scanner->at, text, strlen (text));

  scanner->at = found != NULL ? (guint32) (found - scanner->text + strlen (text)) : scanner->end;
}

gboolean
sw_scanner_read_piece (SwScanner *scanner)
{
  const SwCode *code = scanner->code;
  const SwPiece *piece;

  while (scanner->piece < code->n_pieces && code->pieces[scanner->piece].span.start < scanner->at)
    scanner->piece++;
  if (scanner->piece == code->n_pieces)
    return FALSE;
  piece = &code->pieces[scanner->piece];
  if (piece->kind == SW_PIECE_TEXT || piece->span.start != scanner->at)
    return FALSE;
  scanner->at = piece->span.end;
  sw_scanner_add (scanner, SW_LEXEME_RAGEL, piece->span.start, NULL);
  sw_vector_last (scanner->out).piece = piece;
  return TRUE;
}

void
sw_scanner_read_number (SwScanner *scanner)
{
  guint32 start = scanner->at;
  const char *exponents = g_ascii_tolower (peek (scanner, 1)) == 'x' ? "pP" : "eE";

  for (scanner->at++; scanner->at < scanner->end; scanner->at++)
    {
      char c = peek (scanner, 0);
      char next = peek (scanner, 1);
      gboolean is_point =
          c == '.' && next != '.' && (scanner->host != SW_HOST_RUBY || g_ascii_isdigit (next));
      gboolean is_separator = c == '\'' && scanner->host == SW_HOST_C && g_ascii_isxdigit (next);
      gboolean is_sign =
          (c == '+' || c == '-') && strchr (exponents, scanner->text[scanner->at - 1]) != NULL;

      if (!is_name_byte (c) && !is_point && !is_separator && !is_sign)
        break;
    }
  sw_scanner_add (scanner, SW_LEXEME_NUMBER, start, NULL);
}

static const char *
list_own_marks (SwHost host)
{
  switch (host)
    {
    case SW_HOST_GO:
      return "&^= &^ := <- ++ --";
    case SW_HOST_RUBY:
      return "<=> === **= ||= &&= ** =~ !~ => &. .. :: ->";
    case SW_HOST_JAVA:
      return ">>>= >>> -> :: ++ --";
    case SW_HOST_OCAML:
      return ":= <- -> <> ;;";
    case SW_HOST_C:
      return "<=> ## -> :: ++ --";
    default:
      return ">>>= >>> => .. ?? ?. -> ++ --";
    }
}

/* The length of the longest of some marks that the text begins with, or 1. */
static guint32
match_mark (const SwScanner *scanner, const char *marks)
{
  guint32 longest = 1;

  for (gsize length; *marks != '\0'; marks += length + (marks[length] == ' '))
    {
      length = strcspn (marks, " ");
      if (*marks == peek (scanner, 0) && length <= scanner->end - scanner->at
          && memcmp (marks, scanner->text + scanner->at, length) == 0)
        longest = MAX (longest, (guint32) length);
    }
  return longest;
}

void
sw_scanner_read_punctuation (SwScanner *scanner)
{
  static const char shared[] = "<<= >>= ... << >> <= >= == != && || += -= *= /= %= &= |= ^=";
  guint32 start = scanner->at;

  if (g_ascii_ispunct (peek (scanner, 1)) && strchr ("(){}[],", peek (scanner, 0)) == NULL)
    scanner->at +=
        MAX (match_mark (scanner, shared), match_mark (scanner, list_own_marks (scanner->host)));
  else
    scanner->at++;
  sw_scanner_add (scanner, SW_LEXEME_PUNCT, start, NULL);
}

/* The length of a backslash and the line end after it, which C drops before all else; or 0. */
static guint32
measure_splice (const SwScanner *scanner)
{
  if (scanner->host != SW_HOST_C || peek (scanner, 0) != '\\')
    return 0;
  return looks_at (scanner, "\\\n") ? 2 : looks_at (scanner, "\\\r\n") ? 3 : 0;
}

static void
end_line (SwScanner *scanner)
{
  const SwLexeme *previous = get_previous (scanner);

  if (scanner->host == SW_HOST_GO && previous != NULL
      && (previous->kind == SW_LEXEME_PUNCT
              ? sw_lexeme_is (previous, ") ] } ++ --")
              : !sw_lexeme_is (previous, "else func var if for switch case range")))
    sw_scanner_add (scanner, SW_LEXEME_PUNCT, scanner->at, ";");
  scanner->starts_line = TRUE;
}

static void
pass_nested_comment (SwScanner *scanner, const char *open, const char *close)
{
  int depth = 0;

  do
    {
      int change = looks_at (scanner, open) - looks_at (scanner, close);

      depth += change;
      scanner->at += change != 0 ? 2 : 1;
    }
  while (depth > 0 && scanner->at < scanner->end);
}

/* Java reads Unicode escapes before all else, so one can end a comment. What follows is not
 * understood. */
static void
end_comment_at_escape (SwScanner *scanner, guint32 start, const char *codes)
{
  for (guint32 at = start; scanner->host == SW_HOST_JAVA && at < scanner->at; at++)
    if (scanner->text[at] == '\\' && scanner->text[++at] == 'u')
      {
        g_autofree char *code =
            g_strndup (scanner->text + at + strspn (scanner->text + at, "u"), 4);

        if (sw_word_is (code, codes))
          scanner->at = at - 1;
      }
}

static gboolean
pass_gap (SwScanner *scanner)
{
  guint32 start = scanner->at;
  char c = peek (scanner, 0);

  if (c == '\n')
    end_line (scanner);
  if (c > ' ' && c != '/' && c != '(' && c != '\\')
    return FALSE;
  if (g_ascii_isspace (c) || c == '\v' || c == '\0')
    scanner->at++;

  else if (measure_splice (scanner) > 0)
    {
      scanner->at += measure_splice (scanner);
      return TRUE;
    }
  else if (scanner->host == SW_HOST_OCAML && looks_at (scanner, "(*"))
    pass_nested_comment (scanner, "(*", "*)");
  else if (scanner->host == SW_HOST_D && looks_at (scanner, "/+"))
    pass_nested_comment (scanner, "/+", "+/");
  else if (scanner->host != SW_HOST_OCAML && looks_at (scanner, "//"))
    {
      while (scanner->at < scanner->end && peek (scanner, 0) != '\n')
        scanner->at += MAX (measure_splice (scanner), 1);
      end_comment_at_escape (scanner, start, "000a 000A 000d 000D");
    }

  else if (scanner->host != SW_HOST_OCAML && looks_at (scanner, "/*"))
    {
      scanner->at += 2;
      sw_scanner_pass (scanner, "*/");
      end_comment_at_escape (scanner, start, "002a 002A 002f 002F");
    }
  else
    return FALSE;
  scanner->follows_space = TRUE;
  return TRUE;
}

/* One that is not closed ends with its line, but for the strings of D and OCaml. */
static void
read_quoted (SwScanner *scanner, guint32 start, SwLexemeKind kind)
{
  char quote = scanner->text[scanner->at++];
  gboolean spans_lines =
      quote == '"' && (scanner->host == SW_HOST_D || scanner->host == SW_HOST_OCAML);

  while (scanner->at < scanner->end && peek (scanner, 0) != quote
         && (spans_lines || peek (scanner, 0) != '\n'))
    scanner->at += MAX (measure_splice (scanner), peek (scanner, 0) == '\\' ? 2U : 1U);
  if (peek (scanner, 0) != quote)
    kind = SW_LEXEME_LITERAL;
  scanner->at = MIN (scanner->at + (peek (scanner, 0) == quote), scanner->end);
  sw_scanner_add (scanner, kind, start, NULL);
}

static void
read_raw (SwScanner *scanner, guint32 start, guint32 opener_length, const char *closer)
{
  scanner->at = MIN (scanner->at + opener_length, scanner->end);
  sw_scanner_pass (scanner, closer);
  sw_scanner_add (scanner, SW_LEXEME_LITERAL, start, NULL);
}

static void
read_name (SwScanner *scanner)
{
  guint32 start = scanner->at;
  g_autofree char *prefix = NULL;

  while (is_name_byte (peek (scanner, 0)) || peek (scanner, 0) == '$'
         || (scanner->host == SW_HOST_OCAML && peek (scanner, 0) == '\''))
    scanner->at++;
  if (scanner->host == SW_HOST_C && (peek (scanner, 0) == '"' || peek (scanner, 0) == '\''))
    prefix = g_strndup (scanner->text + start, scanner->at - start);
  if (prefix != NULL && sw_word_is (prefix, "R LR uR UR u8R") && peek (scanner, 0) == '"')
    {
      const char *mark = scanner->text + scanner->at + 1;
      g_autofree char *closer = g_strdup_printf (")%.*s\"", (int) strcspn (mark, "(\n"), mark);

      read_raw (scanner, start, 1, closer);
    }
  else if (prefix != NULL && sw_word_is (prefix, "L u U u8"))
    read_quoted (scanner, start, SW_LEXEME_LITERAL);
  else
    sw_scanner_add (scanner, SW_LEXEME_NAME, start, NULL);
}

/* Passes a bracket and all up to its partner. With has_strings, brackets in strings do not count.
 */
static void
pass_group (SwScanner *scanner, char closer, gboolean has_strings)
{
  char opener = scanner->text[scanner->at++];
  gboolean is_in_string = FALSE;

  for (int depth = 1; depth > 0 && scanner->at < scanner->end; scanner->at++)
    if (is_in_string && peek (scanner, 0) == '\\' && peek (scanner, 1) != '\0')
      scanner->at++;
    else if (has_strings && peek (scanner, 0) == '"')
      is_in_string = !is_in_string;
    else if (!is_in_string)
      depth += (peek (scanner, 0) == opener) - (peek (scanner, 0) == closer);
}

/* D's r"...", q{...} and q"(...)". Returns whether one began here. */
static gboolean
read_d_string (SwScanner *scanner)
{
  guint32 start = scanner->at;
  guint32 length = 1;
  g_autofree char *closer = NULL;

  if (looks_at (scanner, "r\""))
    read_raw (scanner, start, 2, "\"");
  else if (looks_at (scanner, "q{"))
    {
      scanner->at++;
      pass_group (scanner, '}', TRUE);
      sw_scanner_add (scanner, SW_LEXEME_LITERAL, start, NULL);
    }
  else if (looks_at (scanner, "q\"") && peek (scanner, 2) != '\0')
    {
      while (is_name_byte (peek (scanner, 1 + length)) && is_name_byte (peek (scanner, 2 + length)))
        length++;
      closer = g_strdup_printf ("%.*s\"", (int) length, scanner->text + start + 2);
      if (strchr ("([{<", closer[0]) != NULL)
        closer[0] += closer[0] == '(' ? 1 : 2;
      read_raw (scanner, start, 2 + length, closer);
    }
  return scanner->at > start;
}

/* C#'s @"..." and $"...". Returns whether one began here. */
static gboolean
read_csharp_string (SwScanner *scanner)
{
  guint32 start = scanner->at;
  guint32 length = 0;
  gboolean is_verbatim = FALSE, interpolates = FALSE;

  for (; length < 2 && (peek (scanner, length) == '@' || peek (scanner, length) == '$'); length++)
    *(peek (scanner, length) == '@' ? &is_verbatim : &interpolates) = TRUE;
  if (length == 0 || peek (scanner, length) != '"')
    return FALSE;
  for (scanner->at += length + 1; scanner->at < scanner->end;)
    if (looks_at (scanner, "\"\"") || looks_at (scanner, "{{")
        || (!is_verbatim && peek (scanner, 0) == '\\'))
      scanner->at += 2;
    else if (interpolates && peek (scanner, 0) == '{')
      pass_group (scanner, '}', TRUE);
    else if (scanner->text[scanner->at++] == '"')
      break;
  scanner->at = MIN (scanner->at, scanner->end);
  sw_scanner_add (scanner, SW_LEXEME_LITERAL, start, NULL);
  return TRUE;
}

/* OCaml's {id|...|id}. Returns whether one began here. */
static gboolean
read_ocaml_string (SwScanner *scanner)
{
  guint32 length = 0;
  g_autofree char *closer = NULL;

  while (peek (scanner, 0) == '{' && is_name_byte (peek (scanner, 1 + length)))
    length++;
  if (peek (scanner, 0) != '{' || peek (scanner, 1 + length) != '|')
    return FALSE;
  closer = g_strdup_printf ("|%.*s}", (int) length, scanner->text + scanner->at + 1);
  read_raw (scanner, scanner->at, 2 + length, closer);
  return TRUE;
}

static void
read_lexeme (SwScanner *scanner)
{
  SwHost host = scanner->host;
  guint32 start = scanner->at;
  char c = peek (scanner, 0);

  if ((host == SW_HOST_D && read_d_string (scanner))
      || (host == SW_HOST_CSHARP && read_csharp_string (scanner))
      || (host == SW_HOST_OCAML && read_ocaml_string (scanner)))
    return;
  if (g_ascii_isdigit (c) || (c == '.' && g_ascii_isdigit (peek (scanner, 1))))
    sw_scanner_read_number (scanner);
  else if (is_name_byte (c) || c == '$')
    read_name (scanner);
  else if (c == '`' && (host == SW_HOST_GO || host == SW_HOST_D))
    read_raw (scanner, start, 1, "`");
  else if ((host == SW_HOST_JAVA || host == SW_HOST_CSHARP) && looks_at (scanner, "\"\"\""))
    read_raw (scanner, start, 3, "\"\"\"");
  else if (c == '"')
    read_quoted (scanner, start, SW_LEXEME_STRING);
  else if (c == '\''
           && (host != SW_HOST_OCAML || peek (scanner, 1) == '\\' || peek (scanner, 2) == '\''))
    read_quoted (scanner, start, SW_LEXEME_CHARACTER);
  else
    sw_scanner_read_punctuation (scanner);
}

void
sw_lex (SwWords *words, SwHost host, const SwCode *code, SwLexemeVector *out)
{
  SwScanner scanner = {
    .words = words,
    .host = host,
    .code = code,
    .text = code->span.source->text,
    .at = MAX (code->span.start, sw_source_get_start (code->span.source)),
    .end = code->span.end,
    .out = out,
    .first = out->length,
    .starts_line = TRUE,
  };

  if (host == SW_HOST_RUBY)
    sw_scanner_read_ruby (&scanner);
  while (scanner.at < scanner.end)
    if (!sw_scanner_read_piece (&scanner) && !pass_gap (&scanner))
      read_lexeme (&scanner);
}
