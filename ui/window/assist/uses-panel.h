/* Lists the uses of a name under the source, which follows the selected one. */
#pragma once

#include "ui/window/assist/navigator.h"

#define SW_TYPE_USES_PANEL (sw_uses_panel_get_type ())
G_DECLARE_FINAL_TYPE (SwUsesPanel, sw_uses_panel, SW, USES_PANEL, GtkBox)

/* It is hidden until it is opened, or the navigator finds several definitions. */
GtkWidget *sw_uses_panel_new (SwSourcePane *pane, SwWorkspace *workspace, SwNavigator *navigator);
/* For the name at the cursor. */
void sw_uses_panel_open (SwUsesPanel *self);
