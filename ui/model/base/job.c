#include "ui/model/base/job.h"

struct SwJob
{
  SwJob **slot; /* NULL once it is cancelled */
  const SwJobType *type;
  gpointer data;
  gpointer owner;
  GCancellable *cancellable;
};

static guint n_jobs;

static void
work (GTask *task, G_GNUC_UNUSED gpointer object, gpointer data, G_GNUC_UNUSED GCancellable *unused)
{
  const SwJob *job = data;

  job->type->work (job->data, job->cancellable);
  g_task_return_boolean (task, TRUE);
}

static gboolean
run (gpointer task)
{
  const SwJob *job = g_task_get_task_data (task);

  if (job->slot != NULL)
    g_task_run_in_thread (task, work);
  else
    g_task_return_boolean (task, FALSE);
  return G_SOURCE_REMOVE;
}

static void
on_done (G_GNUC_UNUSED GObject *object, G_GNUC_UNUSED GAsyncResult *result, gpointer data)
{
  g_autofree SwJob *job = data;

  n_jobs--;
  g_object_unref (job->cancellable);
  if (job->slot == NULL)
    {
      job->type->free (job->data);
      return;
    }
  g_assert (*job->slot == job);
  *job->slot = NULL;
  job->type->done (job->owner, job->data);
}

void
sw_job_start (SwJob **slot, const SwJobType *type, gpointer data, gpointer owner, guint delay_ms)
{
  SwJob *job = g_new (SwJob, 1);
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_done, job);

  *job = (SwJob){ slot, type, data, owner, g_cancellable_new () };
  sw_job_cancel (slot);
  *slot = job;
  n_jobs++;
  g_task_set_task_data (task, job, NULL);
  if (delay_ms == 0)
    run (task);
  else
    g_timeout_add_full (G_PRIORITY_DEFAULT, delay_ms, run, g_object_ref (task), g_object_unref);
}

void
sw_job_interrupt (SwJob *job)
{
  if (job != NULL)
    g_cancellable_cancel (job->cancellable);
}

void
sw_job_cancel (SwJob **slot)
{
  sw_job_interrupt (*slot);
  if (*slot != NULL)
    (*slot)->slot = NULL;
  *slot = NULL;
}

gboolean
sw_jobs_are_running (void)
{
  return n_jobs > 0;
}
