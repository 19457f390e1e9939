#include "ui/model/run/run-parser.h"

#include "ui/model/base/job.h"
#include "ui/model/base/signals.h"

/* The longest that a new run waits for its parse. */
#define HOLD_MS 100
#define LINE_KEYS 32

/* The finished job is kept, as what is known of its run. */
typedef struct
{
  guint serial;
  SwParser *parser; /* NULL for a table */
  SwTimeline *timeline;

  SwParse *parse;
  GError *error;
  SwRejection *rejection; /* only if there is no parse */
  SwInputLine line;
  gboolean has_line;
} ParseJob;

struct _SwRunParser
{
  GObject parent_instance;

  SwRunner *runner;
  const SwLimits *limits;
  SwCompilation *compilation; /* the newest that a run has had */
  SwParser *parser;

  ParseJob *shown;
  ParseJob *next; /* of a run that the runner is about to show */
  SwJob *job;
  guint job_serial;
  guint hold_id;
};

G_DEFINE_FINAL_TYPE (SwRunParser, sw_run_parser, G_TYPE_OBJECT)

static void
parse_job_free (gpointer data)
{
  ParseJob *job = data;

  g_clear_pointer (&job->parse, sw_parse_unref);
  g_clear_pointer (&job->parser, sw_parser_unref);
  g_clear_pointer (&job->timeline, sw_timeline_unref);
  g_clear_pointer (&job->rejection, sw_rejection_free);
  g_clear_error (&job->error);
  if (job->has_line)
    sw_input_line_clear (&job->line);
  g_free (job);
}

static void
parse_job_work (gpointer data, GCancellable *cancellable)
{
  ParseJob *job = data;
  const SwRunSetup *setup = sw_timeline_get_setup (job->timeline);
  const SwResult *result = sw_timeline_get_result (job->timeline);

  if (job->parser != NULL)
    job->parse = sw_parse_new (job->parser, setup, cancellable, &job->error);
  if (result->expected == NULL || result->error != NULL || g_cancellable_is_cancelled (cancellable))
    return;
  if (job->parse == NULL)
    job->rejection = sw_parser_explain (job->parser, setup, result, cancellable);
  job->has_line = sw_input_line_init (
      &job->line, setup->input, setup->effects->machine,
      result->verdict == SW_VERDICT_REJECTED ? result->last_p : MIN (result->p, result->pe),
      LINE_KEYS);
}

static gboolean
is_of (const ParseJob *job, guint serial)
{
  return job != NULL && job->serial == serial;
}

static const ParseJob *
get_current (SwRunParser *self)
{
  static const ParseJob none;
  guint serial = sw_runner_get_serial (self->runner);

  return is_of (self->shown, serial)  ? self->shown
         : is_of (self->next, serial) ? self->next
                                      : &none;
}

/* Drops what is not of the runner's run. The handlers can still read it as they let go of it. */
static void
catch_up (SwRunParser *self)
{
  guint serial = sw_runner_get_serial (self->runner);
  ParseJob *old = is_of (self->shown, serial) ? NULL : g_steal_pointer (&self->shown);

  if (self->shown == NULL && is_of (self->next, serial))
    self->shown = g_steal_pointer (&self->next);
  g_signal_emit_by_name (self, "changed");
  g_clear_pointer (&old, parse_job_free);
}

static void
release (SwRunParser *self)
{
  g_clear_handle_id (&self->hold_id, g_source_remove);
  sw_runner_release (self->runner);
}

static gboolean
on_held_too_long (gpointer self)
{
  release (self);
  return G_SOURCE_REMOVE;
}

static void
parse_job_done (gpointer owner, gpointer data)
{
  SwRunParser *self = owner;

  g_clear_pointer (&self->next, parse_job_free);
  self->next = data;
  g_clear_pointer (&self->next->timeline, sw_timeline_unref);
  if (is_of (self->next, sw_runner_get_serial (self->runner)))
    catch_up (self);
  else
    release (self);
}

static void
use_compilation (SwRunParser *self, SwCompilation *compilation)
{
  if (compilation == self->compilation)
    return;
  g_clear_pointer (&self->parser, sw_parser_unref);
  g_clear_pointer (&self->compilation, sw_compilation_unref);
  self->compilation = sw_compilation_ref (compilation);
  self->parser = sw_parser_new (compilation, self->limits);
}

