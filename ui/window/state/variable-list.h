/* The section that lists the machine's variables and the host's, and marks those that the last step
 * changed. Of many, it shows those that are watched and those that changed last. */
#pragma once

#include "ui/model/workspace.h"

#include <gtk/gtk.h>

/* The workspace must outlive it. */
GtkWidget *sw_variable_list_new (SwWorkspace *workspace);
