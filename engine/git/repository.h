/* The git repository that holds a file, and the commits that a user's words name in it. A
 * repository is known by its top: the real path of its working tree, or of a bare one's folder. */
#pragma once

#include <gio/gio.h>

/* The top of the repository that has or had a file, after symbolic links. Sets *path to the file's
 * path from there. Neither the file nor its folder need exist. The caller frees both. */
char *sw_repository_find (const char *location, char **path, GError **error);
/* As realpath(), but that the last names need not exist. The caller frees it. */
char *sw_dup_real_path (const char *location);
/* The path from a top to what lies at or below it, or else NULL. It points into real_path. */
const char *sw_repository_get_path (const char *top, const char *real_path);

typedef struct
{
  char *id;   /* the commit's hash; NULL for the working tree */
  char *name; /* as the user knows it: "HEAD~1" */
} SwGitRangeEnd;

/* Start from all zeroes. */
typedef struct
{
  SwGitRangeEnd ends[2];
} SwGitRange;

/* Reads what `git diff` would compare: REV and the working tree, A..B, A...B or REV^!. */
gboolean sw_git_range_parse (SwGitRange *range, const char *top, const char *text, GError **error);
void sw_git_range_clear (SwGitRange *range);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwGitRange, sw_git_range_clear)
