/* The editor for whichever of a workspace's documents is its buffer. It shows the source marks, and
 * tells the selection where its cursor is.
 *
 * Property: "wraps". */
#pragma once

#include "ui/model/workspace.h"

#define SW_TYPE_SOURCE_VIEW (sw_source_view_get_type ())
G_DECLARE_FINAL_TYPE (SwSourceView, sw_source_view, SW, SOURCE_VIEW, GtkSourceView)

GtkWidget *sw_source_view_new (SwWorkspace *workspace);
void sw_source_view_set_document (SwSourceView *self, SwDocument *document);
/* NULL before the first. */
SwDocument *sw_source_view_get_document (SwSourceView *self);
/* Scrolls to a span of its document if that is out of view, showing the starts of lines if it can.
 */
void sw_source_view_reveal (SwSourceView *self, SwSpan span);
/* Whether it is still on its way there. */
gboolean sw_source_view_is_revealing (SwSourceView *self);
/* The tag that a document's text has where it is marked with a style; NULL if it was never shown.
 */
GtkTextTag *sw_source_view_find_tag (SwDocument *document, SwMarkStyle style);
