/* The subset construction: merges states, and makes a new state for each set of targets that one
 * key then leads to. */
#pragma once

#include "engine/compile/fsm/sweep.h"
#include "engine/compile/ragel-order/rota.h"

typedef struct
{
  SwGraph *graph;
  SwRota rota;          /* begun if the graph is small and stepwise */
  gboolean is_in_order; /* states merge in the order of their numbers, as in a run of unions */

  /*< private >*/
  guint32 first; /* states from here on stand for sets */
  SwInterner sets;
  guint32 n_filled;
  guint32 members_merged; /* of the set that is being filled */
  SwNode kept;            /* the state that is being merged into, whose arcs are not copied */
  SwSweep sweep;
  SwIndices members;
  SwIndices cargoes;
} SwSubsets;

/* From here to the end, nothing else may add states to the graph. */
void sw_subsets_begin (SwSubsets *subsets, SwGraph *graph);
/* Each returns a node with new arcs. */
SwNode sw_subsets_merge (SwSubsets *subsets, const SwNode *nodes, guint32 n_nodes);
SwNode sw_subsets_add_condition (SwSubsets *subsets, SwNode node, guint32 condition);
/* Gives a state such a node. */
void sw_subsets_set (SwSubsets *subsets, guint32 state, SwNode node);
/* Merges next into a state, with the state's leaving actions, priorities and conditions on next's
 * arcs if is_leaving. */
void sw_subsets_attach (SwSubsets *subsets, guint32 state, SwNode next, gboolean is_leaving);
/* Makes each set's state of its members as they are now, and of further sets as they arise. */
void sw_subsets_fill (SwSubsets *subsets);
void sw_subsets_clear (SwSubsets *subsets);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwSubsets, sw_subsets_clear)
