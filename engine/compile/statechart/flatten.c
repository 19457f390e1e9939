#include "engine/compile/statechart/flatten.h"

#include "engine/compile/statechart/exploration.h"

/* The innermost vertex that holds both. */
static const SwVertex *
find_common_ancestor (const SwVertex *a, const SwVertex *b)
{
  while (!sw_vertex_contains (a, b))
    a = a->parent;
  return a;
}

/* Leaves the list empty unless the entry names states that can be active together. */
static void
find_entry (const SwStatechart *chart, const char *entry, SwIndices *found)
{
  g_autofree SwFlatVertex *vertices = g_new (SwFlatVertex, chart->n_vertices);

  for (guint32 i = 0; i < chart->n_vertices; i++)
    vertices[i].name = sw_vertex_get_label (chart->vertices[i]);
  sw_flattening_find_vertices (
      &(SwFlattening){ .vertices = vertices, .n_vertices = chart->n_vertices }, entry, found);
  for (guint32 i = 0; i < found->length; i++)
    for (guint32 j = 0; j < i; j++)
      {
        const SwVertex *a = chart->vertices[found->items[i]], *b = chart->vertices[found->items[j]];
        const SwVertex *common = find_common_ancestor (a, b);

        if (common != a && common != b && common->kind != SW_VERTEX_PARALLEL)
          found->length = 0;
      }
}

SwMachine *
sw_flatten (const SwStatechart *chart, const SwBuildOptions *options, gboolean reject_unmatched,
            const char *entry, GPtrArray *diagnostics)
{
  g_auto (SwExploration) exploration = { chart, reject_unmatched, options->limits,
                                         options->cancellable, .diagnostics = diagnostics };
  g_auto (SwIndices) vertices = { 0 };

  if (entry != NULL)
    find_entry (chart, entry, &vertices);
  if (!sw_explore_statechart (&exploration, sw_indices_as_list (&vertices)))
    return NULL;
  return sw_exploration_assemble (&exploration, options->origins == SW_ORIGINS_APART);
}
