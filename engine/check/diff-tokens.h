/* Host code as the tokens that `diff` compares: all that can matter to a compiler, without the
 * comments and the layout. */
#pragma once

#include "engine/machine/machine.h"

typedef struct
{
  SwSpan span;
  guint is_name : 1;
  guint is_end : 1;      /* a ';', or a line end that ends a statement or a directive */
  guint starts_line : 1; /* no token stands before it on its line */
  guint is_spaced : 1;   /* the space before it has a meaning, as in Ruby's `f -1` */
  guint is_opaque : 1;   /* it opens a literal, such as a heredoc, whose end is not known */
} SwCodeToken;

/* Tokens [first, end) of an array. */
typedef struct
{
  const SwCodeToken *first;
  const SwCodeToken *end;
} SwCodeTokens;

/* Appends the SwCodeToken of some text in the machine's host language. */
void sw_code_tokens_split (const SwMachine *machine, SwSpan span, GArray *tokens);
/* Appends what is compared of some tokens. From an opaque one on, that is every byte. */
void sw_code_tokens_normalise (SwHost host, SwCodeTokens tokens, GArray *normal);
/* A SHA-256 of normalised tokens, in hex. The caller frees it. */
char *sw_code_tokens_dup_digest (SwCodeTokens tokens);

gboolean sw_code_token_equal (const SwCodeToken *a, const SwCodeToken *b);
/* Whether the token is one of some words or marks, which spaces separate. */
gboolean sw_code_token_is (const SwCodeToken *token, const char *words);

static inline GArray *
sw_code_token_array_new (void)
{
  return g_array_sized_new (FALSE, FALSE, sizeof (SwCodeToken), 16);
}

static inline SwCodeTokens
sw_code_tokens_of (const GArray *array)
{
  const SwCodeToken *first = (const SwCodeToken *) (gpointer) array->data;

  return (SwCodeTokens){ first, first + array->len };
}

static inline const char *
sw_code_token_get_text (const SwCodeToken *token)
{
  return token->span.source->text + token->span.start;
}

static inline gsize
sw_code_token_get_length (const SwCodeToken *token)
{
  return token->span.end - token->span.start;
}
