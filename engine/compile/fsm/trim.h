/* Removes what a graph does not need, and numbers the rest anew in the same order. */
#pragma once

#include "engine/compile/fsm/graph.h"

/* The states that the start and then the entries lead to, in depth-first order by key: each before
 * the states that it leads to, or after them. Either list may be NULL. */
void sw_graph_search (const SwGraph *graph, SwIndices *before, SwIndices *after);

/* For each state, those that have an arc to it. */
typedef struct
{
  guint32 *ends;
  guint32 *sources;
} SwSources;

/* Looks at the arcs of these states alone. */
void sw_sources_init (SwSources *sources, const SwGraph *graph, const SwIndices *states);
SwList sw_sources_get (const SwSources *sources, guint32 state);
void sw_sources_clear (SwSources *sources);

/* Makes one state of each class. Classes are numbers up to the number of states, or SW_NONE to drop
 * a state with its entries and all arcs to it. Overwrites the array. */
void sw_graph_merge_classes (SwGraph *graph, guint32 *classes);
/* Drops the states that cannot be reached. */
void sw_graph_trim (SwGraph *graph);
/* Drops orphans (stepwise.h), but in a large graph only once it has grown enough to pay for that.
 * Returns whether states may have new numbers. */
gboolean sw_graph_trim_if_due (SwGraph *graph);
/* Drops the states that lead to no final one, except for the start. */
void sw_graph_drop_dead_ends (SwGraph *graph);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwSources, sw_sources_clear)
