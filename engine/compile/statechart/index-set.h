/* A small set of indices, kept as a vector that ascends. */
#pragma once

#include "engine/base/bisect.h"
#include "engine/base/vector.h"

/* The place of the first member that is not below an index. */
static inline guint32
sw_set_find (const SwIndices *set, guint32 index)
{
  return SW_BISECT (i, set->length, set->items[i] < index);
}

/* Whether it has a member in [low, high). */
static inline gboolean
sw_set_has_any (const SwIndices *set, guint32 low, guint32 high)
{
  guint32 place = sw_set_find (set, low);

  return place < set->length && set->items[place] < high;
}

static inline gboolean
sw_set_has (const SwIndices *set, guint32 index)
{
  return sw_set_has_any (set, index, index + 1);
}

/* FALSE if it was there already. */
static inline gboolean
sw_set_add (SwIndices *set, guint32 index)
{
  guint32 place = sw_set_find (set, index);

  if (place < set->length && set->items[place] == index)
    return FALSE;
  sw_vector_insert (set, place, &index, 1);
  return TRUE;
}

static inline void
sw_indices_cut (SwIndices *indices, guint32 place, guint32 n)
{
  indices->length -= n;
  if (place < indices->length)
    memmove (indices->items + place, indices->items + place + n,
             (indices->length - place) * sizeof (guint32));
}

static inline void
sw_set_remove (SwIndices *set, guint32 index)
{
  sw_indices_cut (set, sw_set_find (set, index), sw_set_has (set, index));
}
