/* Asks which revisions of the open file to compare, and then opens the compare window. */
#pragma once

#include "ui/model/workspace.h"

#include <adwaita.h>

#define SW_TYPE_REVISION_DIALOG (sw_revision_dialog_get_type ())
G_DECLARE_FINAL_TYPE (SwRevisionDialog, sw_revision_dialog, SW, REVISION_DIALOG, AdwWindow)

/* The parent shows the workspace, whose file must have a path. */
void sw_revision_dialog_open (GtkWindow *parent, SwWorkspace *workspace);
