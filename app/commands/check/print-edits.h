/* Prints the edits of a finding. */
#pragma once

#include "engine/check/report/finding.h"

#include <stdio.h>

/* The lines that it changes, before and after. */
void sw_print_hunks (FILE *stream, const SwEdit *edit, const SwSource *usual_source);
/* On standard output: each edit with its effect, or else the finding's advice. */
void sw_print_fixes (const SwFinding *finding);
/* The member edits, and edits_untried. */
void sw_json_add_edits (GString *line, const SwFinding *finding);
