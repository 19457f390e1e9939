/* Paths that do not depend on how the user spelled them. The caller frees each result. */
#pragma once

#include <glib.h>

/* How the path of a source begins that holds a regular expression from the command line. */
#define SW_PATTERN_PATH "<regex>"

/* The absolute path with no symbolic link in it, as far as the file or its folders exist. */
char *sw_path_dup_real (const char *path);
/* The way from a folder to a path, with ".." where it must go up. Both are absolute. */
char *sw_path_dup_relative (const char *folder, const char *path);
/* Whether a path is the folder or lies below it. Both are absolute. */
gboolean sw_path_is_inside (const char *path, const char *folder);

/* The top of the Git repository that has this absolute folder, or NULL. */
char *sw_find_repository (const char *folder);
/* Whether what lies directly in this absolute folder belongs to many projects, as in a home folder
 * or /tmp. */
gboolean sw_folder_is_shared (const char *folder);
