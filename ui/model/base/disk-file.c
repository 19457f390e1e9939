#include "ui/model/base/disk-file.h"

#include "engine/base/escape.h"
#include "engine/base/write-file.h"
#include "ui/model/base/file-watch.h"
#include "ui/model/base/job.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* An editor's save is several events, and the file may be absent or empty between them. */
#define SETTLE_MS 40

struct SwDiskFile
{
  char *path;
  const SwLimits *limits;
  SwReadFunc read;
  gpointer owner;
  SwFileWatch *watch;
  SwJob *reading;
  gboolean is_paused;
};

typedef struct
{
  char *path;
  const SwLimits *limits;
  SwSource *source;
} ReadJob;

static void
read_job_free (gpointer data)
{
  ReadJob *job = data;

  g_clear_pointer (&job->source, sw_source_unref);
  g_free (job->path);
  g_free (job);
}

static void
read_job_work (gpointer data, G_GNUC_UNUSED GCancellable *cancellable)
{
  ReadJob *job = data;

  job->source = sw_source_load (job->path, job->limits, NULL);
}

static void
read_job_done (gpointer owner, gpointer data)
{
  SwDiskFile *self = owner;

  self->read (self->owner, ((ReadJob *) data)->source);
  read_job_free (data);
}

void
sw_disk_file_reload (SwDiskFile *self)
{
  static const SwJobType type = { read_job_work, read_job_done, read_job_free };

  if (self->is_paused)
    return;

  ReadJob *job = g_new (ReadJob, 1);
  *job = (ReadJob){ g_strdup (self->path), self->limits, NULL };
  sw_job_start (&self->reading, &type, job, self, SETTLE_MS);
}

void
sw_disk_file_set_paused (SwDiskFile *self, gboolean is_paused)
{
  self->is_paused = is_paused;
  sw_job_cancel (&self->reading);
  sw_disk_file_reload (self);
}

static void
on_changed (gpointer self, G_GNUC_UNUSED GFileMonitorEvent event)
{
  sw_disk_file_reload (self);
}

SwDiskFile *
sw_disk_file_new (const char *path, const SwLimits *limits, SwReadFunc read, gpointer owner)
{
  SwDiskFile *self = g_new (SwDiskFile, 1);

  *self = (SwDiskFile){ .path = g_strdup (path), .limits = limits, .read = read, .owner = owner };
  self->watch = sw_file_watch_new (path, on_changed, self);
  sw_disk_file_reload (self);
  return self;
}

void
sw_disk_file_free (SwDiskFile *self)
{
  sw_file_watch_free (self->watch);
  sw_job_cancel (&self->reading);
  g_free (self->path);
  g_free (self);
}

gboolean
sw_disk_write (const char *path, const SwSource *source, const SwSource *expected,
               const SwLimits *limits, GError **error)
{
  g_autoptr (SwSource) found = expected != NULL ? sw_source_load (path, limits, NULL) : NULL;

  if (found == NULL || sw_sources_have_same_bytes (found, expected))
    return sw_save_file (path, source->text, source->length, error);
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
                       _ ("Another program has changed the file."));
  return FALSE;
}

gboolean
sw_sources_have_same_bytes (const SwSource *a, const SwSource *b)
{
  return a == b || (a->length == b->length && memcmp (a->text, b->text, a->length) == 0);
}

char *
sw_dup_file_name (const char *path)
{
  g_autofree char *base = g_path_get_basename (path);

  return sw_printable (base, -1);
}
