/* The control-flow graph of a machine: its edges, and the jumps and calls in their actions. It
 * takes every branch of host code as possible, and does not know where an fret leads. */
#pragma once

#include "engine/base/digraph.h"
#include "engine/check/analysis/checker.h"

typedef struct
{
  guint32 source;
  guint32 target; /* SW_NONE for an exit: fret, fbreak, the host's return, a computed target */
  guint32 edge;   /* of the machine; SW_NONE for the actions of a state itself */
  guint32 action; /* with effect, what leads there; SW_NONE and NULL for the edge's own target */
  const SwEffect *effect;
} SwControlEdge;

typedef struct
{
  SW_VECTOR (SwControlEdge) edges;
  SwDigraph graph; /* over the states, with the same edges */
  gboolean has_computed_jump;
} SwControlFlow;

SwControlFlow *sw_checker_get_control_flow (SwChecker *checker);
