/* What the runs of a statechart or a table can enter and fire, and the shortest input to each. A
 * guard can always go either way, so a breadth-first search of the machine's edges is exact. */
#pragma once

#include "engine/base/digraph.h"
#include "engine/check/analysis/checker.h"
#include "engine/machine/flattening.h"

/* Where an edge is expected, SW_DIGRAPH_ROOT stands for the start, and SW_NONE for no run. */
typedef struct
{
  SwIndices edges;   /* those that a run can take, the nearest to the start first */
  guint32 *arrivals; /* by state: the last edge of a shortest path to it */
  guint32 *entries;  /* by vertex: the first edge that enters it */
  guint32 *rests;    /* by vertex: the first state in which it waits for an event, or SW_NONE */
  guint32 *firings;  /* by transition: the first edge that takes it */
  gboolean is_whole; /* the runs begin at the chart's own start, and not at an entry */
} SwChartRuns;

/* The checker owns it. */
const SwChartRuns *sw_checker_get_chart_runs (SwChecker *checker);

/* The moves of an edge, or of the start. */
SwMacrostep sw_chart_get_macrostep (const SwMachine *machine, guint32 edge);
/* A transition of the machine that takes an edge on a key which the input can have: the one in
 * *key if that will do, and else the most readable, to which it is set. NULL if there is none. */
const SwTransition *sw_chart_pick_key (const SwChecker *checker, guint32 edge, SwKey *key);
/* An edge by which a state takes a key, under some answers; or SW_NONE. */
guint32 sw_chart_find_edge (const SwMachine *machine, guint32 state, SwKey key);

/* Gives a finding the events and answers that lead to an edge and take it, if possible by this key,
 * which may be -1. */
void sw_checker_show_chart_edge (SwChecker *checker, SwFinding *finding, guint32 edge, SwKey key);
/* Each marks a part of the chart. */
void sw_checker_mark_vertex (SwChecker *checker, SwFinding *finding, const SwVertex *vertex);
void sw_checker_mark_transition (SwChecker *checker, SwFinding *finding,
                                 const SwChartTransition *transition);

/* Where a finding about a transition points. */
static inline SwSpan
sw_chart_get_place (const SwStatechart *chart, const SwChartTransition *transition)
{
  return chart->is_table && transition->trigger_span.source != NULL ? transition->trigger_span
                                                                    : transition->span;
}

/* Whether it is an initial or a history, which only says where its parent starts. */
static inline gboolean
sw_vertex_is_default (const SwVertex *vertex)
{
  return sw_vertex_is_pseudostate (vertex) && vertex->kind < SW_VERTEX_CHOICE;
}
