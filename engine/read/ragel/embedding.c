/* The operators that attach actions, priorities and conditions to a machine. */
#include "engine/read/ragel/parser.h"

#include <glib/gi18n-lib.h>

static const struct
{
  char suffix;
  SwTokenKind keyword;
  SwEmbedKind kind;
} spellings[] = {
  { '~', SW_TOKEN_TO, SW_EMBED_TO_STATE },      { '*', SW_TOKEN_FROM, SW_EMBED_FROM_STATE },
  { '/', SW_TOKEN_EOF, SW_EMBED_EOF },          { '!', SW_TOKEN_ERR, SW_EMBED_GLOBAL_ERROR },
  { '^', SW_TOKEN_LERR, SW_EMBED_LOCAL_ERROR }, { '?', SW_TOKEN_WHEN, SW_EMBED_CONDITION },
};

static const SwActionDef *
add_missing_action (SwRagelParser *parser, SwSpan span)
{
  SwCode *code = sw_arena_new0 (parser->arena, SwCode, 1);
  const char *name = sw_ragel_parser_keep_text (parser, span);
  SwActionDef *action;

  sw_diagnostics_add (parser->diagnostics, SW_SEVERITY_WARNING, span,
                      _ ("this fragment does not define the action “%s”, so it does nothing here"),
                      name);
  code->span = (SwSpan){ span.source, span.end, span.end };
  action = sw_ragel_parser_add_action (parser, name, code);
  action->span = span;
  return action;
}

static const SwActionDef *
parse_action_name (SwRagelParser *parser)
{
  SwSpan span = parser->lexer.token.span;
  const SwActionDef *action;
  const char *name;

  if (parser->lexer.token.kind != SW_TOKEN_WORD || sw_lexer_starts_statement (&parser->lexer))
    {
      sw_ragel_parser_fail_at_token (parser, _ ("expected an action's name, or code in braces"));
      return NULL;
    }
  name = sw_ragel_parser_get_text (parser, span);
  action = g_hash_table_lookup (parser->current->actions_by_name, name);
  if (action == NULL && parser->allows_undefined)
    action = add_missing_action (parser, span);
  else if (action == NULL)
    sw_ragel_parser_note_undefined (parser, span, SW_SYMBOL_ACTION);
  parser->n_faults += action == NULL;
  sw_ragel_parser_note_use (parser, span, SW_SYMBOL_ACTION);
  sw_ragel_parser_next (parser);
  return action;
}

/* action_use: word | '(' word ')' | '{' code '}' */
const SwActionDef *
sw_parse_action_use (SwRagelParser *parser)
{
  const SwActionDef *action;

  if (parser->lexer.token.kind == '{')
    {
      const SwCode *code = sw_parse_code_block (parser);

      return code != NULL ? sw_ragel_parser_add_action (parser, NULL, code) : NULL;
    }
  if (!sw_ragel_parser_accept (parser, '('))
    return parse_action_name (parser);
  action = parse_action_name (parser);
  sw_ragel_parser_expect (parser, ')');
  return action;
}

/* Reads '(' word ',' if that is next. */
static gboolean
accept_name (SwRagelParser *parser, GHashTable *names, guint *number)
{
  SwRagelLexer ahead = parser->lexer;

  if (ahead.token.kind != '(')
    return FALSE;
  ahead.comments = NULL;
  sw_lexer_next (&ahead);
  if (ahead.token.kind != SW_TOKEN_WORD || sw_lexer_peek (&ahead) != ',')
    return FALSE;
  *number = sw_number_name (names, sw_ragel_parser_keep_text (parser, ahead.token.span));
  sw_ragel_parser_note_use (parser, ahead.token.span, SW_SYMBOL_PRIORITY);
  for (guint i = 0; i < 3; i++)
    sw_ragel_parser_next (parser);
  return TRUE;
}

/* priority: ('+' | '-')? decimal */
static gint
parse_priority (SwRagelParser *parser)
{
  gboolean is_negative =
      !sw_ragel_parser_accept (parser, '+') && sw_ragel_parser_accept (parser, '-');
  SwSpan span = parser->lexer.token.span;
  guint64 value;

  if (!sw_ragel_parser_accept (parser, SW_TOKEN_DECIMAL))
    {
      sw_ragel_parser_fail_at_token (parser, _ ("expected a priority, as a decimal number"));
      return 0;
    }
  /* Like Ragel, keep the low 32 bits of a larger number. */
  value = g_ascii_strtoull (span.source->text + span.start, NULL, 10);
  return (gint) (guint32) (is_negative ? -value : value);
}

