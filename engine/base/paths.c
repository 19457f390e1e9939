#include "engine/base/paths.h"

#include <stdlib.h>
#include <string.h>

char *
sw_path_dup_real (const char *path)
{
  char *real = realpath (path, NULL);

  if (real != NULL)
    return real;

  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autofree char *folder = g_path_get_dirname (absolute);
  g_autofree char *name = g_path_get_basename (absolute);
  g_autofree char *real_folder = realpath (folder, NULL);

  return g_build_filename (real_folder != NULL ? real_folder : folder, name, NULL);
}

gboolean
sw_path_is_inside (const char *path, const char *folder)
{
  gsize length = strlen (folder);

  return g_str_has_prefix (path, folder)
         && (length == 1 || path[length] == '/' || path[length] == '\0');
}

char *
sw_path_dup_relative (const char *folder, const char *path)
{
  g_autofree char *common = g_strdup (folder);
  GString *way = g_string_new (NULL);
  const char *rest;

  while (!sw_path_is_inside (path, common))
    {
      g_autofree char *below = common;

      common = g_path_get_dirname (below);
      g_string_append (way, "../");
    }
  rest = path + strlen (common);
  g_string_append (way, rest + (*rest == '/'));
  return g_string_free (way, FALSE);
}

char *
sw_find_repository (const char *folder)
{
  g_autofree char *marker = g_build_filename (folder, ".git", NULL);
  g_autofree char *parent = g_path_get_dirname (folder);

  if (g_file_test (marker, G_FILE_TEST_EXISTS))
    return g_strdup (folder);
  return g_str_equal (parent, folder) ? NULL : sw_find_repository (parent);
}

gboolean
sw_folder_is_shared (const char *folder)
{
  return strrchr (folder, '/') == folder || g_str_equal (folder, g_get_home_dir ());
}
