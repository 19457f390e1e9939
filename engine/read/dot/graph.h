/* A DOT graph, as libcgraph reads it, with the places of its parts. */
#pragma once

#include "engine/read/diagram/phrase.h"
#include "engine/read/dot/statements.h"

typedef struct
{
  const char *name;
  SwDotNode place;
  SwPhrase label; /* what is drawn in it, which by default is its name */
  gboolean has_label;
  const char *shape;
  gboolean is_invisible;
  gboolean has_two_borders;
} SwGraphNode;

typedef struct
{
  guint32 tail; /* indices in nodes */
  guint32 head;
  SwDotEdges place;
  SwPhrase label;
  const char *direction; /* its dir attribute */
  gboolean is_invisible;
  gboolean ends_at_cluster;
} SwGraphEdge;

/* Nodes and edges are in the order of the file. Texts are in the arena, and never NULL. */
typedef struct
{
  SW_VECTOR (SwGraphNode) nodes;
  SW_VECTOR (SwGraphEdge) edges;
  gboolean is_directed;
  gboolean is_left_to_right;
} SwDotGraph;

/* FALSE if there is an error. Any thread may call it. */
gboolean sw_dot_graph_read (SwDotGraph *graph, SwSpan text, SwArena *arena, const SwLimits *limits,
                            GPtrArray *diagnostics);

static inline void
sw_dot_graph_clear (SwDotGraph *graph)
{
  sw_vector_clear (&graph->nodes);
  sw_vector_clear (&graph->edges);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwDotGraph, sw_dot_graph_clear)
