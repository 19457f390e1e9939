/* The "win" actions that have the user choose a file for a workspace: its input, a recording, a
 * log, or an include folder. */
#pragma once

#include "ui/model/workspace.h"

#include <gtk/gtk.h>

/* The workspace has its file, and lives as long as the window. */
void sw_file_actions_add (GtkApplicationWindow *window, SwWorkspace *workspace);
