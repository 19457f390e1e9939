/* What the lexers of the languages share. Private to this folder. */
#pragma once

#include "engine/host/lex/lexeme.h"

typedef struct
{
  SwStringPool *strings;
  SwHost host;
  const SwCode *code;
  const char *text;
  guint32 at;
  guint32 end;
  guint piece; /* the first that does not begin before at */
  SwLexemeVector *out;
  guint32 first; /* in out */
  gboolean starts_line;
  gboolean follows_space;
} SwHostLexer;

static inline char
peek (const SwHostLexer *lexer, guint32 ahead)
{
  return lexer->at + ahead < lexer->end ? lexer->text[lexer->at + ahead] : '\0';
}

static inline gboolean
looks_at (const SwHostLexer *lexer, const char *text)
{
  gsize length = strlen (text);

  return lexer->end - lexer->at >= length && memcmp (lexer->text + lexer->at, text, length) == 0;
}

static inline gboolean
is_name_byte (char c)
{
  return g_ascii_isalnum (c) || c == '_' || (guchar) c >= 0x80;
}

/* The lexeme before, or NULL. */
static inline const SwLexeme *
get_previous (const SwHostLexer *lexer)
{
  return lexer->out->length > lexer->first ? &sw_vector_last (lexer->out) : NULL;
}

/* Adds the lexeme from start to where the lexer is. Its text may be given, or NULL. */
void sw_host_lexer_add (SwHostLexer *lexer, SwLexemeKind kind, guint32 start, const char *text);
/* Moves past the next occurrence of a text, or to the end. */
void sw_host_lexer_pass (SwHostLexer *lexer, const char *text);
/* Each adds the lexeme that begins here; the first only if one of Ragel's does. */
gboolean sw_host_lexer_read_piece (SwHostLexer *lexer);
void sw_host_lexer_read_number (SwHostLexer *lexer);
void sw_host_lexer_read_punctuation (SwHostLexer *lexer);

void sw_host_lexer_read_ruby (SwHostLexer *lexer);
