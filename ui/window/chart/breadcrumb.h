/* The rules that the run stands in, each a button that selects its rule. Those that do not fit go
 * into a menu, from the outermost on, so no name is ever cut. Its tooltip has the whole path. */
#pragma once

#include "ui/model/workspace.h"

#include <gtk/gtk.h>

#define SW_TYPE_BREADCRUMB (sw_breadcrumb_get_type ())
G_DECLARE_FINAL_TYPE (SwBreadcrumb, sw_breadcrumb, SW, BREADCRUMB, GtkWidget)

/* It is hidden while the run is in no rule. */
GtkWidget *sw_breadcrumb_new (SwWorkspace *workspace);
/* Gives the focus to the innermost rule, if there is one. */
void sw_breadcrumb_focus (SwBreadcrumb *self);
