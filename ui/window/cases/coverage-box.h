/* How many states, transitions and actions the cases cover. */
#pragma once

#include "ui/model/checks/case-suite.h"

#include <gtk/gtk.h>

/* It hides itself while the suite has no results. */
GtkWidget *sw_coverage_box_new (SwCaseSuite *suite);
