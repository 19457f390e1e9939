/* A place in a timeline: a run of its own, restored from the checkpoints. */
#include "engine/run/timeline-private.h"

/* The steps in which a follower that has lost track may find it again before it is asked. */
#define RUN_UP 2048

SwCursor *
sw_cursor_new (SwTimeline *timeline)
{
  SwCursor *cursor = g_new0 (SwCursor, 1);

  cursor->timeline = sw_timeline_ref (timeline);
  cursor->guide = sw_timeline_get_guide (timeline);
  cursor->run = sw_run_new (sw_timeline_get_setup (timeline));
  sw_follower_start (&cursor->follower, cursor->guide, cursor->run->state.config.cs);
  return cursor;
}

void
sw_cursor_free (SwCursor *cursor)
{
  while (cursor != NULL)
    {
      SwCursor *scout = cursor->scout;

      sw_config_clear (&cursor->follower);
      sw_run_free (cursor->run);
      sw_timeline_unref (cursor->timeline);
      g_free (cursor);
      cursor = scout;
    }
}

SwTimeline *
sw_cursor_get_timeline (const SwCursor *cursor)
{
  return cursor->timeline;
}

SwCursor *
sw_cursor_get_scout (SwCursor *cursor)
{
  if (cursor->scout == NULL)
    cursor->scout = sw_cursor_new (cursor->timeline);
  return cursor->scout;
}

gboolean
sw_cursor_step (SwCursor *cursor)
{
  const SwStep *step = sw_run_step (cursor->run);

  if (step == NULL)
    return FALSE;
  cursor->step = step;
  cursor->previous_origins = cursor->origins;
  cursor->origins = sw_follower_follow (&cursor->follower, cursor->guide, step);
  /* A recording can put the machine in another state between two steps. */
  if (step->next != cursor->run->state.config.cs)
    sw_follower_lose_track (&cursor->follower);
  return TRUE;
}

static void
restore (SwCursor *cursor, const SwCheckpoint *checkpoint)
{
  sw_run_restore (cursor->run, &checkpoint->state);
  sw_config_copy (&cursor->follower, &checkpoint->follower);
  cursor->step = NULL;
  cursor->origins = cursor->previous_origins = (SwList){ 0 };
}

void
sw_cursor_seek (SwCursor *cursor, guint64 position)
{
  SwTimeline *timeline = cursor->timeline;
  SwRunState *state = &cursor->run->state;
  const SwResult *result = sw_timeline_get_result (timeline);
  guint64 length = sw_timeline_get_length (timeline);
  guint64 target = MIN (position, length);
  gboolean is_followed = cursor->guide->apart != NULL && target <= SW_FOLLOWED_STEPS;
  guint64 run_up = is_followed || cursor->guide->apart == NULL ? 2 : RUN_UP;
  guint64 start = target > run_up ? target - run_up : 0;

  if (target < state->position || start > state->position)
    {
      const SwCheckpoint *checkpoint =
          sw_timeline_get_checkpoint (timeline, sw_timeline_find_position (timeline, start));

      if (target < state->position || checkpoint->leg.first > state->position)
        restore (cursor, checkpoint);
      if (!is_followed && start > state->position)
        {
          sw_follower_lose_track (&cursor->follower);
          sw_run_advance (cursor->run, start);
        }
    }
  while (state->position < target && sw_cursor_step (cursor))
    continue;
  if (result != NULL && state->position == result->n_steps)
    state->config.stop = result->stop;
}

void
sw_cursor_seek_offset (SwCursor *cursor, gint64 offset)
{
  const SwCheckpoint *checkpoint = sw_timeline_get_checkpoint (
      cursor->timeline, sw_timeline_find_offset (cursor->timeline, offset));
  const SwRunState *state = &cursor->run->state;

  sw_cursor_seek (cursor, checkpoint != NULL ? checkpoint->leg.first : SW_END_POSITION);
  while (checkpoint != NULL && state->config.p < offset && state->position < checkpoint->leg.last
         && sw_cursor_step (cursor))
    continue;
  sw_cursor_seek (cursor, state->position);
}

guint64
sw_cursor_get_position (const SwCursor *cursor)
{
  return cursor->run->state.position;
}

const SwConfig *
sw_cursor_get_config (const SwCursor *cursor)
{
  return &cursor->run->state.config;
}

const SwStep *
sw_cursor_get_step (const SwCursor *cursor)
{
  return cursor->step;
}

SwList
sw_cursor_get_origins (const SwCursor *cursor)
{
  return cursor->origins;
}

guint32
sw_cursor_get_rule (const SwCursor *cursor)
{
  return sw_origins_find_rule (cursor->guide->machine, cursor->origins);
}

gboolean
sw_cursor_is_at_end (const SwCursor *cursor)
{
  const SwResult *result = sw_timeline_get_result (cursor->timeline);

  return result != NULL && sw_cursor_get_position (cursor) == result->n_steps;
}

void
sw_cursor_mark_path (SwCursor *cursor, guint64 max_steps, guint8 *taken)
{
  SwCursor *scout = sw_cursor_get_scout (cursor);
  guint64 position = sw_cursor_get_position (cursor);

  sw_cursor_seek (scout, position - MIN (position, max_steps));
  while (sw_cursor_get_position (scout) < position && sw_cursor_step (scout))
    if (scout->step->edge != SW_NONE)
      taken[scout->step->edge] = 1;
}
