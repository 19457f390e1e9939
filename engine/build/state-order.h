/* Operators visit states in turn. That shows in the machine in two places: a set of conditions
 * gets its block of keys when the first state needs it, and outside a join Ragel can pass over a
 * late state's epsilon transitions. A build with neither leaves the order to chance. */
#pragma once

#include "engine/build/graph.h"

/* Gives a minimal graph's states the turns that Ragel's have after minimising. */
void sw_graph_assign_turns (SwGraph *graph);
void sw_graph_sort_by_turn (const SwGraph *graph, SwIndices *states);
/* Appends all states, by turn. */
void sw_graph_list_by_turn (const SwGraph *graph, SwIndices *states);
