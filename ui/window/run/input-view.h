/* Edits the input as lines or in hex. A click on a byte takes the run there, and the view follows
 * the run's steps. */
#pragma once

#include "ui/window/run/input-buffer.h"
#include "ui/window/run/input-painter.h"

#define SW_TYPE_INPUT_VIEW (sw_input_view_get_type ())
G_DECLARE_FINAL_TYPE (SwInputView, sw_input_view, SW, INPUT_VIEW, GtkTextView)

/* It must be hidden unless the editor shows its form. Its buffer is an SwInputBuffer. */
SwInputView *sw_input_view_new (SwWorkspace *workspace, SwInputMarks *marks, SwInputForm form);
/* The middle of a byte, in the widget's coordinates. */
graphene_point_t sw_input_view_locate (SwInputView *self, guint byte);
