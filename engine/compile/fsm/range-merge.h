/* Merges several lists of edges, each sorted by key, into one. A sweep line cuts the keys wherever
 * an edge of any list begins or ends, and combines the edges that overlap on each piece. */
#pragma once

#include "engine/compile/fsm/fsm.h"

typedef struct
{
  const SwFsmEdge *next;
  const SwFsmEdge *end;
  guint32 order; /* of its list */
} SwEdgeCursor;

/* All zeroes is an empty merge. It can be run again and again. */
typedef struct
{
  SwFsmEdges result;
  gboolean combines_single; /* combine is called even for an edge that overlaps no other */
  gboolean keeps_cuts;      /* edges of the result are never fused */
  SwKey high;               /* during a call of combine, the last key of the piece */

  /*< private >*/
  SW_VECTOR (SwEdgeCursor) waiting;
  SW_VECTOR (SwEdgeCursor) active;
  SW_VECTOR (const SwFsmEdge *) overlapping;
} SwRangeMerge;

/* Gives the target and attributes for a piece on which edges overlap. They come in the order of
 * their lists, in an array that it may overwrite. */
typedef SwFsmEdge (*SwCombineEdges) (const SwFsmEdge **edges, guint32 n_edges, gpointer data);

/* Adds a list, which must stay in place until the merge has run. */
static inline void
sw_range_merge_add (SwRangeMerge *merge, const SwFsmEdge *edges, guint32 n_edges)
{
  SwEdgeCursor cursor = { edges, edges + n_edges, merge->waiting.length };

  if (n_edges > 0)
    sw_vector_push (&merge->waiting, cursor);
}

/* Sets the result, and forgets the lists. */
void sw_range_merge_run (SwRangeMerge *merge, SwCombineEdges combine, gpointer data);
void sw_range_merge_clear (SwRangeMerge *merge);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwRangeMerge, sw_range_merge_clear)
