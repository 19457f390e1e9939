/* Spares a run the steps on the keys that its input shares with that of the run before. */
#pragma once

#include "engine/search/witness.h"

typedef struct SwHeadStart SwHeadStart;

/* All runs have this setup, but for their input and answers. It borrows the setup. */
SwHeadStart *sw_head_start_new (const SwRunSetup *setup);
void sw_head_start_free (SwHeadStart *start);

/* A run of a witness, some of whose first steps may have been taken. The caller frees it. */
SwRun *sw_head_start_begin (SwHeadStart *start, const SwWitness *witness);
/* In place of sw_run_step() on the latest run. */
const SwStep *sw_head_start_step (SwHeadStart *start, SwRun *run);
/* Makes later runs take again the steps that the latest run has taken itself. */
void sw_head_start_disown (SwHeadStart *start);
