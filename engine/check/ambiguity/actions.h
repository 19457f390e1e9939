/* How much an action can matter, and what the actions along a reading do with the variables that it
 * writes. */
#pragma once

#include "engine/check/ambiguity/overlap.h"

static inline const SwTraits *
sw_action_get_traits (const SwChecker *checker, guint32 action)
{
  return &checker->effects->actions[action].traits;
}

/* The weight of an embedding's action. Only a stub for an included file has none. */
SwWeight sw_embedding_weigh (const SwChecker *checker, const SwEmbedding *embedding);

typedef enum
{
  SW_USE_NONE,
  SW_USE_READS,
  SW_USE_MAY_READ, /* only if a test of its own says that it is due */
  SW_USE_WRITES,
} SwVariableUse;

/* What an action does with the variables that the action writer writes. */
SwVariableUse sw_action_find_use (const SwChecker *checker, guint32 action, guint32 writer);
/* The first such use at the positions [from, to) of a reading. */
SwVariableUse sw_overlap_find_use (const SwOverlap *overlap, guint side, guint32 from, guint32 to,
                                   guint32 writer);
