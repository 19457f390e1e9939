/* The vertices and transitions of a statechart as subjects. subject.h passes these kinds on to
 * here, and says what each function gives. */
#pragma once

#include "engine/compile/compilation.h"
#include "engine/run/timeline/run-until.h"

static inline gboolean
sw_subject_is_of_statechart (SwBreakpoint subject)
{
  return subject.kind == SW_BREAK_VERTEX || subject.kind == SW_BREAK_TRANSITION;
}

/* What follows the kind in an ID: "Idle", or "Idle -> Busy: start". */
void sw_chart_subject_append_id (GString *out, const SwStatechart *chart, SwBreakpoint subject);
/* Sets the index of a subject that has its kind. */
gboolean sw_chart_subject_find_id (const SwStatechart *chart, const char *id,
                                   SwBreakpoint *subject);
char *sw_chart_subject_dup_title (const SwStatechart *chart, SwBreakpoint subject);
SwSpan sw_chart_subject_get_span (const SwStatechart *chart, SwBreakpoint subject);
/* The edges that enter the vertex or take the transition. The caller clears them. */
SwIndices sw_chart_subject_list_edges (const SwMachine *machine, SwBreakpoint subject);
/* The innermost one whose source holds a place. */
gboolean sw_chart_subject_find_at (const SwStatechart *chart, SwSpan place, SwBreakpoint *subject);
