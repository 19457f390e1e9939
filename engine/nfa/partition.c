#include "engine/nfa/partition.h"

#include "engine/base/code.h"

static void
add_partition (SwKeyPartitions *partitions, const SwIndices *sets)
{
  guint32 n_classes = partitions->keys->samples.length;
  g_autofree guint32 *groups = g_new (guint32, n_classes);
  guint32 first = partitions->groups.length;

  sw_key_sets_merge_classes (partitions->keys, sets, groups);
  *partitions->budget -= n_classes;
  for (guint32 c = 0; c < n_classes; c++)
    {
      if (partitions->keeps_classes)
        groups[c] = c;
      if (groups[c] == partitions->groups.length - first)
        sw_vector_push (&partitions->groups, (SwKeyGroup){ .class = c });
      if (groups[c] != SW_NONE)
        partitions->groups.items[first + groups[c]].n_classes++;
    }

  for (guint32 i = 0; i < sets->length; i++)
    {
      const SwKeys *set = &partitions->keys->sets.items[sets->items[i]];

      for (guint32 c = 0; c < set->n_classes; c++)
        {
          SwKeyGroup *group = &partitions->groups.items[first + groups[set->classes[c]]];

          if (group->class == set->classes[c])
            sw_vector_push (&group->sets, sets->items[i]);
        }
      *partitions->budget -= set->n_classes / 2;
    }
  sw_vector_push (&partitions->ends, partitions->groups.length);
}

guint32
sw_key_partitions_get (SwKeyPartitions *partitions, const SwIndices *sets, guint32 *n_groups)
{
  guint32 number = sw_interner_add (&partitions->lists, sets->items, sets->length);
  guint32 first = number > 0 ? partitions->ends.items[number - 1] : 0;

  if (number == partitions->ends.length)
    add_partition (partitions, sets);
  *n_groups = partitions->ends.items[number] - first;
  return first;
}

void
sw_key_partitions_clear (SwKeyPartitions *partitions)
{
  for (guint32 g = 0; g < partitions->groups.length; g++)
    sw_indices_clear (&partitions->groups.items[g].sets);
  sw_vector_clear (&partitions->groups);
  sw_interner_clear (&partitions->lists);
  sw_indices_clear (&partitions->ends);
}
