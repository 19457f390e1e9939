#include "engine/base/write-file.h"

#include "engine/base/escape.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_LINKS 40

/* How one output gets to its place. */
typedef struct
{
  char *target;    /* the regular file to replace or make; NULL for a stream */
  char *temporary; /* its new contents, beside it; NULL if the folder takes no new file */
  int descriptor;  /* the one of this process that a stream's path names, or -1 */
} Destination;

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

gboolean
sw_path_is_replaceable (const char *path, SwIsOursFunc is_ours)
{
  g_autofree char *contents = NULL;
  gsize length = 0;
  struct stat status;

  if (stat (path, &status) != 0)
    return TRUE;
  return S_ISREG (status.st_mode) && g_file_get_contents (path, &contents, &length, NULL)
         && (length == 0 || is_ours (contents, length));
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
      else if (errno == EAGAIN) /* whoever shares the descriptor has made it non-blocking */
        poll (&(struct pollfd){ .fd = fd, .events = POLLOUT }, 1, -1);
      else if (errno != EINTR)
        failure = errno;
    }
  if (is_durable && failure == 0 && fsync (fd) != 0)
    failure = errno;
  if (close (fd) != 0 && failure == 0)
    failure = errno;
  return failure;
}

/* Opening /dev/stdout anew would lose the descriptor's offset and its O_APPEND. */
static int
write_stream (const Destination *destination, const SwOutput *output)
{
  int fd = destination->descriptor >= 0 ? fcntl (destination->descriptor, F_DUPFD_CLOEXEC, 0)
                                        : open (output->path, O_WRONLY | O_TRUNC | O_CLOEXEC);

  return fd < 0 ? errno : write_and_close (fd, output->data, output->length, FALSE);
}

/* The room is reserved first, so that a full disk leaves the old contents. */
static int
overwrite (const SwOutput *output, gboolean is_durable)
{
  int fd = open (output->path, O_WRONLY | O_CLOEXEC);
  off_t length = (off_t) output->length;
  off_t old_length;
  int failure;

  if (fd < 0)
    return errno;
  old_length = lseek (fd, 0, SEEK_END);
  failure = length > old_length ? posix_fallocate (fd, old_length, length - old_length) : 0;
  if (ftruncate (fd, failure == 0 ? length : old_length) != 0 || lseek (fd, 0, SEEK_SET) != 0)
    failure = errno;
  if (failure == 0)
    return write_and_close (fd, output->data, output->length, is_durable);
  close (fd);
  return failure;
}

/* Sets the destination's target or its descriptor. Unlike realpath(), this follows a link to a file
 * that is yet to be made, and stops at /dev/fd and the rest of /proc: a link there stands for an
 * open file, whose holder would not see a replacement. */
static void
follow_links (Destination *destination, const char *path)
{
  g_autofree char *current = g_strdup (path);
  struct stat descriptors;
  gboolean has_descriptors = stat ("/dev/fd", &descriptors) == 0;

  for (guint i = 0; i < MAX_LINKS; i++)
    {
      g_autofree char *folder = g_path_get_dirname (current);
      g_autofree char *name = g_path_get_basename (current);
      g_autofree char *target = NULL;
      struct stat status;
      guint64 number;

      if (has_descriptors && stat (folder, &status) == 0 && status.st_dev == descriptors.st_dev)
        {
          if (status.st_ino == descriptors.st_ino
              && g_ascii_string_to_unsigned (name, 10, 0, G_MAXINT, &number, NULL))
            destination->descriptor = (int) number;
          return;
        }
      if ((target = g_file_read_link (current, NULL)) == NULL)
        break;
      g_free (current);
      current = g_path_is_absolute (target) ? g_steal_pointer (&target)
                                            : g_build_filename (folder, target, NULL);
    }
  destination->target = g_steal_pointer (&current);
}

/* Whether the folder forbids the change, while the file itself may still be written: a read-only
 * folder, a sticky one with another user's file, or a file that is mounted on its own. */
