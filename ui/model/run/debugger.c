#include "ui/model/run/debugger.h"

#include "ui/model/base/job.h"
#include "ui/model/base/signals.h"

#define DEFAULT_SPEED 3

struct _SwDebugger
{
  GObject parent_instance;

  SwRunner *runner;
  SwBreakpoints *breakpoints;
  SwCursor *cursor;
  SwCompilation *compilation; /* the cursor's, to which the indices of a hit belong */

  /* The position that the user asked for. It is kept while an edit makes the run shorter. */
  guint64 wanted;
  gint64 wanted_offset;  /* an input offset to seek instead, or SW_NO_OFFSET */
  gboolean is_user_move; /* and so emits "stepped" */
  gboolean is_for_new_input;
  gboolean is_typing;     /* while the runner is told of it */
  gboolean is_following;  /* and so emits "followed" */
  gboolean is_resuming;   /* it continues once the new timeline is there */
  gboolean is_continuing; /* the last move was Continue or Last, not a single step */

  SwBreakpoint hit;
  gboolean has_hit;
  SwJob *running;
  guint play_id;
  guint speed;
};

G_DEFINE_FINAL_TYPE (SwDebugger, sw_debugger, G_TYPE_OBJECT)

/* Moves as near to the wanted position as has been scanned. */
static void
seek_wanted (SwDebugger *self)
{
  if (self->cursor == NULL)
    return;

  if (self->wanted_offset == SW_NO_OFFSET)
    sw_cursor_seek (self->cursor, self->wanted);
  else
    {
      sw_cursor_seek_offset (self->cursor, self->wanted_offset);
      self->wanted = sw_cursor_get_position (self->cursor);
      if (!sw_runner_is_opening (self->runner)
          && (sw_cursor_get_config (self->cursor)->p >= self->wanted_offset
              || sw_cursor_is_at_end (self->cursor)))
        self->wanted_offset = SW_NO_OFFSET;
    }

  gboolean is_user_move = self->is_user_move;
  gboolean is_following = self->is_following;
  if (!sw_runner_is_opening (self->runner))
    self->is_user_move = self->is_following = FALSE;
  g_signal_emit_by_name (self, "moved");
  if (is_user_move)
    g_signal_emit_by_name (self, "stepped");
  else if (is_following)
    g_signal_emit_by_name (self, "followed");
}

static void
stop_running (SwDebugger *self)
{
  self->is_resuming = FALSE;
  if (self->running == NULL)
    return;
  sw_job_cancel (&self->running);
  g_signal_emit_by_name (self, "running-changed");
}

static void
go (SwDebugger *self, guint64 position, gint64 offset, const SwBreakpoint *hit)
{
  stop_running (self);
  self->has_hit = hit != NULL;
  if (hit != NULL)
    self->hit = *hit;
  self->wanted = position;
  self->wanted_offset = offset;
  self->is_user_move = TRUE;
  self->is_for_new_input = FALSE;
  if (self->cursor != NULL
      && (offset != SW_NO_OFFSET
          || position > sw_timeline_get_length (sw_cursor_get_timeline (self->cursor))))
    sw_runner_scan (self->runner);
  seek_wanted (self);
}

void
sw_debugger_seek (SwDebugger *self, guint64 position)
{
  sw_debugger_set_playing (self, FALSE);
  self->is_continuing = position == SW_END_POSITION;
  go (self, position, SW_NO_OFFSET, NULL);
}

void
sw_debugger_seek_offset (SwDebugger *self, gint64 offset)
{
  sw_debugger_set_playing (self, FALSE);
  self->is_continuing = FALSE;
  go (self, 0, MAX (offset, 0), NULL);
}

void
sw_debugger_step (SwDebugger *self, int steps)
{
  guint64 position = sw_debugger_get_position (self);
  if (steps < 0)
    sw_debugger_seek (self, position - MIN (position, (guint64) -steps));
  else if (!sw_debugger_is_at_end (self) || sw_runner_is_opening (self->runner))
    sw_debugger_seek (self, position + steps);
}

/* Running until something happens */

typedef struct
{
  SwTimeline *timeline;
  guint64 position; /* where it starts, and then where it ended */
  SwUntil goal;
  gboolean backwards;
  GArray *breakpoints;
  int hit; /* the one of those that ended it, or -1 */
} UntilJob;

static void
until_job_free (gpointer data)
{
  UntilJob *job = data;
  sw_timeline_unref (job->timeline);
  g_array_unref (job->breakpoints);
  g_free (job);
}

static void
until_job_work (gpointer data, GCancellable *cancellable)
{
  UntilJob *job = data;
  g_autoptr (SwCursor) cursor = sw_cursor_new (job->timeline);

  sw_timeline_scan (job->timeline, job->position, cancellable);
  sw_cursor_seek (cursor, job->position);
  job->hit = sw_cursor_run_until (cursor, job->goal, job->backwards,
                                  (const SwBreakpoint *) job->breakpoints->data,
                                  job->breakpoints->len, cancellable);
  job->position = sw_cursor_get_position (cursor);
}

