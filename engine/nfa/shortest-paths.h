/* The cheapest input to each subset, and the cheapest path from each item to its reading's end.
 * Private to this folder. */
#pragma once

#include "engine/nfa/subset-graph.h"

/* Fills in each `in`, `out` and `cost`. */
void sw_subset_graph_find_shortest_paths (SwSubsetGraph *graph);
