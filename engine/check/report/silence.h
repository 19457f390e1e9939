/* Comments that silence findings: "# statewalk: ignore KIND", at the end of a line or above it. */
#pragma once

#include "engine/check/report/report.h"

/* Takes out the findings that comments silence, and adds one for a comment that names no kind. The
 * compilation must have a grammar. */
void sw_silence_findings (SwReport *report);
/* The comment that silences a kind of finding, as the notation writes it; for a statechart, only
 * its words. The caller frees it. */
char *sw_dup_silencer (const SwCompilation *compilation, SwFindingKind kind);
