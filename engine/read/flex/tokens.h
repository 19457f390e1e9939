/* Splits a line that has a definition or a rule into tokens, whatever errors it has. */
#pragma once

#include "engine/read/flex/parser.h"

typedef enum
{
  SW_FLEX_TOKEN_END,        /* white space before an action, or the end of the line */
  SW_FLEX_TOKEN_CONDITIONS, /* <A,B>, perhaps not closed */
  SW_FLEX_TOKEN_NAME,       /* {name}, perhaps not closed */
  SW_FLEX_TOKEN_TEXT,       /* a string, a class, an escape or a comment */
  SW_FLEX_TOKEN_OPERATOR,   /* or any other character */
} SwFlexTokenKind;

typedef struct
{
  SwFlexTokenKind kind;
  SwSpan span;
  gboolean is_first; /* of the pattern */

  /*< private >*/
  guint n_extended; /* the parentheses that are open since a (?x: */
} SwFlexToken;

/* The first of a statement. A line of the first section that is no definition has none. */
SwFlexToken sw_flex_get_first_token (const SwStatementStart *statement);
SwFlexToken sw_flex_get_next_token (SwFlexToken token);

#define SW_FOREACH_FLEX_TOKEN(token, statement)                                                    \
  for (SwFlexToken token = sw_flex_get_first_token (statement); (token).kind != SW_FLEX_TOKEN_END; \
       (token) = sw_flex_get_next_token (token))
