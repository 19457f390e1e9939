#include "engine/base/bisect.h"
#include "engine/run/timeline/timeline-private.h"

/* Legs are short where most runs end, so that stepping back is quick. */
#define SHORT_LEG 2048
#define LONG_LEG 32768
/* A step that follows the host's variables is far slower, and its checkpoint far larger. Those legs
 * start short and grow with the position, so that the checkpoints take this many bytes more each
 * time that the run gets e times as long. */
#define EVALUATED_LEG 128
#define EVALUATED_BYTES (8 << 20)
/* A checkpoint takes at most a byte for this many steps. */
#define STEPS_PER_BYTE 40

struct SwTimeline
{
  SwRunSetup setup;
  SwLimits limits;
  SwGuide guide;

  /* These belong to the thread that is scanning. */
  SwRun *run;
  SwConfig follower;

  GMutex lock; /* over what follows */
  GCond has_scanned;
  gboolean is_scanning;
  GPtrArray *checkpoints;
  SwLeg last_leg;
  const SwResult *result;
};

static void
checkpoint_free (gpointer data)
{
  SwCheckpoint *checkpoint = data;

  sw_run_state_clear (&checkpoint->state);
  sw_config_clear (&checkpoint->follower);
  g_free (checkpoint->edges);
  g_free (checkpoint);
}

SwTimeline *
sw_timeline_new (const SwRunSetup *setup, SwMachine *apart)
{
  SwTimeline *timeline = g_atomic_rc_box_new0 (SwTimeline);

  sw_run_setup_copy (&timeline->setup, &timeline->limits, setup);
  timeline->guide.machine = setup->effects->machine;
  timeline->guide.apart = apart != NULL ? sw_machine_ref (apart) : NULL;
  timeline->run = sw_run_new (setup);
  sw_follower_start (&timeline->follower, &timeline->guide, timeline->run->state.config.cs);
  g_mutex_init (&timeline->lock);
  g_cond_init (&timeline->has_scanned);
  timeline->checkpoints = g_ptr_array_new_with_free_func (checkpoint_free);
  return timeline;
}

SwTimeline *
sw_timeline_ref (SwTimeline *timeline)
{
  return g_atomic_rc_box_acquire (timeline);
}

static void
timeline_clear (gpointer data)
{
  SwTimeline *timeline = data;

  g_ptr_array_unref (timeline->checkpoints);
  g_cond_clear (&timeline->has_scanned);
  g_mutex_clear (&timeline->lock);
  sw_config_clear (&timeline->follower);
  sw_run_free (timeline->run);
  g_free (timeline->guide.twins);
  g_clear_pointer (&timeline->guide.apart, sw_machine_unref);
  sw_run_setup_clear (&timeline->setup);
}

void
sw_timeline_unref (SwTimeline *timeline)
{
  g_atomic_rc_box_release_full (timeline, timeline_clear);
}

const SwRunSetup *
sw_timeline_get_setup (const SwTimeline *timeline)
{
  return &timeline->setup;
}

SwGuide *
sw_timeline_get_guide (SwTimeline *timeline)
{
  return &timeline->guide;
}

static guint64
measure_leg (const SwRun *run)
{
  const SwRunState *state = &run->state;
  gsize size = sizeof (SwCheckpoint)
               + (state->config.n_marks + state->lap.n_marks) * sizeof (gint64)
               + (state->askings != NULL ? run->setup.effects->n_choices * sizeof (guint) : 0)
               + sw_variables_get_size (state->config.variables)
               + sw_variables_get_size (state->lap.variables);

  if (state->config.variables != NULL)
    return MAX (EVALUATED_LEG, size * state->position / EVALUATED_BYTES);
  return state->position < SW_FOLLOWED_STEPS ? SHORT_LEG : MAX (LONG_LEG, size * STEPS_PER_BYTE);
}

