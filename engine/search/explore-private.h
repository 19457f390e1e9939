/* What suggestions need from an exploration beyond explore.h: the graph of its nodes. */
#pragma once

#include "engine/base/interner.h"
#include "engine/search/explore.h"
#include "engine/search/search.h"

typedef struct
{
  SW_VECTOR (SwSearchEdge) edges; /* as found: the first into a node ends a shortest path */
  SW_VECTOR (guint32) verdicts;   /* for each node; SW_NONE unless it is the last of a run */
  SwInterner labels;              /* each is the goals that an edge reaches */
} SwRunGraph;

struct SwReach
{
  SwEffects *effects;
  SwSearch *search;
  SwGoals goals;
  SwExploreOptions options;
  guint32 start;
  gboolean is_complete;
  guint32 *best_nodes;            /* for each goal, an index in nodes, or SW_NONE */
  SW_VECTOR (SwSearchNode) nodes; /* just after a goal was reached */
  SwRunGraph graph;               /* with keeps_graph */
};

/* The shortest input that reaches the goal of this number and goes on to the end of its run, which
 * with must_accept has to be accepted. NULL if there is none. */
SwWitness *sw_reach_dup_whole_run (SwReach *reach, guint32 number, gboolean must_accept);
