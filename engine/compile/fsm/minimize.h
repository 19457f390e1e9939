/* Merges the states that no input, cargo or finality can tell apart. */
#pragma once

#include "engine/compile/fsm/graph.h"

void sw_graph_minimize (SwGraph *graph);
/* What follows an operator: minimises if Ragel does there. In a chain such as a | b | c, only the
 * last operator is_last. */
void sw_graph_settle (SwGraph *graph, gboolean is_last);
