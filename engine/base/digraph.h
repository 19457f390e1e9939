/* A directed graph over numbered nodes, and the usual searches of it. None of them recurses. To
 * search backwards, add each edge the other way round. */
#pragma once

#include "engine/base/code.h"
#include "engine/base/vector.h"

typedef struct
{
  guint32 from;
  guint32 to;
} SwDigraphEdge;

/* Start from { .n_nodes = n }, and add all edges before the first query. */
typedef struct
{
  guint32 n_nodes;
  SW_VECTOR (SwDigraphEdge) edges;

  /*< private >*/
  guint32 *offsets;   /* by node: where its edges begin in adjacency */
  guint32 *adjacency; /* the numbers of the edges, grouped by the node that they leave */
} SwDigraph;

/* Edges are numbered in the order in which they are added. One with SW_NONE at either end takes a
 * number but is never followed, so the caller can keep the numbers of an array of its own. */
static inline void
sw_digraph_add_edge (SwDigraph *graph, guint32 from, guint32 to)
{
  sw_vector_push (&graph->edges, (SwDigraphEdge){ from, to });
}

/* Turns every edge round. */
void sw_digraph_reverse (SwDigraph *graph);
void sw_digraph_clear (SwDigraph *graph);

/* The numbers of the edges that leave a node, ascending. The graph owns them. */
SwList sw_digraph_get_out_edges (SwDigraph *graph, guint32 node);

/* In a search tree: the node is one that the search started from. */
#define SW_DIGRAPH_ROOT (SW_NONE - 1)

/* Breadth-first search. Returns its tree, which the caller frees: for each node, the last edge of a
 * shortest path from a start (of equal paths, that by the earliest edges), or SW_DIGRAPH_ROOT for a
 * start, or SW_NONE where there is no path. */
guint32 *sw_digraph_search (SwDigraph *graph, const guint32 *starts, guint32 n_starts);
/* The same search, for a caller that wants the order of the visits or grows one tree in several
 * steps. Goes on from the nodes in queue, which must be in the tree, to those that are still
 * SW_NONE there, and appends these to queue. */
void sw_digraph_continue_search (SwDigraph *graph, guint32 *tree, SwIndices *queue);

/* Depth-first search from each root in turn. Appends each node that it reaches to postorder. An
 * edge closes a cycle just if its target does not come before its source there. */
void sw_digraph_list_postorder (SwDigraph *graph, const guint32 *roots, guint32 n_roots,
                                SwIndices *postorder);

/* The strongly connected components: for each node, one node of its component that stands for it.
 * The caller frees the result. */
guint32 *sw_digraph_find_components (SwDigraph *graph);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwDigraph, sw_digraph_clear)
