/* One row of the Findings page. */
#pragma once

#include "engine/check/report/finding.h"
#include "ui/model/workspace.h"

#define SW_TYPE_FINDING_ROW (sw_finding_row_get_type ())
G_DECLARE_FINAL_TYPE (SwFindingRow, sw_finding_row, SW, FINDING_ROW, GtkListBoxRow)

/* The finding, which is of the machine given, must outlive the row. */
GtkWidget *sw_finding_row_new (SwWorkspace *workspace, const SwFinding *finding,
                               const SwMachine *machine);
/* For what the compiler says, and for a part that was not checked. */
GtkWidget *sw_finding_row_new_for_message (SwWorkspace *workspace, SwSeverity severity,
                                           const char *title, SwSpan span, const char *message);

/* NULL for a message. */
const SwFinding *sw_finding_row_get_finding (SwFindingRow *self);
SwSpan sw_finding_row_get_span (SwFindingRow *self);
