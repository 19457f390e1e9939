/* The "cases" actions, which work whether or not the Cases page is on show. */
#pragma once

#include "ui/model/checks/case-suite.h"

#include <gtk/gtk.h>

/* The suite lives as long as the window, which is the parent of their dialogs. */
void sw_case_actions_add (GtkWindow *window, SwCaseSuite *suite);
