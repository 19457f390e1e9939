#include "ui/chart/progress.h"

static guint8
get_mark (const SwCoverage *coverage, SwGoal goal, guint32 index)
{
  SwCover cover = sw_coverage_get (coverage, goal, index);

  if (cover == SW_COVER_UNREACHABLE)
    return 0;
  return cover == SW_COVER_COVERED ? SW_MARK_COVERED : SW_MARK_UNCOVERED;
}

void
sw_overlay_show_coverage (SwOverlay *overlay, const SwCoverage *coverage)
{
  sw_overlay_clear_marks (overlay, SW_MARK_COVERED | SW_MARK_UNCOVERED);
  for (guint32 i = 0; coverage != NULL && i < overlay->n_states; i++)
    {
      overlay->state_marks[i] |= get_mark (coverage, SW_GOAL_STATE, i);
      overlay->eof_marks[i] |= get_mark (coverage, SW_GOAL_EOF, i);
    }
  for (guint32 i = 0; coverage != NULL && i < overlay->n_edges; i++)
    overlay->edge_marks[i] |= get_mark (coverage, SW_GOAL_EDGE, i);
}
