/* One warning for each cause. Nothing is hidden: the gravest of the warnings that share a cause
 * lists the others as its further places, and they stay in the report as notes. */
#include "engine/check/checker.h"

/* The links are a forest, in which a root leads to itself. */
static gconstpointer
find_root (GHashTable *links, gconstpointer thing)
{
  gconstpointer parent;

  while ((parent = g_hash_table_lookup (links, thing)) != NULL && parent != thing)
    {
      gconstpointer above = g_hash_table_lookup (links, parent);

      g_hash_table_insert (links, (gpointer) thing, (gpointer) above);
      thing = above;
    }
  return thing;
}

void
sw_checker_link (SwChecker *checker, gconstpointer a, gconstpointer b)
{
  gpointer root = (gpointer) find_root (checker->links, b);

  g_hash_table_insert (checker->links, (gpointer) find_root (checker->links, a), root);
  g_hash_table_insert (checker->links, root, root);
}

gboolean
sw_checker_is_linked (const SwChecker *checker, gconstpointer thing)
{
  return g_hash_table_contains (checker->links, thing);
}

/* Links the warnings of each habit that has too many to tell one by one. */
static void
link_habits (SwChecker *checker, const GPtrArray *warnings)
{
  static const guint most[SW_N_HABITS] = {
    [SW_HABIT_NONE] = G_MAXUINT,  [SW_HABIT_SPARE_DEFINITIONS] = 3, [SW_HABIT_SPARE_ACTIONS] = 3,
    [SW_HABIT_IDLE_OVERLAPS] = 4, [SW_HABIT_SPECULATION] = 10,
  };
  SwFinding **findings = (SwFinding **) warnings->pdata;
  guint counts[SW_N_HABITS] = { 0 };

  for (guint i = 0; i < warnings->len; i++)
    counts[findings[i]->habit]++;
  for (guint i = 0; i < warnings->len; i++)
    if (counts[findings[i]->habit] > most[findings[i]->habit])
      sw_checker_link (checker, findings[i], &most[findings[i]->habit]);
}

/* The graver effect first, then what has the shorter proof. */
static int
compare_gravity (gconstpointer a, gconstpointer b)
{
  const SwFinding *first = *(SwFinding *const *) a;
  const SwFinding *second = *(SwFinding *const *) b;
  guint lengths[] = { first->witness != NULL ? first->witness->length : G_MAXUINT,
                      second->witness != NULL ? second->witness->length : G_MAXUINT };

  if (first->harm != second->harm)
    return first->harm > second->harm ? -1 : 1;
  if (lengths[0] != lengths[1])
    return lengths[0] < lengths[1] ? -1 : 1;
  return sw_finding_compare (first, second);
}

void
sw_merge_findings (SwChecker *checker)
{
  const GPtrArray *findings = checker->report->findings;
  g_autoptr (GPtrArray) warnings = g_ptr_array_new ();
  g_autoptr (GHashTable) heads = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < findings->len; i++)
    if (((SwFinding *) findings->pdata[i])->severity == SW_SEVERITY_WARNING)
      g_ptr_array_add (warnings, findings->pdata[i]);
  link_habits (checker, warnings);
  g_ptr_array_sort (warnings, compare_gravity);
  for (guint i = 0; i < warnings->len; i++)
    {
      SwFinding *finding = warnings->pdata[i];
      gconstpointer root = find_root (checker->links, finding);
      SwFinding *head = g_hash_table_lookup (heads, root);

      if (head == NULL)
        {
          g_hash_table_insert (heads, (gpointer) root, finding);
          continue;
        }
      sw_finding_add_place (head, finding->span, g_strdup (finding->message));
      finding->severity = SW_SEVERITY_NOTE;
    }
}