static void
until_job_done (gpointer self, gpointer data)
{
  UntilJob *job = data;

  g_signal_emit_by_name (self, "running-changed");
  go (self, job->position, SW_NO_OFFSET,
      job->hit >= 0 ? &g_array_index (job->breakpoints, SwBreakpoint, job->hit) : NULL);
  until_job_free (job);
}

/* Takes the breakpoints. */
static void
start_running (SwDebugger *self, guint64 from, SwUntil goal, gboolean backwards,
               GArray *breakpoints)
{
  static const SwJobType type = { until_job_work, until_job_done, until_job_free };
  UntilJob *job = g_new (UntilJob, 1);
  *job = (UntilJob){
    sw_timeline_ref (sw_cursor_get_timeline (self->cursor)), from, goal, backwards, breakpoints, -1
  };

  sw_debugger_set_playing (self, FALSE);
  stop_running (self);
  self->is_continuing = goal == SW_UNTIL_BREAKPOINT && !backwards;
  sw_job_start (&self->running, &type, job, self, 0);
  g_signal_emit_by_name (self, "running-changed");
}

static GArray *
list_breakpoints (SwDebugger *self)
{
  return sw_breakpoints_resolve (self->breakpoints, sw_runner_get_machine (self->runner),
                                 sw_runner_get_compilation (self->runner));
}

void
sw_debugger_run_until (SwDebugger *self, SwUntil goal, gboolean backwards)
{
  if (self->cursor == NULL)
    return;

  if (goal == SW_UNTIL_BREAKPOINT && !backwards && sw_debugger_is_at_end (self)
      && sw_stop_is_pause (sw_runner_get_result (self->runner)->stop))
    {
      self->wanted = sw_debugger_get_position (self);
      if (!self->is_resuming)
        sw_runner_resume (self->runner);
      self->is_resuming = TRUE;
      return;
    }
  start_running (self, sw_debugger_get_position (self), goal, backwards, list_breakpoints (self));
}

void
sw_debugger_proceed (SwDebugger *self)
{
  guint64 position = sw_debugger_get_position (self);

  if (self->is_continuing)
    {
      self->wanted = position;
      self->is_resuming = TRUE;
    }
  else
    sw_debugger_seek (self, position + 1);
}

void
sw_debugger_find_error (SwDebugger *self)
{
  if (self->cursor == NULL)
    return;

  GArray *breakpoints = g_array_new (FALSE, FALSE, sizeof (SwBreakpoint));
  SwBreakpoint error = { SW_BREAK_ERROR, 0 };
  g_array_append_val (breakpoints, error);
  start_running (self, 0, SW_UNTIL_BREAKPOINT, FALSE, breakpoints);
}

/* Playing */

static gboolean
on_play_tick (gpointer user_data)
{
  SwDebugger *self = user_data;
  g_autoptr (GArray) breakpoints = list_breakpoints (self);

  sw_cursor_seek (self->cursor, sw_debugger_get_position (self) + 1);
  int hit = sw_cursor_find_breakpoint (self->cursor, (const SwBreakpoint *) breakpoints->data,
                                       breakpoints->len);
  go (self, sw_debugger_get_position (self), SW_NO_OFFSET,
      hit >= 0 ? &g_array_index (breakpoints, SwBreakpoint, hit) : NULL);
  if (hit >= 0 || sw_debugger_is_at_end (self))
    sw_debugger_set_playing (self, FALSE);
  return G_SOURCE_CONTINUE;
}

static void
start_ticking (SwDebugger *self)
{
  /* Below the priority of painting, so that every step is seen. */
  g_clear_handle_id (&self->play_id, g_source_remove);
  self->play_id =
      g_timeout_add_full (G_PRIORITY_DEFAULT_IDLE, 1000 / self->speed, on_play_tick, self, NULL);
}

void
sw_debugger_set_playing (SwDebugger *self, gboolean playing)
{
  if (playing == sw_debugger_get_playing (self) || self->cursor == NULL)
    return;

  g_clear_handle_id (&self->play_id, g_source_remove);
  if (playing)
    {
      if (sw_debugger_is_at_end (self))
        go (self, 0, SW_NO_OFFSET, NULL);
      self->is_continuing = FALSE;
      start_ticking (self);
    }
  g_signal_emit_by_name (self, "playing-changed");
}

void
sw_debugger_set_speed (SwDebugger *self, guint steps_per_second)
{
  self->speed = CLAMP (steps_per_second, 1, 1000);
  if (sw_debugger_get_playing (self))
    start_ticking (self);
}

void
sw_debugger_stop (SwDebugger *self)
{
  sw_debugger_set_playing (self, FALSE);
  stop_running (self);
  self->wanted = sw_debugger_get_position (self);
  self->wanted_offset = SW_NO_OFFSET;
}

/* Following the runner */

