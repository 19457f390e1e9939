/* In a few cases Ragel's machine depends on its bookkeeping, and not just on the expression:
 *
 * - A set of conditions gets its block of keys when the first state needs it.
 * - Outside a join, a state that has lost its last way in by its turn keeps no epsilon transition.
 * - Of three arcs with priorities, the winner can depend on which two meet first.
 * - Reusing a definition unsorts the priorities of its guards, on every arc that is not copied.
 * - Unless it minimises, a scanner looks at cycles of states that nothing leads to.
 *
 * A build that can meet one of these is stepwise. It merges two machines or states at a time, fuses
 * no arcs, and keeps the states that Ragel keeps. Each state has a turn, in which operators visit
 * it, and a birth, which stands for the address by which Ragel sorts sets of states. */
#pragma once

#include "engine/compile/fsm/graph.h"

/* In a quick build, stops it so that it can start again stepwise. */
void sw_store_require_stepwise (SwStore *store);

/* Whether so many machines or states are merged at once. Two at a time, a long one would be
 * quadratic. */
gboolean sw_store_takes_at_once (const SwStore *store, guint n_operands);

/* In a quick build these leave the order as it is. */
void sw_graph_sort_by_birth (const SwGraph *graph, SwIndices *states);
/* Appends all states, by turn. */
void sw_graph_list_by_turn (const SwGraph *graph, SwIndices *states);

/* A copy whose states are born now, in turn. */
SwGraph *sw_graph_copy_in_turn (SwGraph *graph);
/* When an arc of a state got its target, on the clock of births. */
guint32 sw_arc_get_date (const SwStore *store, SwNode node, const SwArc *arc);
/* Does nothing unless the store dates arcs. */
void sw_arc_set_date (SwStore *store, SwArc *arc, guint32 date);
/* Makes the start the latest state, as in a union. */
void sw_graph_renew_start (SwGraph *graph);

/* Whether the graph is stepwise, and small enough to be looked through after each operator. One
 * with no conditions, epsilon transitions or priorities seldom needs it, so only the first few get
 * it. */
gboolean sw_graph_is_followed (const SwGraph *graph);
/* Turns cost more than minimising, so a large graph gets them only if they show by themselves. */
gboolean sw_graph_needs_turns (const SwGraph *graph);
/* Gives the states of a trimmed graph the turns that Ragel's have once it is minimised. */
void sw_graph_assign_turns (SwGraph *graph);
/* Swaps states so that the first of each class, which stands for the rest, has the earliest turn.
 */
void sw_graph_choose_survivors (SwGraph *graph, const guint32 *classes, guint32 n_classes);

/* Ends the stepwise build. */
void sw_graph_fuse_arcs (SwGraph *graph);

/* Appends, by state, its entries and the arcs to it from other states. */
void sw_graph_count_ways_in (const SwGraph *graph, SwIndices *ways_in);
/* Drops the states with no way in, and those that this leaves with none. A quick build also drops
 * cycles that cannot be reached. */
void sw_graph_drop_orphans (SwGraph *graph);
/* Lets the states that now have no way in stay until the graph is trimmed. */
void sw_graph_strand_orphans (SwGraph *graph);
