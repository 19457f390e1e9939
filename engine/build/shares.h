/* The copies that Ragel makes for a repetition share each arc's priorities, until one gets a new
 * name. A new value for an old name changes them all. Only a stepwise build follows this. */
#pragma once

#include "engine/build/graph.h"

/* Call it before the graph is copied. */
void sw_graph_begin_shares (SwGraph *graph);
/* Given an arc's cargo before and after a change of its priorities, returns what it now carries. */
guint32 sw_cargo_change_share (SwStore *store, guint32 before, guint32 after);
/* Brings such changes to the graph's other arcs, and warns if a value changes. */
void sw_graph_follow_shares (SwGraph *graph);