static void
on_input_changed (SwDebugger *self)
{
  /* Someone who types at either end of a run has no place in it to keep, and watches the machine
   * take each key. */
  gboolean follows_typing = sw_runner_get_source (self->runner)->kind <= SW_INPUT_KEYS
                            && (sw_debugger_is_at_end (self)
                                || (self->is_typing && sw_debugger_get_position (self) == 0));

  sw_debugger_stop (self);
  self->has_hit = FALSE;
  self->is_for_new_input = TRUE;
  self->is_following = follows_typing && self->is_typing;
  if (follows_typing)
    self->wanted = SW_END_POSITION;
}

void
sw_debugger_type (SwDebugger *self, SwInputKind kind, const char *text)
{
  self->is_typing = TRUE;
  sw_runner_set_input (self->runner, kind, text);
  self->is_typing = FALSE;
}

static void
on_replaced (SwDebugger *self)
{
  gboolean was_resuming = self->is_resuming;
  SwCompilation *compilation = sw_runner_get_compilation (self->runner);

  if (compilation != self->compilation)
    {
      stop_running (self);
      self->has_hit = FALSE;
      g_clear_pointer (&self->compilation, sw_compilation_unref);
      self->compilation = sw_compilation_ref (compilation);
    }
  g_clear_pointer (&self->cursor, sw_cursor_free);
  self->cursor = sw_cursor_new (sw_runner_get_timeline (self->runner));
  seek_wanted (self);
  if (self->is_for_new_input && sw_runner_get_result (self->runner) != NULL)
    self->wanted = sw_debugger_get_position (self);
  self->is_for_new_input = FALSE;
  if (was_resuming)
    start_running (self, self->wanted, SW_UNTIL_BREAKPOINT, FALSE, list_breakpoints (self));
}

static void
on_scanned (SwDebugger *self)
{
  if (self->cursor != NULL
      && (self->wanted_offset != SW_NO_OFFSET || self->wanted > sw_debugger_get_position (self)))
    seek_wanted (self);
}

SwCursor *
sw_debugger_get_cursor (SwDebugger *self)
{
  return self->cursor;
}

guint64
sw_debugger_get_position (SwDebugger *self)
{
  return self->cursor != NULL ? sw_cursor_get_position (self->cursor) : 0;
}

gboolean
sw_debugger_is_at_end (SwDebugger *self)
{
  return self->cursor != NULL && sw_cursor_is_at_end (self->cursor);
}

const SwChoice *
sw_debugger_get_choice (SwDebugger *self)
{
  if (!sw_debugger_is_at_end (self))
    return NULL;

  SwTimeline *timeline = sw_cursor_get_timeline (self->cursor);
  guint32 choice = sw_timeline_get_result (timeline)->choice;
  return choice != SW_NONE ? &sw_timeline_get_setup (timeline)->effects->choices[choice] : NULL;
}

const SwBreakpoint *
sw_debugger_get_hit (SwDebugger *self)
{
  return self->has_hit ? &self->hit : NULL;
}

gboolean
sw_debugger_is_running (SwDebugger *self)
{
  return self->running != NULL || self->is_resuming;
}

gboolean
sw_debugger_get_playing (SwDebugger *self)
{
  return self->play_id != 0;
}

SwDebugger *
sw_debugger_new (SwRunner *runner, SwBreakpoints *breakpoints)
{
  SwDebugger *self = g_object_new (SW_TYPE_DEBUGGER, NULL);
  self->runner = g_object_ref (runner);
  self->breakpoints = g_object_ref (breakpoints);
  sw_listen (runner, "input-changed", on_input_changed, self);
  sw_listen (runner, "replaced", on_replaced, self);
  sw_listen (runner, "scanned", on_scanned, self);
  return self;
}

static void
sw_debugger_dispose (GObject *object)
{
  SwDebugger *self = SW_DEBUGGER (object);

  g_clear_handle_id (&self->play_id, g_source_remove);
  sw_job_cancel (&self->running);
  G_OBJECT_CLASS (sw_debugger_parent_class)->dispose (object);
}

static void
sw_debugger_finalize (GObject *object)
{
  SwDebugger *self = SW_DEBUGGER (object);

  g_clear_pointer (&self->cursor, sw_cursor_free);
  g_clear_pointer (&self->compilation, sw_compilation_unref);
  g_object_unref (self->runner);
  g_object_unref (self->breakpoints);
  G_OBJECT_CLASS (sw_debugger_parent_class)->finalize (object);
}

static void
sw_debugger_class_init (SwDebuggerClass *class)
{
  G_OBJECT_CLASS (class)->dispose = sw_debugger_dispose;
  G_OBJECT_CLASS (class)->finalize = sw_debugger_finalize;
  sw_signal_new (class, "playing-changed");
  sw_signal_new (class, "running-changed");
  sw_signal_new (class, "moved");
  sw_signal_new (class, "stepped");
  sw_signal_new (class, "followed");
}

static void
sw_debugger_init (SwDebugger *self)
{
  self->wanted_offset = SW_NO_OFFSET;
  self->speed = DEFAULT_SPEED;
}
