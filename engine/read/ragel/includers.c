#include "engine/read/ragel/includers.h"

#include "engine/base/file-system.h"

#include <string.h>

/* A folder of more Ragel files than this is not searched for includers, nor is a larger file. */
#define MAX_NEIGHBOURS 200
#define MAX_NEIGHBOUR_SIZE (1 << 20)

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

static GPtrArray *
load_folder (SwFileSystem *files, const char *folder)
{
  GPtrArray *sources = g_ptr_array_new_with_free_func ((GDestroyNotify) sw_source_unref);
  g_auto (GStrv) names = sw_file_system_list (files, folder);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  SwLimits small = { .values[SW_LIMIT_SOURCE_SIZE] = MAX_NEIGHBOUR_SIZE };

  for (guint i = 0; names[i] != NULL; i++)
    if (g_str_has_suffix (names[i], ".rl"))
      g_ptr_array_add (paths, g_build_filename (folder, names[i], NULL));
  g_ptr_array_sort (paths, compare_paths);
  for (guint i = 0; i < paths->len && paths->len <= 1 + MAX_NEIGHBOURS; i++)
    {
      g_autoptr (SwSource) source = sw_file_system_load (files, paths->pdata[i], &small, NULL);

      if (source != NULL && strstr (source->text, "include") != NULL)
        g_ptr_array_add (sources, g_steal_pointer (&source));
    }
  return sources;
}

GPtrArray *
sw_load_neighbours (const SwSource *source, SwFolderCache *cache)
{
  GPtrArray *neighbours = g_ptr_array_new_with_free_func ((GDestroyNotify) sw_source_unref);
  g_autofree char *folder = g_path_get_dirname (source->location);
  g_autofree char *name = g_path_get_basename (source->location);
  g_autofree char *own = g_build_filename (folder, name, NULL);
  g_autoptr (GPtrArray) all = sw_folder_cache_load (cache, source->files, folder, load_folder);

  for (guint i = 0; i < all->len; i++)
    if (!g_str_equal (((SwSource *) all->pdata[i])->location, own))
      g_ptr_array_add (neighbours, sw_source_ref (all->pdata[i]));
  return neighbours;
}

gboolean
sw_source_quotes_name (const SwSource *source, const char *path)
{
  g_autofree char *name = g_path_get_basename (path);
  gsize length = strlen (name);

  for (const char *at = source->text; (at = strstr (at, name)) != NULL; at += length)
    if (at > source->text && strchr ("\"'/", at[-1]) && (at[length] == '"' || at[length] == '\''))
      return TRUE;
  return FALSE;
}

const char **
sw_find_includers (const SwSource *source, SwArena *arena)
{
  g_autoptr (GPtrArray) neighbours = sw_load_neighbours (source, NULL);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_null_terminated (0, NULL, TRUE);

  for (guint i = 0; i < neighbours->len; i++)
    if (sw_source_quotes_name (neighbours->pdata[i], source->location))
      g_ptr_array_add (paths, ((SwSource *) neighbours->pdata[i])->path);
  return sw_arena_strdupv (arena, (const char *const *) paths->pdata);
}
