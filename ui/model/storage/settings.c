#include "ui/model/storage/settings.h"

#include "config.h"
#include "engine/base/install.h"

#define G_SETTINGS_ENABLE_BACKEND
#include <gio/gsettingsbackend.h>

/* The desktop's own store needs a session bus, which `ssh -X` and containers lack. This is the file
 * that GSETTINGS_BACKEND=keyfile and Flatpak use. */
static GSettingsBackend *
new_backend (void)
{
  g_autofree char *path =
      g_build_filename (g_get_user_config_dir (), "glib-2.0", "settings", "keyfile", NULL);

  if (g_getenv ("GSETTINGS_BACKEND") != NULL)
    return g_settings_backend_get_default ();
  return g_keyfile_settings_backend_new (path, "/", NULL);
}

GSettings *
sw_settings_get (void)
{
  static GSettings *settings;

  if (settings != NULL)
    return settings;

  g_autofree char *folder = sw_install_locate (SW_LOCATION_SCHEMAS, NULL);
  g_autoptr (GSettingsSchemaSource) source =
      g_settings_schema_source_new_from_directory (folder, NULL, TRUE, NULL);
  g_autoptr (GSettingsSchema) schema =
      source != NULL ? g_settings_schema_source_lookup (source, SW_APPLICATION_ID, FALSE) : NULL;
  g_autoptr (GSettingsBackend) backend = new_backend ();

  settings = schema != NULL ? g_settings_new_full (schema, backend, NULL)
                            : g_settings_new_with_backend (SW_APPLICATION_ID, backend);
  return settings;
}
