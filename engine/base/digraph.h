/* What can be reached in a directed graph. */
#pragma once

#include "engine/base/code.h"
#include "engine/base/vector.h"

typedef struct
{
  guint32 from; /* an arrow with SW_NONE at either end is never followed */
  guint32 to;
} SwArrow;

/* The caller sets the number of nodes and pushes the arrows, all before the first search. */
typedef struct
{
  guint32 n_nodes;
  SW_VECTOR (SwArrow) arrows;

  /*< private >*/
  guint32 *heads; /* by node: its first arrow, plus one */
  guint32 *chain; /* by arrow: the next of the same node, plus one */
} SwDigraph;

/* For each node, the last arrow of a shortest way to it from one of the starts; of equal ways, that
 * by the earliest arrows. It is SW_NONE where there is no way, and the number of arrows for a
 * start. The caller frees the result. */
guint32 *sw_digraph_search (SwDigraph *graph, const guint32 *starts, guint32 n_starts);
/* For each node a number, which it shares with those that it both leads to and is reached from. The
 * caller frees the result. */
guint32 *sw_digraph_find_components (SwDigraph *graph);
/* Turns every arrow round. */
void sw_digraph_reverse (SwDigraph *graph);
void sw_digraph_clear (SwDigraph *graph);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwDigraph, sw_digraph_clear)
