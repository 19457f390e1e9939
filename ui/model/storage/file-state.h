/* Per-file state: the compile options, input, answers and breakpoints that a file was last used
 * with. It is a key file in the user's state folder, with a group for each file. Unknown keys are
 * kept. */
#pragma once

#include "ui/model/workspace.h"

/* Applies what is remembered about a path to a workspace that is about to open it. What the user
 * has already set, as on the command line, stays. */
void sw_file_state_restore (SwWorkspace *workspace, const char *path);
/* Remembers the workspace under the path of its main file, if it has one. */
gboolean sw_file_state_store (SwWorkspace *workspace, GError **error);
