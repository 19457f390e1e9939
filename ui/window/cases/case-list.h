/* The list of a suite's cases. A click or Enter loads one as the input. */
#pragma once

#include "ui/model/checks/case-suite.h"

#include <adwaita.h>

#define SW_TYPE_CASE_LIST (sw_case_list_get_type ())
G_DECLARE_FINAL_TYPE (SwCaseList, sw_case_list, SW, CASE_LIST, AdwBin)

/* Signal: "selected". */
GtkWidget *sw_case_list_new (SwCaseSuite *suite);
/* The handler of an action with a boolean state. */
void sw_case_list_set_only_failures (SwCaseList *self, GVariant *state, GSimpleAction *action);
/* NULL if none is selected. */
const SwCase *sw_case_list_get_selected (SwCaseList *self);
