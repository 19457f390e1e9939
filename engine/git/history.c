#include "engine/git/history.h"

#include "engine/base/escape.h"
#include "engine/git/git.h"
#include "engine/git/repository.h"

#define MAX_RENAMES 50

/* The other path of a rename that has a path on one side: 0 for the old, 1 for the new. */
static char *
find_rename (const char *top, const char *earlier, const char *later, const char *path, guint side)
{
  g_autoptr (GString) output =
      sw_git_run (top,
                  SW_GIT_ARGUMENTS (later != NULL ? "diff-tree" : "diff-index",
                                    later != NULL ? "-r" : "--cached", "-z", "-M",
                                    "--diff-filter=R", "--name-status", "--ignore-submodules",
                                    earlier, later != NULL ? later : "--"),
                  NULL, NULL);
  g_autoptr (GPtrArray) fields = g_ptr_array_new ();

  /* STATUS NUL OLD NUL NEW NUL */
  for (gsize at = 0; output != NULL && at < output->len; at += strlen (output->str + at) + 1)
    g_ptr_array_add (fields, output->str + at);
  for (guint i = 0; i + 2 < fields->len; i += 3)
    if (g_str_equal (fields->pdata[i + 1 + side], path))
      return g_strdup (fields->pdata[i + 2 - side]);
  return NULL;
}

/* One name of a file, and the last commit in which it had that. */
typedef struct
{
  char *path;
  char *tip;
} Name;

static void
name_clear (Name *name)
{
  g_free (name->path);
  g_free (name->tip);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Name, name_clear)

static Name
get_last_name (const char *top, const char *commit, const char *path)
{
  char *staged = commit == NULL ? find_rename (top, "HEAD", NULL, path, 1) : NULL;

  return (Name){ staged != NULL ? staged : g_strdup (path), g_strdup (commit ? commit : "HEAD") };
}

static char *
dup_range (const char *since, const char *tip)
{
  return since != NULL ? g_strconcat (since, "..", tip, NULL) : g_strdup (tip);
}

/* Goes to the name before, if the first commit with this one renamed the file. Commits that `since`
 * can reach are left out; it may be NULL. */
static gboolean
go_back (const char *top, Name *name, const char *since, GCancellable *cancellable)
{
  g_autofree char *range = dup_range (since, name->tip);
  g_autoptr (GString) first = sw_git_run (
      top, SW_GIT_ARGUMENTS ("rev-list", "--topo-order", "--reverse", range, "--", name->path),
      cancellable, NULL);

  if (first == NULL || first->len == 0)
    return FALSE;
  g_string_truncate (first, strcspn (first->str, "\n"));

  g_autofree char *parent = g_strconcat (first->str, "^", NULL);
  char *path = find_rename (top, parent, first->str, name->path, 1);

  if (path == NULL)
    return FALSE;
  name_clear (name);
  *name = (Name){ path, g_steal_pointer (&parent) };
  return TRUE;
}

char *
sw_history_find_old_path (const char *top, const char *earlier, const char *later, const char *path)
{
  char *direct = find_rename (top, earlier, later, path, 1);

  if (direct != NULL)
    return direct;

  /* The two ends may be too unlike for git to pair them. */
  g_auto (Name) name = get_last_name (top, later, path);

  for (guint i = 0; i < MAX_RENAMES && go_back (top, &name, earlier, NULL); i++)
    continue;
  return g_str_equal (name.path, path) ? NULL : g_strdup (name.path);
}

char *
sw_history_find_new_path (const char *top, const char *earlier, const char *later, const char *path)
{
  return find_rename (top, earlier, later, path, 0);
}

static void
commit_free (gpointer data)
{
  SwCommit *commit = data;

  g_free (commit->name);
  g_free (commit->author);
  g_free (commit->subject);
  g_free (commit);
}

/* Adds the commits from a name's tip back to one before it got that name, which may be NULL. */
static gboolean
add_commits (GPtrArray *commits, const char *top, const Name *name, const char *before,
             const char *const *others, guint max_commits, GCancellable *cancellable,
             GError **error)
{
  g_autofree char *count = g_strdup_printf ("--max-count=%u", max_commits - commits->len);
  g_autofree char *range = dup_range (before, name->tip);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  g_strv_builder_add_many (builder, "rev-list", count, "--encoding=UTF-8",
                           "--format=%h%n%at%n%an%n%s.", "--ignore-missing", range, "--",
                           name->path, NULL);
  for (; *others != NULL; others++)
    {
      g_autofree char *real_path = sw_dup_real_path (*others);

      if (sw_repository_get_path (top, real_path) != NULL)
        g_strv_builder_add (builder, sw_repository_get_path (top, real_path));
    }

  g_auto (GStrv) arguments = g_strv_builder_end (builder);
  g_autoptr (GString) output =
      sw_git_run (top, (const char *const *) arguments, cancellable, error);

  if (output == NULL)
    return FALSE;

  /* Each commit starts with a line of git's own. The full stop keeps an empty subject's line. */
  g_auto (GStrv) lines = g_strsplit (output->str, "\n", -1);

  for (guint i = 0, n_lines = g_strv_length (lines); i + 4 < n_lines; i += 5)
    {
      SwCommit *commit = g_new0 (SwCommit, 1);

      commit->name = sw_printable (lines[i + 1], -1);
      commit->time = g_ascii_strtoll (lines[i + 2], NULL, 10);
      commit->author = sw_printable (lines[i + 3], -1);
      commit->subject = sw_printable (lines[i + 4], (gssize) strlen (lines[i + 4]) - 1);
      g_ptr_array_add (commits, commit);
    }
  return TRUE;
}

GPtrArray *
sw_history_list (const char *const *locations, guint max_commits, GCancellable *cancellable,
                 GError **error)
{
  g_autofree char *path = NULL;
  g_autofree char *top = sw_repository_find (locations[0], &path, error);

  if (top == NULL)
    return NULL;

  g_autoptr (GPtrArray) commits = g_ptr_array_new_with_free_func (commit_free);
  g_auto (Name) name = get_last_name (top, NULL, path);

  for (gboolean has_earlier = TRUE; has_earlier && commits->len < max_commits;)
    {
      g_auto (Name) later = { g_strdup (name.path), g_strdup (name.tip) };

      has_earlier = go_back (top, &name, NULL, cancellable);
      if (!add_commits (commits, top, &later, has_earlier ? name.tip : NULL, locations + 1,
                        max_commits, cancellable, error))
        return NULL;
    }
  return g_steal_pointer (&commits);
}
