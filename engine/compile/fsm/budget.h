/* Stops a build that passes a limit, or is cancelled. */
#pragma once

#include "engine/compile/fsm/log.h"

typedef struct
{
  SwBuildLog *log;
  const SwLimits *limits;
  GCancellable *cancellable;
  guint64 max_states;
  gsize held_bytes; /* in FSMs, names and origins */
} SwBudget;

/* Fails the build at the current expression. */
void sw_budget_exceed (SwBudget *budget, SwLimit limit);
/* Whether the build may go on, if it needs this many bytes beside the held ones. */
gboolean sw_budget_check (SwBudget *budget, guint64 more_bytes);
