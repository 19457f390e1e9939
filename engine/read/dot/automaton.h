/* What a graph's nodes and edges stand for, by the customs of those who draw automata. */
#pragma once

#include "engine/read/diagram/sketch.h"
#include "engine/read/dot/graph.h"

extern const SwDialect sw_dot_dialect;

/* Returns whether an edge marks the start. If not, that is the first node. */
gboolean sw_dot_draw_automaton (SwSketch *sketch, const SwDotGraph *graph);
