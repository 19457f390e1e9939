#include "engine/read/ragel/editor/surroundings.h"

#include <string.h>

static const SwStatementStart *
find_statement (const SwSymbolTable *table, SwSpan place)
{
  const SwStatementStart *found = NULL;

  for (const SwStatementStart *start = table->statements;
       start < table->statements + table->n_statements; start++)
    if (start->opener.source == place.source && start->offset <= place.start
        && (found == NULL || start->offset > found->offset))
      found = start;
  return found;
}

gboolean
sw_surroundings_follow_operand (const SwSurroundings *around)
{
  int kind = around->previous.kind;

  return around->is_in_expression && !around->takes_action
         && ((kind >= SW_TOKEN_WORD && kind <= SW_TOKEN_REGEX) || kind == SW_TOKEN_LONGEST_STAR
             || (kind > 0 && kind < SW_TOKEN_END_SECTION && strchr (")*?+{", kind) != NULL));
}

guint32
sw_surroundings_find_count_end (const SwSurroundings *around)
{
  SwSpan span = around->lexer.token.span;
  const char *inside = span.source->text + span.end;
  gsize length;

  if (around->lexer.token.kind != '{' || !sw_surroundings_follow_operand (around))
    return 0;
  length = strspn (inside, "0123456789,");
  return length > 0 && inside[length] == '}' ? span.end + (guint32) length + 1 : 0;
}

static void
enter_code (SwSurroundings *around, guint32 reach)
{
  SwHostText text = around->lexer.text;

  around->is_in_code = TRUE;
  for (;;)
    {
      around->code = sw_host_text_next (&text);
      if (around->code.kind == SW_HOST_TOKEN_END || around->code.span.end >= reach)
        return;
      if (around->code.kind != SW_HOST_TOKEN_SPACE && around->code.kind != SW_HOST_TOKEN_COMMENT)
        {
          around->code_before[1] = around->code_before[0];
          around->code_before[0] = around->code;
        }
    }
}

/* Notes the token as read. */
static void
pass (SwSurroundings *around)
{
  SwToken token = around->lexer.token;
  int next = sw_lexer_peek (&around->lexer);
  gboolean closes_scanner = around->is_in_scanner && token.kind == '|'
                            && around->previous.kind == '*' && around->first.kind == '*';

  if (around->first.kind == 0)
    {
      around->first = token;
      around->is_in_expression &= token.kind != SW_TOKEN_ACTION;
    }
  /* An action may stand in brackets, after a "!", or after the name of a local error. */
  around->takes_action =
      sw_token_kind_takes_action (token.kind)
      || (around->takes_action
          && (token.kind == '(' || token.kind == '!' || token.kind == ','
              || (token.kind == SW_TOKEN_WORD && next == ',' && around->previous.kind == '(')));
  around->previous = token;
  around->is_in_scanner =
      (around->is_in_scanner || token.kind == SW_TOKEN_SCANNER) && !closes_scanner;
  around->is_in_expression |= token.kind == '=' || token.kind == SW_TOKEN_INSTANTIATE;
  if (token.kind == ';' || token.kind == SW_TOKEN_SCANNER
      || (!around->is_in_expression
          && (token.kind == '{' || token.kind == SW_TOKEN_ACCESS || token.kind == SW_TOKEN_GETKEY
              || token.kind == SW_TOKEN_VARIABLE)))
    {
      around->first = around->previous = (SwToken){ 0 };
      around->is_in_expression = around->is_in_scanner;
    }
}

gboolean
sw_find_surroundings (const SwFile *file, SwSpan place, gboolean touches, SwSurroundings *around)
{
  const SwStatementStart *statement = find_statement (&file->symbols, place);
  SwRagelLexer *lexer = &around->lexer;

  if (statement == NULL)
    return FALSE;
  *around = (SwSurroundings){ statement, sw_lexer_new (place.source, file->host),
                              .is_in_scanner = statement->is_in_scanner,
                              .is_in_expression = statement->is_in_scanner };
  lexer->opener = statement->opener;
  lexer->text.position = statement->offset;
  sw_lexer_next (lexer);
  while (!sw_lexer_is_at_end (lexer))
    {
      gboolean is_word = lexer->token.kind == SW_TOKEN_WORD || sw_token_is_keyword (&lexer->token);
      SwRagelLexer after = *lexer;
      guint32 count_end = sw_surroundings_find_count_end (around);

      if (MAX (lexer->token.span.end + (touches && is_word), count_end) > place.start)
        return TRUE;
      sw_lexer_skip (&after);
      if (after.previous_end > place.start || after.previous_end >= place.source->length)
        {
          enter_code (around, place.start + !touches);
          return TRUE;
        }
      pass (around);
      *lexer = after;
    }
  return place.start <= lexer->token.span.start;
}
