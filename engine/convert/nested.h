/* Writes a statechart as Mermaid, state for state and arrow for arrow. Notations differ in what
 * fires and in which order, so the result need not run as the statechart does. */
#pragma once

#include "engine/convert/mermaid-text.h"

/* Sets the identifier of each vertex, which the text owns; one that gets none stays NULL. FALSE if
 * the chart has a part that Mermaid lacks, such as a history or a raised event. */
gboolean sw_write_nested_mermaid (SwMermaidText *text, const SwStatechart *chart, const char **ids);
