/* Inputs from files and pipes. */
#include "engine/base/escape.h"
#include "engine/input/input-private.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <sys/stat.h>
#include <unistd.h>

#define READ_SIZE 65536
/* A pipe keeps this many keys before the earliest that the run needs, for captures and messages. */
#define KEPT_KEYS 65536
/* A pipe up to this long is kept whole, so that a run that fails can be taken again. */
#define KEPT_WHOLE (16 << 20)
#define DRAIN_MILLISECONDS 2000
#define MAX_HELD_BYTES (1 << 30)

static gboolean
fail (const SwInput *input, int code, GError **error)
{
  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code), _ ("cannot read “%s”: %s"),
               input->name, g_strerror (code));
  return FALSE;
}

static gboolean
read_more (SwInput *input, GCancellable *cancellable, GError **error)
{
  GPollFD waits[2] = { { input->fd, G_IO_IN, 0 } };
  gboolean can_cancel = g_cancellable_make_pollfd (cancellable, &waits[1]);
  guint length = input->held->len;
  gssize count;
  int code;

  g_poll (waits, can_cancel ? 2 : 1, -1);
  if (can_cancel)
    g_cancellable_release_fd (cancellable);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return FALSE;
  if (length + READ_SIZE >= MAX_HELD_BYTES)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE,
                   _ ("cannot hold more than 1 GB of “%s”; save it to a regular file first"),
                   input->name);
      return FALSE;
    }
  g_byte_array_set_size (input->held, length + READ_SIZE);
  count = read (input->fd, input->held->data + length, READ_SIZE);
  code = errno;
  g_byte_array_set_size (input->held, length + (guint) MAX (count, 0));
  if (count < 0)
    return code == EINTR || code == EAGAIN || fail (input, code, error);
  input->n_bytes += count;
  input->is_open = count > 0;
  return sw_input_measure (input, cancellable, error);
}

/* Drops the bytes of a pipe that lie before a key. */
static void
discard_before (SwInput *input, gint64 offset)
{
  gint64 first = input->n_bytes - input->held->len;
  gint64 byte_offset = offset;
  guint n_points = 0;

  if (input->seek_points != NULL)
    {
      const SwSeekPoint *points = &g_array_index (input->seek_points, SwSeekPoint, 0);

      while (n_points + 1 < input->seek_points->len && points[n_points + 1].offset <= offset)
        n_points++;
      byte_offset = points[n_points].byte_offset;
    }
  /* Moving the rest is worth it only once most can go. */
  if (byte_offset - first < (gint64) input->held->len * 3 / 4)
    return;
  g_byte_array_remove_range (input->held, 0, (guint) (byte_offset - first));
  if (n_points > 0)
    g_array_remove_range (input->seek_points, 0, n_points);
}

void
sw_input_receive (SwInput *input, gint64 keep_from)
{
  if (keep_from > KEPT_WHOLE)
    discard_before (input, MIN (keep_from, input->length) - KEPT_KEYS);
  if (!read_more (input, NULL, &input->error))
    input->is_open = FALSE;
}

gboolean
sw_input_holds_start (const SwInput *input)
{
  return input->held == NULL || input->held->len == input->n_bytes;
}

void
sw_input_drain (SwInput *input)
{
  gint64 deadline = g_get_monotonic_time () / 1000 + DRAIN_MILLISECONDS;
  GPollFD wait = { input->fd, G_IO_IN, 0 };

  for (gint64 left = DRAIN_MILLISECONDS; input->is_open && left > 0;
       left = deadline - g_get_monotonic_time () / 1000)
    if (g_poll (&wait, 1, (int) left) > 0)
      sw_input_receive (input, input->length);
}

/* A file that claims to be empty, as those in /proc do, is read like a pipe. */
static gboolean
open_file (SwInput *input, const char *path, gboolean as_pipe, GError **error)
{
  gboolean is_stdin = g_str_equal (path, "-");
  struct stat status;

  input->name = is_stdin ? g_strdup (_ ("standard input")) : sw_printable (path, -1);
  input->fd = is_stdin ? fcntl (STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                       : open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (input->fd < 0 || fstat (input->fd, &status) != 0)
    return fail (input, errno, error);
  if (S_ISDIR (status.st_mode))
    return fail (input, EISDIR, error);
  if (!as_pipe && S_ISREG (status.st_mode) && status.st_size > 0)
    {
      input->file_start = CLAMP (lseek (input->fd, 0, SEEK_CUR), 0, status.st_size);
      input->n_bytes = status.st_size - input->file_start;
      return TRUE;
    }
  input->held = g_byte_array_sized_new (READ_SIZE);
  input->is_open = TRUE;
  return TRUE;
}

SwInput *
sw_input_new_from_file (const SwMachine *machine, const char *path, SwEncoding encoding,
                        gboolean may_stream, GCancellable *cancellable, GError **error)
{
  g_autoptr (SwInput) input = sw_input_new (machine, encoding);
  gboolean has_events = machine->reads == SW_READS_EVENTS;

  if (!open_file (input, path, has_events, error))
    return NULL;
  if (input->held != NULL && (!may_stream || has_events))
    {
      while (input->is_open)
        if (!read_more (input, cancellable, error))
          return NULL;
      input->bytes = g_byte_array_free_to_bytes (g_steal_pointer (&input->held));
    }
  if (has_events)
    return sw_input_new_from_bytes (machine, input->bytes, encoding, error);
  return sw_input_measure (input, cancellable, error) ? g_steal_pointer (&input) : NULL;
}
