#include "ui/chart/states/layered-private.h"

#define MAX_LOOSE_NODES 20

/* Takes the groups, which may be NULL. */
static void
break_apart (SwLayeredChart *chart, guint *groups)
{
  if (groups == NULL)
    return;
  sw_layered_chart_break (chart, groups);
  sw_layered_chart_set_text (chart);
  g_free (groups);
}

SwLayeredChart *
sw_layered_chart_new (const SwChartSummary *summary)
{
  SwLayeredChart *chart = g_new0 (SwLayeredChart, 1);

  chart->summary = summary;
  chart->contents = summary->contents;
  chart->is_tight = summary->nodes.length > MAX_LOOSE_NODES && chart->contents->max_width == 0;
  chart->arena = sw_arena_new ();
  sw_layered_chart_connect (chart);
  sw_layered_chart_rank (chart);
  sw_layered_chart_set_text (chart);
  if (chart->contents->max_width > 0)
    {
      break_apart (chart, sw_layered_chart_find_path_lines (chart));
      return chart;
    }
  if (sw_layered_chart_is_too_tall (chart))
    break_apart (chart, sw_layered_chart_find_subtrees (chart));
  break_apart (chart, sw_layered_chart_find_lines (chart));
  return chart;
}

void
sw_layered_chart_free (SwLayeredChart *chart)
{
  sw_vector_clear (&chart->connectors);
  sw_vector_clear (&chart->first_ranks);
  sw_vector_clear (&chart->piece_sections);
  sw_arena_free (chart->arena);
  g_free (chart);
}
