#include "ui/model/base/job.h"

typedef struct
{
  GCancellable **slot;
  const SwJobType *type;
  gpointer job;
  gpointer owner;
} Ticket;

static void
work (GTask *task, G_GNUC_UNUSED gpointer object, gpointer data, GCancellable *cancellable)
{
  const Ticket *ticket = data;

  ticket->type->work (ticket->job, cancellable);
  g_task_return_boolean (task, TRUE);
}

static gboolean
on_delay_over (gpointer task)
{
  if (!g_task_return_error_if_cancelled (task))
    g_task_run_in_thread (task, work);
  return G_SOURCE_REMOVE;
}

static void
on_done (G_GNUC_UNUSED GObject *object, GAsyncResult *result, gpointer data)
{
  g_autofree Ticket *ticket = data;

  if (!g_task_propagate_boolean (G_TASK (result), NULL))
    {
      ticket->type->free (ticket->job);
      return;
    }
  g_clear_object (ticket->slot);
  ticket->type->done (ticket->owner, ticket->job);
}

void
sw_job_start (GCancellable **slot, const SwJobType *type, gpointer job, gpointer owner,
              guint delay_ms)
{
  Ticket *ticket = g_new (Ticket, 1);

  *ticket = (Ticket){ slot, type, job, owner };
  sw_job_cancel (slot);
  *slot = g_cancellable_new ();

  g_autoptr (GTask) task = g_task_new (NULL, *slot, on_done, ticket);
  g_task_set_task_data (task, ticket, NULL);
  if (delay_ms == 0)
    {
      g_task_run_in_thread (task, work);
      return;
    }

  g_autoptr (GSource) delay = g_timeout_source_new (delay_ms);
  g_task_attach_source (task, delay, on_delay_over);
}

void
sw_job_cancel (GCancellable **slot)
{
  g_cancellable_cancel (*slot);
  g_clear_object (slot);
}
