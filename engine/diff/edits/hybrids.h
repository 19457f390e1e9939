/* Tests whether the edits of one rule have a part in a change. A *hybrid* is one side with the
 * other side's text for that rule. If it runs a witness as that side does, they have none. */
#pragma once

#include "engine/diff/edits/edits.h"
#include "engine/search/witness.h"

typedef struct SwHybrids SwHybrids;

/* Borrows both. Each hybrid is compiled when it is first needed, up to a budget. */
SwHybrids *sw_hybrids_new (const SwCompilation *const compilations[2], GCancellable *cancellable);
void sw_hybrids_free (SwHybrids *hybrids);

/* A change's runs. */
typedef struct
{
  const SwWitness *witnesses[2]; /* complete */
  const SwRunSetup *setups[2];
  gboolean is_of_actions; /* then only those up to p count; else only how the runs end */
  gint64 p;
} SwHybridTest;

typedef enum
{
  SW_HAS_NO_PART,
  SW_MAY_HAVE_PART, /* no hybrid could be built or run */
  SW_HAS_PART,
} SwPartTaken;

SwPartTaken sw_hybrids_test (SwHybrids *hybrids, const SwTreeEdit *edit, const SwHybridTest *test);
