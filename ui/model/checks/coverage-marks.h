/* Coverage as the source view shows it. */
#pragma once

#include "engine/cases/coverage.h"
#include "engine/syntax/uses.h"

/* A list of source-marks.h, for a coverage whose machine has origins. Any thread may make it. */
GArray *sw_coverage_list_source_marks (const SwCoverage *coverage);
/* Fills two empty lists, ascending: the leaves of which the cases have read every part, and those
 * of which they have missed some. One that no run reaches, or of which that is not known, is in
 * neither. The coverage must have tracked the origins of a machine that has those uses. */
void sw_coverage_list_leaves (const SwCoverage *coverage, const SwUses *uses, SwIndices *covered,
                              SwIndices *missed);
