/* The structure of a PDF: numbered objects, compressed streams, and the table that finds them. */
#pragma once

#include <glib.h>

typedef struct SwPdfFile SwPdfFile;

SwPdfFile *sw_pdf_file_new (void);
void sw_pdf_file_free (SwPdfFile *file);

/* A number for an object that others refer to before it is written. */
guint sw_pdf_file_reserve (SwPdfFile *file);
/* Writes a dictionary with these entries, as a reserved object or, given 0, as a new one. Returns
 * its number. */
guint sw_pdf_file_put (SwPdfFile *file, guint number, const char *format, ...) G_GNUC_PRINTF (3, 4);
/* Writes a stream as a new object, and returns its number. */
guint sw_pdf_file_put_stream (SwPdfFile *file, gconstpointer data, gsize length);
/* Ends the file, once every reserved object is written. pages is the root of the tree of pages. */
GBytes *sw_pdf_file_finish (SwPdfFile *file, guint pages, const char *title);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwPdfFile, sw_pdf_file_free)
