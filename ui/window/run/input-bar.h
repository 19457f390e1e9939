/* The input field or the name of the input's file, the transport buttons, p and cs, and the
 * verdict; and under them, the input as lines or in hex. */
#pragma once

#include "ui/model/workspace.h"

#include <adwaita.h>

#define SW_TYPE_INPUT_BAR (sw_input_bar_get_type ())
G_DECLARE_FINAL_TYPE (SwInputBar, sw_input_bar, SW, INPUT_BAR, GtkBox)

/* Its buttons use the "run" actions. */
GtkWidget *sw_input_bar_new (SwWorkspace *workspace);
void sw_input_bar_focus_field (GtkWidget *widget);
