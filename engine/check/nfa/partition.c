#include "engine/check/nfa/partition.h"

/* For each class, a hash of which sets hold it; 0 if none does. */
static guint64 *
sign_classes (const SwKeySets *keys, const SwIndices *sets, gint64 *budget)
{
  guint64 *signatures = g_new0 (guint64, keys->samples.length);

  for (guint32 i = 0; i < sets->length; i++)
    {
      const SwKeys *set = &keys->sets.items[sets->items[i]];

      for (guint32 c = 0; c < set->n_classes; c++)
        signatures[set->classes[c]] = sw_hash_mix (signatures[set->classes[c]], i + 1) | 1;
      *budget -= set->n_classes / 2;
    }
  *budget -= keys->samples.length;
  return signatures;
}

/* With may_write off, it only counts each group's members. */
static void
list_members (SwPartitions *partitions, const SwKeySets *keys, const SwIndices *sets,
              const guint32 *leaders, gboolean may_write)
{
  for (guint32 i = 0; i < sets->length; i++)
    {
      const SwKeys *set = &keys->sets.items[sets->items[i]];

      for (guint32 c = 0; c < set->n_classes; c++)
        if (leaders[set->classes[c]] != 0)
          {
            SwKeyGroup *group = &partitions->groups.items[leaders[set->classes[c]] - 1];

            if (may_write)
              partitions->members.items[group->first_member + group->n_members] = i;
            group->n_members++;
          }
    }
}

static void
add_partition (SwPartitions *partitions, const SwKeySets *keys, const SwIndices *sets,
               gboolean singly, gint64 *budget)
{
  g_autofree guint64 *signatures = sign_classes (keys, sets, budget);
  g_autofree guint32 *leaders = g_new0 (guint32, keys->samples.length);
  g_auto (SwInterner) numbers = { 0 };
  guint32 first = partitions->groups.length;

  for (guint32 c = 0; c < keys->samples.length; c++)
    {
      guint32 words[] = { signatures[c] >> 32, (guint32) signatures[c], singly ? c : 0 };
      guint32 group;

      if (signatures[c] == 0 && !singly)
        continue;
      group = first + sw_interner_add (&numbers, words, G_N_ELEMENTS (words));
      if (group == partitions->groups.length)
        {
          sw_vector_push (&partitions->groups, (SwKeyGroup){ .class = c });
          leaders[c] = group + 1;
        }
      partitions->groups.items[group].n_classes++;
    }

  list_members (partitions, keys, sets, leaders, FALSE);
  for (guint32 g = first; g < partitions->groups.length; g++)
    {
      SwKeyGroup *group = &partitions->groups.items[g];

      group->first_member = partitions->members.length;
      sw_vector_resize (&partitions->members, group->first_member + group->n_members);
      group->n_members = 0;
    }
  list_members (partitions, keys, sets, leaders, TRUE);
  sw_vector_push (&partitions->ends, partitions->groups.length);
}

guint32
sw_partitions_get (SwPartitions *partitions, const SwKeySets *keys, const SwIndices *sets,
                   gboolean singly, guint32 *n_groups, gint64 *budget)
{
  guint32 number = sw_interner_add (&partitions->lists, sets->items, sets->length);
  guint32 first = number > 0 ? partitions->ends.items[number - 1] : 0;

  if (number == partitions->ends.length)
    add_partition (partitions, keys, sets, singly, budget);
  *n_groups = partitions->ends.items[number] - first;
  return first;
}

void
sw_partitions_clear (SwPartitions *partitions)
{
  sw_vector_clear (&partitions->groups);
  sw_indices_clear (&partitions->members);
  sw_interner_clear (&partitions->lists);
  sw_indices_clear (&partitions->ends);
}
