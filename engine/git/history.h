/* The commits that changed a file, and the names that it had. Paths are from a repository's top,
 * and a NULL commit is the index. */
#pragma once

#include <gio/gio.h>

/* Its words are printable. */
typedef struct
{
  char *name; /* the short hash */
  char *author;
  char *subject;
  gint64 time; /* the author's, in seconds since 1970 */
} SwCommit;

/* Of SwCommit, newest first: the latest that changed the files at some locations, which end with
 * NULL. The first gives the repository, and is followed through renames. */
GPtrArray *sw_history_list (const char *const *locations, guint max_commits,
                            GCancellable *cancellable, GError **error);

/* The path in an earlier commit of a file that has been renamed since, or NULL. The caller frees
 * it. */
char *sw_history_find_old_path (const char *top, const char *earlier, const char *later,
                                const char *path);
/* The reverse. */
char *sw_history_find_new_path (const char *top, const char *earlier, const char *later,
                                const char *path);
