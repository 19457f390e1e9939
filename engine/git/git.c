#include "engine/git/git.h"

#include "engine/base/escape.h"

#include <glib-unix.h>
#include <glib/gi18n-lib.h>
#include <stdio.h>

/* Takes the input, which is -1 for none. */
static GSubprocess *
start (const char *folder, const char *const *arguments, int input, GSubprocessFlags flags,
       GError **error)
{
  /* A hook is given these for its own repository and folder, which need not be the file's. */
  static const char *const inherited[] = {
    "GIT_DIR",    "GIT_WORK_TREE",      "GIT_COMMON_DIR",      "GIT_INDEX_FILE",
    "GIT_PREFIX", "GIT_GLOB_PATHSPECS", "GIT_ICASE_PATHSPECS",
  };
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | flags);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GError) failure = NULL;

  g_subprocess_launcher_take_stdin_fd (launcher, input);
  for (gsize i = 0; i < G_N_ELEMENTS (inherited); i++)
    g_subprocess_launcher_unsetenv (launcher, inherited[i]);
  /* A partial clone fetches what it lacks. Where git is too old for the first of these, the second
   * leaves it no way to. */
  g_subprocess_launcher_setenv (launcher, "GIT_NO_LAZY_FETCH", "1", TRUE);
  g_subprocess_launcher_setenv (launcher, "GIT_ALLOW_PROTOCOL", "", TRUE);
  g_subprocess_launcher_setenv (launcher, "LC_ALL", "C", TRUE);
  g_strv_builder_add_many (builder, "git", "-C", folder, "--no-pager", "--no-optional-locks",
                           "--literal-pathspecs", "-c", "core.fsmonitor=", "-c",
                           "core.hooksPath=/dev/null", NULL);
  g_strv_builder_addv (builder, (const char **) arguments);

  g_auto (GStrv) command = g_strv_builder_end (builder);
  GSubprocess *git =
      g_subprocess_launcher_spawnv (launcher, (const char *const *) command, &failure);

  if (g_error_matches (failure, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT))
    g_set_error_literal (error, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT,
                         _ ("revisions are read with git, which is not installed, or not in PATH"));
  else if (git == NULL)
    g_propagate_error (error, g_steal_pointer (&failure));
  return git;
}

GSubprocess *
sw_git_start (const char *folder, const char *const *arguments, const char *input, GError **error)
{
  int ends[2];

  if (!g_unix_open_pipe (ends, FD_CLOEXEC, error))
    return NULL;
  /* Before git starts, since a write after it has failed would raise SIGPIPE. */
  dprintf (ends[1], "%s\n", input);
  close (ends[1]);
  return start (folder, arguments, ends[0], G_SUBPROCESS_FLAGS_STDERR_SILENCE, error);
}

static GString *
to_string (GBytes *bytes)
{
  return g_string_new_len (g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes));
}

static void
set_complaint (GBytes *bytes, GError **error)
{
  g_autoptr (GString) text = to_string (bytes);
  const char *fatal = strstr (text->str, "fatal: ");
  const char *line = fatal != NULL ? fatal + strlen ("fatal: ") : text->str;
  g_autofree char *words = sw_printable (line, (gssize) strcspn (line, "\n"));

  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, words);
}

GString *
sw_git_run (const char *folder, const char *const *arguments, GCancellable *cancellable,
            GError **error)
{
  g_autoptr (GSubprocess) git =
      start (folder, arguments, -1, G_SUBPROCESS_FLAGS_STDERR_PIPE, error);
  g_autoptr (GBytes) output = NULL;
  g_autoptr (GBytes) complaint = NULL;

  if (git == NULL)
    return NULL;
  if (!g_subprocess_communicate (git, NULL, cancellable, &output, &complaint, error))
    g_subprocess_force_exit (git);
  else if (g_subprocess_get_successful (git))
    return to_string (output);
  else
    set_complaint (complaint, error);
  return NULL;
}

char *
sw_git_dup_line (const char *folder, const char *const *arguments, GError **error)
{
  g_autoptr (GString) output = sw_git_run (folder, arguments, NULL, error);

  if (output == NULL)
    return NULL;
  return g_strndup (output->str, output->len - g_str_has_suffix (output->str, "\n"));
}
