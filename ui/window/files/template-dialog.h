/* Offers the templates for a new file. */
#pragma once

#include <adwaita.h>

/* The choice activates the window's "win.new-from-template". */
void sw_ask_for_template (GtkWindow *window);
