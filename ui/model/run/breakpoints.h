/* The user's breakpoints, kept as the ids of subject.h so that they outlast edits and restarts.
 *
 * Signal: "changed". */
#pragma once

#include "ui/model/run/subject.h"

#define SW_TYPE_BREAKPOINTS (sw_breakpoints_get_type ())
G_DECLARE_FINAL_TYPE (SwBreakpoints, sw_breakpoints, SW, BREAKPOINTS, GObject)

/* In the order that they were set, ending with NULL. The list lasts until the next change. */
const char *const *sw_breakpoints_get_ids (SwBreakpoints *self);
gboolean sw_breakpoints_has (SwBreakpoints *self, const char *id);
void sw_breakpoints_set (SwBreakpoints *self, const char *id, gboolean is_set);
void sw_breakpoints_toggle (SwBreakpoints *self, const char *id);
void sw_breakpoints_clear (SwBreakpoints *self);

/* As SwBreakpoint, those that the machine has, in a run's terms: a use is given by its origins, and
 * left out if the compilation is NULL. The caller frees the array. */
GArray *sw_breakpoints_resolve (SwBreakpoints *self, const SwMachine *machine,
                                const SwCompilation *compilation);
