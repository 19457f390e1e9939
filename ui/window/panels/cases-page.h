/* The side pane's list of saved cases, with their coverage.
 *
 * Property: "count", of the cases that do not pass. */
#pragma once

#include "ui/window/panels/case-book.h"

#include <adwaita.h>

#define SW_TYPE_CASES_PAGE (sw_cases_page_get_type ())
G_DECLARE_FINAL_TYPE (SwCasesPage, sw_cases_page, SW, CASES_PAGE, AdwBin)

GtkWidget *sw_cases_page_new (SwWorkspace *workspace);
SwCaseBook *sw_cases_page_get_book (SwCasesPage *self);
/* The page's commands, for the window to offer as "cases". */
GActionGroup *sw_cases_page_get_actions (SwCasesPage *self);
