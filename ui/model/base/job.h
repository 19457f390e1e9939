/* Background work of which only the newest result matters. */
#pragma once

#include <gio/gio.h>

/* A job is a structure that holds both what the work reads and what it gives. */
typedef struct
{
  void (*work) (gpointer job, GCancellable *cancellable); /* on a thread */
  void (*done) (gpointer owner, gpointer job); /* unless it was cancelled; takes the job */
  GDestroyNotify free;                         /* if it was cancelled */
} SwJobType;

/* Cancels the job in the slot, and starts this one after a delay. The slot is NULL again by the
 * time that done is called. The owner, in which the slot lies, cancels it before it goes away. */
void sw_job_start (GCancellable **slot, const SwJobType *type, gpointer job, gpointer owner,
                   guint delay_ms);
void sw_job_cancel (GCancellable **slot);
