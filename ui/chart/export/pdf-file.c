#include "ui/chart/export/pdf-file.h"

#include <zlib.h>

struct SwPdfFile
{
  GString *out;
  GArray *offsets; /* of gsize, for the objects from 1 on */
};

SwPdfFile *
sw_pdf_file_new (void)
{
  SwPdfFile *file = g_new (SwPdfFile, 1);

  /* The second line tells other programs that the file is not text. */
  file->out = g_string_new ("%PDF-1.4\n%\xb5\xb6\xb7\xb8\n");
  file->offsets = g_array_new (FALSE, TRUE, sizeof (gsize));
  return file;
}

void
sw_pdf_file_free (SwPdfFile *file)
{
  if (file->out != NULL)
    g_string_free (file->out, TRUE);
  g_array_unref (file->offsets);
  g_free (file);
}

guint
sw_pdf_file_reserve (SwPdfFile *file)
{
  return g_array_set_size (file->offsets, file->offsets->len + 1)->len;
}

static guint
begin_object (SwPdfFile *file, guint number)
{
  if (number == 0)
    number = sw_pdf_file_reserve (file);
  g_array_index (file->offsets, gsize, number - 1) = file->out->len;
  g_string_append_printf (file->out, "%u 0 obj\n<<", number);
  return number;
}

guint
sw_pdf_file_put (SwPdfFile *file, guint number, const char *format, ...)
{
  va_list values;

  number = begin_object (file, number);
  va_start (values, format);
  g_string_append_vprintf (file->out, format, values);
  va_end (values);
  g_string_append (file->out, ">>\nendobj\n");
  return number;
}

guint
sw_pdf_file_put_stream (SwPdfFile *file, gconstpointer data, gsize length)
{
  guint number = begin_object (file, 0);
  uLongf size = compressBound (length);
  g_autofree Bytef *packed = g_malloc (size);

  if (compress2 (packed, &size, data, length, Z_BEST_SPEED) != Z_OK)
    g_error ("zlib is out of memory");
  /* Only a font needs Length1. */
  g_string_append_printf (file->out, "/Filter/FlateDecode/Length %lu/Length1 %zu>>\nstream\n", size,
                          length);
  g_string_append_len (file->out, (const char *) packed, (gssize) size);
  g_string_append (file->out, "\nendstream\nendobj\n");
  return number;
}

static guint
put_information (SwPdfFile *file, const char *title)
{
  g_autofree gunichar2 *units = g_utf8_to_utf16 (title, -1, NULL, NULL, NULL);
  g_autoptr (GString) digits = g_string_new (NULL);

  for (const gunichar2 *unit = units; *unit != 0; unit++)
    g_string_append_printf (digits, "%04X", *unit);
  return sw_pdf_file_put (file, 0, "/Title<FEFF%s>/Creator(Statewalk)", digits->str);
}

GBytes *
sw_pdf_file_finish (SwPdfFile *file, guint pages, const char *title)
{
  guint information = put_information (file, title);
  guint root = sw_pdf_file_put (file, 0, "/Type/Catalog/Pages %u 0 R", pages);
  guint size = file->offsets->len + 1;
  gsize table = file->out->len;

  g_string_append_printf (file->out, "xref\n0 %u\n0000000000 65535 f \n", size);
  for (guint i = 0; i < file->offsets->len; i++)
    g_string_append_printf (file->out, "%010zu 00000 n \n",
                            g_array_index (file->offsets, gsize, i));
  g_string_append_printf (
      file->out, "trailer\n<</Size %u/Root %u 0 R/Info %u 0 R>>\nstartxref\n%zu\n%%%%EOF\n", size,
      root, information, table);
  return g_string_free_to_bytes (g_steal_pointer (&file->out));
}
