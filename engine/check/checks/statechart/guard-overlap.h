/* What the text of two guards says about whether both can hold. It knows “not”, “and”, “or” and
 * comparisons, as the usual languages write them. */
#pragma once

#include "engine/syntax/statechart.h"

typedef enum
{
  SW_GUARDS_EXCLUSIVE,
  SW_GUARDS_UNKNOWN,   /* only their author can tell */
  SW_GUARDS_UNRELATED, /* they are code, and test different things */
  SW_GUARDS_OVERLAP,
} SwGuardOverlap;

/* A condition may be NULL, which always holds. */
SwGuardOverlap sw_guards_compare (const SwStatechart *chart, const SwCondition *a,
                                  const SwCondition *b);
/* Whether b plainly holds wherever a does. */
gboolean sw_guard_implies (const SwStatechart *chart, const SwCondition *a, const SwCondition *b);
