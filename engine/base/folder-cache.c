#include "engine/base/folder-cache.h"

struct SwFolderCache
{
  GMutex mutex;
  GHashTable *folders; /* from a path to its GPtrArray */
};

SwFolderCache *
sw_folder_cache_new (void)
{
  SwFolderCache *cache = g_new (SwFolderCache, 1);

  g_mutex_init (&cache->mutex);
  cache->folders =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  return cache;
}

void
sw_folder_cache_free (SwFolderCache *cache)
{
  g_hash_table_unref (cache->folders);
  g_mutex_clear (&cache->mutex);
  g_free (cache);
}

GPtrArray *
sw_folder_cache_load (SwFolderCache *cache, SwFileSystem *files, const char *folder,
                      SwFolderLoader load)
{
  GPtrArray *sources;

  if (cache == NULL || files != NULL)
    return load (files, folder);
  g_mutex_lock (&cache->mutex);
  sources = g_hash_table_lookup (cache->folders, folder);
  if (sources == NULL)
    g_hash_table_insert (cache->folders, g_strdup (folder), sources = load (NULL, folder));
  g_mutex_unlock (&cache->mutex);
  return g_ptr_array_ref (sources);
}
