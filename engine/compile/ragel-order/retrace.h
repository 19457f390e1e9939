/* Start here for this folder. Ragel's machine nearly always follows from the expression alone. In
 * these cases it also depends on Ragel's bookkeeping, and so do its state numbers:
 *
 * - A set of conditions gets its block of keys when the first state needs it, so the order in which
 *   states are visited shows (state-queue.h, minimized-order.h).
 * - Outside a join, a state that is an orphan when it is visited keeps its epsilon transitions
 *   unresolved (state-queue.h, orphans.h).
 * - Of three edges with priorities, the winner can depend on which two are compared first, and on
 *   which have been copied (priority-conflicts.h).
 * - The copies in a repetition share their lists (aliasing.h).
 * - Unless it minimises, a scanner looks at unreachable cycles (orphans.h).
 * - Names after a count of zero are mixed up (zero-count.h).
 *
 * A *fast* build ignores the bookkeeping, and restarts if it meets a case where that would show. A
 * *retracing* build follows it: it merges two machines or states at a time, fuses no adjacent
 * edges, and keeps the states that Ragel keeps. It also models three orders:
 *
 * - A state's *position* is its place in Ragel's list of states, in which operators visit them.
 * - Its *alloc_time* stands for its address, by which Ragel sorts the members of a subset.
 * - An edge's *attach time* gives its place among the edges into its target.
 *
 * All of this is inferred from Ragel's output, and tests/compile/oracle.py holds it to that. */
#pragma once

#include "engine/compile/fsm/fsm.h"

/* Stops a fast build, so that it starts again as a retracing one. */
void sw_require_retracing (SwBuildContext *context);
/* Trims the finished FSM, and fuses its adjacent edges. */
void sw_fsm_end_retracing (SwFsm *fsm);

/* Whether this many machines or states are merged in one step. Even a retracing build does that
 * with many, where two at a time would be quadratic. */
gboolean sw_may_merge_at_once (const SwBuildContext *context, guint n_operands);
/* Whether a retracing build follows the FSM through every operator, which only a small one can
 * afford. One without conditions, epsilon transitions or priorities seldom needs it, so those are
 * tracked only until their total size reaches a cap. */
gboolean sw_fsm_is_tracked (const SwFsm *fsm);
/* Whether minimisation must work out positions, which costs more than minimising itself. */
gboolean sw_fsm_needs_positions (const SwFsm *fsm);

/* In a fast build, these two leave states in the order of their numbers. */
void sw_fsm_sort_by_alloc_time (const SwFsm *fsm, SwIndices *states);
void sw_fsm_list_by_position (const SwFsm *fsm, SwIndices *states);
/* Makes the start the newest state, as a union does. */
void sw_fsm_renew_start (SwFsm *fsm);

guint32 sw_fsm_edge_get_attach_time (const SwBuildContext *context, SwFsmState state,
                                     const SwFsmEdge *edge);
/* Does nothing unless the build records_attach_times. */
void sw_fsm_edge_set_attach_time (SwBuildContext *context, SwFsmEdge *edge, guint32 attach_time);
