/* Conditions widen the alphabet. Each set of conditions has a block of keys above it for each
 * outcome, so an edge that needs an outcome is an ordinary edge in that block. Adding a condition
 * to a state, or merging states that test different ones, moves edges between blocks. */
#pragma once

#include "engine/compile/fsm/fsm.h"

/* How the edges of one state, or of two together, must change. All zeroes is no change. */
typedef struct
{
  SwFsmEdges added;   /* to be merged with the edges that there are; they may overlap */
  SwFsmEdges removed; /* the keys to drop after that; they may overlap too */
  SwIndices guards;
} SwWidening;

void sw_widen_for_merge (SwWidening *widening, SwFsm *fsm, SwFsmState a, SwFsmState b);
/* The condition is an item of SW_ATTR_LEAVING_CONDITIONS. */
void sw_widen_for_condition (SwWidening *widening, SwFsm *fsm, SwFsmState state, guint32 condition);
/* Returns the state with the new guards, and with these edges less the removed keys. */
SwFsmState sw_widening_apply (SwWidening *widening, SwFsm *fsm, SwFsmState state,
                              const SwFsmEdges *edges);
void sw_widening_clear (SwWidening *widening);

/* Splits a wide key into a transition's low, conditions and outcome. Its high is the last key of
 * the alphabet. */
SwTransition sw_narrow_key (const SwBuildContext *context, SwKey wide);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwWidening, sw_widening_clear)
