#include "ui/model/disk-file.h"

#include "engine/base/write-file.h"
#include "ui/model/file-watch.h"
#include "ui/model/job.h"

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
  GCancellable *reading;
  gboolean is_paused;
};

typedef struct
{
  char *path;
  const SwLimits *limits;
  SwSource *source;
} Reading;

static void
reading_free (gpointer data)
{
  Reading *reading = data;

  g_clear_pointer (&reading->source, sw_source_unref);
  g_free (reading->path);
  g_free (reading);
}

static void
reading_work (gpointer data, G_GNUC_UNUSED GCancellable *cancellable)
{
  Reading *reading = data;

  reading->source = sw_source_load (reading->path, reading->limits, NULL);
}

static void
reading_done (gpointer owner, gpointer data)
{
  SwDiskFile *self = owner;

  self->read (self->owner, ((Reading *) data)->source);
  reading_free (data);
}

void
sw_disk_file_look (SwDiskFile *self)
{
  static const SwJobType type = { reading_work, reading_done, reading_free };

  if (self->is_paused)
    return;

  Reading *reading = g_new (Reading, 1);
  *reading = (Reading){ g_strdup (self->path), self->limits, NULL };
  sw_job_start (&self->reading, &type, reading, self, SETTLE_MS);
}

void
sw_disk_file_set_paused (SwDiskFile *self, gboolean is_paused)
{
  self->is_paused = is_paused;
  sw_job_cancel (&self->reading);
  sw_disk_file_look (self);
}

static void
on_changed (gpointer self, G_GNUC_UNUSED GFileMonitorEvent event)
{
  sw_disk_file_look (self);
}

SwDiskFile *
sw_disk_file_new (const char *path, const SwLimits *limits, SwReadFunc read, gpointer owner)
{
  SwDiskFile *self = g_new (SwDiskFile, 1);

  *self = (SwDiskFile){ .path = g_strdup (path), .limits = limits, .read = read, .owner = owner };
  self->watch = sw_file_watch_new (path, on_changed, self);
  sw_disk_file_look (self);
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
