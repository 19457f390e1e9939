/* How two readings of one input differ, and whether that can matter. */
#pragma once

#include "engine/check/ambiguity/overlap.h"

/* Between their fork and the place where they meet. */
typedef struct
{
  /* The weightiest that only this reading runs there and that can matter, or SW_NONE. */
  guint32 actions[2];
  const SwEmbedding *embeddings[2];
  gboolean does_work[2]; /* some such action does more than set a variable to a constant */
  gboolean is_named[2];
  gboolean is_guarded[2];
  gboolean has_text; /* some key in question is no white space */
} SwDifference;

/* The cause is the operator that holds all of that stretch. */
SwDifference sw_difference_find (const SwThreads *threads, const SwOverlap *overlap,
                                 SwOverlapCause cause);
SwSeverity sw_difference_judge (const SwThreads *threads, const SwOverlap *overlap,
                                SwOverlapCause cause, const SwDifference *difference);
/* The place after the last key that the readings take in different ways. */
guint32 sw_difference_find_end (const SwThreads *threads, const SwOverlap *overlap);
/* Whether both operands are the same definition, with no star around it. */
gboolean sw_cause_is_one_name_twice (const SwNetwork *network, SwOverlapCause cause);
