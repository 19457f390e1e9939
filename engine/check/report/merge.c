#include "engine/check/report/merge.h"

#include "engine/base/union-find.h"

static guint32
get_root (SwCauses *causes, gconstpointer thing)
{
  gpointer number;

  if (!g_hash_table_lookup_extended (causes->numbers, thing, NULL, &number))
    {
      number = GUINT_TO_POINTER (causes->forest.length);
      g_hash_table_insert (causes->numbers, (gpointer) thing, number);
      sw_vector_push (&causes->forest, GPOINTER_TO_UINT (number));
    }
  return sw_union_find_get_root (causes->forest.items, GPOINTER_TO_UINT (number));
}

void
sw_causes_link (SwCauses *causes, gconstpointer a, gconstpointer b)
{
  guint32 first = get_root (causes, a);
  guint32 second = get_root (causes, b);

  sw_union_find_merge (causes->forest.items, first, second);
}

/* Links the warnings of each group that has too many to tell one by one. */
static void
link_groups (SwCauses *causes, const GPtrArray *warnings)
{
  static const guint most[SW_N_FINDING_GROUPS] = {
    [SW_GROUP_NONE] = G_MAXUINT,    [SW_GROUP_UNUSED_DEFINITIONS] = 3,
    [SW_GROUP_UNUSED_ACTIONS] = 3,  [SW_GROUP_HARMLESS_OVERLAPS] = 4,
    [SW_GROUP_SCANNER_STRAYS] = 10, [SW_GROUP_UNREACHED_STATES] = 5,
    [SW_GROUP_STUCK_STATES] = 5,    [SW_GROUP_CONFLICTS] = 8,
  };
  SwFinding **findings = (SwFinding **) warnings->pdata;
  guint counts[SW_N_FINDING_GROUPS] = { 0 };

  for (guint i = 0; i < warnings->len; i++)
    counts[findings[i]->group]++;
  for (guint i = 0; i < warnings->len; i++)
    if (counts[findings[i]->group] > most[findings[i]->group])
      sw_causes_link (causes, findings[i], &most[findings[i]->group]);
}

/* The greater impact first, then the shorter witness. */
static int
compare_gravity (gconstpointer a, gconstpointer b)
{
  const SwFinding *first = *(SwFinding *const *) a;
  const SwFinding *second = *(SwFinding *const *) b;
  guint lengths[] = { first->witness != NULL ? first->witness->length : G_MAXUINT,
                      second->witness != NULL ? second->witness->length : G_MAXUINT };

  if (first->impact != second->impact)
    return first->impact > second->impact ? -1 : 1;
  if (lengths[0] != lengths[1])
    return lengths[0] < lengths[1] ? -1 : 1;
  return sw_finding_compare (first, second);
}

void
sw_merge_findings (const GPtrArray *findings, SwCauses *causes)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new ();
  g_autoptr (GHashTable) heads = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < findings->len; i++)
    if (((SwFinding *) findings->pdata[i])->severity == SW_SEVERITY_WARNING)
      g_ptr_array_add (warnings, findings->pdata[i]);
  link_groups (causes, warnings);
  g_ptr_array_sort (warnings, compare_gravity);
  for (guint i = 0; i < warnings->len; i++)
    {
      SwFinding *finding = warnings->pdata[i];
      gpointer root = GUINT_TO_POINTER (get_root (causes, finding));
      SwFinding *head = g_hash_table_lookup (heads, root);

      if (head == NULL)
        {
          g_hash_table_insert (heads, root, finding);
          continue;
        }
      sw_finding_add_place (head, finding->span, g_strdup (finding->message));
      finding->severity = SW_SEVERITY_NOTE;
    }
}
