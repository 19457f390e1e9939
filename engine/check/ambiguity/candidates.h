/* The pairs of edges that may make a finding. A check collects them from all transitions, and then
 * examines one of each kind. */
#pragma once

#include "engine/nfa/subset-graph.h"

/* Two edges of one transition. */
typedef struct
{
  guint32 cost;
  guint32 edges[2];
  guint32 detail; /* whatever else tells it from others, such as an action */
} SwCandidate;

/* Of candidates whose readings part by the same paths and end in the same expressions, it keeps the
 * cheapest. Set the graph, and leave the rest zero. */
typedef struct
{
  const SwSubsetGraph *graph;
  gboolean is_cut_short; /* some transition or candidate was left out */

  /*< private >*/
  SW_VECTOR (SwCandidate) list;
  SwInterner kinds;
  struct SwFork *forks; /* a cache of where the readings of two items parted */
  guint32 n_transitions;
  guint32 n_given;
  gint64 reserve;
} SwCandidates;

/* Gives each transition in order, until the budget is down to what examining may need. */
const SwSubsetTransition *sw_candidates_next_transition (SwCandidates *self);
void sw_candidates_add (SwCandidates *self, SwCandidate candidate);
/* Gives each candidate, the cheapest first, while the budget lasts. Add none afterwards. */
const SwCandidate *sw_candidates_next (SwCandidates *self);
void sw_candidates_clear (SwCandidates *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwCandidates, sw_candidates_clear)
