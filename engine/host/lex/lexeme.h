/* Host code as lexemes, in a form that is much the same for every language. */
#pragma once

#include "engine/base/arena.h"
#include "engine/base/code.h"
#include "engine/base/host.h"
#include "engine/base/vector.h"

typedef enum
{
  SW_NO,
  SW_YES,
  SW_MAYBE,
} SwTruth;

typedef enum
{
  SW_LEXEME_END,
  SW_LEXEME_NAME, /* keywords too */
  SW_LEXEME_NUMBER,
  SW_LEXEME_STRING,    /* text has its quotes */
  SW_LEXEME_CHARACTER, /* the same */
  SW_LEXEME_SYMBOL,    /* Ruby's :name, without the colon */
  SW_LEXEME_LITERAL,   /* one whose value is not worked out: a regular expression, a heredoc */
  /* A line end that ends a statement is ";". The code that a Ruby literal interpolates follows it,
   * between "#{" and "}". */
  SW_LEXEME_PUNCT,
  SW_LEXEME_RAGEL, /* one of Ragel's values or statements */
  SW_LEXEME_WRITE, /* text is its command. For another machine it is "", or "other" for exec. */
  SW_LEXEME_CONDITIONAL, /* "#if", "#else" or "#endif", where the condition is not known */
  SW_LEXEME_UNKNOWN,     /* a value that only the build knows */
} SwLexemeKind;

typedef struct
{
  SwLexemeKind kind : 8;
  guint starts_line : 1;
  guint follows_space : 1;
  guint opens_macro : 1; /* it is the first lexeme of a macro's expansion */
  guint closes_macro : 1;
  guint is_final : 1; /* a name that the preprocessor must not expand any more */
  const char *text;   /* interned */
  SwSpan span;        /* in a macro's expansion, the macro's use */
  const SwPiece *piece;
  const char *macro; /* the innermost one whose expansion it is from, or NULL */
} SwLexeme;

/* Lexemes [first, end) of an array, in which end and first - 1 can always be read too. */
typedef struct
{
  const SwLexeme *first;
  const SwLexeme *end;
} SwLexemes;

typedef SW_VECTOR (SwLexeme) SwLexemeVector;

/* Holds each distinct text once, so that names are compared as pointers. */
typedef struct
{
  SwArena *arena;
  GHashTable *texts;
} SwStringPool;

/* A negative length stands for the whole of a string. */
const char *sw_string_pool_intern (SwStringPool *strings, const char *text, gssize length);

static inline gboolean
sw_host_has_directives (SwHost host)
{
  return host == SW_HOST_C || host == SW_HOST_CSHARP;
}

/* Appends the lexemes of some text. Its pieces, if it has any, become SW_LEXEME_RAGEL. */
void sw_lex (SwStringPool *strings, SwHost host, const SwCode *code, SwLexemeVector *out);

/* The lexemes of some text, for a reader that has no program. It reads no other file. */
typedef struct
{
  SwLexemes all;
  SwArena *arena;
} SwLexedText;

SwLexedText sw_lex_text (SwSpan span, SwHost host);
void sw_lexed_text_clear (SwLexedText *text);

/* Whether a text is one of some words, which spaces separate. */
gboolean sw_word_is (const char *text, const char *words);
/* The same for a keyword, a name or a punctuation mark. */
static inline gboolean
sw_lexeme_is (const SwLexeme *lexeme, const char *words)
{
  return (lexeme->kind == SW_LEXEME_NAME || lexeme->kind == SW_LEXEME_PUNCT)
         && sw_word_is (lexeme->text, words);
}

/* Whether it is one of Ragel's statements or a write statement, which need no semicolon. */
static inline gboolean
sw_lexeme_is_statement (const SwLexeme *lexeme)
{
  return lexeme->kind == SW_LEXEME_WRITE
         || (lexeme->kind == SW_LEXEME_RAGEL && lexeme->piece->kind >= SW_PIECE_FHOLD);
}

/* The lexeme after the bracket that closes the one at open, or end. */
const SwLexeme *sw_lexeme_skip_group (const SwLexeme *open, const SwLexeme *end);
/* The first that is one of some words, or NULL. */
const SwLexeme *sw_lexemes_find (SwLexemes lexemes, const char *words);
/* There must be at least one lexeme. */
SwSpan sw_lexemes_get_span (SwLexemes lexemes);
/* Copies a vector's lexemes into an arena. */
SwLexemes sw_lexemes_keep (SwArena *arena, const SwLexemeVector *vector);

static inline void
sw_lexeme_vector_clear (SwLexemeVector *vector)
{
  sw_vector_clear (vector);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwLexedText, sw_lexed_text_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwLexemeVector, sw_lexeme_vector_clear)
