/* What `check` says of a workspace's machine, kept up to date while the user types, underlined in
 * the source and marked on the chart.
 *
 * Properties: "busy", "with-notes", and "count", of the warnings and errors. */
#pragma once

#include "ui/model/checks/finding-item.h"
#include "ui/model/workspace.h"

#define SW_TYPE_FINDINGS (sw_findings_get_type ())
G_DECLARE_FINAL_TYPE (SwFindings, sw_findings, SW, FINDINGS, GObject)

/* For a workspace with no file yet. */
SwFindings *sw_findings_new (SwWorkspace *workspace);

/* NULL before the first, and after a check was stopped. Until the next is ready, it is that of the
 * machine before. */
const SwReport *sw_findings_get_report (SwFindings *self);
/* Of SwFindingItem: what the compiler says, then the report. */
GListModel *sw_findings_get_items (SwFindings *self);
gboolean sw_findings_is_busy (SwFindings *self);
void sw_findings_check (SwFindings *self);
void sw_findings_stop (SwFindings *self);

/* Reveals an item. If it is a finding, highlights its places and runs its witness. */
void sw_findings_show (SwFindings *self, const SwFindingItem *item);
