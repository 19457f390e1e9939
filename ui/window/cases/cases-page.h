/* The side pane's list of saved cases, with their coverage. */
#pragma once

#include "ui/model/checks/case-suite.h"

#include <adwaita.h>

#define SW_TYPE_CASES_PAGE (sw_cases_page_get_type ())
G_DECLARE_FINAL_TYPE (SwCasesPage, sw_cases_page, SW, CASES_PAGE, GtkBox)

/* Its buttons use the "cases" actions. */
GtkWidget *sw_cases_page_new (SwCaseSuite *suite);
