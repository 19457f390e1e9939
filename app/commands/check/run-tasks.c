#include "app/commands/check/run-tasks.h"

#include "engine/check/check.h"

/* Each thread may hold a build at the limit on memory. */
#define MAX_THREADS 4
/* So many results may wait for a slow one before them. */
#define MAX_AHEAD 32

typedef struct
{
  const SwTaskRunner *runner;
  const SwCheckTask *task;
  SwCompilation *compilation;
  SwReport *report;
  gboolean has_failed_to_fix;
  gboolean is_done; /* for the first thread alone */
} Job;

/* The fixes for an earlier specification may have changed the file. */
static SwSource *
load_source (const Job *job)
{
  SwSource *planned = job->task->source;
  SwSource *current = job->runner->fix.applies
                          ? sw_source_load (planned->path, job->runner->check.limits, NULL)
                          : NULL;

  return current != NULL ? current : sw_source_ref (planned);
}

static void
check_machine (Job *job)
{
  const SwTaskRunner *runner = job->runner;
  SwCheckOptions options = runner->check;

  options.used_names = job->task->used_names;
  job->report = sw_check (job->compilation, &options);
  if (runner->fix.applies && job->task->is_asked)
    job->has_failed_to_fix = !sw_fix_report (&job->report, &options, runner->fix_stream);
  if (runner->wants_edits)
    sw_find_edits (job->report, &runner->fix, &options);
}

static void
run_job (gpointer data, gpointer finished)
{
  Job *job = data;
  g_autoptr (SwSource) source = load_source (job);

  job->compilation = sw_compile (source, &job->task->compile);
  if (job->compilation->machine != NULL)
    check_machine (job);
  g_async_queue_push (finished, job);
}

gboolean
sw_run_check_tasks (const SwTaskRunner *runner, const GPtrArray *tasks)
{
  g_autofree Job *jobs = g_new0 (Job, tasks->len);
  g_autoptr (GAsyncQueue) finished = g_async_queue_new ();
  guint n_threads = MIN (MIN (g_get_num_processors (), MAX_THREADS), tasks->len);
  GThreadPool *pool = n_threads > 1 && !runner->fix.applies
                          ? g_thread_pool_new (run_job, finished, (int) n_threads, TRUE, NULL)
                          : NULL;
  gboolean has_failed = FALSE;

  for (guint i = 0, n_started = 0; i < tasks->len; i++)
    {
      for (; n_started < MIN (tasks->len, i + (pool != NULL ? MAX_AHEAD : 1)); n_started++)
        {
          jobs[n_started] = (Job){ .runner = runner, .task = tasks->pdata[n_started] };
          if (pool != NULL)
            g_thread_pool_push (pool, &jobs[n_started], NULL);
          else
            run_job (&jobs[n_started], finished);
        }
      while (!jobs[i].is_done)
        ((Job *) g_async_queue_pop (finished))->is_done = TRUE;
      runner->on_done (jobs[i].compilation, jobs[i].report, runner->user_data);
      has_failed |= jobs[i].has_failed_to_fix;
      g_clear_pointer (&jobs[i].report, sw_report_free);
      sw_compilation_unref (jobs[i].compilation);
    }
  if (pool != NULL)
    g_thread_pool_free (pool, FALSE, TRUE);
  return !has_failed;
}
