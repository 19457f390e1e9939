/* Says what a grammar expected where a run ended, in the grammar's own names. */
#pragma once

#include "engine/parse/history.h"

/* NULL if the result has no expected keys, or the place in the grammar is not known. */
SwRejection *sw_history_dup_rejection (const SwHistory *history, const SwResult *result,
                                       SwInput *input);
/* The same in one phrase, for a step that failed in a subset, even if the run went on:
 * "expected token or ':'". The position is that after the step. NULL if the place is not known. */
char *sw_history_describe_failure (const SwHistory *history, guint32 subset, guint32 position);
