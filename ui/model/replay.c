#include "ui/model/replay.h"

#include "ui/model/file-watch.h"
#include "ui/model/job.h"
#include "ui/model/signals.h"

#include <glib/gi18n-lib.h>

/* Scanned before a timeline is shown, so that a typed input arrives with its verdict. */
#define FIRST_STEPS 100000
/* Steps that follow the host's variables can be slow, and then fewer have to do. */
#define FIRST_MS 250
#define FEW_STEPS 4000
#define PROGRESS_MS 100

/* One attempt at a timeline: what goes to the worker, and what comes back. */
typedef struct
{
  SwCompilation *compilation;
  SwMachine *machine;
  SwMachine *apart;
  SwEffects *effects; /* an earlier attempt's, or else made by the worker */
  SwInputSource source;
  SwAnswers *answers;
  guint32 start;
  guint64 n_resumes;
  const SwLimits *limits;

  SwOpenInput opened;
  gboolean lacks_input;
  SwAssumed *assumed;
  SwTimeline *timeline;
  GError *error;
} Attempt;

struct _SwReplay
{
  GObject parent_instance;

  SwProject *project;
  SwInputSource source;
  SwAnswers *answers;
  char *entry;
  guint64 n_resumes;
  SwInputSource own_source; /* while another is lent; else both are empty */
  SwAnswers *own_answers;
  SwFileWatch *watch; /* on the source, if that is a file */

  Attempt *shown;
  GError *error;
  gboolean lacks_input;
  gboolean has_new_input; /* which is still being opened */
  GCancellable *opening;
  GCancellable *scanning;
  guint progress_id;
};

G_DEFINE_FINAL_TYPE (SwReplay, sw_replay, G_TYPE_OBJECT)

