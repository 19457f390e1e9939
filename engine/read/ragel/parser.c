#include "engine/read/ragel/parser.h"

#include <glib/gi18n-lib.h>

/* More than this many errors have one cause, such as a missing include. */
#define MAX_ERRORS 50
/* About what the tables of an open specification take, outside the arena. */
#define BYTES_PER_SPEC 8192

void
sw_ragel_parser_next (SwRagelParser *parser)
{
  if (!parser->has_stopped)
    sw_lexer_next (&parser->lexer);
}

gboolean
sw_ragel_parser_accept (SwRagelParser *parser, int kind)
{
  if (parser->lexer.token.kind != kind)
    return FALSE;
  sw_ragel_parser_next (parser);
  return TRUE;
}

static SwSpan
get_gap (const SwRagelLexer *lexer)
{
  return (SwSpan){ lexer->text.source, lexer->previous_end, lexer->previous_end };
}

static gboolean
follows_statement (const SwRagelLexer *lexer)
{
  return lexer->token.kind == SW_TOKEN_END_SECTION || sw_lexer_starts_statement (lexer);
}

/* Why this token cannot stand where the character should, or NULL. */
static const char *
explain_token (const SwRagelLexer *lexer, char character)
{
  if (character != ';' && character != ')')
    return NULL;
  if (lexer->token.kind == ')')
    return _ ("this “)” has no “(” before it");
  if (lexer->token.kind == SW_TOKEN_PATTERN_ARROW && character == ';')
    return _ ("“=>” gives an action only to a scanner’s pattern; elsewhere use an operator such as "
              "“@” or “%”");
  if (lexer->token.kind == '{' && !sw_lexer_starts_line (lexer))
    return _ ("code in braces needs an operator before it, such as “@”");
  return NULL;
}

gboolean
sw_ragel_parser_expect (SwRagelParser *parser, char character)
{
  const SwRagelLexer *lexer = &parser->lexer;
  g_autofree char *message = NULL;
  const char *reason;
  SwDiagnostic *error;

  if (sw_ragel_parser_accept (parser, character))
    return TRUE;
  message = g_strdup_printf (_ ("expected “%c” here"), character);
  reason = explain_token (lexer, character);
  /* What is missing at the end of a line belongs there, not at the start of the next statement. */
  if (reason != NULL || lexer->token.kind == SW_TOKEN_UNCLOSED
      || !(sw_lexer_starts_line (lexer) || follows_statement (lexer)))
    {
      sw_ragel_parser_fail_at_token (parser, reason != NULL ? reason : message);
      return FALSE;
    }
  error = sw_ragel_parser_error (parser, get_gap (lexer), "%s", message);
  if (error != NULL && character != '{')
    error->replacement = g_strndup (&character, 1);
  if (character != ';' || !follows_statement (lexer))
    sw_ragel_parser_stop (parser);
  return !parser->has_stopped;
}

const char *
sw_ragel_parser_expect_word (SwRagelParser *parser, const char *message)
{
  SwToken token = parser->lexer.token;

  if (!(sw_lexer_starts_line (&parser->lexer) && sw_lexer_starts_statement (&parser->lexer))
      && sw_ragel_parser_accept (parser, SW_TOKEN_WORD))
    return sw_ragel_parser_keep_text (parser, token.span);
  if (sw_token_is_keyword (&token) && !sw_lexer_starts_statement (&parser->lexer))
    {
      sw_ragel_parser_error (parser, token.span, _ ("“%s” is a keyword, so it cannot be a name"),
                             sw_ragel_parser_get_text (parser, token.span));
      sw_ragel_parser_stop (parser);
    }
  sw_ragel_parser_fail_at_token (parser, message);
  return NULL;
}

const char *
sw_ragel_parser_get_text (SwRagelParser *parser, SwSpan span)
{
  g_string_truncate (parser->word, 0);
  g_string_append_len (parser->word, span.source->text + span.start, span.end - span.start);
  return parser->word->str;
}

const char *
sw_ragel_parser_keep_text (SwRagelParser *parser, SwSpan span)
{
  return sw_arena_strndup (parser->arena, span.source->text + span.start, span.end - span.start);
}

