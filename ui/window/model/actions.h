/* The named commands that need no widget. Menus, buttons, keys and tests all go through them. */
#pragma once

#include "ui/window/model/workspace.h"

/* Each group keeps its states and sensitivities up to date. The workspace must outlive it. */

/* "run": moving, the input's options, answers and breakpoints. */
GActionGroup *sw_run_actions_new (SwWorkspace *workspace);
/* "machine": how the file is read, and what is selected. */
GActionGroup *sw_machine_actions_new (SwWorkspace *workspace);

static inline void
sw_action_set_enabled (gpointer map, const char *name, gboolean enabled)
{
  g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (map, name)), enabled);
}

static inline void
sw_action_set_state (gpointer map, const char *name, GVariant *state)
{
  g_simple_action_set_state (G_SIMPLE_ACTION (g_action_map_lookup_action (map, name)), state);
}
