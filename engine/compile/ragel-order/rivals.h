/* Tells a quick build when the contest between arcs on one key needs a stepwise one. */
#pragma once

#include "engine/compile/fsm/graph.h"

/* Whether the same arcs win by priority whichever Ragel has copied, and, unless they meet in the
 * order given, whichever meet first. More than 64 arcs are taken on trust. */
gboolean sw_rivals_are_settled (SwStore *store, const SwArc **arcs, guint32 n_arcs,
                                gboolean is_in_order);
