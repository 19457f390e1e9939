/* A document as editable text. Each edit changes the document, and any other change of the document
 * becomes an edit that can be undone.
 *
 * It hides the ends of very long lines, and then stops highlighting its syntax, which is how others
 * can tell. */
#pragma once

#include "ui/model/source/document.h"

#include <gtksourceview/gtksource.h>

#define SW_TYPE_SOURCE_BUFFER (sw_source_buffer_get_type ())
G_DECLARE_FINAL_TYPE (SwSourceBuffer, sw_source_buffer, SW, SOURCE_BUFFER, GtkSourceBuffer)

SwSourceBuffer *sw_source_buffer_new (SwDocument *document);
SwDocument *sw_source_buffer_get_document (SwSourceBuffer *self);

/* Finds a span in the text. Fails if it is in another file, or the text has changed since. */
gboolean sw_source_buffer_find_span (SwSourceBuffer *self, SwSpan span, GtkTextIter *start,
                                     GtkTextIter *end);
/* Some text as a span of the document's source; then the selected text or the cursor. */
SwSpan sw_source_buffer_get_span (SwSourceBuffer *self, const GtkTextIter *start,
                                  const GtkTextIter *end);
SwSpan sw_source_buffer_get_selection (SwSourceBuffer *self);
