/* What the lexers of the languages share. Private to lexer.c and lexer-ruby.c. */
#pragma once

#include "engine/host/syntax/lexeme.h"

typedef struct
{
  SwWords *words;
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
} SwScanner;

static inline char
peek (const SwScanner *scanner, guint32 ahead)
{
  return scanner->at + ahead < scanner->end ? scanner->text[scanner->at + ahead] : '\0';
}

static inline gboolean
looks_at (const SwScanner *scanner, const char *text)
{
  gsize length = strlen (text);

  return scanner->end - scanner->at >= length
         && memcmp (scanner->text + scanner->at, text, length) == 0;
}

static inline gboolean
is_name_byte (char c)
{
  return g_ascii_isalnum (c) || c == '_' || (guchar) c >= 0x80;
}

/* The lexeme before, or NULL. */
static inline const SwLexeme *
get_previous (const SwScanner *scanner)
{
  return scanner->out->length > scanner->first ? &sw_vector_last (scanner->out) : NULL;
}

/* Adds the lexeme from start to where the scanner is. Its text may be given, or NULL. */
void sw_scanner_add (SwScanner *scanner, SwLexemeKind kind, guint32 start, const char *text);
/* Moves past the next occurrence of a text, or to the end. */
void sw_scanner_pass (SwScanner *scanner, const char *text);
/* Each adds the lexeme that begins here; the first only if one of Ragel's does. */
gboolean sw_scanner_read_piece (SwScanner *scanner);
void sw_scanner_read_number (SwScanner *scanner);
void sw_scanner_read_punctuation (SwScanner *scanner);

void sw_scanner_read_ruby (SwScanner *scanner);
