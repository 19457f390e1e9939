/* Solves a layout in a child process, which can be ended and may crash. */
#include "ui/chart/layout/layout.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static void
end_child (G_GNUC_UNUSED GCancellable *cancellable, gpointer child)
{
  g_subprocess_force_exit (child);
}

/* The request waits in a file in memory. Writing it to the pipe of a child that has died would
 * raise SIGPIPE here. With no descriptors to close, GLib starts the child without fork, which would
 * stall the window and make it fault on each page that it next writes. */
static GSubprocess *
start_child (GBytes *request, const char *helper, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_INHERIT_FDS);
  gssize size = (gssize) g_bytes_get_size (request);
  int fd = memfd_create ("chart", MFD_CLOEXEC);

  g_subprocess_launcher_take_stdin_fd (launcher, fd);
  if (fd >= 0 && write (fd, g_bytes_get_data (request, NULL), size) == size)
    return g_subprocess_launcher_spawn (launcher, error, helper, "layout", NULL);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("cannot start the layout process: %s"),
               g_strerror (errno));
  return NULL;
}

static gboolean
ask_child (const SwLayout *layout, double *y, GBytes *request, const char *helper,
           GCancellable *cancellable, GError **error)
{
  g_autoptr (GSubprocess) child = start_child (request, helper, error);
  g_autoptr (GBytes) answer = NULL;
  gboolean has_answer;
  gulong handler = 0;

  if (child == NULL)
    return FALSE;
  /* This ends it on the thread that cancels, so a program may exit straight afterwards. */
  if (cancellable != NULL)
    handler = g_cancellable_connect (cancellable, G_CALLBACK (end_child), child, NULL);
  has_answer = g_subprocess_communicate (child, NULL, NULL, &answer, NULL, NULL)
               && g_subprocess_get_successful (child)
               && g_bytes_get_size (answer) == layout->boxes.length * sizeof *y;
  g_cancellable_disconnect (cancellable, handler);

  if (!has_answer)
    {
      g_subprocess_force_exit (child);
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_BROKEN_PIPE,
                           _ ("the layout process ended before it had finished"));
      return FALSE;
    }
  if (layout->boxes.length > 0)
    memcpy (y, g_bytes_get_data (answer, NULL), g_bytes_get_size (answer));
  return TRUE;
}

gboolean
sw_layout_solve_in_child (const SwLayout *layout, double *y, gpointer child, GError **error)
{
  const char *helper = ((SwLayoutChild *) child)->helper;
  GCancellable *cancellable = ((SwLayoutChild *) child)->cancellable;
  g_autoptr (GVariant) tuple = g_variant_ref_sink (
      g_variant_new ("(@a(uu)@a(uuuii))",
                     g_variant_new_fixed_array (G_VARIANT_TYPE ("(uu)"), layout->boxes.items,
                                                layout->boxes.length, sizeof (SwLayoutBox)),
                     g_variant_new_fixed_array (G_VARIANT_TYPE ("(uuuii)"), layout->edges.items,
                                                layout->edges.length, sizeof (SwLayoutEdge))));
  g_autoptr (GBytes) request = g_variant_get_data_as_bytes (tuple);
  g_autoptr (GError) failure = NULL;

  for (guint attempt = 0; attempt < 2 && !g_cancellable_is_cancelled (cancellable); attempt++)
    {
      g_clear_error (&failure);
      if (ask_child (layout, y, request, helper, cancellable, &failure))
        return TRUE;
    }
  if (!g_cancellable_set_error_if_cancelled (cancellable, error))
    g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}
