/* Prints GitHub's workflow commands, which put a message beside a line of a pull request. */
#pragma once

#include "engine/check/report/report.h"

/* Each prints one line. checkout is from sw_dup_checkout_folder(). */
void sw_annotate_finding (const char *checkout, const SwFinding *finding,
                          const SwCompilation *compilation);
void sw_annotate_diagnostic (const char *checkout, const SwDiagnostic *diagnostic);
