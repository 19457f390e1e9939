/* Writes a machine of events as Mermaid with no nesting: a state for each of its own. */
#pragma once

#include "engine/convert/mermaid-text.h"

/* FALSE if the machine can reject an event after it has begun to take it, which no arrow says. It
 * stops once the text is past the size. */
gboolean sw_write_flat_mermaid (SwMermaidText *text, const SwMachine *machine, guint32 start,
                                guint64 max_size);
