/* Finds text in the source view, whichever document it shows. */
#pragma once

#include <adwaita.h>
#include <gtksourceview/gtksource.h>

#define SW_TYPE_FIND_BAR (sw_find_bar_get_type ())
G_DECLARE_FINAL_TYPE (SwFindBar, sw_find_bar, SW, FIND_BAR, GtkBox)

/* It is hidden until it is opened. */
GtkWidget *sw_find_bar_new (GtkSourceView *view);
/* Takes the focus, and looks for the selected text if there is some. */
void sw_find_bar_open (SwFindBar *self);
