/* Statements of the hosts with braces, and of OCaml, whose tokens are made to look like theirs. */
#include "engine/machine/effects-parser.h"

/* head: keyword '(' ... ')' | keyword ... (before '{') | keyword ... ('then' | 'with') */
static const SwHostToken *
skip_head (Parser *parser)
{
  const SwHostToken *keyword = parser->at++;

  if (parser->host == SW_HOST_GO || parser->host == SW_HOST_OCAML)
    {
      skip_to (parser, parser->host == SW_HOST_GO ? "{" : "{ then with");
      eat (parser, "then with");
      return keyword;
    }
  eat (parser, "constexpr");
  if (is_at (parser, "("))
    parser->at = sw_host_token_skip_group (parser->at, parser->end);
  return keyword;
}

static List
parse_body (Parser *parser)
{
  List body = { 0 };

  if (parser->at < parser->end)
    sw_host_parse_statement (parser, &body);
  return body;
}

/* if: head statement ('else' head statement)* ('else' statement)? */
static void
parse_if (Parser *parser, List *list)
{
  SwHostStatement *arm = NULL;

  do
    {
      gboolean tests = arm == NULL || is_at (parser, "if");
      const SwHostToken *head = tests ? skip_head (parser) : parser->at - 1;

      if (arm == NULL)
        append (list, make (parser, SW_HOST_STATEMENT_TEST, head));
      arm = append_arm (
          list, arm, make (parser, tests ? SW_HOST_STATEMENT_ARM : SW_HOST_STATEMENT_ELSE, head));
      arm->body = parse_body (parser).first;
    }
  while (arm->kind != SW_HOST_STATEMENT_ELSE && eat (parser, "else"));
}

static gboolean
leaves_case (const SwHostStatement *last)
{
  const SwHostToken *token = last->tokens.first;

  return last->kind == SW_HOST_STATEMENT_PLAIN
         && sw_host_token_is (token, "break continue return goto throw");
}

/* switch: head '{' (('case' ... | 'default') ':')+ statement* ... '}' */
static void
parse_switch (Parser *parser, List *list)
{
  SwHostStatement *arm = NULL;

  append (list, make (parser, SW_HOST_STATEMENT_TEST, skip_head (parser)));
  if (!eat (parser, "{"))
    return;
  append_list (list, parse_until (parser, "case default }"));
  while (is_at (parser, "case default"))
    {
      const SwHostToken *head = parser->at;
      gboolean is_default = FALSE;
      List body;

      do
        {
          is_default |= is_at (parser, "default");
          skip_to (parser, ": }");
          eat (parser, ":");
        }
      while (parser->host != SW_HOST_GO && is_at (parser, "case default"));
      arm = append_arm (
          list, arm,
          make (parser, is_default ? SW_HOST_STATEMENT_ELSE : SW_HOST_STATEMENT_ARM, head));
      body = parse_until (parser, "case default }");
      arm->body = body.first;
      if (body.last != NULL)
        arm->falls_through = parser->host == SW_HOST_GO
                                 ? sw_host_token_is (body.last->tokens.first, "fallthrough")
                                 : !leaves_case (body.last);
    }
  eat (parser, "}");
}

/* match: head ('|'? pattern '=>' statement*)+ */
static void
parse_match (Parser *parser, List *list)
{
  SwHostStatement *arm = NULL;

  append (list, make (parser, SW_HOST_STATEMENT_TEST, skip_head (parser)));
  while (parser->at < parser->end && (arm == NULL || is_at (parser, "|")))
    {
      const SwHostToken *head = parser->at;

      skip_to (parser, "=>");
      eat (parser, "=>");
      arm = append_arm (list, arm, make (parser, SW_HOST_STATEMENT_ARM, head));
      arm->body = parse_until (parser, "| } )").first;
    }
  if (arm != NULL)
    arm->kind = SW_HOST_STATEMENT_ELSE;
}

/* do: 'do' statement head. Macros wrap their bodies in do ... while (0). */
static void
parse_do (Parser *parser, List *list)
{
  List body = parse_body (parser);
  SwHostStatement *head;

  if (!is_at (parser, "while"))
    {
      append_list (list, body);
      return;
    }
  head = make (parser, SW_HOST_STATEMENT_TEST, skip_head (parser));
  if (head->tokens.end - head->tokens.first == 4
      && (g_str_equal (head->tokens.first[2].text, "0")
          || g_str_equal (head->tokens.first[2].text, "false")))
    append_list (list, body);
  else
    append_loop (parser, list, head, body);
  eat (parser, ";");
}

static void
parse_plain (Parser *parser, List *list)
{
  const char *ends = parser->host == SW_HOST_OCAML ? "; } ) else |" : "; }";
  const SwHostToken *first = parser->at;

  do
    parser->at = is_at (parser, "( [ {") ? sw_host_token_skip_group (parser->at, parser->end)
                                         : parser->at + 1;
  while (parser->at < parser->end && !is_at (parser, ends)
         && !sw_host_token_is_statement (parser->at - 1));
  append_plain (parser, list, first);
  eat (parser, ";");
}

void
sw_host_parse_braced (Parser *parser, List *list)
{
  gboolean is_ocaml = parser->host == SW_HOST_OCAML;

  if (eat (parser, is_ocaml ? "{ (" : "{"))
    {
      append_list (list, parse_until (parser, is_ocaml ? "} )" : "}"));
      eat (parser, "} )");
    }
  else if (is_at (parser, "if catch") || (parser->host == SW_HOST_D && is_at (parser, "version")))
    parse_if (parser, list);
  else if (is_at (parser, "switch") || (parser->host == SW_HOST_GO && is_at (parser, "select")))
    parse_switch (parser, list);
  else if (is_ocaml && is_at (parser, "match"))
    parse_match (parser, list);
  else if (is_at (parser, "while for foreach"))
    {
      SwHostStatement *head = make (parser, SW_HOST_STATEMENT_TEST, skip_head (parser));

      append_loop (parser, list, head, parse_body (parser));
    }
  else if (eat (parser, "do"))
    parse_do (parser, list);
  else if (parser->at->kind == SW_HOST_TOKEN_NAME && sw_host_token_is (parser->at + 1, ":"))
    parser->at += 2;
  else if (!eat (parser, "; try finally"))
    parse_plain (parser, list);
}
