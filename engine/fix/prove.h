/* Finds edits for findings, and keeps those that are proved: the edited text compiles, the finding
 * is gone, no new one has come, and a comparison of the two machines has given the effect. */
#pragma once

#include "engine/check/report/report.h"

typedef enum
{
  SW_EFFORT_QUICK,    /* some hundredths of a second in all, so a large machine gets no edits */
  SW_EFFORT_THOROUGH, /* up to SW_LIMIT_FIX_STEPS */
} SwFixEffort;

/* All zeroes gives the defaults. */
typedef struct
{
  SwFixEffort effort;
  const SwLimits *limits;
  GCancellable *cancellable;
} SwFixOptions;

typedef struct SwProver SwProver;

/* Borrows the report, and does not change it, so another thread may be showing it. */
SwProver *sw_prover_new (const SwReport *report, const SwFixOptions *options);
void sw_prover_free (SwProver *prover);
/* The proved edits for one of the report's findings, the best first and no more than max. The
 * caller frees the array. is_cut_short is set if the budget ran out before any was proved. */
GPtrArray *sw_prover_find_edits (SwProver *prover, const SwFinding *finding, guint max,
                                 gboolean *is_cut_short);

/* Goes on with what is left of the budget, for the report on an edited text. */
void sw_prover_move_to (SwProver *prover, const SwReport *report);

/* The most that are worth showing for a finding. */
#define SW_MAX_EDITS 3

/* Gives each finding that is not known its edits, the gravest findings first. */
void sw_prove_edits (SwReport *report, const SwFixOptions *options);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwProver, sw_prover_free)
