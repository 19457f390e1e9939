/* What `check` says of a workspace's machine, kept up to date while the user types, underlined in
 * the source and marked on the chart.
 *
 * Signal: "changed", for the report. Properties: "busy", "with-notes", and "count", of the warnings
 * and errors. */
#pragma once

#include "engine/check/check.h"
#include "ui/model/workspace.h"

#define SW_TYPE_FINDINGS (sw_findings_get_type ())
G_DECLARE_FINAL_TYPE (SwFindings, sw_findings, SW, FINDINGS, GObject)

SwFindings *sw_findings_new (SwWorkspace *workspace);
SwWorkspace *sw_findings_get_workspace (SwFindings *self);

/* NULL before the first, and after a check was stopped. Until the next is ready, it is that of the
 * machine before. */
const SwReport *sw_findings_get_report (SwFindings *self);
/* Whether what the compiler says is listed with the report, and counted. */
gboolean sw_findings_lists_diagnostic (const SwDiagnostic *diagnostic);
gboolean sw_findings_is_busy (SwFindings *self);
void sw_findings_check (SwFindings *self);
void sw_findings_stop (SwFindings *self);

/* Lights up the places of one of the report's findings, and loads its witness into the stepper. */
void sw_findings_show (SwFindings *self, const SwFinding *finding);
