/* Divides the keys into groups that some key sets do not tell apart. */
#pragma once

#include "engine/search/readable-key.h"

typedef struct
{
  guint32 class; /* its most readable one */
  guint32 n_classes;
  guint32 first_member;
  guint32 n_members;
} SwKeyGroup;

/* Remembers its results, since many fronts read the same sets. All zeroes is ready for use. */
typedef struct
{
  SW_VECTOR (SwKeyGroup) groups;
  SwIndices members; /* for each group, the sets that hold it, as places in the list given */

  /*< private >*/
  SwInterner lists;
  SwIndices ends;
} SwPartitions;

/* The first group of a list of classified sets; the others follow, the most readable first. Keys
 * that are in no set get no group. With singly, each class of all keys is a group of its own. */
guint32 sw_partitions_get (SwPartitions *partitions, const SwKeySets *keys, const SwIndices *sets,
                           gboolean singly, guint32 *n_groups, gint64 *budget);
void sw_partitions_clear (SwPartitions *partitions);
