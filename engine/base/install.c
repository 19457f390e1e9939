#include "engine/base/install.h"

#include "config.h"

#include <string.h>

static const struct
{
  const char *installed; /* relative to the prefix, unless the packager made it absolute */
  const char *built;
} folders[] = {
  [SW_LOCATION_PROGRAMS] = { SW_BINDIR, "app" }, [SW_LOCATION_HELPERS] = { SW_HELPERDIR, "app" },
  [SW_LOCATION_LOCALE] = { SW_LOCALEDIR, "po" }, [SW_LOCATION_SCHEMAS] = { SW_SCHEMADIR, "data" },
  [SW_LOCATION_MANUAL] = { SW_DOCDIR, "data" },
};

/* The prefix under which folder is this part of an installation, or NULL. */
static char *
find_prefix (const char *folder, const char *part)
{
  g_autofree char *suffix = g_strconcat ("/", part, NULL);

  if (!g_str_has_suffix (folder, suffix))
    return NULL;
  return g_strndup (folder, strlen (folder) - strlen (part));
}

/* Tests run from deeper in the build tree than the programs do. */
static char *
find_build_tree (const char *folder)
{
  g_autofree char *candidate = g_strdup (folder);

  for (char *end = candidate + strlen (candidate); end != NULL; end = strrchr (candidate, '/'))
    {
      *end = '\0';
      g_autofree char *marker = g_strconcat (candidate, "/meson-info", NULL);
      if (g_file_test (marker, G_FILE_TEST_IS_DIR))
        return g_steal_pointer (&candidate);
    }
  return NULL;
}

char *
sw_install_locate (SwLocation location, const char *name)
{
  g_autofree char *executable = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname (executable != NULL ? executable : "/");
  g_autofree char *prefix = find_prefix (folder, SW_BINDIR);
  const char *installed = folders[location].installed;

  if (prefix == NULL)
    prefix = find_prefix (folder, SW_HELPERDIR);
  if (prefix == NULL)
    {
      g_autofree char *tree = find_build_tree (folder);
      if (tree != NULL)
        return g_build_filename (tree, folders[location].built, name, NULL);
    }
  if (g_path_is_absolute (installed))
    return g_build_filename (installed, name, NULL);
  return g_build_filename (prefix != NULL ? prefix : SW_PREFIX, installed, name, NULL);
}
