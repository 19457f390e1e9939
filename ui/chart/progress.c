#include "ui/chart/progress.h"

#define MAX_PATH_STEPS 4000

static gboolean
is_failure (const SwMachine *machine, guint32 state)
{
  return state == SW_NONE || state == machine->error;
}

static void
show_path (SwOverlay *overlay, SwCursor *cursor, const SwMachine *machine)
{
  g_autofree guint8 *taken = g_malloc0 (machine->n_edges + 1);

  sw_cursor_mark_path (cursor, MAX_PATH_STEPS, taken);
  for (guint32 i = 0; i < machine->n_edges; i++)
    if (taken[i])
      {
        overlay->edge_marks[i] |= SW_MARK_VISITED;
        overlay->state_marks[machine->edges[i].source] |= SW_MARK_VISITED;
        overlay->state_marks[machine->edges[i].target] |= SW_MARK_VISITED;
      }
}

void
sw_overlay_show_position (SwOverlay *overlay, SwCursor *cursor)
{
  const SwMachine *machine;
  const SwStep *step;
  guint32 arrival;
  guint32 cs;

  overlay->state = overlay->edge = overlay->jump_from = overlay->failed_in = overlay->eof_in =
      SW_NONE;
  sw_overlay_clear_marks (overlay, SW_MARK_VISITED);
  if (cursor == NULL)
    return;

  machine = sw_timeline_get_setup (sw_cursor_get_timeline (cursor))->effects->machine;
  g_return_if_fail (machine->n_states == overlay->n_states && machine->n_edges == overlay->n_edges);
  cs = sw_cursor_get_config (cursor)->cs;
  step = sw_cursor_get_step (cursor);
  if (!is_failure (machine, cs))
    overlay->state = cs;
  if (step == NULL)
    return;

  /* The last state that the step was in, before any jump and any failure. */
  arrival = is_failure (machine, step->target) ? step->cs : step->target;
  overlay->edge = step->edge;
  overlay->key = step->key;
  if (step->is_eof && step->edge == SW_NONE)
    overlay->eof_in = step->cs;
  if (is_failure (machine, step->target) || is_failure (machine, cs))
    overlay->failed_in = arrival;
  if (!is_failure (machine, cs) && cs != step->target)
    overlay->jump_from = arrival;
  show_path (overlay, cursor, machine);
}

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
