/* Small things that many widgets do. */
#pragma once

#include "ui/model/base/signals.h"

#include <adwaita.h>

#define SW_RESOURCE(name) ("/org/statewalk/Statewalk/" name)

/* Sets the name that a screen reader says. */
void sw_widget_set_name (gpointer widget, const char *name);
/* As gtk_widget_init_template(), and gives each control that has no text of its own its tooltip as
 * that name, without the key in brackets. */
void sw_widget_init_template (gpointer widget);
/* Has a screen reader say a sentence. */
void sw_announce (GtkWindow *window, const char *text);
/* Gives a widget one style class in place of the one that this gave it last. NULL gives none. */
void sw_widget_set_style (gpointer widget, const char *style);
/* Sets plain text, and hides the label if that is NULL or empty. */
void sw_label_show_text (GtkLabel *label, const char *text);
/* Lets code wrap, inside a word if need be, and with no hyphen that would seem part of it. */
void sw_label_wrap_anywhere (GtkLabel *label);
/* Shows the widget only once it has been wanted for a moment, so that quick work never flashes. */
void sw_widget_show_if_slow (gpointer widget, gboolean is_wanted);
/* Calls update (widget) once, before the next frame and outside of any layout, in which no widget
 * may change its size. */
void sw_widget_update_soon (gpointer widget, GSourceFunc update);
/* Gives a widget a controller, unless it has it, and calls handler (data, ...) on a signal. */
void sw_widget_handle (gpointer widget, gpointer controller, const char *signal, GCallback handler,
                       gpointer data);
/* Opens a menu at a point of a widget. */
void sw_widget_pop_up_menu (GtkWidget *widget, GMenuModel *menu, double x, double y);
/* Adds an item with a plain label, whose action takes a path. */
void sw_menu_append_path (GMenu *menu, const char *label, const char *action, const char *path);
/* What a turn of the wheel or a swipe moves, in units of this many pixels. */
double sw_scroll_get_units (GtkEventControllerScroll *scroll, double delta, double pixels);
