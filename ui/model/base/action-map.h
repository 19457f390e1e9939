/* Adds named actions to a GActionMap, and keeps them up to date. */
#pragma once

#include <gio/gio.h>

/* The handler is called with (data, value, action), and takes as many of those as it needs. The
 * value is the parameter or, if the action has a state, the state that is asked for. */
typedef struct
{
  const char *name;
  GCallback handler;
  const char *parameter_type;
  const char *state; /* as GVariant's text */
} SwActionEntry;

/* The start of an entry. */
#define SW_ACTION(action_name, function) .name = (action_name), .handler = G_CALLBACK (function)

void sw_actions_add (gpointer map, const SwActionEntry *entries, gsize n_entries, gpointer data);
/* Adds an action with no parameter and no state, which calls handler (data). */
#define sw_action_add(map, name, handler, data)                                                    \
  sw_actions_add (map, &(SwActionEntry){ SW_ACTION (name, handler) }, 1, data)
/* An action whose state is a boolean property. It holds a reference to the object. */
void sw_actions_add_toggle (gpointer map, const char *name, gpointer object, const char *property);
void sw_action_set_enabled (gpointer map, const char *name, gboolean enabled);
void sw_action_set_state (gpointer map, const char *name, GVariant *state);
