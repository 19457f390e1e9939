/* Asks for the new name of what is at the cursor, and says there why a name is refused. */
#pragma once

#include "ui/model/workspace.h"
#include "ui/window/source/source-pane.h"

#define SW_TYPE_RENAME_POPOVER (sw_rename_popover_get_type ())
G_DECLARE_FINAL_TYPE (SwRenamePopover, sw_rename_popover, SW, RENAME_POPOVER, GtkPopover)

GtkWidget *sw_rename_popover_new (SwSourcePane *pane, SwWorkspace *workspace);
void sw_rename_popover_open (SwRenamePopover *self);
