/* Puts a run's parse tree on the clipboard. */
#pragma once

#include "ui/model/workspace.h"

#include <gtk/gtk.h>

/* A node with all inside it, or with SW_NONE the whole tree, as indented lines. Of a large one it
 * takes the beginning, and says so. */
void sw_copy_tree (SwWorkspace *workspace, guint32 node, GdkClipboard *clipboard);
