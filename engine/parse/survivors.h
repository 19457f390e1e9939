/* Which edges of a run's transitions lie on a reading that survives. That is found backwards: an
 * edge survives if its target does, and an item if one of its edges does. */
#pragma once

#include "engine/parse/history.h"

/* A transition, cut down to the edges into some of its target's items. */
typedef struct
{
  guint32 after;  /* those items, as a list of the subsets'; 0 for an ending */
  guint32 before; /* the items that the edges leave */
  /* Its edges number the items by their places in those two lists, and no two are alike. */
  guint32 first_edge;
  guint32 n_edges;
  guint32 n_before;
  guint32 n_after;
  guint32 next; /* another of the same transition, or SW_NONE */
} SwPruned;

/* A cache. Set subsets, and leave the rest zero. */
typedef struct
{
  SwParseSubsets *subsets;
  SW_VECTOR (SwPruned) pruned;
  SW_VECTOR (SwParseEdge) edges;

  /*< private >*/
  SwIndices firsts; /* by transition: one of its pruned forms, or SW_NONE */
} SwSurvivors;

/* Returns an index into pruned. */
guint32 sw_survivors_prune (SwSurvivors *self, guint32 transition, guint32 after);
/* For each step of a history, its pruned transition, or SW_NONE if it adds nothing to the tree. The
 * caller frees the array. */
guint32 *sw_survivors_prune_history (SwSurvivors *self, const SwHistory *history);
void sw_survivors_clear (SwSurvivors *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwSurvivors, sw_survivors_clear)
