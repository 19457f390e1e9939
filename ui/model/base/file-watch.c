#include "ui/model/base/file-watch.h"

#define MAX_LINKS 40

struct SwFileWatch
{
  char *path;
  SwChangedFunc changed;
  gpointer owner;
  GStrv chain;         /* each link that the path leads through, then where it ends */
  GPtrArray *monitors; /* of those */
};

/* Resolves a path as the kernel does, from a folder whose own path has no link. */
static char *
resolve (const char *folder, const char *path, GStrvBuilder *links, guint *n_links)
{
  g_auto (GStrv) names = g_strsplit (path, "/", -1);
  char *current = g_strdup (g_path_is_absolute (path) ? "/" : folder);

  for (guint i = 0; names[i] != NULL; i++)
    {
      g_autofree char *parent = current;
      g_autofree char *next = g_canonicalize_filename (names[i], parent);
      g_autofree char *target = *n_links < MAX_LINKS ? g_file_read_link (next, NULL) : NULL;

      /* What is missing may be a link that is about to be made again. */
      if (target != NULL || (!g_file_test (next, G_FILE_TEST_EXISTS) && names[i + 1] != NULL))
        g_strv_builder_add (links, next);
      *n_links += target != NULL;
      current = target != NULL ? resolve (parent, target, links, n_links) : g_steal_pointer (&next);
    }
  return current;
}

static GStrv
list_chain (const char *path)
{
  g_autoptr (GStrvBuilder) chain = g_strv_builder_new ();
  guint n_links = 0;
  g_autofree char *end = resolve ("/", path, chain, &n_links);

  g_strv_builder_add (chain, end);
  return g_strv_builder_end (chain);
}

static void on_changed (SwFileWatch *self, GFile *file, GFile *other, GFileMonitorEvent event);

static void
stop (SwFileWatch *self)
{
  for (guint i = 0; i < self->monitors->len; i++)
    g_signal_handlers_disconnect_by_data (self->monitors->pdata[i], self);
  g_ptr_array_set_size (self->monitors, 0);
  g_clear_pointer (&self->chain, g_strfreev);
}

/* Watches each file in the chain of links. Returns whether that chain has changed. */
static gboolean
follow (SwFileWatch *self)
{
  g_auto (GStrv) chain = list_chain (self->path);

  if (self->chain != NULL && g_strv_equal ((const char **) chain, (const char **) self->chain))
    return FALSE;
  stop (self);
  for (guint i = 0; chain[i] != NULL; i++)
    {
      g_autoptr (GFile) file = g_file_new_for_path (chain[i]);
      GFileMonitor *monitor = (chain[i + 1] != NULL ? g_file_monitor_file : g_file_monitor) (
          file, G_FILE_MONITOR_NONE, NULL, NULL);

      if (monitor == NULL)
        continue;
      g_signal_connect_swapped (monitor, "changed", G_CALLBACK (on_changed), self);
      g_ptr_array_add (self->monitors, monitor);
    }
  self->chain = g_steal_pointer (&chain);
  follow (self); /* it may have changed again while nothing was watched */
  return TRUE;
}

static void
on_changed (SwFileWatch *self, G_GNUC_UNUSED GFile *file, G_GNUC_UNUSED GFile *other,
            GFileMonitorEvent event)
{
  self->changed (self->owner, follow (self) ? G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT : event);
}

SwFileWatch *
sw_file_watch_new (const char *path, SwChangedFunc changed, gpointer owner)
{
  SwFileWatch *self = g_new (SwFileWatch, 1);
  g_autofree char *folder = g_get_current_dir ();

  *self = (SwFileWatch){
    .path = g_path_is_absolute (path) ? g_strdup (path) : g_build_filename (folder, path, NULL),
    .changed = changed,
    .owner = owner,
    .monitors = g_ptr_array_new_with_free_func (g_object_unref),
  };
  follow (self);
  return self;
}

void
sw_file_watch_free (SwFileWatch *self)
{
  stop (self);
  g_ptr_array_unref (self->monitors);
  g_free (self->path);
  g_free (self);
}
