/* Sets of keys, each numbered once, and the classes of keys that no set tells apart. */
#pragma once

#include "engine/base/interner.h"
#include "engine/machine/machine.h"

typedef SW_VECTOR (SwRange) SwRanges;

typedef struct
{
  const SwRange *ranges; /* sorted, and neither overlapping nor touching */
  guint32 n_ranges;
  const guint32 *classes; /* ascending; set by sw_key_sets_classify() */
  guint32 n_classes;
} SwKeys;

typedef struct
{
  SW_VECTOR (SwKeys) sets;
  SW_VECTOR (SwKey) samples; /* each class's most readable key; the easiest class comes first */

  /*< private >*/
  SwInterner numbers;
  SwArena *arena;
  SwRanges fused;
  SwIndices words;
} SwKeySets;

void sw_key_sets_init (SwKeySets *sets);
void sw_key_sets_clear (SwKeySets *sets);

/* Each returns the number of a set. The ranges may come in any order, and may overlap. */
guint32 sw_key_sets_add (SwKeySets *sets, const SwRange *ranges, guint n);
guint32 sw_key_sets_intersect (SwKeySets *sets, guint32 a, guint32 b);
guint32 sw_key_sets_subtract (SwKeySets *sets, guint32 a, guint32 b);

/* The keys of a set that lie in [low, high]. */
guint64 sw_keys_count (const SwKeys *keys, SwKey low, SwKey high);
/* Works out the classes, after the last set is added. FALSE if that passes the budget. */
gboolean sw_key_sets_classify (SwKeySets *sets, const SwMachine *machine, gint64 *budget);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwKeySets, sw_key_sets_clear)
