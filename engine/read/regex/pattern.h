/* A regular expression as it is written, and its parser. */
#pragma once

#include "engine/base/diagnostic.h"
#include "engine/read/regex/classes.h"
#include "engine/syntax/tree.h"

typedef enum
{
  SW_REGEX_CHARACTER, /* ranges: the character and, if case is ignored, its other cases */
  SW_REGEX_CLASS,     /* ranges */
  SW_REGEX_ASSERTION,
  SW_REGEX_FLAGS,    /* (?i), which matches the empty string */
  SW_REGEX_SEQUENCE, /* any number of children */
  SW_REGEX_UNION,    /* two or more */
  /* The rest have one child. */
  SW_REGEX_REPEAT,
  SW_REGEX_GROUP,
  /* Only a condition has these. A possessive repeat is inside an atomic group. */
  SW_REGEX_LOOKAHEAD,
  SW_REGEX_LOOKBEHIND,
  SW_REGEX_ATOMIC,
} SwRegexKind;

typedef struct SwRegexNode SwRegexNode;

struct SwRegexNode
{
  SwRegexKind kind;
  SwSpan span;
  const SwRegexNode *child; /* the first */
  const SwRegexNode *next;  /* the next child of its parent */
  const SwRange *ranges;    /* sorted and fused */
  guint n_ranges;
  SwAssertion assertion;
  guint min;
  guint max;    /* SW_NONE if there is no bound */
  guint number; /* of a group that captures; else 0 */
  SwSpan name;  /* of such a group; empty if it has none */
  SwSpan sign;  /* a repeat's quantifier, or what opens a group */
  gboolean is_lazy;
  gboolean is_negated; /* of lookaround */
  gboolean is_unicode; /* of an assertion: a word is not only ASCII */
};

typedef struct
{
  /* It is a table's condition. That is in Python's dialect, has Unicode classes, and may look
   * around. */
  gboolean is_condition;
  gboolean ignore_case;
  const SwLimits *limits;
  SwArena *arena; /* gets the nodes */
  SwRegexClasses *classes;
  GPtrArray *diagnostics;
  GArray *comments; /* gets an SwSpan for each; may be NULL */
} SwRegexOptions;

/* Returns NULL after adding an error. */
const SwRegexNode *sw_regex_parse (SwSpan text, const SwRegexOptions *options);
/* The pattern in a file: all but a BOM and one line end at the end. */
SwSpan sw_regex_find_text (SwSource *source);
