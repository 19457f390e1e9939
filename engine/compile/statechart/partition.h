/* Splits the keys into classes, each of which is a trigger of the same transitions. */
#pragma once

#include "engine/base/interner.h"
#include "engine/compile/fsm/range-merge.h"
#include "engine/syntax/statechart.h"

/* Classes are numbered in the order of their lowest keys. */
typedef struct
{
  guint32 first_range; /* in SwPartitions.ranges; they ascend, and each one's target is its class */
  guint32 n_ranges;
  guint32 first_class;
  guint32 n_classes;
  gboolean is_shared; /* it has so many ranges that states should share what they make of them */
} SwPartition;

/* Set the first two fields, and leave the rest zero. */
typedef struct
{
  const SwStatechart *chart;
  SwKey max_key; /* with -1, the keys that no transition has are in no class */
  SW_VECTOR (SwPartition) all;
  SwFsmEdges ranges;

  /*< private >*/
  SwList transitions;
  gboolean first_wins; /* they have one source and no condition */
  /* A class is a list of places in the transitions. Here twice a place stands for that one alone,
   * and an odd number for an entry of the interner. */
  SwIndices classes;
  SwInterner lists;
  SwInterner shapes;
  SwIndices shape_partitions;
  SwRangeMerge merge;
  SwIndices words;
  SwIndices numbers; /* by list: its class in the partition under way, or SW_NONE */
} SwPartitions;

/* The number of the partition of all keys by some transitions. Those of one source come together,
 * in the order in which they are tried. */
guint32 sw_partitions_add (SwPartitions *self, SwList transitions);
/* Replaces a list with the transitions that can fire in a class of the partition just added. */
void sw_partitions_list_candidates (const SwPartitions *self, const SwPartition *partition,
                                    guint32 class, SwIndices *candidates);
void sw_partitions_clear (SwPartitions *self);
