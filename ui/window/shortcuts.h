/* The keyboard's shortcuts, and the window that lists them. */
#pragma once

#include <gtk/gtk.h>

void sw_shortcuts_install (GtkApplication *application);
GtkWindow *sw_shortcuts_window_new (void);
