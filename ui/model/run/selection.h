/* What the user is looking at in the project's machine: a selected part, with the shortest input
 * that reaches it, and the place of the cursor in the source. The part outlasts edits.
 *
 * Signals:
 *   "changed"        the part, or the machine that it is in
 *   "picked"         after "changed", if the user chose the part
 *   "witness-found"  the search for an input has ended
 *   "place-changed", "pointed-changed" */
#pragma once

#include "engine/search/witness.h"
#include "ui/model/run/subject.h"
#include "ui/model/source/project.h"

#define SW_TYPE_SELECTION (sw_selection_get_type ())
G_DECLARE_FINAL_TYPE (SwSelection, sw_selection, SW, SELECTION, GObject)

SwSelection *sw_selection_new (SwProject *project);

/* NULL selects nothing. */
void sw_selection_set (SwSelection *self, const SwSubject *subject);
/* NULL if nothing is selected. */
const SwSubject *sw_selection_get (SwSelection *self);

gboolean sw_selection_is_searching (SwSelection *self);
/* NULL while searching, and if no input was found. */
const SwWitness *sw_selection_get_witness (SwSelection *self);
/* Whether it is certain that no input reaches the part. */
gboolean sw_selection_is_unreachable (SwSelection *self);

/* A span with no source means that the cursor is nowhere. */
void sw_selection_set_place (SwSelection *self, SwSpan place);
SwSpan sw_selection_get_place (SwSelection *self);

/* Lights a use of the project's compilation and brings it into view, in the chart and the source,
 * while the pointer is on something that stands for it. SW_NONE ends that, as an edit or a new
 * selection does. */
void sw_selection_point_at_use (SwSelection *self, guint32 use);
guint32 sw_selection_get_pointed_use (SwSelection *self);
