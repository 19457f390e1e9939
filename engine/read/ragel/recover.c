/* Goes on after a syntax error, so that each mistake gives one message and an editor has names
 * from half-typed text.
 *
 * The rest of the statement is skipped token by token. An open quote or brace makes the tokens
 * after it meaningless, and then lines are skipped, up to one that is indented no further and looks
 * like a statement. No name in a broken statement is reported as undefined afterwards. */
#include "engine/read/ragel/parser.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define TAB_WIDTH 8
/* Each may look through the rest of the file. */
#define MAX_RECOVERIES 50

void
sw_ragel_parser_begin_statement (SwRagelParser *parser, gboolean is_in_scanner)
{
  sw_ragel_parser_note_statement (parser, parser->lexer.token.span.start, is_in_scanner);
  parser->point = (SwResumePoint){
    .lexer = parser->lexer,
    .is_in_scanner = is_in_scanner,
    .n_literals = parser->current != NULL ? parser->current->literals->len : 0,
    .open = parser->current,
  };
}

/* The width of the blanks that start a place's line. After a "%%{" it says nothing of the others.
 */
static guint
measure_indent (SwSource *source, guint32 offset)
{
  const char *c = source->text + offset;
  guint width = 0;

  while (c > source->text && c[-1] != '\n')
    c--;
  for (; *c == ' ' || *c == '\t'; c++)
    width += *c == ' ' ? 1 : TAB_WIDTH - width % TAB_WIDTH;
  return g_str_has_prefix (c, "%%") ? G_MAXUINT : width;
}

static gboolean
closes_scanner (const SwRagelLexer *lexer)
{
  return lexer->token.kind == '*' && sw_lexer_peek (lexer) == '|';
}

static gboolean
starts_pattern (const SwRagelLexer *lexer)
{
  return sw_lexer_starts_operand (lexer) || closes_scanner (lexer);
}

/* Whether the token, which is the first on its line, is where to go on after a line of this indent.
 */
static gboolean
resumes_line (const SwRagelLexer *lexer, guint indent, gboolean is_in_scanner)
{
  if (sw_lexer_is_at_end (lexer) || (is_in_scanner && closes_scanner (lexer))
      || (lexer->token.kind == SW_TOKEN_ACTION && sw_lexer_starts_statement (lexer)))
    return TRUE;
  return (sw_lexer_starts_statement (lexer) || (is_in_scanner && starts_pattern (lexer)))
         && measure_indent (lexer->text.source, lexer->token.span.start) <= indent;
}

/* From the line after that of the token. */
static void
skip_lines (SwRagelLexer *lexer, gboolean is_in_scanner)
{
  SwSource *source = lexer->text.source;
  guint indent = measure_indent (source, lexer->token.span.start);

  do
    {
      guint32 at = lexer->token.span.start;
      const char *end = memchr (source->text + at, '\n', source->length - at);
      const char *closer = memmem (
          source->text + at, end != NULL ? end - source->text - at : source->length - at, "}%%", 3);

      end = closer != NULL ? closer : end;
      lexer->text.position = end != NULL ? (guint32) (end - source->text) : source->length;
      sw_lexer_next (lexer);
    }
  while (!resumes_line (lexer, indent, is_in_scanner));
}

/* The end of what looks like the start of {1,5}, or 0. *is_closed tells whether a '}' follows. */
static guint32
find_count_end (const SwRagelLexer *lexer, int previous, gboolean *is_closed)
{
  const char *text = lexer->text.source->text;
  const char *inside = text + lexer->token.span.end;
  gsize length = strspn (inside, "0123456789, ");

  if (lexer->token.kind != '{' || previous == SW_TOKEN_SIGN || previous == SW_TOKEN_PATTERN_ARROW
      || previous >= SW_TOKEN_ACCESS || strspn (inside, ", ") >= length)
    return 0;
  *is_closed = inside[length] == '}';
  while (!*is_closed && inside[length - 1] == ' ')
    length--;
  return (guint32) (inside + length + *is_closed - text);
}

void
sw_ragel_parser_withdraw (SwRagelParser *parser, SwSpan from, const SwDiagnostic *kept)
{
  GArray *undefined = parser->undefined;

  for (guint i = parser->diagnostics->len; i-- > parser->first_diagnostic;)
    {
      SwDiagnostic *diagnostic = parser->diagnostics->pdata[i];

      if (diagnostic == kept)
        continue;
      if (diagnostic->span.source != from.source || diagnostic->span.start < from.start)
        break;
      if (undefined->len > 0
          && g_array_index (undefined, SwUndefinedName, undefined->len - 1).diagnostic
                 == diagnostic)
        g_array_set_size (undefined, undefined->len - 1);
      parser->n_errors -= diagnostic->severity == SW_SEVERITY_ERROR;
      g_ptr_array_remove_index (parser->diagnostics, i);
    }
}

