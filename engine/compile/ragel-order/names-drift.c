/* Ragel lists names and epsilon transitions in one pass, and takes them off those lists in order as
 * it builds. It does not build the operand of {0}, so what follows gets the operand's. */
#include "engine/compile/ragel/names.h"

#include <glib/gi18n-lib.h>

static gboolean
matters (const SwName *name)
{
  return name->is_entry || name->n_refs > 0 || name->kind == SW_NAME_JOIN;
}

/* The children of a name get, in order, the children of the name that it is taken for. Ragel
 * crashes if those run out. */
static gboolean
pair_names (const SwNames *names, guint32 *taken_for)
{
  const SwName *all = names->all.items;
  g_autofree guint32 *next_child = g_new (guint32, names->all.length);

  for (guint32 i = 0; i < names->all.length; i++)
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

void
sw_names_drift (SwNames *names, const SwIndices *all_epsilons, SwSpan zero_count)
{
  g_autofree guint32 *taken_for = g_new (guint32, names->all.length);
  SwName *all = names->all.items;
  gboolean has_effect = FALSE;

  if (!pair_names (names, taken_for))
    return;
  for (guint32 i = 0; i < names->all.length; i++)
    {
      all[i].taken_for = taken_for[i];
      has_effect |= taken_for[i] != i && (matters (&all[i]) || matters (&all[taken_for[i]]));
    }
  for (guint32 i = 0; i < names->epsilons.length; i++)
    {
      has_effect |= names->epsilons.items[i] != all_epsilons->items[i];
      names->epsilons.items[i] = all_epsilons->items[i];
    }
  if (has_effect)
    sw_store_report (names->store, SW_SEVERITY_WARNING, SW_CAUSE_QUIRK, zero_count, "%s",
                     _ ("after a count of zero, Ragel gives later labels and epsilon transitions "
                        "the wrong states; write “zlen” instead"));
}
