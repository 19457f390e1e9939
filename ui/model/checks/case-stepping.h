/* Makes a saved case, or an input that no case covers, the workspace's input. */
#pragma once

#include "engine/cases/test-report.h"
#include "ui/model/workspace.h"

/* Goes to where the run departs from the case, or to its end if it does not. */
void sw_workspace_load_case (SwWorkspace *workspace, const SwTestReport *report, guint index);

/* Loads the shortest input that takes the first transition after an edge, which may be SW_NONE,
 * that the coverage of the project's machine misses. Returns that transition's edge, or
 * SW_NONE. */
guint32 sw_workspace_load_uncovered (SwWorkspace *workspace, const SwCoverage *coverage,
                                     guint32 after);
