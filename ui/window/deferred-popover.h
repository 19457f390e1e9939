/* Popovers that are made when they are first opened, since each would lengthen every start. */
#pragma once

#include <gtk/gtk.h>

typedef GtkWidget *(*SwPopoverFunc) (gpointer data);

/* Both hold a reference to the object that they are given. */
void sw_menu_button_defer_popover (GtkMenuButton *button, SwPopoverFunc make, gpointer object);
void sw_menu_button_defer_menu (GtkMenuButton *button, GMenu *menu);
