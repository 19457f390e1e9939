#include "engine/syntax/statechart.h"

void
sw_statechart_free (SwStatechart *chart)
{
  sw_source_unref (chart->source);
  sw_arena_free (chart->arena);
  g_free (chart);
}

guint
sw_statechart_count_states (const SwStatechart *chart)
{
  guint n = 0;

  for (guint32 i = 1; i < chart->n_vertices; i++)
    n += chart->vertices[i]->name != NULL && !sw_vertex_is_pseudostate (chart->vertices[i]);
  return n;
}

const char *
sw_vertex_get_label (const SwVertex *vertex)
{
  static const char *const signs[] = {
    [SW_VERTEX_STATE] = "[state]",   [SW_VERTEX_PARALLEL] = "[parallel]",
    [SW_VERTEX_FINAL] = "[*]",       [SW_VERTEX_INITIAL] = "[initial]",
    [SW_VERTEX_HISTORY] = "[H]",     [SW_VERTEX_DEEP_HISTORY] = "[H*]",
    [SW_VERTEX_CHOICE] = "[choice]", [SW_VERTEX_FORK] = "[fork]",
    [SW_VERTEX_JOIN] = "[join]",
  };

  if (vertex->name != NULL)
    return vertex->name;
  return vertex->title != NULL ? vertex->title : signs[vertex->kind];
}
