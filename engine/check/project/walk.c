#include "engine/check/project/walk.h"

#include "engine/base/diagnostic.h"

#include <dirent.h>
#include <errno.h>
#include <glib/gi18n-lib.h>
#include <string.h>

static int
is_visible (const struct dirent *entry)
{
  return entry->d_name[0] != '.' && strcmp (entry->d_name, "node_modules") != 0;
}

static int
compare_names (const struct dirent **a, const struct dirent **b)
{
  return strcmp ((*a)->d_name, (*b)->d_name);
}

/* Most file systems tell the type, which saves a call for each entry of a large tree. */
static int
get_type (const struct dirent *entry, const char *path)
{
  if (entry->d_type != DT_UNKNOWN && entry->d_type != DT_LNK)
    return entry->d_type;
  if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return DT_REG;
  return g_file_test (path, G_FILE_TEST_IS_DIR) && !g_file_test (path, G_FILE_TEST_IS_SYMLINK)
             ? DT_DIR
             : DT_UNKNOWN;
}

static void
visit (SwWalk *walk, const char *folder, const struct dirent *entry, GPtrArray *paths)
{
  gboolean is_here = g_str_equal (folder, ".") || g_str_equal (folder, "./");
  g_autofree char *path = g_build_filename (is_here ? "" : folder, entry->d_name, NULL);
  int type = get_type (entry, path);

  if (walk->is_excluded != NULL && walk->is_excluded (path, walk->data))
    return;
  if (type == DT_REG)
    g_ptr_array_add (paths, g_steal_pointer (&path));
  else if (type == DT_DIR && !walk->is_shallow)
    sw_walk_folder (walk, path, paths);
}

void
sw_walk_folder (SwWalk *walk, const char *folder, GPtrArray *paths)
{
  g_autofree struct dirent **entries = NULL;
  int n_entries = scandir (folder, &entries, is_visible, compare_names);
  int code = errno;

  if (n_entries < 0 && walk->diagnostics != NULL)
    sw_diagnostics_add (walk->diagnostics, SW_SEVERITY_ERROR, (SwSpan){ 0 },
                        _ ("cannot open %s: %s"), folder, g_strerror (code));
  for (int i = 0; i < n_entries; i++)
    {
      if (++walk->n_entries <= walk->max_entries || walk->max_entries == 0)
        visit (walk, folder, entries[i], paths);
      free (entries[i]);
    }
}
