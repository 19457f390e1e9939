/* The list of a comparison's changes. The selected row is the chosen change. */
#pragma once

#include "ui/model/checks/comparison.h"

#include <adwaita.h>

#define SW_TYPE_CHANGE_LIST (sw_change_list_get_type ())
G_DECLARE_FINAL_TYPE (SwChangeList, sw_change_list, SW, CHANGE_LIST, GtkBox)

GtkWidget *sw_change_list_new (SwComparison *comparison);
/* Chooses the next change, or the one before, and gives its row the keyboard. */
void sw_change_list_move (SwChangeList *self, gboolean backwards);
