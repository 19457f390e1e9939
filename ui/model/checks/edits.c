#include "ui/model/checks/edits.h"

#include "ui/model/base/job.h"

/* Reference-counted, since a cancelled job may still be reading the report. Only one job at a time
 * uses the prover. */
struct SwEditSearch
{
  SwReport *report;
  SwProver *prover;
  GCancellable *cancellable;
  SwEditsTriedFunc on_tried;
  gpointer owner;

  SwJob *job;
  guint next; /* the index of a finding */
  gboolean is_running;
  const SwFinding *urgent; /* or NULL */
  GHashTable *tried;       /* a set of findings */
};

typedef struct
{
  SwEditSearch *search; /* a reference */
  SwFinding *finding;
  SwProvedEdits proved;
} ProveJob;

static void
search_clear (gpointer data)
{
  SwEditSearch *self = data;

  sw_prover_free (self->prover);
  sw_report_free (self->report);
  g_hash_table_unref (self->tried);
  g_object_unref (self->cancellable);
}

static void
prove_job_work (gpointer data, G_GNUC_UNUSED GCancellable *cancellable)
{
  ProveJob *job = data;

  job->proved = sw_prover_find_edits (job->search->prover, job->finding, SW_MAX_EDITS);
}

static void
prove_job_free (gpointer data)
{
  ProveJob *job = data;

  g_clear_pointer (&job->proved.edits, g_ptr_array_unref);
  g_atomic_rc_box_release_full (job->search, search_clear);
  g_free (job);
}

static void
prove_job_done (gpointer owner, gpointer data)
{
  SwEditSearch *self = owner;
  ProveJob *job = data;

  sw_finding_set_edits (job->finding, job->proved);
  job->proved.edits = NULL;
  g_hash_table_add (self->tried, job->finding);
  self->on_tried (self->owner, job->finding,
                  job->finding->edits->len > 0 || job->proved.refutes_advice);
  sw_edit_search_set_running (self, self->is_running);
  prove_job_free (job);
}

static gboolean
is_untried (SwEditSearch *self, const SwFinding *finding)
{
  return finding->has_untried_edits && !g_hash_table_contains (self->tried, finding)
         && !g_cancellable_is_cancelled (self->cancellable);
}

static void
try_finding (SwEditSearch *self, const SwFinding *finding)
{
  static const SwJobType type = { prove_job_work, prove_job_done, prove_job_free };
  ProveJob job = { self, .finding = (SwFinding *) finding };

  if (self->job != NULL || !is_untried (self, finding))
    return;
  g_atomic_rc_box_acquire (self);
  sw_job_start (&self->job, &type, g_memdup2 (&job, sizeof job), self, 0);
}

void
sw_edit_search_set_running (SwEditSearch *self, gboolean is_running)
{
  const GPtrArray *findings = self->report->findings;

  self->is_running = is_running;
  if (self->urgent != NULL)
    try_finding (self, self->urgent);
  while (is_running && self->job == NULL && self->next < findings->len)
    try_finding (self, findings->pdata[self->next++]);
}

gboolean
sw_edit_search_hurry (SwEditSearch *self, const SwFinding *finding)
{
  if (!is_untried (self, finding))
    return TRUE;
  self->urgent = finding;
  try_finding (self, finding);
  return FALSE;
}

void
sw_edit_search_stop (SwEditSearch *self)
{
  g_cancellable_cancel (self->cancellable);
  sw_job_cancel (&self->job);
  self->next = G_MAXUINT;
}

SwEditSearch *
sw_edit_search_new (SwReport *report, const SwLimits *limits, SwEditsTriedFunc on_tried,
                    gpointer owner)
{
  SwEditSearch *self = g_atomic_rc_box_new0 (SwEditSearch);

  self->report = report;
  self->cancellable = g_cancellable_new ();
  self->prover =
      sw_prover_new (report, &(SwFixOptions){ SW_EFFORT_THOROUGH, limits, self->cancellable });
  self->on_tried = on_tried;
  self->owner = owner;
  self->tried = g_hash_table_new (NULL, NULL);
  return self;
}

void
sw_edit_search_free (SwEditSearch *self)
{
  sw_edit_search_stop (self);
  g_atomic_rc_box_release_full (self, search_clear);
}
