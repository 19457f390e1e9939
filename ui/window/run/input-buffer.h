/* The text of one form of the input, lines or hex, kept in agreement with the input editor while
 * that form is on show. A change that comes from elsewhere, as a witness does, can be undone too.
 */
#pragma once

#include "ui/model/workspace.h"

#include <gtk/gtk.h>

#define SW_TYPE_INPUT_BUFFER (sw_input_buffer_get_type ())
G_DECLARE_FINAL_TYPE (SwInputBuffer, sw_input_buffer, SW, INPUT_BUFFER, GtkTextBuffer)

/* The tag of each stand-in, with which a view hides its glyph and makes room for its value. */
#define SW_STAND_IN_TAG "stand-in"

SwInputBuffer *sw_input_buffer_new (SwWorkspace *workspace, SwInputForm form);
/* Shows a text without telling the editor, and puts the cursor after what differs. */
void sw_input_buffer_load (SwInputBuffer *self, const char *text);
/* In place of the selection. If it is past the limit, a message says so and nothing changes. */
void sw_input_buffer_paste (SwInputBuffer *self, const char *text);
