/* What is remembered about each file from one start to the next, in a key file in the user's state
 * folder. Each file has a group, and keys that this release does not know are kept. */
#pragma once

#include "ui/model/workspace.h"

/* Applies what is remembered about a path to a workspace that is about to open it. What the user
 * has already set, as on the command line, stays. */
void sw_file_state_restore (SwWorkspace *workspace, const char *path);
/* Remembers the workspace under the path of its main file, if it has one. */
gboolean sw_file_state_store (SwWorkspace *workspace, GError **error);
