/* The named commands that need no widget. Menus, buttons, keys and tests all go through them. */
#pragma once

#include "ui/window/model/workspace.h"

/* Each group keeps its states and sensitivities up to date. The workspace must outlive it. */

/* "run": moving, the input's options, answers and breakpoints. */
GActionGroup *sw_run_actions_new (SwWorkspace *workspace);
/* "machine": how the file is read, and what is selected. */
GActionGroup *sw_machine_actions_new (SwWorkspace *workspace);
