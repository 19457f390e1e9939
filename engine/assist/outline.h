/* What a file declares, in its order. */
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
