/* The shape of host code: which statements always run, and which only under an if, a switch or a
 * loop. Code that does not parse still gives a list. */
#pragma once

#include "engine/machine/effects-tokens.h"

typedef enum
{
  SW_HOST_STATEMENT_PLAIN, /* tokens is the statement */
  SW_HOST_STATEMENT_TEST,  /* tokens is the head of the branch that follows, which always runs */
  SW_HOST_STATEMENT_ARM,   /* tokens is the head: `if (x)`, `case 1:` */
  SW_HOST_STATEMENT_ELSE,  /* an arm that runs if no other does */
  SW_HOST_STATEMENT_LOOP,  /* an arm that may run many times */
} SwHostStatementKind;

typedef struct SwHostStatement SwHostStatement;
struct SwHostStatement
{
  SwHostStatementKind kind;
  SwHostTokens tokens; /* never empty */
  SwHostStatement *next;
  SwHostStatement *body;     /* of an arm */
  SwHostStatement *next_arm; /* at most one arm of a chain runs; a list holds only the first */
  gboolean falls_through;    /* into the next arm's body */
};

/* The lexer owns the list, which is NULL if empty. Its nesting is bounded. */
SwHostStatement *sw_host_parse_statements (SwHostLexer *lexer, SwHostTokens tokens);
