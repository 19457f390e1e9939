/* The window that lists the keyboard's shortcuts. */
#pragma once

#include <gtk/gtk.h>

/* An action's keys are those that the application has for it. */
GtkWindow *sw_shortcuts_window_new (GtkApplication *application);
