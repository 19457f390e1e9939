/* Finds the Ragel files beside one that include it, by a look for its quoted name. */
#pragma once

#include "engine/base/arena.h"
#include "engine/base/folder-cache.h"

/* Of SwSource: the other Ragel files in its folder that include anything, by path. The cache may be
 * NULL. */
GPtrArray *sw_load_neighbours (const SwSource *source, SwFolderCache *cache);
gboolean sw_source_quotes_name (const SwSource *source, const char *path);

/* Their paths, or NULL if there are none. */
const char **sw_find_includers (const SwSource *source, SwArena *arena);
