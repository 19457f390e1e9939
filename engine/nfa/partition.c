#include "engine/nfa/partition.h"

#include "engine/base/code.h"

/* groups has the group of each class. With may_write off, this only counts each group's members. */
static void
list_members (SwKeyPartitions *partitions, const SwIndices *sets, const guint32 *groups,
              guint32 first, gboolean may_write)
{
  for (guint32 i = 0; i < sets->length; i++)
    {
      const SwKeys *set = &partitions->keys->sets.items[sets->items[i]];

      for (guint32 c = 0; c < set->n_classes; c++)
        {
          SwKeyGroup *group = &partitions->groups.items[first + groups[set->classes[c]]];

          if (group->class != set->classes[c])
            continue;
          if (may_write)
            partitions->members.items[group->first_member + group->n_members] = sets->items[i];
          group->n_members++;
        }
      if (may_write)
        *partitions->budget -= set->n_classes / 2;
    }
}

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

  list_members (partitions, sets, groups, first, FALSE);
  for (guint32 g = first; g < partitions->groups.length; g++)
    {
      SwKeyGroup *group = &partitions->groups.items[g];

      group->first_member = partitions->members.length;
      sw_vector_resize (&partitions->members, group->first_member + group->n_members);
      group->n_members = 0;
    }
  list_members (partitions, sets, groups, first, TRUE);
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
  sw_vector_clear (&partitions->groups);
  sw_indices_clear (&partitions->members);
  sw_interner_clear (&partitions->lists);
  sw_indices_clear (&partitions->ends);
}
