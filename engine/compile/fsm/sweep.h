/* Lays several lists of arcs over each other, and makes one list of them. */
#pragma once

#include "engine/compile/fsm/graph.h"

typedef struct
{
  const SwArc *next;
  const SwArc *end;
  guint32 order;
} SwLayer;

/* All zeroes is an empty sweep, which can be used again and again. */
typedef struct
{
  SwArcs result;
  gboolean meets_alone; /* an arc that meets no other is not just copied */
  gboolean keeps_cuts;  /* arcs of the result are never fused */
  SwKey high;           /* during a meeting, its last key */

  /*< private >*/
  SW_VECTOR (SwLayer) waiting;
  SW_VECTOR (SwLayer) begun;
  SW_VECTOR (const SwArc *) meeting;
} SwSweep;

/* Gives the target and cargo for keys on which two or more arcs meet. They come in the order of
 * their layers, in an array that it may overwrite. */
typedef SwArc (*SwMeet) (const SwArc **arcs, guint32 n_arcs, gpointer data);

/* The arcs must stay in place until the sweep has run. */
static inline void
sw_sweep_add (SwSweep *sweep, const SwArc *arcs, guint32 n_arcs)
{
  SwLayer layer = { arcs, arcs + n_arcs, sweep->waiting.length };

  if (n_arcs > 0)
    sw_vector_push (&sweep->waiting, layer);
}

/* Sets the result, and forgets the layers. */
void sw_sweep_run (SwSweep *sweep, SwMeet meet, gpointer data);
void sw_sweep_clear (SwSweep *sweep);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwSweep, sw_sweep_clear)
