/* Gives findings their witnesses, from a search of what the machine's runs can reach. */
#pragma once

#include "engine/check/analysis/checker.h"
#include "engine/search/explore.h"

/* What runs from a state can reach, which the caller frees. NULL if the check is cancelled. */
SwReach *sw_checker_explore (const SwChecker *checker, guint32 start);
/* The same from the compilation's start. The checker owns it. */
SwReach *sw_checker_get_reach (SwChecker *checker);
/* A draft of the shortest input from that start to a goal, or NULL. The caller frees it. */
SwWitness *sw_checker_dup_witness (SwChecker *checker, SwGoal goal, guint32 index);
/* For runs from a state, without input and answers. */
SwRunSetup sw_checker_get_setup (const SwChecker *checker, guint32 start);
/* The caller frees the run. */
SwRun *sw_checker_start_run (const SwChecker *checker, const SwWitness *witness, guint32 start);
/* Completes a draft, so that it replays to the last of the finding's edges, or else to its end.
 * Drops it if the host code does not let it. */
void sw_checker_complete_witness (const SwChecker *checker, SwFinding *finding);

/* Marks an edge, and gives the finding the shortest input that takes it, if there is one. */
void sw_checker_show_edge (SwChecker *checker, SwFinding *finding, guint32 edge);
/* Gives a finding the shortest input to a state and then a key, unless it has a shorter one. */
void sw_checker_show_key (SwChecker *checker, SwFinding *finding, guint32 state, SwKey key);
/* The same for the shortest input that takes an edge, and then a key. */
void sw_checker_show_edge_and_key (SwChecker *checker, SwFinding *finding, guint32 edge, SwKey key);
/* The most readable key that takes an edge. */
SwKey sw_checker_pick_key (const SwChecker *checker, guint32 edge);
