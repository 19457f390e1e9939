/* Works out a Ragel file's host language from its name and its host code. Where those say little,
 * it also looks at the files beside it that include it, or that were generated from it. */
#pragma once

#include "engine/base/folder-cache.h"
#include "engine/base/host.h"

/* Lists the hosts that the evidence leaves, the likeliest first, and returns how many: at least 1.
 * The cache may be NULL. */
guint sw_guess_host (SwSource *source, SwFolderCache *cache, SwHost candidates[SW_N_HOSTS]);
/* Whether the file itself has strong signs of some host. */
gboolean sw_host_is_evident (SwSource *source);
