#include "engine/read/ragel/nearby.h"

#include <string.h>

#define MAX_LEVELS_UP 3
#define MAX_LEVELS_DOWN 3
#define MAX_ENTRIES 5000

static gboolean
has_entry (const char *folder, const char *name, GFileTest test)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);

  return g_file_test (path, test);
}

static void
add_subfolders (GPtrArray *folders, const char *folder, const char *searched, guint *n_entries)
{
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  const char *name;

  while (listing != NULL && (*n_entries)++ < MAX_ENTRIES
         && (name = g_dir_read_name (listing)) != NULL)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (name[0] != '.' && g_strcmp0 (path, searched) != 0
          && g_file_test (path, G_FILE_TEST_IS_DIR) && !g_file_test (path, G_FILE_TEST_IS_SYMLINK))
        g_ptr_array_add (folders, g_steal_pointer (&path));
    }
}

/* Breadth first, less the subfolder that has been searched. Of equals, the first by name wins. */
static char *
search_below (const char *top, const char *searched, const char *name, guint *n_entries)
{
  g_autoptr (GPtrArray) folders = g_ptr_array_new_with_free_func (g_free);
  const char *found = NULL;

  g_ptr_array_add (folders, g_strdup (top));
  for (guint depth = 0, i = 0; found == NULL && depth <= MAX_LEVELS_DOWN; depth++)
    for (guint end = folders->len; i < end; i++)
      {
        const char *folder = folders->pdata[i];

        if (has_entry (folder, name, G_FILE_TEST_IS_REGULAR)
            && (found == NULL || strcmp (folder, found) < 0))
          found = folder;
        if (found == NULL && depth < MAX_LEVELS_DOWN)
          add_subfolders (folders, folder, searched, n_entries);
      }
  return g_strdup (found);
}

/* What lies beside a repository, or directly in a home or a system folder, is another project's. */
static gboolean
may_climb (const char *folder, const char *parent)
{
  return !has_entry (folder, ".git", G_FILE_TEST_EXISTS) && strrchr (parent, '/') != parent
         && !g_str_equal (parent, g_get_home_dir ());
}

char *
sw_find_nearby_folder (const char *grammar_path, const char *name)
{
  g_autofree char *absolute = g_canonicalize_filename (grammar_path, NULL);
  g_autofree char *folder = g_path_get_dirname (absolute);
  guint n_entries = 0;
  char *found;

  if (!g_file_test (absolute, G_FILE_TEST_IS_REGULAR))
    return NULL;
  found = search_below (folder, NULL, name, &n_entries);
  for (guint i = 0; found == NULL && i < MAX_LEVELS_UP; i++)
    {
      g_autofree char *searched = folder;

      folder = g_path_get_dirname (searched);
      if (!may_climb (searched, folder))
        break;
      found = search_below (folder, searched, name, &n_entries);
    }
  return found;
}