/* Returns whether the run's parse is on its way. */
static gboolean
start (SwRunParser *self, const SwRunnerRun *run)
{
  static const SwJobType type = { parse_job_work, parse_job_done, parse_job_free };

  if (self->job != NULL && self->job_serial == run->serial)
    return TRUE;
  sw_job_cancel (&self->job);
  if (is_of (self->shown, run->serial) || is_of (self->next, run->serial)
      || sw_timeline_get_result (run->timeline) == NULL)
    return FALSE;

  ParseJob *job = g_new0 (ParseJob, 1);
  use_compilation (self, run->compilation);
  job->serial = self->job_serial = run->serial;
  job->parser = self->parser != NULL ? sw_parser_ref (self->parser) : NULL;
  job->timeline = sw_timeline_ref (run->timeline);
  sw_job_start (&self->job, &type, job, self, 0);
  return TRUE;
}

/* With nothing on show, nothing can flicker. */
static void
on_prepared (SwRunParser *self, const SwRunnerRun *run)
{
  g_clear_handle_id (&self->hold_id, g_source_remove);
  if (self->shown == NULL || !start (self, run))
    return;
  sw_runner_hold (self->runner);
  self->hold_id = g_timeout_add (HOLD_MS, on_held_too_long, self);
}

static gboolean
start_shown (SwRunParser *self)
{
  return start (self, &(SwRunnerRun){ sw_runner_get_serial (self->runner),
                                      sw_runner_get_compilation (self->runner),
                                      sw_runner_get_timeline (self->runner) });
}

static void
on_replaced (SwRunParser *self)
{
  start_shown (self);
  catch_up (self);
}

static void
on_scanned (SwRunParser *self)
{
  if (self->job == NULL && sw_runner_get_result (self->runner) != NULL && start_shown (self))
    g_signal_emit_by_name (self, "changed");
}

SwParser *
sw_run_parser_get_parser (SwRunParser *self)
{
  SwCompilation *compilation = sw_runner_get_compilation (self->runner);

  if (compilation != self->compilation && get_current (self)->parser != NULL)
    return get_current (self)->parser;
  if (compilation != NULL)
    use_compilation (self, compilation);
  return self->parser;
}

SwParse *
sw_run_parser_get_parse (SwRunParser *self)
{
  return get_current (self)->parse;
}

const GError *
sw_run_parser_get_error (SwRunParser *self)
{
  return get_current (self)->error;
}

const SwRejection *
sw_run_parser_get_rejection (SwRunParser *self)
{
  const ParseJob *job = get_current (self);

  return job->parse != NULL ? sw_parse_get_rejection (job->parse) : job->rejection;
}

const SwInputLine *
sw_run_parser_get_line (SwRunParser *self)
{
  const ParseJob *job = get_current (self);

  return job->has_line ? &job->line : NULL;
}

gboolean
sw_run_parser_is_working (SwRunParser *self)
{
  return self->job != NULL;
}

SwRunParser *
sw_run_parser_new (SwRunner *runner, const SwLimits *limits)
{
  SwRunParser *self = g_object_new (SW_TYPE_RUN_PARSER, NULL);

  self->runner = g_object_ref (runner);
  self->limits = limits;
  sw_listen (runner, "prepared", on_prepared, self);
  sw_listen (runner, "replaced", on_replaced, self);
  sw_listen (runner, "scanned", on_scanned, self);
  return self;
}

static void
sw_run_parser_dispose (GObject *object)
{
  SwRunParser *self = SW_RUN_PARSER (object);

  sw_job_cancel (&self->job);
  g_clear_handle_id (&self->hold_id, g_source_remove);
  G_OBJECT_CLASS (sw_run_parser_parent_class)->dispose (object);
}

static void
sw_run_parser_finalize (GObject *object)
{
  SwRunParser *self = SW_RUN_PARSER (object);

  g_clear_pointer (&self->shown, parse_job_free);
  g_clear_pointer (&self->next, parse_job_free);
  g_clear_pointer (&self->parser, sw_parser_unref);
  g_clear_pointer (&self->compilation, sw_compilation_unref);
  g_object_unref (self->runner);
  G_OBJECT_CLASS (sw_run_parser_parent_class)->finalize (object);
}

static void
sw_run_parser_class_init (SwRunParserClass *class)
{
  G_OBJECT_CLASS (class)->dispose = sw_run_parser_dispose;
  G_OBJECT_CLASS (class)->finalize = sw_run_parser_finalize;
  sw_signal_new (class, "changed");
}

static void
sw_run_parser_init (G_GNUC_UNUSED SwRunParser *self)
{
}
