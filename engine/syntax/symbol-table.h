/* The names that a file declares and the places that use them, for editors. A reader fills it in
 * even from text that has errors. Its SwFile owns all of it.
 *
 * A section that several specifications include has its symbols once for each. */
#pragma once

#include "engine/base/code.h"

typedef enum
{
  SW_SYMBOL_SPEC,
  SW_SYMBOL_FILE, /* what an include or import brings in; its name_span is where that starts */
  SW_SYMBOL_RULE,
  SW_SYMBOL_INSTANCE,
  SW_SYMBOL_LABEL,
  SW_SYMBOL_PRIORITY, /* the name of a priority or of a local error, where it first stands */
  SW_SYMBOL_ACTION,
} SwSymbolKind;

typedef struct
{
  SwSymbolKind kind;
  const char *name;
  SwSpan name_span; /* no source if built in */
  SwSpan span;      /* the whole statement */
  guint spec;
  guint32 parent; /* the rule or instance around a label; else SW_NONE */
  gboolean is_imported;
} SwSymbol;

/* A place that may mean several symbols has a reference to each. */
typedef struct
{
  SwSpan span;
  guint32 symbol;
  gboolean is_in_host_code; /* as part of a generated name, such as lexer_en_main */
} SwReference;

/* Where a section, a statement or a scanner's pattern starts, and so where lexing can. */
typedef struct
{
  SwSpan opener; /* of its section */
  guint32 offset;
  guint32 spec;      /* SW_NONE before the first is named */
  guint32 n_symbols; /* how many were declared before it */
  gboolean is_in_scanner;
} SwStatementStart;

typedef struct
{
  const SwSymbol *symbols; /* in the order of reading */
  const SwReference *references;
  const SwStatementStart *statements;
  guint n_symbols;
  guint n_references;
  guint n_statements;
} SwSymbolTable;

/* What may be typed at a place. */
typedef struct
{
  SwSpan word;                 /* the word around the place, which may be empty */
  guint kinds;                 /* a bit for each SwSymbolKind */
  guint32 spec;                /* whose symbols, or SW_NONE */
  guint32 n_symbols;           /* only those before this index */
  const char *const *keywords; /* ends with NULL; may be NULL */
} SwAllowedWords;