enum
{
  INPUT_CHANGED,
  EFFECTS_CHANGED,
  REPLACED,
  SCANNED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

static void
attempt_free (gpointer data)
{
  Attempt *attempt = data;
  g_clear_pointer (&attempt->timeline, sw_timeline_unref);
  g_clear_pointer (&attempt->assumed, sw_assumed_free);
  sw_open_input_clear (&attempt->opened);
  sw_compilation_unref (attempt->compilation);
  sw_machine_unref (attempt->machine);
  g_clear_pointer (&attempt->effects, sw_effects_unref);
  g_clear_pointer (&attempt->apart, sw_machine_unref);
  sw_input_source_clear (&attempt->source);
  sw_answers_free (attempt->answers);
  g_clear_error (&attempt->error);
  g_free (attempt);
}

/* Scanning */

static void
stop_scanning (SwReplay *self)
{
  sw_job_cancel (&self->scanning);
  g_clear_handle_id (&self->progress_id, g_source_remove);
}

static void
scan_work (gpointer timeline, GCancellable *cancellable)
{
  sw_timeline_scan (timeline, SW_END_POSITION, cancellable);
}

static void
scan_done (gpointer self, gpointer timeline)
{
  sw_timeline_unref (timeline);
  stop_scanning (self);
  g_signal_emit (self, signals[SCANNED], 0);
}

static gboolean
on_progress (gpointer self)
{
  g_signal_emit (self, signals[SCANNED], 0);
  return G_SOURCE_CONTINUE;
}

void
sw_replay_scan (SwReplay *self)
{
  static const SwJobType type = { scan_work, scan_done, (GDestroyNotify) sw_timeline_unref };

  if (self->shown == NULL || self->scanning != NULL || sw_replay_get_result (self) != NULL)
    return;

  self->progress_id = g_timeout_add (PROGRESS_MS, on_progress, self);
  sw_job_start (&self->scanning, &type, sw_timeline_ref (self->shown->timeline), self, 0);
}

/* Opening */

/* Someone who has entered the machine again will go on to the end, so the answers must suit that.
 */
static SwAssumed *
assume_ok (SwRunSetup setup, GCancellable *cancellable)
{
  setup.resume |= setup.n_resumes > 0;
  return sw_assume_ok (&setup, cancellable);
}

static void
attempt_work (gpointer data, GCancellable *cancellable)
{
  Attempt *attempt = data;

  if (attempt->effects == NULL)
    attempt->effects = attempt->machine == attempt->compilation->machine
                           ? sw_effects_ref (sw_compilation_get_effects (attempt->compilation))
                           : sw_effects_new (attempt->machine);

  SwRunSetup setup = {
    .effects = attempt->effects,
    .start = attempt->start != SW_NONE ? attempt->start : attempt->compilation->start,
    .n_resumes = attempt->n_resumes,
    .answers = attempt->answers,
    .limits = attempt->limits,
    .shows_variables = TRUE,
  };

  sw_input_source_open (&attempt->source, &setup, &attempt->opened, cancellable, &attempt->error);
  attempt->lacks_input = setup.input == NULL;
  if (attempt->lacks_input)
    setup.input = attempt->opened.input = sw_input_new_from_keys (attempt->machine, NULL, 0);
  else if (sw_answers_get_assume_ok (attempt->answers))
    attempt->assumed = assume_ok (setup, cancellable);
  if (attempt->assumed != NULL)
    setup.answers = attempt->assumed->answers;
  attempt->timeline = sw_timeline_new (&setup, attempt->apart);

  gint64 deadline = g_get_monotonic_time () + FIRST_MS * G_TIME_SPAN_MILLISECOND;
  guint64 position = 0;
  do
    sw_timeline_scan (attempt->timeline, position += FEW_STEPS, cancellable);
  while (position < FIRST_STEPS && g_get_monotonic_time () < deadline);
}

/* Halfway through typing an escape or a name, the run of what was typed before is the best view. */
static gboolean
is_unfinished_typing (SwReplay *self, const Attempt *attempt)
{
  return attempt->error != NULL && attempt->source.log == NULL && self->shown != NULL
         && attempt->source.kind <= SW_INPUT_KEYS
         && attempt->source.kind == self->shown->source.kind
         && attempt->machine == self->shown->machine;
}

static void
attempt_done (gpointer owner, gpointer data)
{
  SwReplay *self = owner;
  Attempt *attempt = data;
  Attempt *unused = attempt;
  gboolean has_new_effects = attempt->effects != sw_replay_get_effects (self);

  if (!is_unfinished_typing (self, attempt))
    {
      stop_scanning (self);
      unused = self->shown;
      self->shown = attempt;
    }
  g_clear_error (&self->error);
  self->error = g_steal_pointer (&attempt->error);
  self->lacks_input = attempt->lacks_input;
  self->has_new_input = FALSE;
  sw_replay_scan (self);
  if (has_new_effects && self->shown == attempt)
    g_signal_emit (self, signals[EFFECTS_CHANGED], 0);
  g_signal_emit (self, signals[REPLACED], 0);
  g_clear_pointer (&unused, attempt_free);
}

static void
reopen (SwReplay *self)
{
  static const SwJobType type = { attempt_work, attempt_done, attempt_free };
  SwCompilation *compilation = sw_project_get_compilation (self->project);
  if (compilation == NULL)
    return;

  SwMachine *apart = sw_project_get_origins (self->project, SW_ORIGINS_APART);
  Attempt *attempt = g_new0 (Attempt, 1);
  attempt->compilation = sw_compilation_ref (compilation);
  attempt->machine = sw_machine_ref (sw_project_get_machine (self->project));
  attempt->apart = apart != NULL ? sw_machine_ref (apart) : NULL;
  if (sw_replay_get_machine (self) == attempt->machine)
    attempt->effects = sw_effects_ref (self->shown->effects);
  sw_input_source_copy (&attempt->source, &self->source);
  attempt->answers = sw_answers_copy (self->answers);
  attempt->start =
      self->entry != NULL ? sw_compilation_find_start (compilation, self->entry) : SW_NONE;
  attempt->n_resumes = self->n_resumes;
  attempt->limits = sw_project_get_limits (self->project);

  sw_job_start (&self->opening, &type, attempt, self, 0);
}

static void
input_changed (SwReplay *self)
{
  self->has_new_input = TRUE;
  reopen (self);
  g_signal_emit (self, signals[INPUT_CHANGED], 0);
}

/* A pipe cannot be read again, and a deleted file stays open. */
static void
on_file_changed (gpointer owner, GFileMonitorEvent event)
{
  SwReplay *self = owner;

  if (event != G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT
      || !g_file_test (self->source.text, G_FILE_TEST_IS_REGULAR))
    return;
  self->has_new_input = TRUE;
  reopen (self);
}

void
sw_replay_set_source (SwReplay *self, const SwInputSource *source)
{
  sw_input_source_copy (&self->source, source);
  g_clear_pointer (&self->watch, sw_file_watch_free);
  if (self->source.kind == SW_INPUT_FILE)
    self->watch = sw_file_watch_new (self->source.text, on_file_changed, self);
  self->n_resumes = 0;
  input_changed (self);
}

static void
forget_own (SwReplay *self)
{
  sw_input_source_clear (&self->own_source);
  g_clear_pointer (&self->own_answers, sw_answers_free);
}

static void
set_both (SwReplay *self, const SwInputSource *source, const SwAnswers *answers)
{
  g_autoptr (SwAnswers) old = self->answers;

  self->answers = sw_answers_copy (answers);
  sw_replay_set_source (self, source);
}

void
sw_replay_lend (SwReplay *self, const SwInputSource *source, const SwAnswers *answers)
{
  if (!sw_replay_can_take_back (self) && *self->source.text != '\0')
    {
      sw_input_source_copy (&self->own_source, &self->source);
      self->own_answers = sw_answers_copy (self->answers);
    }
  set_both (self, source, answers);
}

gboolean
sw_replay_can_take_back (SwReplay *self)
{
  return self->own_answers != NULL;
}

void
sw_replay_take_back (SwReplay *self)
{
  g_autoptr (SwAnswers) answers = g_steal_pointer (&self->own_answers);

  if (answers != NULL)
    set_both (self, &self->own_source, answers);
  forget_own (self);
}

void
sw_replay_set_input (SwReplay *self, SwInputKind kind, const char *text)
{
  SwInputSource source = self->source;
  source.kind = kind;
  source.text = (char *) text;
  source.instance = 0;
  source.log = NULL;
  forget_own (self);
  sw_replay_set_source (self, &source);
}

void
sw_replay_set_answers (SwReplay *self, const SwAnswers *answers)
{
  g_autoptr (SwAnswers) old = self->answers;
  self->answers = answers != NULL ? sw_answers_copy (answers) : sw_answers_new ();
  input_changed (self);
}

void
sw_replay_resume (SwReplay *self)
{
  self->n_resumes++;
  reopen (self);
}

void
sw_replay_set_entry (SwReplay *self, const char *entry)
{
  if (g_strcmp0 (entry, self->entry) == 0)
    return;
  g_free (self->entry);
  self->entry = g_strdup (entry);
  reopen (self);
}

const char *
sw_replay_get_entry (SwReplay *self)
{
  return self->entry;
}

void
sw_replay_cancel (SwReplay *self)
{
  gboolean drops_input = self->has_new_input && self->shown != NULL;

  sw_job_cancel (&self->opening);
  stop_scanning (self);
  if (drops_input)
    {
      g_clear_error (&self->error);
      g_set_error_literal (&self->error, G_IO_ERROR, G_IO_ERROR_CANCELLED,
                           _ ("Reading the input was stopped."));
      self->lacks_input = TRUE;
    }
  g_signal_emit (self, signals[drops_input ? REPLACED : SCANNED], 0);
}

const SwInputSource *
sw_replay_get_source (SwReplay *self)
{
  return &self->source;
}

const SwAnswers *
sw_replay_get_answers (SwReplay *self)
{
  return self->answers;
}

SwTimeline *
sw_replay_get_timeline (SwReplay *self)
{
  return self->shown != NULL ? self->shown->timeline : NULL;
}

SwCompilation *
sw_replay_get_compilation (SwReplay *self)
{
  return self->shown != NULL ? self->shown->compilation : NULL;
}

SwMachine *
sw_replay_get_machine (SwReplay *self)
{
  return self->shown != NULL ? self->shown->machine : NULL;
}

const SwEffects *
sw_replay_get_effects (SwReplay *self)
{
  return self->shown != NULL ? self->shown->effects : NULL;
}

const SwResult *
sw_replay_get_result (SwReplay *self)
{
  return self->shown != NULL ? sw_timeline_get_result (self->shown->timeline) : NULL;
}

gboolean
sw_replay_lacks_input (SwReplay *self)
{
  return self->lacks_input;
}

const SwResult *
sw_replay_get_verdict (SwReplay *self)
{
  return self->lacks_input ? NULL : sw_replay_get_result (self);
}

const GError *
sw_replay_get_error (SwReplay *self)
{
  return self->error;
}

const SwAssumed *
sw_replay_get_assumed (SwReplay *self)
{
  return self->shown != NULL && !self->lacks_input ? self->shown->assumed : NULL;
}

const SwOpenInput *
sw_replay_get_opened (SwReplay *self)
{
  return self->shown != NULL ? &self->shown->opened : NULL;
}

gboolean
sw_replay_is_opening (SwReplay *self)
{
  return self->opening != NULL;
}

gboolean
sw_replay_is_scanning (SwReplay *self)
{
  return self->scanning != NULL;
}

SwReplay *
sw_replay_new (SwProject *project)
{
  SwReplay *self = g_object_new (SW_TYPE_REPLAY, NULL);
  self->project = g_object_ref (project);
  sw_listen (project, "machine-changed", reopen, self);
  sw_listen (project, "origins-changed", reopen, self);
  return self;
}

static void
sw_replay_dispose (GObject *object)
{
  sw_job_cancel (&SW_REPLAY (object)->opening);
  stop_scanning (SW_REPLAY (object));
  g_clear_pointer (&SW_REPLAY (object)->watch, sw_file_watch_free);
  G_OBJECT_CLASS (sw_replay_parent_class)->dispose (object);
}

static void
sw_replay_finalize (GObject *object)
{
  SwReplay *self = SW_REPLAY (object);

  g_clear_pointer (&self->shown, attempt_free);
  g_clear_error (&self->error);
  sw_input_source_clear (&self->source);
  sw_answers_free (self->answers);
  forget_own (self);
  g_free (self->entry);
  g_object_unref (self->project);
  G_OBJECT_CLASS (sw_replay_parent_class)->finalize (object);
}

static void
sw_replay_class_init (SwReplayClass *class)
{
  G_OBJECT_CLASS (class)->dispose = sw_replay_dispose;
  G_OBJECT_CLASS (class)->finalize = sw_replay_finalize;
  signals[INPUT_CHANGED] = sw_signal_new (class, "input-changed");
  signals[EFFECTS_CHANGED] = sw_signal_new (class, "effects-changed");
  signals[REPLACED] = sw_signal_new (class, "replaced");
  signals[SCANNED] = sw_signal_new (class, "scanned");
}

static void
sw_replay_init (SwReplay *self)
{
  self->source.text = g_strdup ("");
  self->answers = sw_answers_new ();
}
