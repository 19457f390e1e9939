/* Flat buttons that show a place in the source. */
#pragma once

#include "ui/model/workspace.h"

/* "12:7", after the file's name if the place is in an included file. The caller frees it. */
char *sw_place_dup_label (SwWorkspace *workspace, SwSpan span);

/* The span's source and the workspace must outlive the button. */
GtkWidget *sw_place_button_new (SwWorkspace *workspace, SwSpan span, GtkWidget *child);
