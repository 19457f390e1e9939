/* The Tree page: the run's parse tree, or why there is none. */
#pragma once

#include "ui/model/workspace.h"

#include <gtk/gtk.h>

#define SW_TYPE_TREE_PAGE (sw_tree_page_get_type ())
G_DECLARE_FINAL_TYPE (SwTreePage, sw_tree_page, SW, TREE_PAGE, GtkBox)

/* For a workspace that has no run yet. */
GtkWidget *sw_tree_page_new (SwWorkspace *workspace);
