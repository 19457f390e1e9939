/* Lists what the file on show declares, to narrow by typing and to jump by. */
#pragma once

#include "ui/window/assist/navigator.h"

#define SW_TYPE_OUTLINE_POPOVER (sw_outline_popover_get_type ())
G_DECLARE_FINAL_TYPE (SwOutlinePopover, sw_outline_popover, SW, OUTLINE_POPOVER, GtkPopover)

GtkWidget *sw_outline_popover_new (SwSourcePane *pane, SwWorkspace *workspace,
                                   SwNavigator *navigator);
void sw_outline_popover_open (SwOutlinePopover *self);
