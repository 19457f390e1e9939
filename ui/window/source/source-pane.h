/* The source view with its bars: the choice among included files, and news of the file on disk. */
#pragma once

#include "ui/window/source/source-view.h"

#include <adwaita.h>

#define SW_TYPE_SOURCE_PANE (sw_source_pane_get_type ())
G_DECLARE_FINAL_TYPE (SwSourcePane, sw_source_pane, SW, SOURCE_PANE, AdwBin)

GtkWidget *sw_source_pane_new (SwWorkspace *workspace);
SwSourceView *sw_source_pane_get_view (SwSourcePane *self);
/* Whether it is still on its way to the place that the workspace last revealed. */
gboolean sw_source_pane_is_revealing (SwSourcePane *self);
/* Puts a widget right above the text. */
void sw_source_pane_add_bar (SwSourcePane *self, GtkWidget *bar);
