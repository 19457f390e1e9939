/* The quick fixes for the cursor's line, each with its preview. */
#pragma once

#include "ui/model/checks/findings.h"
#include "ui/window/source/source-pane.h"

#define SW_TYPE_FIX_POPOVER (sw_fix_popover_get_type ())
G_DECLARE_FINAL_TYPE (SwFixPopover, sw_fix_popover, SW, FIX_POPOVER, GtkPopover)

GtkWidget *sw_fix_popover_new (SwSourcePane *pane, SwProject *project, SwFindings *findings);
void sw_fix_popover_open (SwFixPopover *self);
