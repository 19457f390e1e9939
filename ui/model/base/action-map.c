#include "ui/model/base/action-map.h"

void
sw_actions_add (gpointer map, const SwActionEntry *entries, gsize n_entries, gpointer data)
{
  for (const SwActionEntry *entry = entries; entry < entries + n_entries; entry++)
    {
      GActionEntry bare = { .name = entry->name,
                            .parameter_type = entry->parameter_type,
                            .state = entry->state };

      g_action_map_add_action_entries (map, &bare, 1, NULL);
      g_signal_connect_swapped (g_action_map_lookup_action (map, entry->name),
                                entry->state != NULL ? "change-state" : "activate", entry->handler,
                                data);
    }
}

void
sw_actions_add_toggle (gpointer map, const char *name, gpointer object, const char *property)
{
  g_autoptr (GPropertyAction) action = g_property_action_new (name, object, property);

  g_action_map_add_action (map, G_ACTION (action));
}

void
sw_action_set_enabled (gpointer map, const char *name, gboolean enabled)
{
  g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (map, name)), enabled);
}

void
sw_action_set_state (gpointer map, const char *name, GVariant *state)
{
  g_simple_action_set_state (G_SIMPLE_ACTION (g_action_map_lookup_action (map, name)), state);
}
