/* Puts actions, priorities and conditions on a graph. */
#pragma once

#include "engine/compile/fsm/graph.h"

/* Any kind of embedding. A condition needs no stamp. */
void sw_graph_embed (SwGraph *graph, const SwEmbedding *embedding, guint32 stamp);
/* A priority with a new stamp. */
void sw_graph_embed_priority (SwGraph *graph, SwEmbedPlace place, guint32 name, gint value);
/* Adds cargo to the states at a place. */
void sw_graph_add_to_states (SwGraph *graph, SwEmbedPlace place, guint32 cargo);
/* Adds cargo to the arcs at a place, except for those to the error state. */
void sw_graph_add_to_arcs (SwGraph *graph, SwEmbedPlace place, guint32 cargo);

/* Fills a state's missing keys with arcs to the error state, then gives all such arcs more cargo
 * and a target, which may be SW_NONE. */
void sw_graph_catch_errors (SwGraph *graph, guint32 state, guint32 cargo, guint32 target);
/* Moves the error actions of one name from the states to their arcs and EOF actions. */
void sw_graph_transfer_errors (SwGraph *graph, guint32 name);
/* Gives the start state's actions new stamps, so that in a repetition they follow all others. */
void sw_graph_restamp_start (SwGraph *graph);
