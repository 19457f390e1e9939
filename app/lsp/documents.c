#include "app/lsp/documents.h"

#include "app/lsp/work.h"

#include <string.h>

/* The next keystroke may make a review needless. */
#define REVIEW_DELAY_MS 100

struct SwDocuments
{
  const SwCompileOptions *options;
  GHashTable *by_uri;
  SwPublishFunc publish;
  gpointer data;
};

typedef struct SwReviewJob
{
  SwOpenDocument *document; /* NULL once the result is not wanted */
  SwSnapshot *snapshot;
  SwSource *source; /* the snapshot's */
  SwRoots *roots;
  SwReview *review;
} Job;

static void
forget_review (SwOpenDocument *document)
{
  g_clear_handle_id (&document->timeout, g_source_remove);
  g_clear_pointer (&document->review, sw_review_unref);
  if (document->job == NULL)
    return;
  g_cancellable_cancel (sw_snapshot_get_options (document->job->snapshot)->cancellable);
  document->job->document = NULL;
  document->job = NULL;
}

static void
document_free (gpointer data)
{
  SwOpenDocument *document = data;

  forget_review (document);
  g_clear_pointer (&document->roots, sw_roots_unref);
  sw_source_unref (document->source);
  g_free (document->uri);
  g_free (document);
}

SwDocuments *
sw_documents_new (const SwCompileOptions *options, SwPublishFunc publish, gpointer data)
{
  SwDocuments *documents = g_new (SwDocuments, 1);

  *documents =
      (SwDocuments){ options, g_hash_table_new_full (g_str_hash, g_str_equal, NULL, document_free),
                     publish, data };
  return documents;
}

void
sw_documents_free (SwDocuments *documents)
{
  g_hash_table_unref (documents->by_uri);
  g_free (documents);
}

static void
publish (const SwOpenDocument *document)
{
  g_auto (GVariantBuilder) list = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("aa{sv}"));

  for (guint i = 0; document->review != NULL && i < document->review->problems->len; i++)
    g_variant_builder_add_value (&list,
                                 g_array_index (document->review->problems, SwProblem, i).variant);
  document->documents->publish (
      g_variant_new_parsed ("{'uri': <%s>, 'version': <%x>, 'diagnostics': %v}", document->uri,
                            document->version, g_variant_builder_end (&list)),
      document->documents->data);
}

static void
run_job (gpointer data)
{
  Job *job = data;

  job->roots = sw_roots_new (job->source, sw_snapshot_get_options (job->snapshot));
  job->review = sw_review_new (job->snapshot, job->source);
}

static void
finish_job (gpointer data)
{
  g_autofree Job *job = data;
  g_autoptr (SwSnapshot) snapshot = job->snapshot;
  g_autoptr (SwRoots) roots = job->roots;
  g_autoptr (SwReview) review = job->review;
  SwOpenDocument *document = job->document;

  if (document == NULL)
    return;
  document->job = NULL;
  g_clear_pointer (&document->roots, sw_roots_unref);
  document->roots = g_steal_pointer (&roots);
  document->review = g_steal_pointer (&review);
  publish (document);
}

static void
start_job (gpointer data)
{
  SwOpenDocument *document = data;

  document->timeout = 0;
  document->job = g_new (Job, 1);
  *document->job = (Job){ document, sw_documents_take_snapshot (document->documents),
                          .source = document->source };
  sw_work_start (run_job, finish_job, document->job);
}

/* A review that has not ended does not say what it rests on, so it starts again. */
static void
review_dependants (SwDocuments *documents, const char *path, guint delay)
{
  GHashTableIter iter;
  SwOpenDocument *document;

  g_hash_table_iter_init (&iter, documents->by_uri);
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &document))
    if (document->review == NULL || document->review->lacks_a_file
        || g_hash_table_contains (document->review->paths, path))
      {
        forget_review (document);
        document->timeout = g_timeout_add_once (delay, start_job, document);
      }
}

void
sw_documents_set_text (SwDocuments *documents, const char *uri, gint64 version, const char *text)
{
  SwOpenDocument *document = g_hash_table_lookup (documents->by_uri, uri);
  g_autofree char *path = sw_uri_dup_path (uri);
  guint delay = document != NULL ? REVIEW_DELAY_MS : 0;

  if (document == NULL)
    {
      document = g_new (SwOpenDocument, 1);
      *document = (SwOpenDocument){ .uri = g_strdup (uri), .documents = documents };
      g_hash_table_insert (documents->by_uri, document->uri, document);
    }
  forget_review (document);
  g_clear_pointer (&document->source, sw_source_unref);
  document->source = sw_source_new (path, text, strlen (text));
  document->version = version;
  review_dependants (documents, path, delay);
}

void
sw_documents_close (SwDocuments *documents, const char *uri)
{
  SwOpenDocument *document = g_hash_table_lookup (documents->by_uri, uri);

  if (document == NULL)
    return;
  forget_review (document);
  publish (document);
  g_hash_table_remove (documents->by_uri, uri);
  sw_documents_touch (documents, uri);
}

void
sw_documents_touch (SwDocuments *documents, const char *uri)
{
  g_autofree char *path = sw_uri_dup_path (uri);

  review_dependants (documents, path, REVIEW_DELAY_MS);
}

const SwOpenDocument *
sw_documents_find (const SwDocuments *documents, const char *uri)
{
  return g_hash_table_lookup (documents->by_uri, uri);
}

SwSnapshot *
sw_documents_take_snapshot (const SwDocuments *documents)
{
  SwSnapshot *snapshot = sw_snapshot_new (documents->options);
  GHashTableIter iter;
  SwOpenDocument *document;

  g_hash_table_iter_init (&iter, documents->by_uri);
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &document))
    sw_snapshot_add (snapshot, document->uri, document->source);
  return snapshot;
}
