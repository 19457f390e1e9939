/* A PDF in the chart's own font, with a page for each position. */
#include "engine/base/decimal.h"
#include "ui/chart/export/figure.h"
#include "ui/chart/export/pen-pdf.h"

#define DECIMALS 6

typedef struct
{
  SwFigure *figure;
  SwPdfFile *file;
  SwPdfFont *fonts[2];
  guint pages;   /* the object that lists them */
  GString *kids; /* references to them */
} Writer;

static void
add_page (Writer *writer)
{
  const SwFigure *figure = writer->figure;
  double scale = sw_figure_get_page_scale (figure);
  g_autoptr (GString) content = g_string_new (NULL);
  double matrix[] = { scale, 0, 0, -scale, 0, figure->height * scale };
  guint page;

  for (guint i = 0; i < G_N_ELEMENTS (matrix); i++)
    {
      sw_append_rounded (content, matrix[i], DECIMALS);
      g_string_append_c (content, ' ');
    }
  g_string_append (content, "cm\n");
  sw_figure_draw_page (figure, sw_pen_new_pdf (content, writer->fonts, figure->palette));
  page =
      sw_pdf_file_put (writer->file, 0, "/Type/Page/Parent %u 0 R/Contents %u 0 R", writer->pages,
                       sw_pdf_file_put_stream (writer->file, content->str, content->len));
  g_string_append_printf (writer->kids, "%u 0 R\n", page);
}

static GBytes *
finish (Writer *writer, guint64 n_pages)
{
  const SwFigure *figure = writer->figure;
  double scale = sw_figure_get_page_scale (figure);
  guint regular = sw_pdf_font_embed (writer->fonts[0], writer->file);
  guint bold = sw_pdf_font_embed (writer->fonts[1], writer->file);
  g_autoptr (GString) size = g_string_new (NULL);

  if (regular == 0 || bold == 0)
    return NULL;
  sw_append_rounded (size, figure->width * scale, DECIMALS);
  g_string_append_c (size, ' ');
  sw_append_rounded (size, figure->height * scale, DECIMALS);
  sw_pdf_file_put (writer->file, writer->pages,
                   "/Type/Pages/Count %" G_GUINT64_FORMAT "/Kids[%s]/MediaBox[0 0 %s]"
                   "/Resources<</Font<</F0 %u 0 R/F1 %u 0 R>>>>",
                   n_pages, writer->kids->str, size->str, regular, bold);
  return sw_pdf_file_finish (writer->file, writer->pages, figure->title);
}

GBytes *
sw_figure_write_pdf (SwFigure *figure, SwPositions positions, GCancellable *cancellable)
{
  g_autoptr (SwPdfFile) file = sw_pdf_file_new ();
  g_autoptr (SwPdfFont) regular = sw_pdf_font_new (FALSE);
  g_autoptr (SwPdfFont) bold = sw_pdf_font_new (TRUE);
  g_autoptr (GString) kids = g_string_new (NULL);
  Writer writer = { figure, file, { regular, bold }, sw_pdf_file_reserve (file), kids };

  for (guint64 at = positions.first; at <= positions.last; at++)
    {
      sw_figure_seek (figure, at);
      add_page (&writer);
      if (!sw_pdf_font_is_enough (regular) || !sw_pdf_font_is_enough (bold)
          || g_cancellable_is_cancelled (cancellable))
        return NULL;
    }
  return finish (&writer, positions.last - positions.first + 1);
}
