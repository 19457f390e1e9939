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
void sw_prover_free (SwProver *self);

typedef struct
{
  GPtrArray *edits;        /* of SwEdit, the best first */
  gboolean is_cut_short;   /* the budget ran out before any was proved */
  gboolean refutes_advice; /* the finding's advice names what was tried, and did not work */
} SwProvedEdits;

/* Proves up to max edits for one of the report's findings. The caller frees the array. */
SwProvedEdits sw_prover_find_edits (SwProver *self, const SwFinding *finding, guint max);
/* Takes the array. */
void sw_finding_set_edits (SwFinding *finding, SwProvedEdits proved);

/* Goes on with what is left of the budget, for the report on an edited text. */
void sw_prover_move_to (SwProver *self, const SwReport *report);

/* The most that are worth showing for a finding. */
#define SW_MAX_EDITS 3

/* Gives each finding that is not known its edits, the gravest findings first. */
void sw_prove_edits (SwReport *report, const SwFixOptions *options);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwProver, sw_prover_free)
