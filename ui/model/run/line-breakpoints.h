/* Breakpoints as the source's gutter has them: a dot on a line. */
#pragma once

#include "ui/model/run/breakpoints.h"
#include "ui/model/source/project.h"

/* Where the source shows a breakpoint on a part, as SwSpan, which borrow from the machine. A dot
 * stands on the line where each starts. The caller frees the array. */
GArray *sw_breakpoint_list_spans (SwSubject subject, const SwMachine *machine,
                                  const SwCompilation *compilation);

/* The ids of the breakpoints that the span of a document's line can hold: the rule that starts on
 * it; or else the action that it has; or else the uses of its first expression, its rule, or its
 * rows of a table. There are none if the machine is not of this text. The caller frees the list. */
GStrv sw_line_list_breakpoints (SwProject *project, SwSpan span);
/* Removes the breakpoints whose dot is on the line, or else toggles those that it can hold. FALSE
 * if nothing changed. */
gboolean sw_line_toggle_breakpoints (SwProject *project, SwSpan span, SwBreakpoints *breakpoints);
