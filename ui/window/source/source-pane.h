/* The source view with its bars: the choice among included files, news of the file on disk, and
 * the find bar. */
#pragma once

#include "ui/window/source/source-view.h"

#include <adwaita.h>

#define SW_TYPE_SOURCE_PANE (sw_source_pane_get_type ())
G_DECLARE_FINAL_TYPE (SwSourcePane, sw_source_pane, SW, SOURCE_PANE, GtkBox)

/* For a project with no file yet. */
SwSourcePane *sw_source_pane_new (SwProject *project, SwSourceView *view);
SwSourceView *sw_source_pane_get_view (SwSourcePane *self);
/* The selected text or the cursor of the document on show. */
SwSpan sw_source_pane_get_cursor (SwSourcePane *self);
/* Shows a place in the present text of a document, and puts the cursor at its start. */
void sw_source_pane_set_cursor (SwSourcePane *self, SwSpan span);
/* Opens a popover, which is a child of the pane, at the cursor. */
void sw_source_pane_pop_up (SwSourcePane *self, GtkPopover *popover);
/* Whether it is still on its way to the place that the project last revealed. */
gboolean sw_source_pane_is_revealing (SwSourcePane *self);
/* Both show the pane, and give the focus to the text or to the find bar, in one of its ways. */
void sw_source_pane_focus (SwSourcePane *self);
void sw_source_pane_find (SwSourcePane *self, GVariant *way);
