/* A button for each event that the machine takes now. It hides for a machine of other keys. */
#pragma once

#include "ui/model/workspace.h"

#include <gtk/gtk.h>

#define SW_TYPE_EVENT_BAR (sw_event_bar_get_type ())
G_DECLARE_FINAL_TYPE (SwEventBar, sw_event_bar, SW, EVENT_BAR, GtkBox)

GtkWidget *sw_event_bar_new (SwWorkspace *workspace);
