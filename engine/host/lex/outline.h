/* Where the project's text defines each name, as the preprocessor and the parsers came upon it. */
#pragma once

#include "engine/host/lex/lexeme.h"

typedef struct
{
  const char *name;  /* NULL for text at the top level that no parser understood */
  const char *owner; /* as in SwDeclaration */
  SwSpan span;       /* of the name */
  SwSpan text;
  SwLexemes lexemes;   /* all of it, with macros expanded; none for a macro */
  const char *follows; /* the constant that it counts on from, or repeats; or NULL */
  gint64 number;       /* how far it counts */
  guint is_macro : 1;  /* a #define or an #undef */
  guint is_function : 1;
  guint has_value : 1; /* unlike a prototype, a type or a plain field */
} SwHostDefinition;

/* An #if, #elif or #else line that only the build can decide. */
typedef struct SwHostGuard SwHostGuard;
struct SwHostGuard
{
  SwSpan line;
  const SwHostGuard *before; /* the earlier line of its section, or the one around that */
};

typedef struct
{
  SwSpan text;
  const SwHostGuard *guard;
} SwGuardedText;

typedef struct
{
  SW_VECTOR (SwHostDefinition) definitions;
  SW_VECTOR (SwGuardedText) guarded;
  gboolean is_closed; /* what is parsed from now on is no part of it */
} SwOutline;