static gboolean
is_refusal_by_folder (int failure)
{
  return failure == EACCES || failure == EPERM || failure == EROFS || failure == EBUSY;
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
write_temporary (Destination *destination, const SwOutput *output, gboolean is_durable)
{
  struct stat old;
  gboolean exists = stat (output->path, &old) == 0;
  g_autofree char *folder = NULL;
  g_autofree char *temporary = NULL;
  int fd;

  if (exists ? S_ISDIR (old.st_mode) : errno != ENOENT)
    return exists ? EISDIR : errno;
  follow_links (destination, output->path);
  if (exists && !S_ISREG (old.st_mode))
    g_clear_pointer (&destination->target, g_free);
  if (destination->target == NULL)
    return 0;
  if (exists && access (output->path, W_OK) != 0)
    return errno;
  folder = g_path_get_dirname (destination->target);
  temporary = g_build_filename (folder, ".statewalk-XXXXXX", NULL);
  if ((fd = g_mkstemp_full (temporary, O_WRONLY | O_CLOEXEC, exists ? 0600 : 0666)) < 0)
    return exists && is_refusal_by_folder (errno) ? 0 : errno;
  destination->temporary = g_steal_pointer (&temporary);
  if (exists)
    keep_access (fd, &old);
  return write_and_close (fd, output->data, output->length, is_durable);
}

static int
move_into_place (Destination *destination, const SwOutput *output, gboolean is_durable)
{
  if (destination->temporary == NULL)
    return destination->target != NULL ? overwrite (output, is_durable) : 0;
  if (rename (destination->temporary, destination->target) != 0)
    return is_refusal_by_folder (errno) ? overwrite (output, is_durable) : errno;
  g_clear_pointer (&destination->temporary, g_free);
  return 0;
}

static gboolean
check_written (int failure, const SwOutput *output, GError **error)
{
  g_autofree char *shown = failure != 0 ? sw_printable (output->path, -1) : NULL;

  if (failure != 0)
    g_set_error (error, G_IO_ERROR, g_io_error_from_errno (failure), _ ("cannot write “%s”: %s"),
                 shown, g_strerror (failure));
  return failure == 0;
}

/* A signal such as Ctrl+C's waits, so that it leaves no temporary file behind. */
static gboolean
replace_files (const SwOutput *outputs, Destination *destinations, guint n, gboolean is_durable,
               GError **error)
{
  gboolean is_ok = TRUE;
  sigset_t all;
  sigset_t before;

  sigfillset (&all);
  pthread_sigmask (SIG_BLOCK, &all, &before);
  for (guint i = 0; is_ok && i < n; i++)
    is_ok = check_written (write_temporary (&destinations[i], &outputs[i], is_durable), &outputs[i],
                           error);
  for (guint i = 0; i < n; i++)
    {
      is_ok = is_ok
              && check_written (move_into_place (&destinations[i], &outputs[i], is_durable),
                                &outputs[i], error);
      if (destinations[i].temporary != NULL)
        unlink (destinations[i].temporary);
    }
  pthread_sigmask (SIG_SETMASK, &before, NULL);
  return is_ok;
}

static gboolean
write_files (const SwOutput *outputs, guint n, gboolean is_durable, GError **error)
{
  g_autofree Destination *destinations = g_new0 (Destination, n);
  gboolean is_ok;

  for (guint i = 0; i < n; i++)
    destinations[i].descriptor = -1;
  is_ok = replace_files (outputs, destinations, n, is_durable, error);
  for (guint i = 0; i < n; i++)
    {
      if (is_ok && destinations[i].target == NULL)
        is_ok = check_written (write_stream (&destinations[i], &outputs[i]), &outputs[i], error);
      g_free (destinations[i].target);
      g_free (destinations[i].temporary);
    }
  return is_ok;
}

gboolean
sw_write_files (const SwOutput *outputs, guint n_outputs, const GPtrArray *inputs, GError **error)
{
  for (guint i = 0; i < n_outputs; i++)
    if (!sw_check_output_path (outputs[i].path, inputs, error))
      return FALSE;
  return write_files (outputs, n_outputs, FALSE, error);
}

gboolean
sw_write_file (const char *path, gconstpointer data, gsize length, const GPtrArray *inputs,
               GError **error)
{
  return sw_write_files (&(SwOutput){ path, data, length }, 1, inputs, error);
}

gboolean
sw_save_file (const char *path, gconstpointer data, gsize length, GError **error)
{
  return write_files (&(SwOutput){ path, data, length }, 1, TRUE, error);
}
