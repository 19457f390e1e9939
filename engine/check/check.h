/* Says what is wrong with a machine before any input does. */
#pragma once

#include "engine/check/report/report.h"

typedef struct SwCheck SwCheck;

/* Checks a compilation that has a machine. A compile warning with SW_CAUSE_QUIRK comes back as a
 * finding too. options may be NULL. Returns NULL only if it is cancelled. */
SwReport *sw_check (SwCompilation *compilation, const SwCheckOptions *options);
/* The same with a table of checks other than that in checks/checks.c. */
SwReport *sw_check_with (SwCompilation *compilation, const SwCheckOptions *options,
                         const SwCheck *checks, guint n_checks);
