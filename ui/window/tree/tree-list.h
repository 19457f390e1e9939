/* The rows of the run's parse tree, of which it makes only those in view. It is no GtkListView over
 * a GtkTreeListModel, since those keep a record for every row, and make 200 widgets.
 *
 * It follows the run's position. One row has the keyboard's focus, and the node of that row, or of
 * the one under the pointer, is the workspace's pointed node. */
#pragma once

#include "ui/model/tree/tree-outline.h"
#include "ui/model/workspace.h"

#include <gtk/gtk.h>

#define SW_TYPE_TREE_LIST (sw_tree_list_get_type ())
G_DECLARE_FINAL_TYPE (SwTreeList, sw_tree_list, SW, TREE_LIST, GtkWidget)

SwTreeList *sw_tree_list_new (SwWorkspace *workspace);
/* In rows. */
GtkAdjustment *sw_tree_list_get_adjustment (SwTreeList *self);
double sw_tree_list_get_row_height (SwTreeList *self);

/* NULL while the run has no tree. */
SwTreeOutline *sw_tree_list_get_outline (SwTreeList *self);
/* The node at a height, or SW_NONE. */
guint32 sw_tree_list_pick (SwTreeList *self, double y);
gboolean sw_tree_list_has_expander_at (SwTreeList *self, double x, double y);

/* SW_NONE only if there are no rows. */
guint32 sw_tree_list_get_focus (SwTreeList *self);
/* Each of these takes a node that has a row. The first scrolls to it. */
void sw_tree_list_set_focus (SwTreeList *self, guint32 node);
void sw_tree_list_set_expanded (SwTreeList *self, guint32 node, gboolean is_expanded);
/* Takes the run there. */
void sw_tree_list_activate (SwTreeList *self, guint32 index);
