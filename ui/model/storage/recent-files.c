#include "ui/model/storage/recent-files.h"

#include "ui/model/storage/settings.h"

#define MAX_FILES 10

GStrv
sw_recent_list_uris (void)
{
  g_auto (GStrv) uris = g_settings_get_strv (sw_settings_get (), SW_RECENT_FILES_KEY);
  g_autoptr (GStrvBuilder) local = g_strv_builder_new ();

  for (guint i = 0; uris[i] != NULL; i++)
    {
      g_autofree char *path = g_filename_from_uri (uris[i], NULL, NULL);
      if (path != NULL)
        g_strv_builder_add (local, uris[i]);
    }
  return g_strv_builder_end (local);
}

static void
change (const char *path, gboolean adds)
{
  g_auto (GStrv) old = sw_recent_list_uris ();
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *uri = g_file_get_uri (file);
  const char *uris[MAX_FILES + 1] = { NULL };
  guint n = 0;

  if (adds)
    uris[n++] = uri;
  for (guint i = 0; old[i] != NULL && n < MAX_FILES; i++)
    if (!g_str_equal (old[i], uri))
      uris[n++] = old[i];
  if (!g_strv_equal (uris, (const char *const *) old))
    g_settings_set_strv (sw_settings_get (), SW_RECENT_FILES_KEY, uris);
}

void
sw_recent_add (const char *path)
{
  change (path, TRUE);
}

void
sw_recent_remove (const char *path)
{
  change (path, FALSE);
}

void
sw_recent_clear (void)
{
  g_settings_reset (sw_settings_get (), SW_RECENT_FILES_KEY);
}
