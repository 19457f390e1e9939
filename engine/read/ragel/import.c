/* The import statement, which scrapes definitions from host code. */
#include "engine/read/ragel/parser.h"

#include <glib/gi18n-lib.h>

static void
add_import (SwRagelParser *parser, SwSpan name, SwHostToken value)
{
  SwDefinition *definition = sw_ragel_parser_begin_definition (parser, name);
  SwPendingLiteral literal = { .low = { SW_TOKEN_STRING, value.span }, .is_imported = TRUE };

  if (value.kind == SW_HOST_TOKEN_NUMBER)
    literal.low.kind = sw_span_is_hex (value.span) ? SW_TOKEN_HEX : SW_TOKEN_DECIMAL;
  definition->span = (SwSpan){ name.source, name.start, value.span.end };
  definition->expr = sw_ragel_parser_add_literal (parser, literal);
  definition->is_imported = TRUE;
  sw_ragel_parser_add_definition (parser, definition);
  sw_ragel_parser_end_declaration (
      parser, sw_ragel_parser_declare (parser, SW_SYMBOL_RULE, definition->name, name),
      definition->span, TRUE);
}

static gboolean
is_word (SwSpan span)
{
  return span.source != NULL && sw_is_word_start (span.source->text[span.start]);
}

/* Finds "name = value" and "define name value" in the host code before end. */
static void
import_host_code (SwRagelParser *parser, SwHostText text, guint32 end)
{
  SwSpan second_last = { 0 };
  SwSpan last = { 0 };

  while (text.position < end && !parser->has_stopped)
    {
      SwHostToken token = sw_host_text_next (&text);

      if (token.kind == SW_HOST_TOKEN_SPACE || token.kind == SW_HOST_TOKEN_COMMENT)
        continue;
      if ((token.kind == SW_HOST_TOKEN_NUMBER || token.kind == SW_HOST_TOKEN_STRING)
          && is_word (second_last))
        {
          if (sw_span_is (last, "="))
            add_import (parser, second_last, token);
          else if (is_word (last) && sw_span_is (second_last, "define"))
            add_import (parser, last, token);
        }
      second_last = last;
      last = token.span;
    }
}

static void
import_source (SwRagelParser *parser, SwSource *source)
{
  SwRagelLexer lexer = sw_lexer_new (source, parser->options->host);
  gboolean has_section;

  do
    {
      SwHostText host_code = lexer.text;

      has_section = sw_lexer_enter_section (&lexer);
      import_host_code (parser, host_code, has_section ? lexer.opener.start : source->length);
      while (has_section && !sw_lexer_is_at_end (&lexer))
        sw_lexer_skip (&lexer);
    }
  while (has_section);
}

/* 'import' string ';' */
void
sw_parse_import (SwRagelParser *parser)
{
  SwSource *source;
  SwSpan file;

  sw_ragel_parser_next (parser);
  file = parser->lexer.token.span;
  if (!sw_ragel_parser_accept (parser, SW_TOKEN_STRING))
    sw_ragel_parser_fail_at_token (parser, _ ("expected a quoted file name"));
  if (!sw_ragel_parser_expect (parser, ';'))
    return;
  source = sw_ragel_parser_open_file (parser, file);
  if (source == NULL)
    return;
  sw_ragel_parser_note_file (parser, file, (SwSpan){ source, 0, 0 });
  import_source (parser, source);
}
