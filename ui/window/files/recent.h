/* Shows the recent files, in a menu and on the start page. Both activate "win.open-path". */
#pragma once

#include <gtk/gtk.h>

/* Keeps a menu filled for as long as it lives. */
void sw_recent_fill_menu (GMenu *menu);
/* Fills a list in the same way, and hides a widget around it while it is empty. */
void sw_recent_fill_list (GtkListBox *list, GtkWidget *container);
