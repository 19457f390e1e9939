/* What a file declares, in its order, and which rule a place belongs to. */
#pragma once

#include "engine/assist/index.h"

typedef struct
{
  SwSymbolKind kind; /* a specification, a rule, an instance, a label or an action */
  const char *name;  /* the index owns it */
  SwSpan name_span;
  SwSpan span;    /* holds those of its children */
  guint32 parent; /* an earlier item, or SW_NONE */
} SwOutlineItem;

/* Of SwOutlineItem. The caller frees the array. */
GArray *sw_assist_outline (const SwIndex *index);

/* How to compile one rule. The index owns all of it. */
typedef struct
{
  const char *path;                   /* the file, or for a fragment one that includes it */
  const char *const *include_folders; /* may be NULL */
  const char *spec;                   /* these two are NULL if there is no rule at the place */
  const char *rule;
} SwRuleAddress;

/* The rule or instance that is named at an offset, or else the one whose statement holds it. */
SwRuleAddress sw_assist_find_rule (const SwIndex *index, guint32 offset);
