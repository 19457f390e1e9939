/* The copies that Ragel makes for a repetition share each arc's priorities and actions, until one
 * gets more. A new value for an old priority changes them all, and so do new stamps for actions.
 * Only a stepwise build follows this. */
#pragma once

#include "engine/compile/fsm/graph.h"

/* Call it before the graph is copied. */
void sw_graph_begin_shares (SwGraph *graph);
/* Given an arc's cargo before and after something is added, returns what it now carries. */
guint32 sw_cargo_change_share (SwStore *store, guint32 before, guint32 after);
/* Brings such changes to the graph's other arcs, and warns if a value changes. */
void sw_graph_follow_shares (SwGraph *graph);
/* Gives the start's actions, which have new stamps, to the arcs that share them. */
void sw_graph_share_start_actions (SwGraph *graph);
