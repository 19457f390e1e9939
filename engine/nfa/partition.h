/* Merges the alphabet's classes into the groups that the key sets of one subset do not tell apart.
 * Private to this folder. */
#pragma once

#include "engine/base/alphabet.h"

typedef struct
{
  guint32 class; /* its first, which has the most readable key */
  guint32 n_classes;
  SwIndices sets; /* the key sets that have it */
} SwKeyGroup;

/* A cache, since many subsets read the same key sets. Set the first three, and leave the rest 0. */
typedef struct
{
  const SwKeySets *keys; /* classified */
  gint64 *budget;
  gboolean keeps_classes; /* each class is a group of its own, even one that no set has */
  SW_VECTOR (SwKeyGroup) groups;

  /*< private >*/
  SwInterner lists;
  SwIndices ends;
} SwKeyPartitions;

/* The first group for a list of key sets; the others follow, in the order of their classes. Keys
 * that are in none of the sets get no group. */
guint32 sw_key_partitions_get (SwKeyPartitions *partitions, const SwIndices *sets,
                               guint32 *n_groups);
void sw_key_partitions_clear (SwKeyPartitions *partitions);
