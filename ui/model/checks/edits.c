#include "ui/model/checks/edits.h"

#include "ui/model/base/job.h"

/* Reference-counted, since a cancelled job may still be reading the report. Only one job at a time
 * uses the prover. */
struct SwEditSearch
{
  SwReport *report;
  SwProver *prover;
  GCancellable *cancellable;
  SwEditsFoundFunc on_found;
  gpointer owner;

  SwJob *job;
  guint next; /* the index of a finding */
  gboolean is_running;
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
  if (job->finding->edits->len > 0 || job->proved.refutes_advice)
    self->on_found (self->owner, job->finding);
  sw_edit_search_set_running (self, self->is_running);
  prove_job_free (job);
}

void
sw_edit_search_set_running (SwEditSearch *self, gboolean is_running)
{
  static const SwJobType type = { prove_job_work, prove_job_done, prove_job_free };
  const GPtrArray *findings = self->report->findings;

  self->is_running = is_running;
  while (is_running && self->job == NULL && self->next < findings->len)
    {
      ProveJob job = { self, .finding = findings->pdata[self->next++] };

      if (job.finding->has_untried_edits)
        {
          g_atomic_rc_box_acquire (self);
          sw_job_start (&self->job, &type, g_memdup2 (&job, sizeof job), self, 0);
        }
    }
}

void
sw_edit_search_stop (SwEditSearch *self)
{
  g_cancellable_cancel (self->cancellable);
  sw_job_cancel (&self->job);
  self->next = G_MAXUINT;
}

SwEditSearch *
sw_edit_search_new (SwReport *report, const SwLimits *limits, SwEditsFoundFunc on_found,
                    gpointer owner)
{
  SwEditSearch *self = g_atomic_rc_box_new0 (SwEditSearch);

  self->report = report;
  self->cancellable = g_cancellable_new ();
  self->prover =
      sw_prover_new (report, &(SwFixOptions){ SW_EFFORT_THOROUGH, limits, self->cancellable });
  self->on_found = on_found;
  self->owner = owner;
  return self;
}

void
sw_edit_search_free (SwEditSearch *self)
{
  sw_edit_search_stop (self);
  g_atomic_rc_box_release_full (self, search_clear);
}

gboolean
sw_project_apply_edit (SwProject *project, const SwEdit *edit)
{
  g_autoptr (GPtrArray) sources = sw_edit_list_sources (edit);
  const SwReplacement *first = sw_edit_get_replacement (edit, 0);
  SwDocument *document;

  for (guint i = 0; i < sources->len; i++)
    if ((document = sw_project_find_document (project, sources->pdata[i])) == NULL
        || sw_document_is_read_only (document)
        || !sw_sources_have_same_bytes (sources->pdata[i], sw_document_get_source (document)))
      return FALSE;
  for (guint i = 0; i < sources->len; i++)
    {
      g_autoptr (SwSource) edited = sw_edit_apply (edit, sources->pdata[i]);

      sw_document_set_bytes (sw_project_find_document (project, sources->pdata[i]), edited->text,
                             edited->length);
    }
  document = sw_project_find_document (project, first->span.source);
  sw_project_reveal (
      project, (SwSpan){ sw_document_get_source (document), first->span.start, first->span.start });
  return TRUE;
}
