/* Which finding speaks for each cause of overlaps, so that no other check reports it again. */
#pragma once

#include "engine/check/ambiguity/overlap.h"

/* What has been reported for each cause, across all instances. */
typedef struct
{
  SwInterner causes;
  SW_VECTOR (SwFinding *) findings;
  GHashTable *blamed;    /* the embeddings of the actions that a warning names */
  GHashTable *strays;    /* from an embedding, or in a scanner its action, to its finding */
  GHashTable *resets;    /* the embeddings that have been reported to come after a condition */
  gboolean has_cut_offs; /* a warning already says why some parts are never reached */
} SwClaims;

void sw_claims_init (SwClaims *claims);
/* The gravest finding so far that has to do with this cause, or NULL. */
SwFinding *sw_claims_find (SwClaims *claims, const SwNetwork *network, SwOverlapCause cause);
/* Lowers a severity to what a finding of this cause may have, and says whether to make it at all.
 */
gboolean sw_claims_allow (SwClaims *claims, const SwNetwork *network, SwOverlapCause cause,
                          SwSeverity *severity);
void sw_claims_add (SwClaims *claims, const SwNetwork *network, SwOverlapCause cause,
                    SwFinding *finding);
/* Records that a warning is about an action that runs when it should not. */
void sw_claims_blame (SwClaims *claims, const SwThreads *threads, const SwEmbedding *embedding,
                      SwFinding *finding);
void sw_claims_clear (SwClaims *claims);
/* Links a warning to what may be behind other warnings too. */
void sw_overlap_link (const SwOverlap *overlap, const SwThreads *threads, const SwFinding *finding);
