/* The last steps for an instance, and for all instances together. */
#pragma once

#include "engine/compile/fsm/graph.h"

/* Turns what is pending into EOF and error actions, forgets the order of construction, and
 * minimises. Every stamp is 0 afterwards. */
void sw_graph_finish (SwGraph *graph);
/* In a specification with a scanner, ts is cleared at each entry point and wherever a call
 * returns. The array tells, by user's action, whether it has an fcall. */
void sw_graph_clear_ts_on_entry (SwGraph *graph, const SwSpec *spec, const guint8 *has_call);
