/* One row of the Findings page. */
#pragma once

#include "ui/model/checks/findings.h"

#include <gtk/gtk.h>

#define SW_TYPE_FINDING_ROW (sw_finding_row_get_type ())
G_DECLARE_FINAL_TYPE (SwFindingRow, sw_finding_row, SW, FINDING_ROW, GtkListBoxRow)

/* The item and the project must outlive the row. */
GtkWidget *sw_finding_row_new (const SwFindingItem *item, SwProject *project);
