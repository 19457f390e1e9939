#include "engine/base/file-system.h"

G_DEFINE_INTERFACE (SwFileSystem, sw_file_system, G_TYPE_OBJECT)

static void
sw_file_system_default_init (G_GNUC_UNUSED SwFileSystemInterface *interface)
{
}

gboolean
sw_file_system_test (SwFileSystem *self, const char *location, GFileTest test)
{
  return self != NULL ? SW_FILE_SYSTEM_GET_IFACE (self)->test (self, location, test)
                      : g_file_test (location, test);
}

GStrv
sw_file_system_list (SwFileSystem *self, const char *folder)
{
  if (self != NULL)
    return SW_FILE_SYSTEM_GET_IFACE (self)->list (self, folder);

  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    g_strv_builder_add (names, name);
  return g_strv_builder_end (names);
}

SwSource *
sw_file_system_load (SwFileSystem *self, const char *location, const SwLimits *limits,
                     GError **error)
{
  return self != NULL ? SW_FILE_SYSTEM_GET_IFACE (self)->load (self, location, limits, error)
                      : sw_source_load (location, limits, error);
}
