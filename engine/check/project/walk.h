/* Lists the files in a folder, by name. Hidden entries and node_modules are passed over, and a
 * symbolic link to a folder is not followed. */
#pragma once

#include <glib.h>

typedef struct
{
  gboolean is_shallow; /* leave out the folders below */
  /* Whether to pass over a file or a folder. May be NULL. */
  gboolean (*is_excluded) (const char *path, gconstpointer data);
  gconstpointer data;
  GPtrArray *diagnostics; /* for the folders that cannot be read; may be NULL */
  guint max_entries;      /* 0 for no limit */

  guint n_entries; /* how many it has seen; above max_entries if it gave up */
} SwWalk;

/* Adds paths that start with the folder's, unless that is ".". The array must free them. */
void sw_walk_folder (SwWalk *walk, const char *folder, GPtrArray *paths);
