/* A part of a machine or a run that the user can select, search for and stop at. */
#pragma once

#include "ui/model/run/chart-subjects.h"

/* Whatever can be selected can hold a breakpoint, so the two share a type. A rule stands for
 * every use of its definition, and a use for one box of the Rules view.
 *
 * Below, the machine is the compilation's, with origins once they are ready. Only a use, a
 * vertex and a transition need the compilation, and an offset or a variable needs neither. */
typedef SwBreakpoint SwSubject;

/* A name that means the same part after an edit elsewhere, and in a later release: "state 37",
 * "edge 3 'a'..'z'", "action start", "rule header", "use main/header", "offset 12", "error",
 * "variable n", "vertex Idle", "transition Idle -> Busy: start". The caller frees it. */
char *sw_subject_dup_id (SwSubject subject, const SwMachine *machine,
                         const SwCompilation *compilation);
/* FALSE if the machine has no such part. Rules need a machine with origins. */
gboolean sw_subject_from_id (const char *id, const SwMachine *machine,
                             const SwCompilation *compilation, SwSubject *subject);
/* For people: "State 37". The caller frees it. */
char *sw_subject_dup_title (SwSubject subject, const SwMachine *machine,
                            const SwCompilation *compilation);
/* Where a state or an edge is in the grammar: "main › header › field_name". NULL if that is not
 * known. The caller frees it. */
char *sw_subject_dup_place (SwSubject subject, const SwMachine *machine,
                            const SwCompilation *compilation);

/* Where the source spells it, as SwSpan, which borrow from the machine. The caller frees it. */
GArray *sw_subject_list_spans (SwSubject subject, const SwMachine *machine,
                               const SwCompilation *compilation);
/* The boxes that show it, and the edges of anything but a state or an edge. Both ascend, and the
 * caller clears them. */
SwIndices sw_subject_list_uses (SwSubject subject, const SwMachine *machine,
                                const SwCompilation *compilation);
SwIndices sw_subject_list_edges (SwSubject subject, const SwMachine *machine,
                                 const SwCompilation *compilation);

/* A state at which to look for it in the chart, or SW_NONE. */
guint32 sw_subject_find_state (SwSubject subject, const SwMachine *machine,
                               const SwCompilation *compilation);
/* The used action, or else the definition of a rule, that holds a place in the source. */
gboolean sw_subject_find_at (const SwMachine *machine, SwSpan place, SwSubject *subject);

/* As SwSubject, the best first: the states, rules and actions that match what the user typed, and
 * the offset that it spells. A state may be given as a log has it: "cs = 37". The caller frees the
 * array. */
GArray *sw_subject_search (const SwMachine *machine, const char *text, guint max_results);

/* The action itself, or the pattern's action that a scanner's own one runs, or SW_NONE. */
guint32 sw_find_user_action (const SwMachine *machine, guint32 action);
