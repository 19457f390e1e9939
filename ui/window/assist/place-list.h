/* A list view of places: each by its name if it has one, and otherwise by its line. */
#pragma once

#include "ui/model/assist/bookmark.h"

#include <gtk/gtk.h>

/* Takes the model, which is of SwBookmark. The list view keeps the selection that this returns. */
GtkSingleSelection *sw_place_list_set_up (GtkListView *list, GListModel *places,
                                          SwProject *project);
/* Selects a row and scrolls to it. */
void sw_place_list_select (GtkListView *list, guint position);
