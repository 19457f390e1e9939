/* Widgets and work that wait until they are needed, since each would lengthen every start. */
#pragma once

#include <gtk/gtk.h>

typedef GtkWidget *(*SwMakeFunc) (gpointer object);

/* These three hold a reference to the object that they are given. */

/* Stands in for a widget, which it makes when it is first shown. */
GtkWidget *sw_deferred_new (SwMakeFunc make, gpointer object);
void sw_menu_button_defer_popover (GtkMenuButton *button, SwMakeFunc make, gpointer object);
void sw_menu_button_defer_menu (GtkMenuButton *button, GMenu *menu);
/* The same for a menu of menus.ui, by an id that lasts for ever. */
void sw_menu_button_defer_named_menu (GtkMenuButton *button, const char *id);

/* The widget that it stands in for, made now if need be. */
GtkWidget *sw_deferred_get_child (GtkWidget *deferred);

/* Calls work (widget) when the next frame has been painted, and again, between frames, for as long
 * as that returns TRUE. */
void sw_widget_defer_work (gpointer widget, GSourceFunc work);
