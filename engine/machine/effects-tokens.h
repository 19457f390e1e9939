/* Host code as tokens, in a form that is much the same for every host. */
#pragma once

#include "engine/machine/machine.h"

typedef enum
{
  SW_HOST_TOKEN_NAME, /* a keyword, or a variable with its whole path: "parser->mark" */
  SW_HOST_TOKEN_NUMBER,
  SW_HOST_TOKEN_LITERAL, /* a string, a character, a symbol or a regular expression */
  SW_HOST_TOKEN_PUNCT,   /* a line end that ends a statement is ";" */
  SW_HOST_TOKEN_RAGEL,   /* a statement or value of Ragel's own, other than fpc */
  SW_HOST_TOKEN_VARIABLE /* one of the machine's variables, under whatever name */
} SwHostTokenKind;

typedef struct
{
  SwHostTokenKind kind;
  const char *text; /* interned */
  SwSpan span;      /* in a macro's expansion, the macro's use */
  const SwPiece *piece;
  SwVariable variable;
} SwHostToken;

/* Tokens [first, end) of an array, in which end can always be read too. */
typedef struct
{
  const SwHostToken *first;
  const SwHostToken *end;
} SwHostTokens;

/* Reads the host code of one machine. It owns every text and token that it returns. */
typedef struct
{
  const SwMachine *machine;
  SwArena *arena;   /* for texts */
  SwArena *scratch; /* for tokens and statements */
  GHashTable *texts;
  GHashTable *macros;    /* see effects-helpers.h */
  GHashTable *functions; /* made when first needed */
  SwHostTokens variables[SW_N_VARIABLES];
  gboolean is_in_macro; /* where # is no directive */
} SwHostLexer;

/* Texts are interned in the arena, which must outlive the lexer. */
void sw_host_lexer_init (SwHostLexer *lexer, const SwMachine *machine, SwArena *arena);
void sw_host_lexer_clear (SwHostLexer *lexer);
const char *sw_host_lexer_intern (SwHostLexer *lexer, const char *text, gssize length);

/* Appends the plain tokens of some text to an array of SwHostToken. */
void sw_host_lexer_split (SwHostLexer *lexer, SwSpan span, GArray *tokens);
/* Joins the paths of plain tokens, and picks out the machine's variables. */
SwHostTokens sw_host_lexer_finish (SwHostLexer *lexer, GArray *tokens);
/* Both, with the file's macros expanded in between. */
SwHostTokens sw_host_lexer_read (SwHostLexer *lexer, const SwCode *code);

/* Whether the token is one of some keywords or punctuation marks, which spaces separate. */
gboolean sw_host_token_is (const SwHostToken *token, const char *words);
/* Whether an expression can end with this token. */
gboolean sw_host_token_ends_value (const SwHostToken *token);
/* Whether it is one of Ragel's statements, as against its values. */
gboolean sw_host_token_is_statement (const SwHostToken *token);
/* The token after the bracket that closes the one at open, or end. */
const SwHostToken *sw_host_token_skip_group (const SwHostToken *open, const SwHostToken *end);
/* There must be at least one token. */
SwSpan sw_host_tokens_get_span (SwHostTokens tokens);
