/* The files that were opened last, which are kept in the settings. */
#pragma once

#include <glib.h>

/* The key of settings.h that changes with them. */
#define SW_RECENT_FILES_KEY "recent-files"

void sw_recent_add (const char *path);
void sw_recent_remove (const char *path);
void sw_recent_clear (void);
/* Their file: URIs, the newest first. The caller frees them. A file may have gone since: nothing
 * checks that until it is opened, since its disk may be slow to answer. */
GStrv sw_recent_list_uris (void);
