#include "engine/compile/ragel-order/zero-count.h"

static gboolean
matters (const SwNameNode *name)
{
  return name->is_entry || name->n_refs > 0 || name->kind == SW_NAME_JOIN;
}

/* The children of a name get, in order, the children of the name that it is taken for. Ragel
 * crashes if those run out. */
static gboolean
pair_names (const SwNameNode *all, guint32 n_names, guint32 *taken_for)
{
  g_autofree guint32 *next_child = g_new (guint32, n_names);

  for (guint32 i = 0; i < n_names; i++)
    {
      guint32 parent = all[i].parent;

      taken_for[i] = i;
      if (parent != SW_NONE && !all[i].is_skipped)
        {
          if (next_child[parent] == all[taken_for[parent]].end)
            return FALSE;
          taken_for[i] = next_child[parent];
          next_child[parent] = all[taken_for[i]].end;
        }
      next_child[i] = taken_for[i] + 1;
    }
  return TRUE;
}

gboolean
sw_shift_names (SwNameNode *all, guint32 n_names, SwIndices *epsilons,
                const SwIndices *all_epsilons)
{
  g_autofree guint32 *taken_for = g_new (guint32, n_names);
  gboolean has_effect = FALSE;

  if (!pair_names (all, n_names, taken_for))
    return FALSE;
  for (guint32 i = 0; i < n_names; i++)
    {
      all[i].taken_for = taken_for[i];
      has_effect |= taken_for[i] != i && (matters (&all[i]) || matters (&all[taken_for[i]]));
    }
  for (guint32 i = 0; i < epsilons->length; i++)
    {
      has_effect |= epsilons->items[i] != all_epsilons->items[i];
      epsilons->items[i] = all_epsilons->items[i];
    }
  return has_effect;
}
