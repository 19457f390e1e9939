/* Numbers the subsets of the subset construction. Private to this folder.
 *
 * To keep their number down, a subset may be subsumed by a larger one beside the same DFA state.
 * That one shows every overlap that the smaller does. */
#pragma once

#include "engine/base/code.h"
#include "engine/base/interner.h"

/* All zeroes is ready for use. */
typedef struct
{
  gboolean is_exact; /* subsume none */

  /*< private >*/
  SwInterner sets;           /* the bucket, then the nodes */
  SwIndices subsets;         /* by set: its own subset, or the one that subsumes it */
  SwInterner bucket_numbers; /* a state, and whether there has been a match */
  SW_VECTOR (struct SwSubsetBucket) buckets;
  SwIndices scratch;
  guint32 n_subsets;
} SwSubsetIndex;

/* The subset for some ascending nodes. Subsets are numbered as they are made. */
guint32 sw_subset_index_get (SwSubsetIndex *index, guint32 state, gboolean has_match,
                             const SwIndices *nodes, gint64 *budget);
void sw_subset_index_clear (SwSubsetIndex *index);
