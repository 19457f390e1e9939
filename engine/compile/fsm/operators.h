/* The regular operators. Each changes its first graph, frees the others, and does not minimise. */
#pragma once

#include "engine/compile/fsm/graph.h"

/* Accepts one key of the ranges. */
SwGraph *sw_graph_new_keys (SwStore *store, const SwRange *ranges, guint n_ranges, guint32 cargo);
/* Accepts any one key. With is_loop, any number of them. */
SwGraph *sw_graph_new_any (SwStore *store, guint32 cargo, gboolean is_loop);
/* Adds one key of the ranges to a graph whose last state is its only final one, and has no arcs. */
void sw_graph_append_keys (SwGraph *graph, const SwRange *ranges, guint n_ranges, guint32 cargo);

/* Replaces the start state by a copy that nothing leads to. */
void sw_graph_isolate_start (SwGraph *graph);

/* All at once, unless they have conditions or are few in a stepwise build. */
void sw_graph_unite (SwGraph *graph, SwGraph **others, guint32 n_others);
void sw_graph_intersect (SwGraph *graph, SwGraph *other);
void sw_graph_subtract (SwGraph *graph, SwGraph *other);
void sw_graph_concatenate (SwGraph *graph, SwGraph *other);
void sw_graph_star (SwGraph *graph);
/* Ragel's {n} and {,n}, for n of 1 or more. */
void sw_graph_repeat (SwGraph *graph, guint32 n);
void sw_graph_repeat_up_to (SwGraph *graph, guint32 n);
