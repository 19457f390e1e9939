/* The one way to run work on a thread. Call all of these on the main thread. */
#pragma once

#include <gio/gio.h>

typedef struct SwJob SwJob;

/* A job's data holds both what the work reads and what it gives, so the threads share nothing. */
typedef struct
{
  void (*work) (gpointer data, GCancellable *cancellable); /* on a thread */
  void (*done) (gpointer owner, gpointer data);            /* takes the data */
  GDestroyNotify free;                                     /* in place of done, if cancelled */
} SwJobType;

/* Cancels the job in the slot, and starts this one after a delay. The slot is NULL again by the
 * time that done is called. The owner, in which the slot lies, cancels it before it goes away. */
void sw_job_start (SwJob **slot, const SwJobType *type, gpointer data, gpointer owner,
                   guint delay_ms);
/* Empties the slot, asks the work to stop, and drops its result. */
void sw_job_cancel (SwJob **slot);
/* Asks the work to stop, but still calls done. The job may be NULL. */
void sw_job_interrupt (SwJob *job);
/* Whether any job, even a cancelled one, is still to end. */
gboolean sw_jobs_are_running (void);
