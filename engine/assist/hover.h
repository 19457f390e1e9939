/* What to say of the name or the operator under the pointer. */
#pragma once

#include "engine/assist/index.h"

/* Printable text that is not markup. A view must escape it. */
typedef struct
{
  char *text;
  gboolean is_code; /* for a fixed-width font; only this kind may have several lines */
} SwHoverParagraph;

typedef struct
{
  SwSpan span; /* what it is about */
  GArray *paragraphs;
} SwHover;

/* NULL if there is nothing to say, or if it is cancelled. For a rule it builds that rule's machine,
 * which can take as long as a compile, so it belongs on a worker thread. */
SwHover *sw_assist_hover (const SwIndex *index, guint32 offset, const SwLimits *limits,
                          GCancellable *cancellable);
void sw_hover_free (SwHover *hover);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwHover, sw_hover_free)
