/* The selected state, edge, box, rule or action: where it is, what it leads to, and the shortest
 * input that reaches it. It hides while nothing is selected. */
#pragma once

#include "ui/model/workspace.h"

#include <adwaita.h>

#define SW_TYPE_INSPECTOR (sw_inspector_get_type ())
G_DECLARE_FINAL_TYPE (SwInspector, sw_inspector, SW, INSPECTOR, GtkBox)

GtkWidget *sw_inspector_new (SwWorkspace *workspace);
