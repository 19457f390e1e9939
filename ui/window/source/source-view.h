/* The editor for one source buffer at a time. It shows the source marks, and
 * tells the selection where its cursor is. */
#pragma once

#include "ui/model/run/selection.h"
#include "ui/model/source/source-marks.h"
#include "ui/window/source/source-buffer.h"

#define SW_TYPE_SOURCE_VIEW (sw_source_view_get_type ())
G_DECLARE_FINAL_TYPE (SwSourceView, sw_source_view, SW, SOURCE_VIEW, GtkSourceView)

SwSourceView *sw_source_view_new (SwSourceMarks *marks, SwSelection *selection);
SwSourceMarks *sw_source_view_get_marks (SwSourceView *self);
void sw_source_view_set_buffer (SwSourceView *self, SwSourceBuffer *buffer);
/* Both are NULL before the first. */
SwSourceBuffer *sw_source_view_get_buffer (SwSourceView *self);
SwDocument *sw_source_view_get_document (SwSourceView *self);
/* Scrolls to a span of its document if that is out of view, showing the starts of lines if it can.
 */
void sw_source_view_reveal (SwSourceView *self, SwSpan span);
/* Whether it is still on its way there. */
gboolean sw_source_view_is_revealing (SwSourceView *self);
/* Of SwSourceMark, borrowed: those on a character that have a tooltip. The caller frees the array.
 */
GPtrArray *sw_source_view_list_remarks (SwSourceView *self, const GtkTextIter *at);
/* The tag that a buffer's text has where it is marked with a style; NULL if it was never shown.
 */
GtkTextTag *sw_source_view_find_tag (SwSourceBuffer *buffer, SwMarkStyle style);
