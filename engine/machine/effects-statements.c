#include "engine/machine/effects-statements.h"

/* Deeper code is taken as one statement that may or may not run. */
#define MAX_DEPTH 200

typedef struct
{
  SwArena *arena;
  SwHost host;
  const SwHostToken *at;
  const SwHostToken *end;
  guint depth;
} Parser;

typedef struct
{
  SwHostStatement *first;
  SwHostStatement *last;
} List;

static void parse_statement (Parser *parser, List *list);

static gboolean
is_at (const Parser *parser, const char *words)
{
  return parser->at < parser->end && sw_host_token_is (parser->at, words);
}

static gboolean
eat (Parser *parser, const char *words)
{
  if (!is_at (parser, words))
    return FALSE;
  parser->at++;
  return TRUE;
}

/* Moves over brackets whole, to the first of some words. */
static void
skip_to (Parser *parser, const char *words)
{
  while (parser->at < parser->end && !is_at (parser, words))
    parser->at = is_at (parser, "( [ {") ? sw_host_token_skip_group (parser->at, parser->end)
                                         : parser->at + 1;
}

/* Of the tokens from first up to where the parser is. */
static SwHostStatement *
make (Parser *parser, SwHostStatementKind kind, const SwHostToken *first)
{
  SwHostStatement *statement = sw_arena_new0 (parser->arena, SwHostStatement, 1);

  statement->kind = kind;
  statement->tokens = (SwHostTokens){ first, MAX (parser->at, first + 1) };
  return statement;
}

static SwHostStatement *
append (List *list, SwHostStatement *statement)
{
  *(list->last != NULL ? &list->last->next : &list->first) = statement;
  return list->last = statement;
}

static void
append_list (List *list, List more)
{
  if (more.first != NULL)
    {
      append (list, more.first);
      list->last = more.last;
    }
}

static void
append_plain (Parser *parser, List *list, const SwHostToken *first)
{
  if (first < parser->at)
    append (list, make (parser, SW_HOST_STATEMENT_PLAIN, first));
}

/* The first arm joins the list; the others hang from the one before. */
static SwHostStatement *
append_arm (List *list, SwHostStatement *previous, SwHostStatement *arm)
{
  return previous != NULL ? (previous->next_arm = arm) : append (list, arm);
}

static List
parse_until (Parser *parser, const char *words)
{
  List list = { 0 };

  while (parser->at < parser->end && !is_at (parser, words))
    parse_statement (parser, &list);
  return list;
}

/* A loop's head runs with each round. */
static void
append_loop (Parser *parser, List *list, SwHostStatement *head, List body)
{
  SwHostStatement *loop = sw_arena_copy (parser->arena, head, sizeof *head);

  head->next = body.first;
  loop->kind = SW_HOST_STATEMENT_LOOP;
  loop->body = head;
  append (list, loop);
}

/* Hosts with braces, and OCaml, whose tokens have been made to look like theirs */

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
    parse_statement (parser, &body);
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

static void
parse_braced_statement (Parser *parser, List *list)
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

/* Ruby */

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

static void
parse_ruby_statement (Parser *parser, List *outer)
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

/* Takes at least one token. */
static void
parse_statement (Parser *parser, List *list)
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
    parse_ruby_statement (parser, list);
  else
    parse_braced_statement (parser, list);
  parser->depth--;
}

SwHostStatement *
sw_host_parse_statements (SwHostLexer *lexer, SwHostTokens tokens)
{
  Parser parser = { lexer->scratch, lexer->machine->host, tokens.first, tokens.end, 0 };

  return parse_until (&parser, "").first;
}
