/* Epsilon transitions, and the join operator that makes state charts of them. */
#pragma once

#include "engine/compile/fsm/graph.h"

/* Outside a join: merges into each state those that its epsilon transitions name. Warns of the
 * span if Ragel passes over a state that matters. */
void sw_graph_resolve_epsilons (SwGraph *graph, SwSpan span);
/* Moves the others into the graph and frees them. The result starts at the entry named start, and
 * only what leads to the name final is final. */
void sw_graph_join (SwGraph *graph, SwGraph **others, guint32 n_others, guint32 start,
                    guint32 final);
/* Gives each name that has several states one, made of them all, and appends those names. */
void sw_graph_merge_entries (SwGraph *graph, SwIndices *merged);
