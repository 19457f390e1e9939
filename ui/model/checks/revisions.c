#include "ui/model/checks/revisions.h"

#include "ui/model/base/job.h"
#include "ui/model/base/signals.h"

#include <glib/gi18n-lib.h>

#define MAX_COMMITS 50

struct _SwRevisions
{
  GObject parent_instance;

  GStrv paths; /* the main file's first */
  const SwLimits *limits;
  GPtrArray *commits;
  char *problem;
  SwJob *listing;
  SwJob *loading;
};

G_DEFINE_FINAL_TYPE (SwRevisions, sw_revisions, G_TYPE_OBJECT)

typedef struct
{
  GStrv paths;
  char *range; /* NULL to list the commits */
  const SwLimits *limits;
  GPtrArray *commits;
  SwVersions versions;
  GError *error;
} GitJob;

static void
git_job_free (gpointer data)
{
  GitJob *job = data;

  g_strfreev (job->paths);
  g_free (job->range);
  g_clear_pointer (&job->commits, g_ptr_array_unref);
  sw_versions_clear (&job->versions);
  g_clear_error (&job->error);
  g_free (job);
}

static void
git_job_work (gpointer data, GCancellable *cancellable)
{
  GitJob *job = data;

  if (job->range == NULL)
    job->commits =
        sw_history_list ((const char *const *) job->paths, MAX_COMMITS, cancellable, &job->error);
  else
    sw_versions_load (&job->versions, (const char *const[]){ job->paths[0], job->paths[0] },
                      job->range, job->limits, &job->error);
}

static void
git_job_done (gpointer owner, gpointer data)
{
  /* A handler may close the dialog that owns it. */
  g_autoptr (SwRevisions) self = g_object_ref (owner);
  GitJob *job = data;

  if (job->error != NULL)
    {
      g_free (self->problem);
      self->problem = g_strdup_printf (_ ("Cannot compare: %s."), job->error->message);
    }
  if (job->range == NULL)
    {
      self->commits = g_steal_pointer (&job->commits);
      g_signal_emit_by_name (self, "listed");
    }
  g_signal_emit_by_name (self, "changed");
  if (job->range != NULL && job->error == NULL)
    g_signal_emit_by_name (self, "loaded", &job->versions);
  git_job_free (job);
}

/* Takes the range. */
static void
start (SwRevisions *self, SwJob **slot, char *range)
{
  static const SwJobType type = { git_job_work, git_job_done, git_job_free };
  GitJob *job = g_new0 (GitJob, 1);

  job->paths = g_strdupv (self->paths);
  job->range = range;
  job->limits = self->limits;
  sw_job_start (slot, &type, job, self, 0);
}

void
sw_revisions_load (SwRevisions *self, const char *range)
{
  g_clear_pointer (&self->problem, g_free);
  start (self, &self->loading, g_strstrip (g_strdup (range)));
  g_signal_emit_by_name (self, "changed");
}

const GPtrArray *
sw_revisions_get_commits (SwRevisions *self)
{
  return self->commits;
}

gboolean
sw_revisions_is_busy (SwRevisions *self)
{
  return self->listing != NULL || self->loading != NULL;
}

const char *
sw_revisions_get_problem (SwRevisions *self)
{
  return self->problem;
}

SwRevisions *
sw_revisions_new (SwProject *project)
{
  SwRevisions *self = g_object_new (SW_TYPE_REVISIONS, NULL);
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  SwDocument *document;

  for (guint i = 0; (document = sw_project_get_nth_document (project, i)) != NULL; i++)
    if (!sw_document_is_read_only (document))
      g_strv_builder_add (paths, sw_document_get_path (document));
  self->paths = g_strv_builder_end (paths);
  self->limits = sw_project_get_limits (project);
  start (self, &self->listing, NULL);
  return self;
}

static void
sw_revisions_dispose (GObject *object)
{
  SwRevisions *self = SW_REVISIONS (object);

  sw_job_cancel (&self->listing);
  sw_job_cancel (&self->loading);
  g_clear_pointer (&self->paths, g_strfreev);
  g_clear_pointer (&self->commits, g_ptr_array_unref);
  g_clear_pointer (&self->problem, g_free);
  G_OBJECT_CLASS (sw_revisions_parent_class)->dispose (object);
}

static void
sw_revisions_class_init (SwRevisionsClass *class)
{
  G_OBJECT_CLASS (class)->dispose = sw_revisions_dispose;
  sw_signal_new (class, "listed");
  sw_signal_new (class, "changed");
  sw_signal_new_with_value (class, "loaded", G_TYPE_POINTER);
}

static void
sw_revisions_init (G_GNUC_UNUSED SwRevisions *self)
{
}
