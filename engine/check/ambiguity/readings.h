/* The checks that readings.c runs, each in the file of its name. */
#pragma once

#include "engine/check/ambiguity/claims.h"
#include "engine/check/ambiguity/suspects.h"

/* These return FALSE if the budget ran out. */
gboolean sw_check_ambiguous_parses (const SwThreads *threads, SwClaims *claims);
gboolean sw_check_condition_order (const SwThreads *threads, SwClaims *claims);
gboolean sw_check_cut_offs (const SwThreads *threads, SwClaims *claims);
gboolean sw_check_stray_actions (const SwThreads *threads, SwClaims *claims);
gboolean sw_check_swallowed_terminators (const SwThreads *threads, SwClaims *claims);

/* These need no budget. */
void sw_check_endless_tokens (const SwThreads *threads);
void sw_check_shadowed_patterns (const SwThreads *threads);
void sw_check_subtractions (SwChecker *checker, SwExprFacts *facts);

/* Gives a quirk inside the network a witness, where there is no doubt that it is the cause. */
void sw_prove_quirk (SwNetwork *network);
/* Gives each state explosion inside the network the input that has the most readings open in it. */
void sw_prove_explosions (const SwThreads *threads);
