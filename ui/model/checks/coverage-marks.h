/* Coverage as the source view shows it. */
#pragma once

#include "engine/cases/coverage.h"

/* A list of source-marks.h, for a coverage whose machine has origins. Any thread may make it. */
GArray *sw_coverage_list_source_marks (const SwCoverage *coverage);
