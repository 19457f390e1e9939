/* Writes a figure as a PDF, with a page for each position. */
#include "ui/chart/export/figure.h"
#include "ui/chart/paint/pen-cairo.h"

#include <cairo-pdf.h>
#include <glib/gi18n-lib.h>

#define POINTS_PER_PIXEL 0.75
/* Some readers show no page with a longer side. Nothing is lost by shrinking one. */
#define MAX_PAGE_POINTS 14400.0

static cairo_status_t
append_bytes (void *out, const unsigned char *bytes, unsigned int length)
{
  g_string_append_len (out, (const char *) bytes, length);
  return CAIRO_STATUS_SUCCESS;
}

GBytes *
sw_figure_write_pdf (SwFigure *figure, SwPositions positions, GCancellable *cancellable,
                     GError **error)
{
  double scale = MIN (POINTS_PER_PIXEL, MAX_PAGE_POINTS / MAX (figure->width, figure->height));
  g_autoptr (GString) out = g_string_new (NULL);
  cairo_surface_t *surface = cairo_pdf_surface_create_for_stream (
      append_bytes, out, figure->width * scale, figure->height * scale);
  cairo_t *cr = cairo_create (surface);
  cairo_status_t status;

  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_TITLE, figure->title);
  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_CREATOR, "Statewalk");
  /* With no date, the same chart gives the same file. */
  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_CREATE_DATE, "");
  cairo_scale (cr, scale, scale);
  for (guint64 at = positions.first;
       at <= positions.last && !g_cancellable_is_cancelled (cancellable); at++)
    {
      sw_figure_seek (figure, at);
      sw_figure_draw_page (figure, sw_pen_new_cairo (cr, figure->palette));
      cairo_show_page (cr);
    }
  status = cairo_status (cr);
  cairo_destroy (cr);
  cairo_surface_finish (surface);
  if (status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_status (surface);
  cairo_surface_destroy (surface);

  if (status != CAIRO_STATUS_SUCCESS)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("cannot make the PDF: %s"),
                 cairo_status_to_string (status));
  else if (!g_cancellable_set_error_if_cancelled (cancellable, error))
    return g_string_free_to_bytes (g_steal_pointer (&out));
  return NULL;
}
