#include "engine/machine/effects-parser.h"

/* Deeper code is taken as one statement that may or may not run. */
#define MAX_DEPTH 200

void
sw_host_parse_statement (Parser *parser, List *list)
{
  const SwHostToken *first = parser->at;

  if (parser->depth == MAX_DEPTH)
    {
      SwHostStatement *arm = append (list, make (parser, SW_HOST_STATEMENT_ARM, first));

      parser->at = parser->end;
      arm->body = make (parser, SW_HOST_STATEMENT_PLAIN, first);
      return;
    }
  parser->depth++;
  if (parser->host == SW_HOST_RUBY)
    sw_host_parse_ruby (parser, list);
  else
    sw_host_parse_braced (parser, list);
  parser->depth--;
}

SwHostStatement *
sw_host_parse_statements (SwHostLexer *lexer, SwHostTokens tokens)
{
  Parser parser = { lexer->scratch, lexer->machine->host, tokens.first, tokens.end, 0 };

  return parse_until (&parser, "").first;
}
