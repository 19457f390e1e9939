/* One case in the list, with how it fared. It follows the suite's newest report. */
#pragma once

#include "ui/model/checks/case-suite.h"

#include <gtk/gtk.h>

#define SW_TYPE_CASE_ROW (sw_case_row_get_type ())
G_DECLARE_FINAL_TYPE (SwCaseRow, sw_case_row, SW, CASE_ROW, GtkBox)

GtkWidget *sw_case_row_new (SwCaseSuite *suite);
void sw_case_row_set_index (SwCaseRow *self, guint index);
