#include "ui/chart/layout.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <math.h>
#include <sys/mman.h>
#include <unistd.h>

#define QUESTION_TYPE "(a(uuu)a(uuu))"

SwLayout *
sw_layout_new (void)
{
  SwLayout *layout = g_new0 (SwLayout, 1);

  layout->boxes = g_array_new (FALSE, FALSE, sizeof (SwBox));
  layout->ties = g_array_new (FALSE, FALSE, sizeof (SwTie));
  return layout;
}

void
sw_layout_free (SwLayout *layout)
{
  g_array_unref (layout->boxes);
  g_array_unref (layout->ties);
  g_free (layout->order);
  g_free (layout->y);
  g_free (layout);
}

guint32
sw_layout_add_box (SwLayout *layout, guint32 column, double above, double below)
{
  g_array_append_val (layout->boxes,
                      ((SwBox){ column, (guint32) ceil (above), (guint32) ceil (below) }));
  return layout->boxes->len - 1;
}

void
sw_layout_add_tie (SwLayout *layout, guint32 left, guint32 right, guint32 weight)
{
  g_array_append_val (layout->ties, ((SwTie){ left, right, weight }));
}

static GVariant *
wrap_array (const char *type, GArray *array)
{
  return g_variant_new_fixed_array (G_VARIANT_TYPE (type), array->data, array->len,
                                    g_array_get_element_size (array));
}

static void
unwrap_array (GVariant *tuple, gsize index, GArray *array)
{
  g_autoptr (GVariant) child = g_variant_get_child_value (tuple, index);
  gsize length;
  gconstpointer items =
      g_variant_get_fixed_array (child, &length, g_array_get_element_size (array));

  g_array_append_vals (array, items, length);
}

GBytes *
sw_layout_write_question (const SwLayout *layout)
{
  g_autoptr (GVariant) question = g_variant_ref_sink (g_variant_new (
      "(@a(uuu)@a(uuu))", wrap_array ("(uuu)", layout->boxes), wrap_array ("(uuu)", layout->ties)));

  return g_variant_get_data_as_bytes (question);
}

SwLayout *
sw_layout_read_question (GBytes *question, GError **error)
{
  g_autoptr (GVariant) tuple = g_variant_ref_sink (
      g_variant_new_from_bytes (G_VARIANT_TYPE (QUESTION_TYPE), question, FALSE));
  g_autoptr (SwLayout) layout = sw_layout_new ();

  unwrap_array (tuple, 0, layout->boxes);
  unwrap_array (tuple, 1, layout->ties);
  for (guint i = 0; i < layout->ties->len; i++)
    {
      SwTie tie = g_array_index (layout->ties, SwTie, i);

      if (MAX (tie.left, tie.right) >= layout->boxes->len)
        {
          g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                               _ ("the layout process was sent something that is not a chart"));
          return NULL;
        }
    }
  return g_steal_pointer (&layout);
}

static void
end_child (G_GNUC_UNUSED GCancellable *cancellable, gpointer child)
{
  g_subprocess_force_exit (child);
}

/* The question waits in a file in memory. Writing it to the pipe of a child that has died would
 * raise SIGPIPE here. With no descriptors to close, GLib starts the child without fork, which would
 * stall the window and make it fault on each page that it next writes. */
static GSubprocess *
start_child (GBytes *question, const char *helper, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_INHERIT_FDS);
  gssize size = (gssize) g_bytes_get_size (question);
  int fd = memfd_create ("chart", MFD_CLOEXEC);

  g_subprocess_launcher_take_stdin_fd (launcher, fd);
  if (fd >= 0 && write (fd, g_bytes_get_data (question, NULL), size) == size)
    return g_subprocess_launcher_spawn (launcher, error, helper, "layout", NULL);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("cannot start the layout process: %s"),
               g_strerror (errno));
  return NULL;
}

static gboolean
ask_child (SwLayout *layout, GBytes *question, const char *helper, GCancellable *cancellable,
           GError **error)
{
  g_autoptr (GSubprocess) child = start_child (question, helper, error);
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
               && g_bytes_get_size (answer) == layout->boxes->len * sizeof (guint32);
  g_cancellable_disconnect (cancellable, handler);

  if (!has_answer)
    {
      g_subprocess_force_exit (child);
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_BROKEN_PIPE,
                           _ ("the layout process ended before it had finished"));
      return FALSE;
    }
  layout->order = g_memdup2 (g_bytes_get_data (answer, NULL), g_bytes_get_size (answer));
  return TRUE;
}

gboolean
sw_layout_solve_in_child (SwLayout *layout, const char *helper, GCancellable *cancellable,
                          GError **error)
{
  g_autoptr (GBytes) question = sw_layout_write_question (layout);
  g_autoptr (GError) failure = NULL;

  for (guint attempt = 0; attempt < 2 && !g_cancellable_is_cancelled (cancellable); attempt++)
    {
      g_clear_error (&failure);
      if (ask_child (layout, question, helper, cancellable, &failure))
        return TRUE;
    }
  if (!g_cancellable_set_error_if_cancelled (cancellable, error))
    g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}
