#include "engine/base/write-file.h"

#include "engine/base/escape.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_LINKS 40

GPtrArray *
sw_sources_list_paths (const GPtrArray *sources)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < sources->len; i++)
    g_ptr_array_add (paths, g_strdup (((const SwSource *) sources->pdata[i])->path));
  return paths;
}

gboolean
sw_check_output_path (const char *path, const GPtrArray *inputs, GError **error)
{
  struct stat output;
  struct stat input;

  if (inputs == NULL || stat (path, &output) != 0 || !S_ISREG (output.st_mode))
    return TRUE;

  for (guint i = 0; i < inputs->len; i++)
    {
      const char *name = inputs->pdata[i];

      if (name == NULL || (g_str_equal (name, "-") ? fstat (0, &input) : stat (name, &input)) != 0)
        continue;
      if (input.st_dev == output.st_dev && input.st_ino == output.st_ino)
        {
          g_autofree char *shown = sw_printable (path, -1);
          g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                       _ ("will not write over “%s”, which is one of the inputs"), shown);
          return FALSE;
        }
    }
  return TRUE;
}

/* The functions below return 0 or an errno value. */
static int
write_and_close (int fd, const char *data, gsize length, gboolean is_durable)
{
  int failure = 0;

  while (length > 0 && failure == 0)
    {
      gssize written = write (fd, data, length);
      if (written >= 0)
        {
          data += written;
          length -= written;
        }
      else if (errno != EINTR)
        failure = errno;
    }
  if (is_durable && failure == 0 && fsync (fd) != 0)
    failure = errno;
  if (close (fd) != 0 && failure == 0)
    failure = errno;
  return failure;
}

static int
write_in_place (const char *path, gconstpointer data, gsize length)
{
  int fd = open (path, O_WRONLY | O_CLOEXEC);

  return fd < 0 ? errno : write_and_close (fd, data, length, FALSE);
}

/* Unlike realpath(), this also follows a link to a file that is yet to be made. */
static char *
follow_links (const char *path)
{
  char *current = g_strdup (path);

  for (guint i = 0; i < MAX_LINKS; i++)
    {
      g_autofree char *target = g_file_read_link (current, NULL);
      if (target == NULL)
        break;
      g_autofree char *folder = g_path_get_dirname (current);
      g_free (current);
      current = g_path_is_absolute (target) ? g_steal_pointer (&target)
                                            : g_build_filename (folder, target, NULL);
    }
  return current;
}

static void
keep_access (int fd, const struct stat *old)
{
  mode_t mode = old->st_mode & 0777;

  /* If the group cannot be kept, its rights must not pass to another. */
  if (fchown (fd, old->st_uid, old->st_gid) != 0 && fchown (fd, -1, old->st_gid) != 0)
    mode = (mode & 0707) | (mode & 07) << 3;
  fchmod (fd, mode);
}

/* g_file_set_contents() would replace a link, and wait for the disk longer than a compile takes. */
static int
replace (const char *path, const struct stat *old, gconstpointer data, gsize length,
         gboolean is_durable)
{
  g_autofree char *target = follow_links (path);
  g_autofree char *folder = g_path_get_dirname (target);
  g_autofree char *temporary = g_build_filename (folder, ".statewalk-XXXXXX", NULL);
  int fd = g_mkstemp_full (temporary, O_WRONLY | O_CLOEXEC, old != NULL ? 0600 : 0666);
  int failure;

  if (fd < 0)
    return errno;
  if (old != NULL)
    keep_access (fd, old);
  failure = write_and_close (fd, data, length, is_durable);
  if (failure == 0 && rename (temporary, target) != 0)
    failure = errno;
  if (failure != 0)
    unlink (temporary);
  return failure;
}

static gboolean
write_file (const char *path, gconstpointer data, gsize length, gboolean is_durable, GError **error)
{
  struct stat old;
  int failure;

  if (stat (path, &old) != 0)
    failure = errno == ENOENT ? replace (path, NULL, data, length, is_durable) : errno;
  else if (!S_ISREG (old.st_mode))
    failure = write_in_place (path, data, length);
  else
    failure = access (path, W_OK) == 0 ? replace (path, &old, data, length, is_durable) : errno;

  if (failure != 0)
    {
      g_autofree char *shown = sw_printable (path, -1);
      g_set_error (error, G_IO_ERROR, g_io_error_from_errno (failure), _ ("cannot write “%s”: %s"),
                   shown, g_strerror (failure));
    }
  return failure == 0;
}

gboolean
sw_write_file (const char *path, gconstpointer data, gsize length, const GPtrArray *inputs,
               GError **error)
{
  return sw_check_output_path (path, inputs, error)
         && write_file (path, data, length, FALSE, error);
}

gboolean
sw_save_file (const char *path, gconstpointer data, gsize length, GError **error)
{
  return write_file (path, data, length, TRUE, error);
}