static SwCheckpoint *
scan_leg (SwTimeline *timeline)
{
  SwCheckpoint *checkpoint = g_new0 (SwCheckpoint, 1);
  SwRun *run = timeline->run;
  SwRunState *state = &run->state;
  guint64 last = state->position + measure_leg (run);
  const SwStep *step;

  state->lowest =
      state->config.ts != SW_NO_OFFSET ? MIN (state->config.ts, state->config.p) : state->config.p;
  sw_run_state_copy (&checkpoint->state, state, timeline->setup.effects);
  sw_config_copy (&checkpoint->follower, &timeline->follower);
  if (timeline->guide.apart != NULL && state->position < SW_FOLLOWED_STEPS)
    {
      if (state->config.variables != NULL)
        checkpoint->edges = g_new (guint32, last - state->position);
      for (guint i = 0; state->position < last && (step = sw_run_step (run)) != NULL; i++)
        {
          sw_follower_follow (&timeline->follower, &timeline->guide, step);
          if (checkpoint->edges != NULL)
            checkpoint->edges[i] = step->edge;
        }
    }
  else
    {
      sw_follower_lose_track (&timeline->follower);
      sw_run_advance (run, last);
    }
  checkpoint->leg = (SwLeg){ checkpoint->state.position, state->position, state->lowest,
                             MAX (state->highest, MAX (state->last_p, state->config.p)) };
  return checkpoint;
}

/* It goes past the position, so that a run that ends there has its result. */
gboolean
sw_timeline_scan (SwTimeline *timeline, guint64 position, GCancellable *cancellable)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&timeline->lock);

  while (timeline->result == NULL && timeline->last_leg.last <= position)
    {
      SwCheckpoint *checkpoint;

      if (g_cancellable_is_cancelled (cancellable))
        return FALSE;
      if (timeline->is_scanning)
        {
          g_cond_wait (&timeline->has_scanned, &timeline->lock);
          continue;
        }
      timeline->is_scanning = TRUE;
      g_mutex_unlock (&timeline->lock);
      checkpoint = scan_leg (timeline);
      g_mutex_lock (&timeline->lock);
      timeline->is_scanning = FALSE;
      g_ptr_array_add (timeline->checkpoints, checkpoint);
      timeline->last_leg = checkpoint->leg;
      timeline->result = sw_run_get_result (timeline->run);
      g_cond_broadcast (&timeline->has_scanned);
    }
  return TRUE;
}

guint64
sw_timeline_get_length (SwTimeline *timeline)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&timeline->lock);

  return timeline->last_leg.last;
}

double
sw_timeline_get_progress (SwTimeline *timeline)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&timeline->lock);
  double length = (double) MAX (timeline->setup.input->length, 1);

  return timeline->result != NULL ? 1 : CLAMP ((double) timeline->last_leg.highest / length, 0, 1);
}

const SwResult *
sw_timeline_get_result (SwTimeline *timeline)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&timeline->lock);

  return timeline->result;
}

const SwCheckpoint *
sw_timeline_get_checkpoint (SwTimeline *timeline, guint index)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&timeline->lock);

  return index < timeline->checkpoints->len ? timeline->checkpoints->pdata[index] : NULL;
}

/* The first leg that begins after the position, or that reaches the offset. */
static guint
bisect (SwTimeline *timeline, guint64 position, gint64 offset)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&timeline->lock);
  const SwCheckpoint *const *all = (const SwCheckpoint *const *) timeline->checkpoints->pdata;

  return SW_BISECT (i, timeline->checkpoints->len,
                    all[i]->leg.first <= position && all[i]->leg.highest < offset);
}

guint
sw_timeline_find_position (SwTimeline *timeline, guint64 position)
{
  guint after = bisect (timeline, position, G_MAXINT64);

  return after > 0 ? after - 1 : 0;
}

guint
sw_timeline_find_offset (SwTimeline *timeline, gint64 offset)
{
  return bisect (timeline, SW_END_POSITION, offset);
}
