/* What has been reported about overlaps so far, across all instances. One cause can show as several
 * kinds of finding, and in every use of a definition, but it is reported once. */
#pragma once

#include "engine/check/ambiguity/overlap.h"

typedef struct
{
  GHashTable *blamed; /* the embeddings of the actions that a warning names */
  GHashTable *strays; /* from an embedding, or in a scanner its action, to its finding */
  GHashTable *resets; /* the embeddings that have been reported to come after a condition */

  /*< private >*/
  SwInterner causes;
  SW_VECTOR (SwFinding *) findings;
} SwReported;

void sw_reported_init (SwReported *reported);
void sw_reported_clear (SwReported *reported);

/* The gravest finding so far that has to do with this cause, or NULL. */
SwFinding *sw_reported_find (SwReported *reported, const SwNfa *nfa, SwOverlapCause cause);
/* Lowers a severity to what a finding of this cause may have. FALSE if one is not due. */
gboolean sw_reported_allows (SwReported *reported, const SwOverlap *overlap, SwOverlapCause cause,
                             SwSeverity *severity);
void sw_reported_add (SwReported *reported, const SwNfa *nfa, SwOverlapCause cause,
                      SwFinding *finding);
/* Records that a warning is about an action that runs when it should not. */
void sw_reported_blame (SwReported *reported, const SwOverlap *overlap,
                        const SwEmbedding *embedding, SwFinding *finding);

/* Links the warning about an overlap to what may be behind other warnings too: a loop that swallows
 * its terminator, or a definition of padding that ends one part and also begins the next. */
void sw_overlap_link_causes (const SwOverlap *overlap, const SwFinding *finding);
