#include "engine/syntax/statechart.h"

void
sw_statechart_free (SwStatechart *chart)
{
  sw_source_unref (chart->source);
  sw_arena_free (chart->arena);
  g_free (chart);
}
