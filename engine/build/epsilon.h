/* Epsilon transitions, and the join operator that makes state charts of them. */
#pragma once

#include "engine/build/graph.h"

/* Merges into each state those that its epsilon transitions name. */
void sw_graph_resolve_epsilons (SwGraph *graph);
/* Moves the others into the graph and frees them. The result starts at the entry named start, and
 * only what leads to the name final is final. */
void sw_graph_join (SwGraph *graph, SwGraph **others, guint32 n_others, guint32 start,
                    guint32 final);
/* Puts the entries in the order of their names, without repeats. */
void sw_graph_sort_entries (SwGraph *graph);
/* Gives each name that has several states one, made of them all. */
void sw_graph_merge_entries (SwGraph *graph);
