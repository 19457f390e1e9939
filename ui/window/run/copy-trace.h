/* Puts a run's steps on the clipboard. */
#pragma once

#include "ui/model/workspace.h"

#include <gtk/gtk.h>

/* As the Trace page's columns, with tabs between them. Of a long run, it takes the steps around the
 * position, and says so. */
void sw_copy_trace (SwWorkspace *workspace, GdkClipboard *clipboard);
