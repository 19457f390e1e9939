/* Compiles and checks a grammar as an edit leaves it. */
#pragma once

#include "engine/check/report/report.h"

/* The compilation with the edit made, which must be valid. It may have no machine. */
SwCompilation *sw_compile_edited (const SwCompilation *compilation, const SwEdit *edit,
                                  const SwLimits *limits, GCancellable *cancellable);

/* The report on the edited grammar. NULL if that does not compile, still has the finding, or has a
 * warning that it did not have. Takes the work from the budget. */
SwReport *sw_try_edit (const SwReport *before, const SwFinding *finding, const SwEdit *edit,
                       const SwLimits *limits, GCancellable *cancellable, gint64 *budget);
