/* The keyboard's shortcuts, and the window that lists them. */
#pragma once

#include <gtk/gtk.h>

void sw_shortcuts_install (GtkApplication *application);
/* The plain keys that move through a run, wherever the focus has no use of its own for them. */
void sw_shortcuts_add_step_keys (GtkWidget *window);
GtkWindow *sw_shortcuts_window_new (void);
