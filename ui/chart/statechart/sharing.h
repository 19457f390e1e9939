/* Finds the transitions that every state has, so that a chart can say each of them once. */
#pragma once

#include "engine/syntax/statechart.h"

/* For each transition, the first of those with its label that leave each of the outermost states,
 * and either have one target or all come back. If there are no such, it is the transition itself.
 * The caller frees the result. */
guint32 *sw_find_shared_transitions (const SwStatechart *chart);
/* Whether those that one stands for each come back to their own source. */
gboolean sw_shared_transition_stays (const SwStatechart *chart, const guint32 *shared,
                                     guint32 first);
