/* The order of a graph's states while an operator changes their arcs. A state that loses its last
 * way in is out, and its turn passes. If it gets another, its turn comes after all others. */
#pragma once

#include "engine/compile/fsm/graph.h"

/* All zeroes is a rota that nothing changes. */
typedef struct
{
  SwIndices ways_in; /* by state */
  SwIndices queue;   /* states, of which some have moved on */
  SwIndices turns;   /* beside the queue */
  SwIndices lost;    /* states that have lost their last way in */
  guint32 next;
} SwRota;

/* From now on, follows the ways into each state. */
void sw_rota_begin (SwRota *rota, const SwGraph *graph);
/* Counts the node's arcs once more, or once less. They belong to a state, or to SW_NONE. */
void sw_rota_count (SwRota *rota, SwGraph *graph, guint32 state, SwNode node, int change);
/* Stops counting the arcs of the states that are out, for good. */
void sw_rota_forget_lost (SwRota *rota, SwGraph *graph);

/* Begins a round of all states. */
void sw_rota_line_up (SwRota *rota, const SwGraph *graph);
/* The state whose turn it is, or SW_NONE at the end of the round. */
guint32 sw_rota_take_turn (SwRota *rota, const SwGraph *graph);

void sw_rota_clear (SwRota *rota);
