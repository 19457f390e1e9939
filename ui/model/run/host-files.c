#include "ui/model/run/host-files.h"

#include "engine/host/eval/runtime.h"
#include "ui/model/base/disk-file.h"
#include "ui/model/base/file-watch.h"

struct SwHostFiles
{
  SwProject *project;
  SwRunner *runner;
  GHashTable *watched; /* from a path to its Watched */
};

/* A file that was read, a file that was sought, or a folder that was listed. */
typedef struct
{
  SwProject *project;
  char *path;
  SwDiskFile *file;
  SwSource *source; /* as it was read, or NULL */
  SwFileWatch *watch;
  guint listing; /* a hash of the names in the folder that count */
} Watched;

static void
watched_free (gpointer data)
{
  Watched *watched = data;

  g_clear_pointer (&watched->file, sw_disk_file_free);
  g_clear_pointer (&watched->watch, sw_file_watch_free);
  g_clear_pointer (&watched->source, sw_source_unref);
  g_free (watched->path);
  g_free (watched);
}

static void
on_read (gpointer owner, SwSource *source)
{
  Watched *watched = owner;

  if (source != NULL && watched->source != NULL
          ? !sw_sources_have_same_bytes (source, watched->source)
          : source != watched->source)
    sw_project_compile (watched->project);
}

static guint
hash_listing (const char *pattern)
{
  g_autofree char *folder = g_path_get_dirname (pattern);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  guint hash = 0;

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    if (g_str_has_suffix (name, strrchr (pattern, '*') + 1))
      hash += g_str_hash (name);
  return hash;
}

static void
on_folder_changed (gpointer owner, GFileMonitorEvent event)
{
  Watched *watched = owner;
  guint before = watched->listing;

  if (event != G_FILE_MONITOR_EVENT_CHANGED)
    watched->listing = hash_listing (watched->path);
  if (watched->listing != before)
    sw_project_compile (watched->project);
}

static Watched *
watched_new (SwProject *project, const char *path, gboolean is_pattern)
{
  Watched *watched = g_new0 (Watched, 1);
  g_autofree char *folder = g_path_get_dirname (path);

  watched->project = project;
  watched->path = g_strdup (path);
  if (is_pattern)
    {
      watched->watch = sw_file_watch_new (folder, on_folder_changed, watched);
      watched->listing = hash_listing (path);
    }
  else
    watched->file = sw_disk_file_new (path, sw_project_get_limits (project), on_read, watched);
  return watched;
}

/* What was watched before stays so, and misses no change. */
static void
watch (SwHostFiles *self, GHashTable *before, const char *path, SwSource *source)
{
  g_autofree char *name = g_path_get_basename (path);
  Watched *watched = g_hash_table_lookup (before, path);

  if (watched != NULL)
    g_hash_table_steal (before, path);
  else
    watched = watched_new (self->project, path, source == NULL && *name == '*');
  g_clear_pointer (&watched->source, sw_source_unref);
  watched->source = source != NULL ? sw_source_ref (source) : NULL;
  g_hash_table_replace (self->watched, watched->path, watched);
}

static GHashTable *
new_table (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, NULL, watched_free);
}

/* Most of the places that are tried for a header lie in folders that will never exist. */
static gboolean
is_likely (const char *path, const char *missing_header)
{
  g_autofree char *folder = g_path_get_dirname (path);

  return (missing_header != NULL && g_str_has_suffix (path, missing_header))
         || g_file_test (folder, G_FILE_TEST_IS_DIR);
}

static void
on_effects_changed (SwHostFiles *self, SwRunner *runner)
{
  const SwEffects *effects = sw_runner_get_effects (runner);
  g_autoptr (GHashTable) before = self->watched;
  GHashTableIter iter;
  gpointer path;

  self->watched = new_table ();
  /* A revision's files never change. */
  if (effects->runtime == NULL || sw_project_get_latest (self->project)->source->files != NULL)
    return;
  for (g_hash_table_iter_init (&iter, effects->runtime->program->sought);
       g_hash_table_iter_next (&iter, &path, NULL);)
    if (is_likely (path, effects->runtime->program->missing_header))
      watch (self, before, path, NULL);
  for (guint i = 0; i < effects->sources->len; i++)
    watch (self, before, ((SwSource *) effects->sources->pdata[i])->path,
           effects->sources->pdata[i]);
}

/* A file of host code becomes a document when it is first revealed, before the editor hears of it.
 */
static void
on_reveal (SwHostFiles *self, const SwSpan *span)
{
  const SwEffects *effects = sw_runner_get_effects (self->runner);

  if (effects != NULL && g_ptr_array_find (effects->sources, span->source, NULL))
    sw_project_show_document (self->project, span->source);
}

SwHostFiles *
sw_host_files_new (SwProject *project, SwRunner *runner)
{
  SwHostFiles *self = g_new (SwHostFiles, 1);

  *self = (SwHostFiles){ project, runner, new_table () };
  g_signal_connect_swapped (project, "reveal", G_CALLBACK (on_reveal), self);
  g_signal_connect_swapped (runner, "effects-changed", G_CALLBACK (on_effects_changed), self);
  return self;
}

void
sw_host_files_free (SwHostFiles *self)
{
  g_signal_handlers_disconnect_by_data (self->project, self);
  g_signal_handlers_disconnect_by_data (self->runner, self);
  g_hash_table_unref (self->watched);
  g_free (self);
}