/* In the place of the error that stopped the parser. */
static SwDiagnostic *
replace_error (SwRagelParser *parser, SwSpan span, const char *message)
{
  g_ptr_array_remove_index (parser->diagnostics, parser->diagnostics->len - 1);
  return sw_diagnostics_add (parser->diagnostics, SW_SEVERITY_ERROR, span, "%s", message);
}

/* Returns FALSE if the count is sound. */
static gboolean
report_count (SwRagelParser *parser, SwSpan count, gboolean is_closed)
{
  g_autoptr (GString) text = g_string_new (sw_ragel_parser_get_text (parser, count));
  SwDiagnostic *error;

  if (is_closed && g_string_replace (text, " ", "", 0) == 0)
    return FALSE;
  error = is_closed ? replace_error (parser, count, _ ("a count cannot hold spaces"))
                    : replace_error (parser, (SwSpan){ count.source, count.end, count.end },
                                     _ ("expected “}” here, to close the count"));
  error->replacement = g_strdup (is_closed ? text->str : "}");
  return TRUE;
}

/* Whether the host code that the lexer has just skipped took more with it: the end of its section,
 * or an action. */
static gboolean
has_overrun (const SwRagelLexer *lexer, SwSpan opener)
{
  const SwSource *source = lexer->text.source;
  g_autofree char *code = g_strndup (source->text + opener.end, lexer->previous_end - opener.end);

  return lexer->previous_end >= source->length
         || g_str_has_prefix (source->text + lexer->previous_end - 1, "}%%")
         || g_regex_match_simple ("^\\s*action\\s+\\w+\\s*\\{", code,
                                  G_REGEX_MULTILINE | G_REGEX_RAW, 0);
}

typedef struct
{
  SwRagelParser *parser;
  const SwResumePoint *point;
  SwRagelLexer lexer;
  guint32 failure; /* where the token starts that the parser could not take */
  SwSpan runaway;  /* a string or comment that ran on past its line, if there is one */
  int previous;    /* the kind of the token before */
} Skip;

/* The lexer is at a '{' or a literal, after which its tokens mean nothing. */
static void
skip_derailed (Skip *skip)
{
  SwToken opener = skip->lexer.token;

  skip_lines (&skip->lexer, skip->point->is_in_scanner);
  if (opener.span.start > skip->failure)
    return;
  if (skip->runaway.source != NULL && skip->runaway.start < skip->lexer.token.span.start)
    sw_ragel_parser_blame_runaway (skip->parser, skip->runaway);
  else if (opener.kind == '{' && skip->failure >= skip->lexer.token.span.start)
    replace_error (skip->parser, opener.span, _ ("the host code that starts here lacks a “}”"));
}

static void
note_word (const Skip *skip, int next)
{
  SwRagelParser *parser = skip->parser;
  SwSpan word = skip->lexer.token.span;

  if (next == ':')
    sw_ragel_parser_declare (parser, SW_SYMBOL_LABEL, sw_ragel_parser_keep_text (parser, word),
                             word);
  else if (skip->previous == SW_TOKEN_EPSILON)
    sw_ragel_parser_note_use (parser, word, SW_SYMBOL_LABEL);
  else
    sw_ragel_parser_note_use (parser, word,
                              sw_token_kind_takes_action (skip->previous) ? SW_SYMBOL_ACTION
                                                                          : SW_SYMBOL_RULE);
}

/* Returns FALSE if it has had to skip lines. */
static gboolean
skip_token (Skip *skip)
{
  SwRagelLexer *lexer = &skip->lexer;
  SwRagelLexer after = *lexer;
  SwToken token = lexer->token;
  gboolean is_closed = FALSE;
  guint32 count_end = find_count_end (lexer, skip->previous, &is_closed);

  if (count_end != 0)
    {
      if (token.span.start <= skip->failure
          && report_count (skip->parser, (SwSpan){ token.span.source, token.span.start, count_end },
                           is_closed))
        {
          skip->failure = token.span.start;
          skip->runaway.source = NULL;
        }
      after.text.position = count_end;
      sw_lexer_next (&after);
    }
  else
    sw_lexer_skip (&after);
  if (token.kind == SW_TOKEN_UNCLOSED
      || (token.kind == '{' && count_end == 0 && has_overrun (&after, token.span))
      || (skip->runaway.source != NULL && skip->runaway.start < after.previous_end)
      || (token.span.start >= skip->failure && sw_token_is_literal_of_several_lines (&token)))
    {
      skip_derailed (skip);
      return FALSE;
    }
  if (token.kind == SW_TOKEN_WORD && token.span.start >= skip->failure)
    note_word (skip, after.token.kind);
  skip->previous = token.kind;
  *lexer = after;
  return TRUE;
}

