/* Prints a finding, as text or as JSON. The machine is the one that was checked. */
#pragma once

#include "engine/check/check.h"

/* Its place and sentence, the related places, the witness with its readings, and the fix. */
void sw_print_finding (const SwFinding *finding, const SwMachine *machine);

/* Each prints one line. */
void sw_print_finding_as_json (const SwFinding *finding, const SwMachine *machine);
void sw_print_unchecked_as_json (const SwDiagnostic *unchecked);
