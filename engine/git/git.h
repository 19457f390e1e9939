/* Runs the git program so that it only reads: it writes nothing, fetches nothing, and starts no
 * program that a repository's configuration names. That holds for the plumbing that reads objects:
 * rev-parse, rev-list, ls-tree, cat-file --batch, merge-base, diff-tree and diff-index --cached. */
#pragma once

#include <gio/gio.h>

/* Starts git in a folder, with a short line as its input and a pipe for its output. The arguments
 * end with NULL. */
GSubprocess *sw_git_start (const char *folder, const char *const *arguments, const char *input,
                           GError **error);
/* Its whole output, which has a NUL after its end. If git fails, the error is G_IO_ERROR_FAILED,
 * with git's own words, which may be none. The error and cancellable may be NULL. */
GString *sw_git_run (const char *folder, const char *const *arguments, GCancellable *cancellable,
                     GError **error);
/* The same, less the last line end. The caller frees it. */
char *sw_git_dup_line (const char *folder, const char *const *arguments, GError **error);

#define SW_GIT_ARGUMENTS(...) ((const char *const[]){ __VA_ARGS__, NULL })
