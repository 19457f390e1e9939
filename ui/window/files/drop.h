/* Takes files that are dropped on a window. A file's name cannot tell a table from an input, so
 * while one is dragged over the window, a zone for each shows. */
#pragma once

#include "ui/model/workspace.h"

#include <gtk/gtk.h>

/* The zones cover the overlay. A machine is opened with "win.open-path". */
void sw_drop_attach (GtkOverlay *overlay, SwWorkspace *workspace);
