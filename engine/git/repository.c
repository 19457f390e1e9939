#include "engine/git/repository.h"

#include "engine/base/escape.h"
#include "engine/git/git.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>

char *
sw_dup_real_path (const char *location)
{
  char *real = realpath (location, NULL);
  g_autofree char *folder = g_path_get_dirname (location);

  if (real != NULL || g_str_equal (folder, location))
    return real != NULL ? real : g_strdup ("/");

  g_autofree char *real_folder = sw_dup_real_path (folder);
  g_autofree char *name = g_path_get_basename (location);

  return g_canonicalize_filename (name, real_folder);
}

static char *
dup_existing_folder (const char *real_path)
{
  char *folder = g_path_get_dirname (real_path);

  while (!g_file_test (folder, G_FILE_TEST_IS_DIR))
    {
      g_autofree char *below = folder;

      folder = g_path_get_dirname (below);
    }
  return folder;
}

const char *
sw_repository_get_path (const char *top, const char *real_path)
{
  gsize length = g_str_equal (top, "/") ? 0 : strlen (top);

  if (!g_str_has_prefix (real_path, top) || !strchr ("/", real_path[length]))
    return NULL;
  return real_path + length + (real_path[length] == '/');
}

char *
sw_repository_find (const char *location, char **path, GError **error)
{
  g_autofree char *name = sw_printable (location, -1);
  g_autofree char *real = sw_dup_real_path (location);
  g_autofree char *folder = dup_existing_folder (real);
  g_autoptr (GError) failure = NULL;
  g_autofree char *is_bare =
      sw_git_dup_line (folder, SW_GIT_ARGUMENTS ("rev-parse", "--is-bare-repository"), &failure);
  const char *question = g_strcmp0 (is_bare, "true") ? "--show-toplevel" : "--absolute-git-dir";
  g_autofree char *top =
      is_bare ? sw_git_dup_line (folder, SW_GIT_ARGUMENTS ("rev-parse", question), &failure) : NULL;

  if (top != NULL && sw_repository_get_path (top, real) != NULL)
    {
      *path = g_strdup (sw_repository_get_path (top, real));
      return g_steal_pointer (&top);
    }
  if (top != NULL || g_str_has_prefix (failure->message, "not a git repository ("))
    {
      g_autofree char *shown = sw_printable (real, -1);

      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("%s is not in a git repository"),
                   shown);
    }
  else if (failure->domain == G_IO_ERROR)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                 _ ("git cannot read the repository of %s: %s"), name, failure->message);
  else
    g_propagate_error (error, g_steal_pointer (&failure));
  return NULL;
}

static char *
dup_object (const char *top, const char *name)
{
  char *id =
      name[0] != '-'
          ? sw_git_dup_line (top, SW_GIT_ARGUMENTS ("rev-parse", "--verify", "-q", name), NULL)
          : NULL;

  /* ^REV gives ^HASH. */
  if (id != NULL && !g_ascii_isxdigit (id[0]))
    g_clear_pointer (&id, g_free);
  return id;
}

/* To follow an error that more history might cure. */
static const char *
get_advice (const char *top)
{
  g_autofree char *is_shallow =
      sw_git_dup_line (top, SW_GIT_ARGUMENTS ("rev-parse", "--is-shallow-repository"), NULL);

  return g_strcmp0 (is_shallow, "true") == 0
             ? _ ("; the clone is shallow, and “git fetch --unshallow” gets its history")
             : "";
}

/* An empty name is HEAD. */
static gboolean
find_commit (SwGitRangeEnd *end, const char *top, const char *name, GError **error)
{
  end->name = g_strdup (*name != '\0' ? name : "HEAD");

  /* In two steps, since :/TEXT would take a suffix for more of its text. */
  g_autofree char *object = dup_object (top, end->name);
  g_autofree char *peeled = object != NULL ? g_strconcat (object, "^{commit}", NULL) : NULL;

  end->id = peeled != NULL ? dup_object (top, peeled) : NULL;
  if (end->id != NULL)
    return TRUE;

  g_autofree char *shown = sw_printable (end->name, -1);
  g_autofree char *shown_top = sw_printable (top, -1);

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
               /* Translators: the last %s is empty, or advice that starts with "; ". */
               _ ("the repository %s has no commit “%s”%s"), shown_top, shown, get_advice (top));
  return FALSE;
}

static gboolean
go_to_merge_base (SwGitRange *range, const char *top, GError **error)
{
  SwGitRangeEnd *ends = range->ends;
  char *base = sw_git_dup_line (top, SW_GIT_ARGUMENTS ("merge-base", ends[0].id, ends[1].id), NULL);

  if (base == NULL)
    {
      g_autofree char *first = sw_printable (ends[0].name, -1);
      g_autofree char *second = sw_printable (ends[1].name, -1);

      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                   /* Translators: the last %s is empty, or advice that starts with "; ". */
                   _ ("“%s” and “%s” have no common ancestor%s"), first, second, get_advice (top));
      return FALSE;
    }
  if (!g_str_equal (base, ends[0].id))
    {
      g_free (ends[0].name);
      ends[0].name = sw_git_dup_line (top, SW_GIT_ARGUMENTS ("rev-parse", "--short", base), error);
    }
  g_free (ends[0].id);
  ends[0].id = base;
  return ends[0].name != NULL;
}

gboolean
sw_git_range_parse (SwGitRange *range, const char *top, const char *text, GError **error)
{
  const char *dots = g_str_has_prefix (text, ":/") ? NULL : strstr (text, "..");

  if (*text == '\0')
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                           _ ("the revision is empty; give one such as HEAD, or main..HEAD"));
      return FALSE;
    }
  if (dots != NULL)
    {
      g_autofree char *first = g_strndup (text, dots - text);
      gboolean is_from_base = dots[2] == '.';

      return find_commit (&range->ends[0], top, first, error)
             && find_commit (&range->ends[1], top, dots + 2 + is_from_base, error)
             && (!is_from_base || go_to_merge_base (range, top, error));
    }
  if (g_str_has_suffix (text, "^!"))
    {
      g_autofree char *commit = g_strndup (text, strlen (text) - 2);
      g_autofree char *parent = g_strndup (text, strlen (text) - 1);

      return find_commit (&range->ends[1], top, commit, error)
             && find_commit (&range->ends[0], top, parent, error);
    }
  return find_commit (&range->ends[0], top, text, error);
}

void
sw_git_range_clear (SwGitRange *range)
{
  for (guint side = 0; side < 2; side++)
    {
      g_clear_pointer (&range->ends[side].id, g_free);
      g_clear_pointer (&range->ends[side].name, g_free);
    }
}
