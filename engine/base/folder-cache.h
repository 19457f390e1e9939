/* Keeps the sources that were read from each folder, for work on many files that would each read
 * them again. It never looks at a folder twice, so it suits one command. Threads may share one. */
#pragma once

#include "engine/base/source.h"

typedef struct SwFolderCache SwFolderCache;
typedef GPtrArray *(*SwFolderLoader) (SwFileSystem *files, const char *folder);

SwFolderCache *sw_folder_cache_new (void);
void sw_folder_cache_free (SwFolderCache *cache);

/* A reference to what the loader gave for a folder. Nothing is kept if the cache is NULL, or if the
 * folder is not on the disk. */
GPtrArray *sw_folder_cache_load (SwFolderCache *cache, SwFileSystem *files, const char *folder,
                                 SwFolderLoader load);
