/* What the walk of the syntax tree keeps as it goes, and leaves for assemble.h. */
#pragma once

#include "engine/compile/grammar/names.h"
#include "engine/compile/grammar/scanner.h"

typedef struct SwDefinitionMemo SwDefinitionMemo;

/* A rule of a lexer, as it was first built. */
typedef struct
{
  const SwPatternDef *pattern; /* its first */
  SwFsm *whole;
  SwFsm *head; /* only for SW_TRAIL_VARIABLE */
} SwBuiltRule;

typedef struct
{
  SwBuildContext context;
  const SwSpec *spec;
  SwUsage usage;
  SwNameTree names;
  guint32 next_name;    /* the first that the walk has not passed */
  guint32 scope;        /* the innermost definition among the names */
  guint32 rule;         /* the innermost definition among the rules */
  guint n_observed;     /* operators so far */
  guint n_reported;     /* those of them that the observer knows from a build that had to restart */
  guint32 next_epsilon; /* in names.epsilons */
  SwIndices refs;       /* the names that the open scopes have referred to */

  SwDefinitionMemo **memos; /* by definition */
  guint32 *implicit_names;  /* by expression: its first implicit priority name, plus one */
  SW_VECTOR (SwRule) rules;
  SW_VECTOR (SwOrigin) origins;
  SW_VECTOR (SwBuiltScanner) scanners;
  SwBuiltRule *lexer_rules; /* rule N is at N - 1 */
} SwTreeWalk;
