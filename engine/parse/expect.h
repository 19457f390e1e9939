/* Says what a grammar expected where a run ended, in the grammar's own names. */
#pragma once

#include "engine/parse/history.h"

/* NULL if the result has no expected keys, or the place in the grammar is not known. */
SwRejection *sw_history_dup_rejection (const SwHistory *history, const SwResult *result,
                                       SwInput *input);
