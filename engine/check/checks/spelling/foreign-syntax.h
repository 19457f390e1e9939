/* Reads one of Ragel's literals as other languages and their regular expressions would, and writes
 * that meaning in Ragel's own syntax. */
#pragma once

#include "engine/base/vector.h"
#include "engine/syntax/tree.h"

#define SW_N_BYTES 256

typedef enum
{
  SW_FOREIGN_ESCAPE,         /* \x80, \u00e9, \033, \e, \d */
  SW_FOREIGN_UNKNOWN_ESCAPE, /* a backslash before any other letter */
  SW_FOREIGN_NUMBER,         /* 0x7F in brackets */
  SW_FOREIGN_DOTS,           /* a..z in brackets */
  SW_FOREIGN_POSIX_CLASS,    /* [:alpha:] */
  SW_FOREIGN_REPEAT,         /* + ? or {2} after a class in a regular expression */
} SwForeignKind;

/* What Ragel reads otherwise in one literal. */
typedef struct
{
  SwSpan literal;     /* without any parentheses */
  SwForeignKind kind; /* of the first such place, as are the next three */
  SwSpan span;
  const SwKeySet *set; /* the last key set that Ragel makes of it */
  gboolean is_in_brackets;
  gboolean knows_meant;     /* the brackets hold nothing whose meaning is open */
  guint8 meant[SW_N_BYTES]; /* whether they were meant to match each byte */
  GString *rewritten;       /* an expression for what was meant; NULL if that is open */
} SwForeignSyntax;

/* FALSE if the literal holds nothing of the kind. The caller clears the result either way. */
gboolean sw_find_foreign_syntax (const SwExpr *literal, const SwAlphabet *alphabet,
                                 SwForeignSyntax *found);
void sw_foreign_syntax_clear (SwForeignSyntax *found);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwForeignSyntax, sw_foreign_syntax_clear)