/* on_transitions: action_use | priority | '(' word ',' priority ')' */
static void
parse_on_transitions (SwRagelParser *parser, SwEmbedding *embedding)
{
  int kind = parser->lexer.token.kind;

  if (accept_name (parser, parser->current->priority_names, &embedding->name))
    {
      embedding->kind = SW_EMBED_PRIORITY;
      embedding->priority = parse_priority (parser);
      sw_ragel_parser_expect (parser, ')');
    }
  else if (kind == SW_TOKEN_DECIMAL || kind == SW_TOKEN_HEX || kind == '+' || kind == '-')
    {
      embedding->kind = SW_EMBED_PRIORITY;
      embedding->name = parser->current->priority_name;
      embedding->priority = parse_priority (parser);
    }
  else
    embedding->action = sw_parse_action_use (parser);
}

/* local_error: action_use | '(' word ',' action_use ')' */
static void
parse_local_error (SwRagelParser *parser, SwEmbedding *embedding)
{
  gboolean is_named = accept_name (parser, parser->current->local_error_names, &embedding->name);

  if (!is_named)
    embedding->name = parser->current->local_error_name;
  embedding->action = sw_parse_action_use (parser);
  if (is_named)
    sw_ragel_parser_expect (parser, ')');
}

static SwEmbedPlace
place_of_sign (const char *sign)
{
  static const char signs[] = ">$%@<"; /* in the order of SwEmbedPlace */

  return strncmp (sign, "<>", 2) == 0 ? SW_AT_MIDDLE
                                      : (SwEmbedPlace) (strchr (signs, *sign) - signs);
}

/* signed_operator: sign (suffix | keyword)? */
static void
parse_signed_operator (SwRagelParser *parser, SwEmbedding *embedding)
{
  SwSpan sign = parser->lexer.token.span;
  char last = sign.source->text[sign.end - 1];
  gboolean is_for_states;

  embedding->place = place_of_sign (sign.source->text + sign.start);
  sw_ragel_parser_next (parser);
  for (guint i = 0; i < G_N_ELEMENTS (spellings); i++)
    if (last == spellings[i].suffix)
      embedding->kind = spellings[i].kind;
  for (guint i = 0; i < G_N_ELEMENTS (spellings) && embedding->kind == SW_EMBED_ACTION; i++)
    if (sw_ragel_parser_accept (parser, (int) spellings[i].keyword))
      embedding->kind = spellings[i].kind;

  is_for_states = embedding->kind != SW_EMBED_ACTION && embedding->kind != SW_EMBED_CONDITION;
  if (embedding->kind == SW_EMBED_CONDITION && embedding->place >= SW_AT_FINISHING)
    sw_ragel_parser_fail (parser, sign, _ ("a condition goes with “>”, “$” or “%”"));
  else if (!is_for_states && embedding->place >= SW_AT_NOT_START)
    sw_ragel_parser_fail_at_token (parser, _ ("expected “to”, “from”, “eof”, “err” or “lerr”"));
}

/* embedding: (signed_operator | 'when' | 'inwhen' | 'outwhen') argument */
gboolean
sw_parse_embedding (SwRagelParser *parser, SwEmbedding *embedding)
{
  SwToken token = parser->lexer.token;

  *embedding = (SwEmbedding){ .kind = SW_EMBED_ACTION };
  if (token.kind == SW_TOKEN_SIGN)
    parse_signed_operator (parser, embedding);
  else if (token.kind == SW_TOKEN_WHEN || token.kind == SW_TOKEN_INWHEN
           || token.kind == SW_TOKEN_OUTWHEN)
    {
      embedding->kind = SW_EMBED_CONDITION;
      embedding->place = token.kind == SW_TOKEN_WHEN     ? SW_AT_ALL
                         : token.kind == SW_TOKEN_INWHEN ? SW_AT_START
                                                         : SW_AT_LEAVING;
      sw_ragel_parser_next (parser);
    }
  else
    return FALSE;

  if (embedding->kind == SW_EMBED_CONDITION)
    embedding->is_negated = sw_ragel_parser_accept (parser, '!');
  if (embedding->kind == SW_EMBED_ACTION)
    parse_on_transitions (parser, embedding);
  else if (embedding->kind == SW_EMBED_LOCAL_ERROR)
    parse_local_error (parser, embedding);
  else
    embedding->action = sw_parse_action_use (parser);
  embedding->span = sw_ragel_parser_span_from (parser, token.span.start);
  return !parser->has_stopped;
}
