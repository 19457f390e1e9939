#include "ui/chart/export/export.h"

#include "engine/base/escape.h"
#include "engine/base/write-file.h"
#include "ui/chart/export/figure.h"
#include "ui/chart/export/pen-svg.h"
#include "ui/chart/export/series-mark.h"

#include <glib/gi18n-lib.h>
#include <string.h>

gboolean
sw_format_from_path (const char *path, SwFormat *format, GError **error)
{
  static const struct
  {
    const char *extension;
    SwFormat format;
  } formats[] = { { ".png", SW_FORMAT_PNG },
                  { ".svg", SW_FORMAT_SVG },
                  { ".pdf", SW_FORMAT_PDF },
                  { ".dot", SW_FORMAT_DOT },
                  { ".gv", SW_FORMAT_DOT } };
  const char *extension = strrchr (path, '.');
  g_autofree char *shown = sw_printable (path, -1);

  for (guint i = 0; extension != NULL && i < G_N_ELEMENTS (formats); i++)
    if (g_ascii_strcasecmp (extension, formats[i].extension) == 0)
      {
        *format = formats[i].format;
        return TRUE;
      }
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME,
               _ ("the name “%s” does not tell the format; end it in .png, .svg, .pdf or .dot"),
               shown);
  return FALSE;
}

gboolean
sw_export_has_dot (const SwScene *scene)
{
  return sw_figure_get_states (scene) != NULL;
}

static gboolean
check_format (const SwExport *job, SwFormat format, GError **error)
{
  if (format != SW_FORMAT_DOT || sw_export_has_dot (job->scene))
    return TRUE;
  g_set_error_literal (
      error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
      _ ("this chart cannot be written as DOT; end the name in .png, .svg or .pdf"));
  return FALSE;
}

static GBytes *
write_svg (const SwFigure *figure)
{
  GString *out = g_string_new (NULL);

  sw_figure_draw_page (
      figure, sw_pen_new_svg (out, figure->width, figure->height, figure->title, figure->palette));
  return g_string_free_to_bytes (out);
}

/* Only a PDF holds more than one position. */
static GBytes *
render (SwFigure *figure, SwFormat format, SwPositions positions, GCancellable *cancellable,
        GError **error)
{
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  sw_figure_seek (figure, positions.first);
  if (format == SW_FORMAT_SVG)
    return write_svg (figure);
  if (format == SW_FORMAT_DOT)
    return sw_figure_write_dot (figure);
  if (format == SW_FORMAT_PNG)
    return sw_figure_write_png (figure, cancellable, error);
  return sw_figure_write_pdf (figure, positions, cancellable, error);
}

/* Runs as far as the job needs, and finds the last position to draw. */
static gboolean
scan (const SwExport *job, guint64 *last, GCancellable *cancellable, GError **error)
{
  guint64 limit = sw_limits_get (job->limits, SW_LIMIT_PICTURES);
  guint64 wanted = job->all_positions ? limit : job->position;
  const SwResult *result;

  *last = 0;
  if (job->timeline == NULL)
    return TRUE;
  /* One step further tells whether the run ends there. */
  if (!sw_timeline_scan (job->timeline, MAX (wanted, wanted + 1), cancellable))
    return !g_cancellable_set_error_if_cancelled (cancellable, error);
  *last = MIN (wanted, sw_timeline_get_length (job->timeline));
  result = sw_timeline_get_result (job->timeline);

  if (result != NULL && result->error != NULL && *last == result->n_steps)
    {
      g_propagate_error (error, g_error_copy (result->error));
      return FALSE;
    }
  if (job->all_positions && *last >= limit)
    {
      g_autofree char *message = sw_limits_describe (job->limits, SW_LIMIT_PICTURES);

      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE, message);
      return FALSE;
    }
  return TRUE;
}

GBytes *
sw_export_render (const SwExport *job, SwFormat format, GError **error)
{
  g_autoptr (SwFigure) figure = NULL;
  SwExport single = *job;
  guint64 position;

  single.all_positions = FALSE;
  if (!check_format (job, format, error) || !scan (&single, &position, NULL, error))
    return NULL;
  figure = sw_figure_new (&single, (SwPositions){ position, position }, NULL, error);
  if (figure == NULL)
    return NULL;
  return render (figure, format, (SwPositions){ position, position }, NULL, error);
}

/* "walk.png" becomes "walk-07.png", with as many digits as the last position has. */
static char *
number_path (const char *path, guint64 position, guint64 last)
{
  const char *extension = strrchr (path, '.');

  return g_strdup_printf ("%.*s-%0*" G_GUINT64_FORMAT "%s", (int) (extension - path), path,
                          g_snprintf (NULL, 0, "%" G_GUINT64_FORMAT, last), position, extension);
}

static gboolean
is_series (const SwExport *job, SwFormat format)
{
  return job->all_positions && job->timeline != NULL && format != SW_FORMAT_PDF;
}

GPtrArray *
sw_export_list_paths (const SwExport *job, const char *path, GCancellable *cancellable,
                      GError **error)
{
  g_autoptr (GPtrArray) inputs =
      sw_sources_list_paths (sw_scene_get_view (job->scene)->machine->sources);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  SwFormat format;
  guint64 last;

  if (!sw_format_from_path (path, &format, error) || !check_format (job, format, error)
      || !scan (job, &last, cancellable, error))
    return NULL;
  if (is_series (job, format))
    for (guint64 position = 0; position <= last; position++)
      g_ptr_array_add (paths, number_path (path, position, last));
  else
    g_ptr_array_add (paths, g_strdup (path));
  for (guint i = 0; job->inputs != NULL && i < job->inputs->len; i++)
    g_ptr_array_add (inputs, g_strdup (job->inputs->pdata[i]));
  for (guint i = 0; i < paths->len; i++)
    if (!sw_check_output_path (paths->pdata[i], inputs, error))
      return NULL;
  return g_steal_pointer (&paths);
}

static gboolean
check_series_paths (const GPtrArray *paths, GError **error)
{
  for (guint i = 0; i < paths->len; i++)
    if (!sw_path_is_replaceable (paths->pdata[i], sw_series_mark_is_in))
      {
        g_autofree char *shown = sw_printable (paths->pdata[i], -1);

        g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                     _ ("will not write over “%s”, which is not an exported step, or has been "
                        "edited; move it away, or choose another name"),
                     shown);
        return FALSE;
      }
  return TRUE;
}

gboolean
sw_export_write (const SwExport *job, const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) paths = sw_export_list_paths (job, path, cancellable, error);
  g_autoptr (SwFigure) figure = NULL;
  SwFormat format;
  guint64 last;

  if (paths == NULL || !sw_format_from_path (path, &format, error)
      || !scan (job, &last, cancellable, error)
      || (is_series (job, format) && !job->replaces_any && !check_series_paths (paths, error)))
    return FALSE;

  figure =
      sw_figure_new (job, (SwPositions){ job->all_positions ? 0 : last, last }, cancellable, error);
  if (figure == NULL)
    return FALSE;
  for (guint i = 0; i < paths->len; i++)
    {
      g_autoptr (GBytes) picture = render (
          figure, format, (SwPositions){ job->all_positions ? i : last, last }, cancellable, error);
      if (picture == NULL)
        return FALSE;

      g_autoptr (GBytes) bytes =
          is_series (job, format) ? sw_series_mark_add (picture, format) : g_bytes_ref (picture);
      if (!sw_write_file (paths->pdata[i], g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes),
                          NULL, error))
        return FALSE;
    }
  return TRUE;
}
