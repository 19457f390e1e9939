/* When edges with priorities meet on a key, Ragel compares them in pairs. Priorities are not a
 * total order, so the order of the pairs can decide the winner. This tells a fast build when. */
#pragma once

#include "engine/compile/fsm/fsm.h"

/* Whether the same edges win whichever of them Ragel has copied and, unless they are known to be
 * compared in the order given, whichever are compared first. More than 64 edges are taken on
 * trust. */
gboolean sw_priority_conflict_is_order_free (SwAttrTable *table, const SwFsmEdge **edges,
                                             guint32 n_edges, gboolean is_in_order);
