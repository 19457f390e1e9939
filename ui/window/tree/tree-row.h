/* One row of the Tree list: a node's name, its text and its marks. A screen reader reads it as an
 * item of a tree. */
#pragma once

#include "engine/input/input.h"
#include "ui/model/tree/tree-outline.h"

#include <gtk/gtk.h>

#define SW_TREE_EXPANDER_WIDTH 18

typedef struct
{
  int indent;          /* in pixels */
  gboolean is_ahead;   /* the run has not reached it */
  gboolean is_around;  /* it holds the last key read */
  gboolean is_current; /* and is the innermost row that does */
  gboolean is_pointed;
  gboolean has_focus;
} SwTreeRowLook;

#define SW_TYPE_TREE_ROW (sw_tree_row_get_type ())
G_DECLARE_FINAL_TYPE (SwTreeRow, sw_tree_row, SW, TREE_ROW, GtkWidget)

SwTreeRow *sw_tree_row_new (void);
void sw_tree_row_show_node (SwTreeRow *self, const SwTreeOutline *outline, guint32 index,
                            SwInput *input, SwTreeRowLook look);
gboolean sw_tree_row_has_expander_at (SwTreeRow *self, double x);
