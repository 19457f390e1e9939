/* How many states, transitions and actions the cases cover. */
#pragma once

#include "ui/model/case-book.h"

/* It hides itself while the book has no results. */
GtkWidget *sw_coverage_box_new (SwWorkspace *workspace, SwCaseBook *book);
