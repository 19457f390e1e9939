/* Finds the one mistake behind errors that show far from it: a quote that is left open, or a file
 * that is saved as UTF-16 or with CR alone between its lines. */

#include <glib/gi18n-lib.h>
#include <string.h>

#include "engine/read/ragel/parser.h"

static gboolean
span_holds (SwSpan span, const char *text)
{
  return memmem (span.source->text + span.start, span.end - span.start, text, strlen (text))
         != NULL;
}

static gboolean
is_utf16 (const SwSource *source)
{
  return g_str_has_prefix (source->text, "\xFF\xFE") || g_str_has_prefix (source->text, "\xFE\xFF")
         || (strlen (source->text) < 2 && memmem (source->text, source->length, "%\0%", 3) != NULL);
}

/* A last line may end with the LF that an editor added. */
static gboolean
has_only_cr (const SwSource *source)
{
  gsize length = source->length - MIN (source->length, strlen ("\r\n"));

  return memchr (source->text, '\n', length) == NULL && memchr (source->text, '\r', length) != NULL;
}

/* Ragel takes a CR for a space, so such a file works if it has no comment and no "%%" line. */
static gboolean
report_encoding (SwRagelParser *parser, SwSource *source, gboolean has_failed)
{
  const char *message;

  if (is_utf16 (source))
    {
      message = _ ("this file is UTF-16, which Ragel does not read; save it as UTF-8");
      has_failed = TRUE;
    }
  else if (has_only_cr (source))
    message = _ ("the lines of this file end with CR alone, so Ragel reads it as one line; save it "
                 "with LF or CRLF line ends");
  else
    return FALSE;
  if (has_failed)
    g_ptr_array_set_size (parser->diagnostics, (int) parser->first_diagnostic);
  sw_diagnostics_add (parser->diagnostics, has_failed ? SW_SEVERITY_ERROR : SW_SEVERITY_WARNING,
                      (SwSpan){ source, 0, 0 }, "%s", message)
      ->cause = SW_CAUSE_ENCODING;
  parser->n_errors += has_failed;
  return has_failed;
}

static gboolean
closes_outer_brace (SwSpan span)
{
  int depth = 0;

  for (guint32 i = span.start; i < span.end && depth >= 0; i++)
    depth += (span.source->text[i] == '{') - (span.source->text[i] == '}');
  return depth < 0;
}

/* Whether a string or comment has run on past where it was meant to end. Host code may have strings
 * of several lines, but hardly one that holds the end of its action or a section's start. A comment
 * may well hide a whole section. */
static gboolean
is_runaway (SwHostTokenKind token, SwSpan span, gboolean is_action)
{
  if (token == SW_HOST_TOKEN_COMMENT)
    return is_action && span.source->text[span.start + 1] == '*' && span_holds (span, "\n")
           && span_holds (span, "}%%");
  if ((token != SW_HOST_TOKEN_STRING && token != SW_HOST_TOKEN_REGEX) || !span_holds (span, "\n"))
    return FALSE;
  return is_action ? span_holds (span, "}%%") || closes_outer_brace (span)
                   : span_holds (span, "%%{");
}

/* The functions below give a span with no source if they find nothing before the offset end.
 *
 * After an open quote each later one pairs wrongly, so the first to leave its line is to blame. */
static SwSpan
find_in_code (SwHostText text, guint32 end, gboolean is_action)
{
  SwSpan first = { 0 };

  while (text.position < end)
    {
      SwHostToken token = sw_host_text_next (&text);
      gboolean is_string = token.kind == SW_HOST_TOKEN_STRING;

      if (is_runaway (token.kind, token.span, is_action))
        return first.source != NULL && is_string ? first : token.span;
      if (first.source == NULL && is_string && span_holds (token.span, "\n"))
        first = token.span;
    }
  return (SwSpan){ 0 };
}

/* A literal of several lines counts only in the statement where reading stopped. */
static SwSpan
find_in_section (SwRagelLexer *lexer, guint32 end)
{
  SwSpan literal = { 0 };

  while (!sw_lexer_is_at_end (lexer) && lexer->token.span.end <= end)
    {
      SwToken token = lexer->token;
      SwHostText code = lexer->text;
      SwSpan found = { 0 };

      if (token.kind == ';' && token.span.end < end)
        literal = (SwSpan){ 0 };
      else if (literal.source == NULL && sw_token_is_literal_of_several_lines (&token))
        literal = token.span;
      sw_lexer_skip (lexer);
      if (token.kind == '{' && literal.source == NULL)
        found = find_in_code (code, MIN (lexer->previous_end, end), TRUE);
      if (found.source != NULL)
        return found;
    }
  return literal;
}

static SwSpan
find_runaway (SwSource *source, SwHost host, guint32 end)
{
  SwRagelLexer lexer = sw_lexer_new (source, host);
  SwSpan found = { 0 };

  while (found.source == NULL && lexer.text.position < end)
    {
      SwHostText code = lexer.text;
      gboolean has_section = sw_lexer_enter_section (&lexer);

      found = find_in_code (code, has_section ? lexer.opener.start : source->length, FALSE);
      if (found.source == NULL && has_section)
        found = find_in_section (&lexer, end);
    }
  return found;
}

SwSpan
sw_ragel_parser_find_runaway (SwRagelParser *parser, gboolean is_anywhere)
{
  SwRagelLexer lexer = parser->point.lexer;
  SwHostText text = parser->lexer.text;

  lexer.comments = NULL;
  return is_anywhere ? find_runaway (text.source, parser->options->host, text.position)
                     : find_in_section (&lexer, text.position);
}

/* The error that stopped the parser stays as a note, in case the quote is meant. */
void
sw_ragel_parser_blame_runaway (SwRagelParser *parser, SwSpan span)
{
  GPtrArray *diagnostics = parser->diagnostics;
  SwDiagnostic *last = parser->has_stopped ? diagnostics->pdata[diagnostics->len - 1] : NULL;

  sw_ragel_parser_withdraw (parser, span, last);
  if (last != NULL)
    g_ptr_array_steal_index (diagnostics, diagnostics->len - 1);

  guint last_line = sw_source_get_position (span.source, span.end - 1).line;

  span.end = span.start + (g_str_has_prefix (span.source->text + span.start, "/*") ? 2 : 1);
  sw_diagnostics_add (
      diagnostics, SW_SEVERITY_ERROR, span,
      _ ("this “%s” is not closed on its line, so Ragel reads on to line %u for its "
         "end"),
      sw_ragel_parser_get_text (parser, span), last_line);
  parser->n_errors += last == NULL;
  if (last == NULL)
    return;
  last->severity = SW_SEVERITY_NOTE;
  g_clear_pointer (&last->replacement, g_free);
  g_ptr_array_add (diagnostics, last);
  if (last->span.start == span.start)
    g_ptr_array_remove (diagnostics, last);
}

void
sw_ragel_parser_report_root_cause (SwRagelParser *parser)
{
  const GPtrArray *sources = parser->file->sources;
  gboolean is_empty = parser->specs->len == 0;
  SwSpan runaway = { 0 };

  if (g_cancellable_is_cancelled (parser->options->cancellable))
    return;
  for (guint i = 0; i < sources->len; i++)
    if (report_encoding (parser, sources->pdata[i], is_empty || parser->n_errors > 0))
      return;
  if (is_empty && !parser->has_stopped)
    runaway = sw_ragel_parser_find_runaway (parser, TRUE);
  if (runaway.source != NULL)
    sw_ragel_parser_blame_runaway (parser, runaway);
}
