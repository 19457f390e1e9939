/* What kind of work an action does, and which actions the machine runs on a transition. */
#pragma once

#include "engine/check/ambiguity/overlap.h"

static inline const SwTraits *
sw_action_get_traits (const SwChecker *checker, guint32 action)
{
  return &checker->effects->actions[action].traits;
}

/* The weight of an embedding's action. Only a stub for an included file has none, and an empty one
 * in a finished program. */
SwWeight sw_embedding_weigh (const SwChecker *checker, const SwEmbedding *embedding);
/* Whether its action does no more than store. An empty one stands for any code. */
gboolean sw_embedding_only_stores (const SwChecker *checker, const SwEmbedding *embedding);

/* The machine's list of actions for a transition. */
guint32 sw_transition_get_actions (const SwSubsetGraph *graph,
                                   const SwSubsetTransition *transition);
