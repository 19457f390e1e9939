/* Finds the front that a set of nodes makes beside a state of the machine. */
#pragma once

#include "engine/base/code.h"
#include "engine/base/interner.h"

/* All zeroes is ready for use. */
typedef struct
{
  gboolean is_exact; /* give no front with more nodes than were asked for */

  /*< private >*/
  SwInterner sets;   /* the place, then the nodes */
  SwIndices fronts;  /* by set: its own front, or one that holds it */
  SwInterner places; /* a state, and whether there has been a match */
  SW_VECTOR (struct SwPlaceFronts) at;
  SwIndices words;
  guint32 n_fronts;
} SwFrontIndex;

/* The front for some ascending nodes. Fronts are numbered as they are made. Where a state has many
 * already, the result may be one with more nodes than these: it shows every overlap that they do.
 */
guint32 sw_front_index_get (SwFrontIndex *index, guint32 state, gboolean has_match,
                            const SwIndices *nodes, gint64 *budget);
void sw_front_index_clear (SwFrontIndex *index);
