/* What the parsers of host statements share. Private to effects-statements.c, effects-braced.c and
 * effects-ruby.c. */
#pragma once

#include "engine/machine/effects-statements.h"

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

/* Each takes at least one token. The first calls the host's own. */
void sw_host_parse_statement (Parser *parser, List *list);
void sw_host_parse_braced (Parser *parser, List *list);
void sw_host_parse_ruby (Parser *parser, List *outer);

static inline gboolean
is_at (const Parser *parser, const char *words)
{
  return parser->at < parser->end && sw_host_token_is (parser->at, words);
}

static inline gboolean
eat (Parser *parser, const char *words)
{
  if (!is_at (parser, words))
    return FALSE;
  parser->at++;
  return TRUE;
}

/* Moves over brackets whole, to the first of some words. */
static inline void
skip_to (Parser *parser, const char *words)
{
  while (parser->at < parser->end && !is_at (parser, words))
    parser->at = is_at (parser, "( [ {") ? sw_host_token_skip_group (parser->at, parser->end)
                                         : parser->at + 1;
}

/* Of the tokens from first up to where the parser is. */
static inline SwHostStatement *
make (Parser *parser, SwHostStatementKind kind, const SwHostToken *first)
{
  SwHostStatement *statement = sw_arena_new0 (parser->arena, SwHostStatement, 1);

  statement->kind = kind;
  statement->tokens = (SwHostTokens){ first, MAX (parser->at, first + 1) };
  return statement;
}

static inline SwHostStatement *
append (List *list, SwHostStatement *statement)
{
  *(list->last != NULL ? &list->last->next : &list->first) = statement;
  return list->last = statement;
}

static inline void
append_list (List *list, List more)
{
  if (more.first != NULL)
    {
      append (list, more.first);
      list->last = more.last;
    }
}

static inline void
append_plain (Parser *parser, List *list, const SwHostToken *first)
{
  if (first < parser->at)
    append (list, make (parser, SW_HOST_STATEMENT_PLAIN, first));
}

/* The first arm joins the list; the others hang from the one before. */
static inline SwHostStatement *
append_arm (List *list, SwHostStatement *previous, SwHostStatement *arm)
{
  return previous != NULL ? (previous->next_arm = arm) : append (list, arm);
}

static inline List
parse_until (Parser *parser, const char *words)
{
  List list = { 0 };

  while (parser->at < parser->end && !is_at (parser, words))
    sw_host_parse_statement (parser, &list);
  return list;
}

/* A loop's head runs with each round. */
static inline void
append_loop (Parser *parser, List *list, SwHostStatement *head, List body)
{
  SwHostStatement *loop = sw_arena_copy (parser->arena, head, sizeof *head);

  head->next = body.first;
  loop->kind = SW_HOST_STATEMENT_LOOP;
  loop->body = head;
  append (list, loop);
}
