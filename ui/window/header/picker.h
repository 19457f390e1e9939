/* A popover with a search field over a list, which it fills only while it is open. */
#pragma once

#include "ui/model/workspace.h"

#include <adwaita.h>

#define SW_TYPE_PICKER (sw_picker_get_type ())
G_DECLARE_FINAL_TYPE (SwPicker, sw_picker, SW, PICKER, GtkPopover)

/* Finds a state, a rule, an action or an offset. */
GtkWidget *sw_picker_new_search (SwWorkspace *workspace);
/* Chooses the specification, and the entry point or definition where runs start. */
GtkWidget *sw_picker_new_starts (SwWorkspace *workspace);