SwSpan
sw_ragel_parser_span_from (const SwRagelParser *parser, guint32 start)
{
  return (SwSpan){ parser->lexer.text.source, start, MAX (start, parser->lexer.previous_end) };
}

gpointer
sw_ragel_parser_take_items (SwRagelParser *parser, GArray *array, guint base, guint *n_items)
{
  gsize size = g_array_get_element_size (array);
  gpointer items;

  *n_items = array->len - base;
  if (*n_items == 0)
    return NULL;
  items = sw_arena_copy (parser->arena, array->data + base * size, *n_items * size);
  g_array_set_size (array, base);
  return items;
}

SwDiagnostic *
sw_ragel_parser_error (SwRagelParser *parser, SwSpan span, const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list arguments;

  if (parser->has_stopped)
    return NULL;
  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  if (++parser->n_errors >= MAX_ERRORS)
    sw_ragel_parser_give_up (parser);
  return sw_diagnostics_add (parser->diagnostics, SW_SEVERITY_ERROR, span, "%s", message);
}

void
sw_ragel_parser_stop (SwRagelParser *parser)
{
  parser->has_stopped = TRUE;
  parser->lexer.token.kind = SW_TOKEN_END_FILE;
}

void
sw_ragel_parser_give_up (SwRagelParser *parser)
{
  parser->has_given_up = TRUE;
  sw_ragel_parser_stop (parser);
}

void
sw_ragel_parser_fail (SwRagelParser *parser, SwSpan span, const char *message)
{
  sw_ragel_parser_error (parser, span, "%s", message);
  sw_ragel_parser_stop (parser);
}

void
sw_ragel_parser_fail_at_token (SwRagelParser *parser, const char *message)
{
  const SwRagelLexer *lexer = &parser->lexer;

  if (lexer->token.kind == SW_TOKEN_UNCLOSED)
    sw_ragel_parser_fail (parser, lexer->token.span, _ ("this literal is never closed"));
  else if (lexer->token.kind == SW_TOKEN_END_FILE)
    sw_ragel_parser_fail (parser, lexer->opener, _ ("the file ends before this section's “}%%”"));
  else if (lexer->token.span.start > parser->point.lexer.token.span.start
           && sw_lexer_starts_line (lexer) && follows_statement (lexer))
    sw_ragel_parser_fail (parser, get_gap (lexer), message);
  else
    sw_ragel_parser_fail (parser, lexer->token.span, message);
}

void
sw_ragel_parser_suspect (SwRagelParser *parser, SwSpan span, const char *message)
{
  parser->has_suspects = TRUE;
  if (parser->is_suspicious)
    sw_ragel_parser_fail (parser, span, message);
}

void
sw_ragel_parser_fail_as_ragel_7 (SwRagelParser *parser, SwSpan span)
{
  if (sw_ragel_parser_error (parser, span,
                             _ ("“%s” is Ragel 7 syntax, and Statewalk reads Ragel 6"),
                             sw_ragel_parser_get_text (parser, span))
      != NULL)
    sw_ragel_parser_give_up (parser);
}

gboolean
sw_ragel_parser_check_limit (SwRagelParser *parser, SwSpan span, SwLimit limit, guint64 value)
{
  if (value > sw_limits_get (parser->options->limits, limit) && !parser->has_stopped)
    {
      g_autofree char *reason = sw_limits_describe_need (parser->options->limits, limit, value);

      sw_ragel_parser_error (parser, span, "%s", reason)->cause = SW_CAUSE_LIMIT;
      sw_ragel_parser_give_up (parser);
    }
  return !parser->has_stopped;
}

gboolean
sw_ragel_parser_check_budget (SwRagelParser *parser, SwSpan span, guint64 bytes)
{
  if (g_cancellable_is_cancelled (parser->options->cancellable) && !parser->has_stopped)
    {
      sw_diagnostics_add_cancelled (parser->diagnostics, span);
      parser->n_errors++;
      sw_ragel_parser_give_up (parser);
    }
  bytes += (guint64) parser->specs->len * BYTES_PER_SPEC + parser->comments->len * sizeof (SwSpan);
  return sw_ragel_parser_check_limit (parser, span, SW_LIMIT_MEMORY,
                                      sw_arena_get_size (parser->arena) + bytes);
}
