/* Finds and replaces text in the document that the source view shows, or in all that are included.
 *
 * Signal: "show-document" (SwDocument *), after which the view must show that one. */
#pragma once

#include "ui/model/source/project.h"
#include "ui/window/source/source-view.h"

#include <adwaita.h>

#define SW_TYPE_FIND_BAR (sw_find_bar_get_type ())
G_DECLARE_FINAL_TYPE (SwFindBar, sw_find_bar, SW, FIND_BAR, GtkBox)

/* It is hidden until it is opened. */
GtkWidget *sw_find_bar_new (SwProject *project, SwSourceView *view);
/* Takes the focus, and looks for the selected text if there is some. The way is "text", or
 * "replace" to show the second field, or "includes" to tick that option. */
void sw_find_bar_open (SwFindBar *self, const char *way);
