/* Prints a finding, as text or as JSON. The compilation is the one that was checked. */
#pragma once

#include "engine/check/check.h"

/* Its place and sentence, the related places, the witness with its readings, and the fix. */
void sw_print_finding (const SwFinding *finding, const SwCompilation *compilation);
/* Its sentence, witness and fix, each on a line, for a page that shows the place itself. The caller
 * frees the text. */
char *sw_finding_dup_paragraph (const SwFinding *finding, const SwCompilation *compilation);

/* Each prints one line. */
void sw_print_finding_as_json (const SwFinding *finding, const SwCompilation *compilation);
void sw_print_unchecked_as_json (const SwDiagnostic *unchecked);
