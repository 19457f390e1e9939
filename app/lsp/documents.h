/* The open documents. Each is reviewed in the background when it or a file that it rests on has
 * changed, and its diagnostics are published. */
#pragma once

#include "app/lsp/review.h"
#include "engine/assist/roots.h"

typedef struct SwDocuments SwDocuments;

typedef struct
{
  char *uri;
  gint64 version;
  SwSource *source;
  SwRoots *roots;   /* as of the last review; NULL before the first */
  SwReview *review; /* NULL unless it is of the texts as they are */

  /*< private >*/
  SwDocuments *documents;
  guint timeout;
  struct SwReviewJob *job;
} SwOpenDocument;

/* Takes the floating parameters of textDocument/publishDiagnostics. */
typedef void (*SwPublishFunc) (GVariant *params, gpointer data);

/* Borrows the options. */
SwDocuments *sw_documents_new (const SwCompileOptions *options, SwPublishFunc publish,
                               gpointer data);
/* Cancels the reviews, which end without it. */
void sw_documents_free (SwDocuments *documents);

/* Opens the document if need be. */
void sw_documents_set_text (SwDocuments *documents, const char *uri, gint64 version,
                            const char *text);
void sw_documents_close (SwDocuments *documents, const char *uri);
/* A file has changed on the disk. */
void sw_documents_touch (SwDocuments *documents, const char *uri);

/* NULL if it is not open. */
const SwOpenDocument *sw_documents_find (const SwDocuments *documents, const char *uri);
SwSnapshot *sw_documents_take_snapshot (const SwDocuments *documents);
