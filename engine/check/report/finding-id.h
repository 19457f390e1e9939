/* Gives findings names that last while the file around them changes.
 *
 * An id is a hash of the kind, the statement that the finding stands in, and the first of the text
 * that it marks, less white space and comments. Findings that agree in all of these are told apart
 * by their order. Lines, paths, messages and witnesses play no part.
 *
 * Users keep ids in their baselines: a change to any of this needs a new version of that file. */
#pragma once

#include "engine/check/report/report.h"

/* Sets the id and the subject of each finding. Those of one cause must not have been merged yet. */
void sw_identify_findings (SwReport *report);
