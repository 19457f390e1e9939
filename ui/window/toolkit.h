/* Starts GTK without the work that this program has no use for. */
#pragma once

#include <gtk/gtk.h>

/* Before any other function of the toolkit. FALSE if there is no display. */
gboolean sw_toolkit_open_display (void);

/* Calls start (data), which starts the libraries. GTK would read the icon themes as soon as it
 * could, and again whenever a library added icons. This has it read them once, on a thread. */
void sw_toolkit_start_libraries (void (*start) (gpointer data), gpointer data);
