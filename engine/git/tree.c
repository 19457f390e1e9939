#include "engine/git/tree.h"

#include "engine/base/escape.h"
#include "engine/git/git.h"

#include <glib/gi18n-lib.h>

SwGitEntry *
sw_git_entry_new_tree (const char *top, const char *commit)
{
  SwGitEntry *entry = g_new0 (SwGitEntry, 1);

  entry->kind = SW_GIT_FOLDER;
  entry->id = g_strdup (commit);
  entry->repository = g_strdup (top);
  entry->real_path = g_strdup (top);
  return entry;
}

void
sw_git_entry_free (SwGitEntry *entry)
{
  g_free (entry->id);
  g_free (entry->repository);
  g_free (entry->real_path);
  g_clear_pointer (&entry->children, g_hash_table_unref);
  g_clear_error (&entry->error);
  g_free (entry);
}

static void
set_missing (GError **error)
{
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                       _ ("the repository lacks its contents, as a partial clone does until git "
                          "has fetched them"));
}

/* line: MODE SP TYPE SP ID TAB NAME */
static void
add_child (SwGitEntry *folder, const char *line)
{
  g_auto (GStrv) fields = g_strsplit_set (line, " \t", 4);

  if (g_strv_length (fields) < 4)
    return;

  SwGitEntry *child = g_new0 (SwGitEntry, 1);

  child->kind = !g_str_equal (fields[1], "blob")    ? SW_GIT_FOLDER
                : g_str_equal (fields[0], "120000") ? SW_GIT_LINK
                                                    : SW_GIT_FILE;
  child->id = g_strdup (fields[2]);
  child->real_path = g_build_filename (folder->real_path, fields[3], NULL);
  child->is_submodule = g_str_equal (fields[1], "commit");
  child->repository = g_strdup (child->is_submodule ? child->real_path : folder->repository);
  g_hash_table_insert (folder->children, g_strdup (fields[3]), child);
}

static void
read_children (SwGitEntry *folder)
{
  if (folder->children != NULL)
    return;
  folder->children =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) sw_git_entry_free);
  if (folder->kind != SW_GIT_FOLDER)
    return;

  g_autoptr (GString) lines =
      sw_git_run (folder->repository, SW_GIT_ARGUMENTS ("ls-tree", "-z", "--full-tree", folder->id),
                  NULL, NULL);

  for (gsize at = 0; lines != NULL && at < lines->len; at += strlen (lines->str + at) + 1)
    add_child (folder, lines->str + at);
  if (lines == NULL && folder->is_submodule)
    {
      g_autofree char *shown = sw_printable (folder->real_path, -1);

      g_set_error (&folder->error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                   _ ("the submodule %s is not checked out, or lacks the commit %.10s"), shown,
                   folder->id);
    }
  else if (lines == NULL)
    set_missing (&folder->error);
}

SwGitEntry *
sw_git_entry_find (SwGitEntry *folder, const char *path, GError **error)
{
  g_auto (GStrv) names = g_strsplit (path, "/", -1);
  SwGitEntry *entry = folder;

  for (guint i = 0; entry != NULL && names[i] != NULL; i++)
    {
      read_children (entry);
      if (entry->error != NULL)
        g_propagate_error (error, g_error_copy (entry->error));
      entry = g_hash_table_lookup (entry->children, names[i]);
    }
  return entry;
}

GStrv
sw_git_entry_list (SwGitEntry *folder)
{
  read_children (folder);

  g_autofree gpointer *names = g_hash_table_get_keys_as_array (folder->children, NULL);

  return g_strdupv ((GStrv) names);
}

/* answer: ID SP "blob" SP SIZE LF CONTENTS, or ID SP "missing" LF */
static char *
read_answer (GInputStream *stream, const SwLimits *limits, gsize *length, GError **error)
{
  g_autoptr (GDataInputStream) answer = g_data_input_stream_new (stream);
  g_autofree char *header = g_data_input_stream_read_line (answer, NULL, NULL, NULL);
  const char *type = header != NULL ? strstr (header, " blob ") : NULL;
  guint64 size = type != NULL ? g_ascii_strtoull (type + strlen (" blob "), NULL, 10) : 0;

  if (size > sw_limits_get (limits, SW_LIMIT_SOURCE_SIZE))
    {
      g_autofree char *reason = sw_limits_describe_need (limits, SW_LIMIT_SOURCE_SIZE, size);

      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, reason);
      return NULL;
    }

  g_autofree char *text = g_malloc0 (size + 1);

  if (type != NULL
      && g_input_stream_read_all (G_INPUT_STREAM (answer), text, size, length, NULL, NULL)
      && *length == size)
    return g_steal_pointer (&text);
  set_missing (error);
  return NULL;
}

char *
sw_git_entry_read (const SwGitEntry *entry, const SwLimits *limits, gsize *length, GError **error)
{
  g_autoptr (GSubprocess) git =
      sw_git_start (entry->repository, SW_GIT_ARGUMENTS ("cat-file", "--batch"), entry->id, error);
  gsize unwanted;

  if (git == NULL)
    return NULL;

  char *text = read_answer (g_subprocess_get_stdout_pipe (git), limits,
                            length != NULL ? length : &unwanted, error);

  g_subprocess_force_exit (git);
  return text;
}
