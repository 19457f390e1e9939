/* A finding on a terminal, and as JSON. The machine is the one that was checked. */
#pragma once

#include "engine/check/check.h"

#include <stdio.h>

/* Its place and sentence, the related places, the witness with its readings, and the fix. */
void sw_print_finding (FILE *stream, const SwFinding *finding, const SwMachine *machine);

/* Each prints one line on standard output. */
void sw_print_finding_as_json (const SwFinding *finding, const SwMachine *machine);
void sw_print_unchecked_as_json (const SwUnchecked *unchecked);
