/* The subset construction, done in place. Merging states unites their edges. Where one key then
 * leads to several targets, it gets a new state for that subset, which is later filled by merging
 * the subset's members. */
#pragma once

#include "engine/compile/fsm/range-merge.h"
#include "engine/compile/ragel-order/state-queue.h"

typedef struct
{
  SwFsm *fsm;
  SwStateQueue queue;   /* it tracks in-degrees if the FSM is tracked */
  gboolean is_in_order; /* members merge in the order of their numbers, as in a run of unions */

  /*< private >*/
  guint32 first; /* states from here on stand for subsets */
  SwInterner sets;
  guint32 n_filled;
  guint32 members_merged; /* the size of the subset that is being filled */
  SwFsmState kept;        /* the state that is being merged into, whose edges are not copied */
  SwRangeMerge merge;
  SwIndices members;
  SwIndices attr_sets;
} SwSubsets;

/* Until it is cleared, nothing else may add states to the FSM. */
void sw_subsets_begin (SwSubsets *subsets, SwFsm *fsm);
/* Each returns a state with new edges, which is not in the FSM yet. */
SwFsmState sw_subsets_merge (SwSubsets *subsets, const SwFsmState *states, guint32 n_states);
SwFsmState sw_subsets_add_condition (SwSubsets *subsets, SwFsmState state, guint32 condition);
/* Replaces a state of the FSM by such a result. */
void sw_subsets_set (SwSubsets *subsets, guint32 id, SwFsmState state);
/* Merges next into a state, with the state's leaving actions, priorities and conditions on next's
 * edges if is_leaving. */
void sw_subsets_attach (SwSubsets *subsets, guint32 id, SwFsmState next, gboolean is_leaving);
/* Fills each subset's state from its members as they are now, and so on for the subsets that this
 * gives rise to. */
void sw_subsets_fill (SwSubsets *subsets);
void sw_subsets_clear (SwSubsets *subsets);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwSubsets, sw_subsets_clear)