static gboolean
can_resume (const Skip *skip)
{
  const SwRagelLexer *lexer = &skip->lexer;
  const SwRagelLexer *first = &skip->point->lexer;
  gboolean is_in_scanner = skip->point->is_in_scanner;

  if (sw_lexer_is_at_end (lexer))
    return TRUE;
  if (lexer->token.span.start < skip->failure || lexer->token.span.start == first->token.span.start)
    return FALSE;
  if (sw_lexer_starts_line (lexer) && (skip->previous == ';' || sw_lexer_starts_statement (lexer)))
    return resumes_line (lexer, measure_indent (first->text.source, first->token.span.start),
                         is_in_scanner);
  if (is_in_scanner && closes_scanner (lexer))
    return skip->previous == ';' || sw_lexer_starts_line (lexer);
  return skip->previous == ';' && first->token.kind != SW_TOKEN_ACTION
         && (is_in_scanner ? starts_pattern (lexer) : sw_lexer_starts_statement (lexer));
}

static gboolean
lacks_closer (const SwRagelLexer *lexer)
{
  const char *rest = lexer->text.source->text + lexer->token.span.start;
  const char *closer = strstr (rest, "}%%");

  return !sw_lexer_is_single_line (lexer)
         && (closer == NULL || memmem (rest, closer - rest, "%%{", 3) != NULL);
}

/* What follows the last statement is host code, and is read as that. */
static void
close_section (SwRagelParser *parser)
{
  const SwResumePoint *point = &parser->point;
  SwRagelLexer *lexer = &parser->lexer;
  g_autofree char *message =
      g_strdup_printf (_ ("expected “}%%%%” here, to close the section that starts on line %u"),
                       sw_span_get_position (point->lexer.opener).line);

  *lexer = point->lexer;
  if (lexer->token.kind != SW_TOKEN_END_FILE)
    replace_error (parser, (SwSpan){ lexer->text.source, lexer->previous_end, lexer->previous_end },
                   message);
  lexer->token.kind = SW_TOKEN_END_SECTION;
  lexer->text.position = lexer->previous_end;
}

/* Returns FALSE if the text after the error cannot be read as statements of any specification. */
static gboolean
can_go_on (SwRagelParser *parser)
{
  const SwRagelLexer *first = &parser->point.lexer;
  SwSpan runaway =
      parser->n_recoveries == 0 ? sw_ragel_parser_find_runaway (parser, TRUE) : (SwSpan){ 0 };

  if (runaway.source != NULL && runaway.start < first->token.span.start)
    {
      sw_ragel_parser_blame_runaway (parser, runaway);
      return FALSE;
    }
  if (parser->current != NULL)
    return parser->n_recoveries < MAX_RECOVERIES;
  if (sw_lexer_is_single_line (first))
    return FALSE;
  sw_ragel_parser_select_spec (parser, "", first->opener);
  sw_ragel_parser_add_builtins (parser);
  return TRUE;
}

static void
skip_statement (SwRagelParser *parser)
{
  const SwResumePoint *point = &parser->point;
  SwRagelLexer *lexer = &parser->lexer;
  /* Host code is read without moving the token. */
  Skip skip = { parser, point, point->lexer,
                .failure = lexer->text.position > lexer->token.span.end ? lexer->text.position - 1
                                                                        : lexer->token.span.start,
                .runaway = sw_ragel_parser_find_runaway (parser, FALSE) };

  skip.lexer.comments = NULL;
  while (!can_resume (&skip) && skip_token (&skip))
    continue;
  *lexer = skip.lexer;
  lexer->comments = parser->comments;
  if (lexer->token.kind == SW_TOKEN_END_FILE)
    lexer->token.kind = SW_TOKEN_END_SECTION;
  sw_ragel_parser_excuse_names (
      parser, (SwSpan){ lexer->text.source, point->lexer.token.span.start, lexer->previous_end });
}

void
sw_ragel_parser_recover (SwRagelParser *parser)
{
  const SwResumePoint *point = &parser->point;
  GPtrArray *diagnostics = parser->diagnostics;

  if (!parser->has_stopped || parser->has_given_up)
    return;
  if (!can_go_on (parser))
    {
      sw_ragel_parser_give_up (parser);
      return;
    }
  parser->n_recoveries++;
  parser->n_faults++;
  sw_ragel_parser_withdraw (parser, point->lexer.token.span,
                            diagnostics->pdata[diagnostics->len - 1]);
  if (point->open != NULL)
    g_array_set_size (point->open->literals, point->n_literals);
  if (!point->is_in_scanner && !sw_lexer_starts_statement (&point->lexer)
      && lacks_closer (&point->lexer))
    close_section (parser);
  else
    skip_statement (parser);
  parser->has_stopped = FALSE;
}
