/* The side pane's list of what the compiler and `check` say about the file. */
#pragma once

#include "ui/model/checks/findings.h"

#include <adwaita.h>

#define SW_TYPE_FINDINGS_PAGE (sw_findings_page_get_type ())
G_DECLARE_FINAL_TYPE (SwFindingsPage, sw_findings_page, SW, FINDINGS_PAGE, GtkBox)

GtkWidget *sw_findings_page_new (SwFindings *findings, SwProject *project);

/* Shows the row after the one shown last, or before it, as a click on it would. */
void sw_findings_page_move (SwFindingsPage *self, gboolean backwards);
