/* The vertices and transitions of a statechart as subjects. subject.h passes these kinds on to
 * here, and says what each function gives. */
#pragma once

#include "engine/compile/compilation.h"
#include "engine/run/timeline/run-until.h"
#include "ui/chart/shape.h"

static inline gboolean
sw_subject_is_of_statechart (SwBreakpoint subject)
{
  return subject.kind == SW_BREAK_VERTEX || subject.kind == SW_BREAK_TRANSITION;
}

static inline SwPart
sw_chart_subject_get_part (SwBreakpoint subject)
{
  return (SwPart){ subject.kind == SW_BREAK_VERTEX ? SW_PART_VERTEX : SW_PART_TRANSITION,
                   (guint32) subject.index };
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
/* The first state of the machine in which a vertex is active, or SW_NONE. */
guint32 sw_find_state_of_vertex (const SwMachine *machine, guint32 vertex);
/* The innermost one whose source holds a place. */
gboolean sw_chart_subject_find_at (const SwStatechart *chart, SwSpan place, SwBreakpoint *subject);
