/* Estimates the work of a proof, in the steps of SW_LIMIT_FIX_STEPS. They are those of a check,
 * about 40 ns each. No clock is read, so the same file always gets the same edits. */
#pragma once

#include "engine/check/report/report.h"

/* The grammar and its host code, and no more. */
gint64 sw_cost_of_reading (const SwCompilation *compilation);
/* With the compile before it. */
gint64 sw_cost_of_check (const SwReport *report);
/* One side of a comparison, without its search. */
gint64 sw_cost_of_comparing (const SwCompilation *compilation);
/* What a check may take more for a machine of this size: three times what Ragel needs at least. */
gint64 sw_cost_allowed_for (const SwCompilation *compilation);
