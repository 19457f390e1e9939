/* The lines or the hex, whichever the input editor shows; it hides for any other form. It grows
 * with its text, up to a share of the window. */
#pragma once

#include "ui/window/run/input-view.h"

#define SW_TYPE_INPUT_PANE (sw_input_pane_get_type ())
G_DECLARE_FINAL_TYPE (SwInputPane, sw_input_pane, SW, INPUT_PANE, GtkBox)

SwInputPane *sw_input_pane_new (SwWorkspace *workspace);
/* Its owner calls this whenever the editor has changed. */
void sw_input_pane_update (SwInputPane *self);
/* The one on show, or NULL. */
SwInputView *sw_input_pane_get_view (SwInputPane *self);
void sw_input_pane_focus (SwInputPane *self);
/* Starts a new line at the end, if the lines are on show. */
void sw_input_pane_add_line (SwInputPane *self);
/* Lets Undo in the lines come back to the input as it is now, in the field. */
void sw_input_pane_prepare_for_paste (SwInputPane *self);
/* For a screen reader, which says it at once if it is urgent and the pane has the focus. */
void sw_input_pane_describe (SwInputPane *self, const char *status, gboolean is_urgent);
