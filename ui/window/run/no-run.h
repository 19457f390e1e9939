/* Stands in a side page for as long as the file has given no machine to run. */
#pragma once

#include "ui/model/workspace.h"

#include <gtk/gtk.h>

/* It hides the page's own content meanwhile. */
GtkWidget *sw_no_run_wrap (SwWorkspace *workspace, GtkWidget *content);
/* Fades a view of the run while that is not the input's, since the input cannot be read. */
void sw_no_run_fade (SwWorkspace *workspace, GtkWidget *widget);
