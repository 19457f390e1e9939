/* A window that shows the manual, so that it needs no network and no other program. */
#pragma once

#include <adwaita.h>

#define SW_TYPE_MANUAL_WINDOW (sw_manual_window_get_type ())
G_DECLARE_FINAL_TYPE (SwManualWindow, sw_manual_window, SW, MANUAL_WINDOW, AdwWindow)

/* Raises the application's one, or opens it on the page about the window. If the manual is not
 * installed, it tells the user in a dialog of the parent. */
void sw_manual_window_show (GtkWindow *parent);
