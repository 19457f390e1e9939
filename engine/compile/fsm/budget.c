#include "engine/compile/fsm/budget.h"

void
sw_budget_exceed (SwBudget *budget, SwLimit limit)
{
  if (!budget->log->has_failed)
    sw_diagnostics_add_limit (budget->log->diagnostics, budget->log->span, budget->limits, limit);
  budget->log->has_failed = TRUE;
}

gboolean
sw_budget_check (SwBudget *budget, guint64 more_bytes)
{
  SwBuildLog *log = budget->log;

  if (budget->held_bytes + more_bytes > sw_limits_get (budget->limits, SW_LIMIT_MEMORY))
    sw_budget_exceed (budget, SW_LIMIT_MEMORY);
  if (!log->has_failed && g_cancellable_is_cancelled (budget->cancellable))
    {
      sw_diagnostics_add_cancelled (log->diagnostics, log->span);
      log->has_failed = TRUE;
    }
  return !log->has_failed;
}
