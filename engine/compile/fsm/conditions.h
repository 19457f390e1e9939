/* Conditions widen the alphabet: each set of them has a block of keys for each outcome. Adding a
 * condition to a state, or merging states that test different ones, moves arcs between blocks. */
#pragma once

#include "engine/compile/fsm/graph.h"

/* How the arcs of one state, or of two together, must change. All zeroes is no change. */
typedef struct
{
  SwArcs added;   /* to be merged with the arcs that there are; they may overlap */
  SwArcs removed; /* the keys to drop after that; they may overlap too */
  SwIndices guards;
} SwWidening;

void sw_widen_for_merge (SwWidening *widening, SwGraph *graph, SwNode a, SwNode b);
/* The condition is an item of SW_FIELD_LEAVING_CONDITIONS. */
void sw_widen_for_condition (SwWidening *widening, SwGraph *graph, SwNode node, guint32 condition);
/* Returns the node with the new guards, and with these arcs less the removed keys. */
SwNode sw_widening_apply (SwWidening *widening, SwGraph *graph, SwNode node, const SwArcs *arcs);
void sw_widening_clear (SwWidening *widening);

/* Splits a wide key into a transition's low, conditions and outcome. Its high is the last key of
 * the alphabet. */
SwTransition sw_narrow_key (const SwStore *store, SwKey wide);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwWidening, sw_widening_clear)
