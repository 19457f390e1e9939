/* C's macros, and their expansion. */
#pragma once

#include "engine/host/lex/lexeme.h"

typedef struct SwMacro SwMacro;
struct SwMacro
{
  const char *name;
  SwSpan span;
  SwLexemes parameters; /* with their commas; NULL for a macro that takes none */
  SwLexemes body;
  gboolean is_certain; /* it is defined whatever the build's flags are */
  SwMacro *other;      /* what it is instead if a condition goes the other way, or NULL */

  /*< private >*/
  gboolean is_expanding;
};

typedef struct
{
  SwStringPool *strings;
  GHashTable *by_name; /* of SwMacro, which the strings' arena owns */
  gint64 budget;       /* the lexemes that expansions may still make */

  /*< private >*/
  guint depth;
  int n_braces;
} SwMacros;

/* Takes the lexemes after "#define". */
void sw_macros_define (SwMacros *macros, SwLexemes line, gboolean is_certain);
/* Appends the lexemes with their macros expanded. A macro with several definitions becomes a
 * conditional expression whose test is SW_LEXEME_UNKNOWN. Past the budget, a use becomes a mark
 * that no parser takes. */
void sw_macros_expand (SwMacros *macros, SwLexemes lexemes, SwLexemeVector *out);
