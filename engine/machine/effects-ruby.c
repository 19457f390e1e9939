/* Ruby's statements. */
#include "engine/machine/effects-parser.h"

#define RUBY_ARMS "elsif else when in rescue"
#define RUBY_ENDS "end ensure } " RUBY_ARMS

static const SwHostToken *
skip_ruby_head (Parser *parser)
{
  const SwHostToken *keyword = parser->at++;

  if (!sw_host_token_is (keyword, "else"))
    skip_to (parser, sw_host_token_is (keyword, "while until for") ? "; do" : "; then when");
  return keyword;
}

/* arms: (head 'then'? statement*)* ('ensure' statement*)? 'end' */
static void
parse_ruby_arms (Parser *parser, List *list)
{
  SwHostStatement *arm = NULL;

  while (is_at (parser, arm == NULL ? "if unless " RUBY_ARMS : RUBY_ARMS))
    {
      gboolean is_else = is_at (parser, "else");
      const SwHostToken *head = skip_ruby_head (parser);

      if (arm == NULL)
        append (list, make (parser, SW_HOST_STATEMENT_TEST, head));
      arm = append_arm (
          list, arm, make (parser, is_else ? SW_HOST_STATEMENT_ELSE : SW_HOST_STATEMENT_ARM, head));
      eat (parser, "then");
      arm->body = parse_until (parser, RUBY_ENDS).first;
    }
  if (eat (parser, "ensure"))
    append_list (list, parse_until (parser, "end"));
  eat (parser, "end");
}

/* What a keyword opens and 'end' closes. */
static void
parse_ruby_construct (Parser *parser, List *list)
{
  if (is_at (parser, "while until for"))
    {
      SwHostStatement *head = make (parser, SW_HOST_STATEMENT_TEST, skip_ruby_head (parser));

      eat (parser, "do");
      append_loop (parser, list, head, parse_until (parser, "end"));
      eat (parser, "end");
      return;
    }
  if (is_at (parser, "case"))
    append (list, make (parser, SW_HOST_STATEMENT_TEST, skip_ruby_head (parser)));
  if (!is_at (parser, "if unless"))
    {
      eat (parser, "begin");
      append_list (list, parse_until (parser, RUBY_ENDS));
    }
  parse_ruby_arms (parser, list);
}

/* block: call ('do' statement* 'end' | '{' statement* '}') */
static void
parse_ruby_block (Parser *parser, List *list, const SwHostToken *call)
{
  const char *close = is_at (parser, "do") ? "end" : "}";
  SwHostStatement *loop = append (list, make (parser, SW_HOST_STATEMENT_LOOP, call));

  parser->at++;
  loop->body = parse_until (parser, close).first;
  eat (parser, close);
}

/* modifier: statement ('if' | 'unless' | 'while' | 'until') ... */
static List
parse_ruby_modifier (Parser *parser, List body)
{
  gboolean is_loop = is_at (parser, "while until");
  const SwHostToken *head = parser->at++;
  List list = { 0 };

  skip_to (parser, "; if unless " RUBY_ENDS);
  if (is_loop)
    append_loop (parser, &list, make (parser, SW_HOST_STATEMENT_TEST, head), body);
  else
    {
      append (&list, make (parser, SW_HOST_STATEMENT_TEST, head));
      append (&list, make (parser, SW_HOST_STATEMENT_ARM, head))->body = body.first;
    }
  return list;
}

void
sw_host_parse_ruby (Parser *parser, List *outer)
{
  const SwHostToken *start = parser->at;
  const SwHostToken *first = start; /* of the plain tokens that are not in the list yet */
  guint n_modifiers = 0;
  List list = { 0 };

  while (parser->at < parser->end && !is_at (parser, ";")
         && (parser->at == start || !is_at (parser, RUBY_ENDS)))
    {
      gboolean follows_value = parser->at > start && sw_host_token_ends_value (parser->at - 1);
      gboolean is_block = is_at (parser, "do") || (follows_value && is_at (parser, "{"));

      if (is_block || is_at (parser, "if unless while until for case begin"))
        {
          append_plain (parser, &list, first);
          if (is_block)
            parse_ruby_block (parser, &list, first);
          else if (follows_value && is_at (parser, "if unless while until") && n_modifiers++ < 4)
            list = parse_ruby_modifier (parser, list);
          else
            parse_ruby_construct (parser, &list);
          first = parser->at;
          continue;
        }
      if (is_at (parser, "{"))
        {
          /* A hash may span lines. */
          parser->at = sw_host_token_skip_group (parser->at, parser->end);
          continue;
        }
      if (sw_host_token_is_statement (parser->at++))
        break;
    }
  append_plain (parser, &list, first);
  eat (parser, ";");
  append_list (outer, list);
}
