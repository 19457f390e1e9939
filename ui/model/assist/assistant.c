#include "ui/model/assist/assistant.h"

#include "engine/base/paths.h"
#include "ui/model/assist/bookmark.h"
#include "ui/model/base/job.h"
#include "ui/model/base/signals.h"
#include "ui/model/source/apply-edit.h"

#include <glib/gi18n-lib.h>

struct _SwAssistant
{
  GObject parent_instance;

  SwProject *project;
  SwJob *jobs[SW_N_QUERIES];
  GHashTable *roots;   /* by the path of a document's source */
  GStrv roots_folders; /* the include folders that those were found with */
  gboolean is_closed;
};

G_DEFINE_FINAL_TYPE (SwAssistant, sw_assistant, G_TYPE_OBJECT)

typedef struct
{
  SwQueryResult result;
  char *name;
  SwCompileOptions options; /* it owns the folders and the overlays, one for each document */
  SwRoots *roots;
  SwIndex *index;
} QueryJob;

static void
query_job_free (gpointer data)
{
  QueryJob *job = data;

  g_clear_pointer (&job->result.items, g_array_unref);
  g_clear_pointer (&job->result.hover, sw_hover_free);
  g_clear_pointer (&job->result.edit, sw_edit_free);
  g_clear_error (&job->result.error);
  g_clear_pointer (&job->index, sw_index_unref);
  g_clear_pointer (&job->roots, sw_roots_unref);
  sw_source_unref (job->result.place.source);
  g_ptr_array_unref (job->options.overlays);
  g_strfreev ((GStrv) job->options.include_folders);
  g_free (job->name);
  g_free (job);
}

/* The other files of a project are found by their real paths, and so are their includes. */
static GPtrArray *
add_real_paths (GPtrArray *overlays)
{
  GPtrArray *all = g_ptr_array_new_with_free_func ((GDestroyNotify) sw_source_unref);

  for (guint i = 0; i < overlays->len; i++)
    {
      SwSource *source = overlays->pdata[i];
      g_autofree char *path = g_canonicalize_filename (source->location, NULL);
      g_autofree char *real = sw_path_dup_real (source->location);

      g_ptr_array_add (all, sw_source_ref (source));
      if (!g_str_equal (path, real))
        g_ptr_array_add (all, sw_source_new (real, source->text, source->length));
    }
  return all;
}

static gboolean
needs_all_files (SwQuery query)
{
  return query == SW_QUERY_USES || query == SW_QUERY_RENAME;
}

static void
query_job_work (gpointer data, GCancellable *cancellable)
{
  QueryJob *job = data;
  SwQueryResult *result = &job->result;
  guint32 offset = result->place.start;
  g_autoptr (GPtrArray) overlays = add_real_paths (job->options.overlays);
  SwCompileOptions options = job->options;
  SwSpan word;

  options.overlays = overlays;
  options.cancellable = cancellable;
  if (job->roots == NULL)
    job->roots = sw_roots_new (result->place.source, &options);
  job->index =
      sw_index_new (result->place.source, job->roots,
                    needs_all_files (result->query) ? SW_INDEX_WHOLE : SW_INDEX_NEAR, &options);
  switch (result->query)
    {
    case SW_QUERY_COMPLETIONS:
      result->items = sw_assist_complete (job->index, offset, &word);
      break;
    case SW_QUERY_HOVER:
      result->hover = sw_assist_hover (job->index, offset, options.limits, cancellable);
      break;
    case SW_QUERY_OUTLINE:
      result->items = sw_assist_outline (job->index);
      break;
    case SW_QUERY_DECLARATIONS:
      result->items = sw_assist_find_declarations (job->index, offset);
      break;
    case SW_QUERY_USES:
      result->items = sw_assist_find_uses (job->index, offset, TRUE);
      break;
    case SW_QUERY_OLD_NAME:
      sw_assist_prepare_rename (job->index, offset, &result->name, &result->error);
      break;
    default:
      result->edit = sw_assist_rename (job->index, offset, job->name, &result->error);
    }
}

static void
query_job_done (gpointer owner, gpointer data)
{
  SwAssistant *self = owner;
  QueryJob *job = data;

  for (guint i = 0; i < job->options.overlays->len; i++)
    job->result.is_stale |=
        job->options.overlays->pdata[i]
        != sw_document_get_source (sw_project_get_nth_document (self->project, i));
  g_hash_table_insert (self->roots, g_strdup (job->result.place.source->path),
                       sw_roots_ref (job->roots));
  g_signal_emit_by_name (self, "query-finished", &job->result);
  query_job_free (job);
}

/* Finding roots lists the project's files, which is too slow for each word that is typed. */
static SwRoots *
ref_known_roots (SwAssistant *self, const SwSource *source, const char *const *folders)
{
  SwRoots *roots;

  if (self->roots_folders == NULL
      || !g_strv_equal (folders, (const char *const *) self->roots_folders))
    {
      g_hash_table_remove_all (self->roots);
      g_strfreev (self->roots_folders);
      self->roots_folders = g_strdupv ((GStrv) folders);
    }
  roots = g_hash_table_lookup (self->roots, source->path);
  return roots != NULL ? sw_roots_ref (roots) : NULL;
}

/* A document that has just been opened, saved or read again is not modified. */
static void
on_document_changed (SwAssistant *self, SwDocument *document)
{
  if (!sw_document_is_modified (document))
    g_hash_table_remove_all (self->roots);
}

void
sw_assistant_ask (SwAssistant *self, SwQuery query, SwSpan place, const char *name)
{
  static const SwJobType type = { query_job_work, query_job_done, query_job_free };
  const SwCompileOptions *options = sw_project_get_options (self->project);
  SwDocument *document;

  if (self->is_closed)
    return;

  QueryJob *job = g_new0 (QueryJob, 1);
  job->result = (SwQueryResult){ .query = query, .place = place };
  sw_source_ref (place.source);
  job->name = g_strdup (name);
  job->options = *options;
  job->options.include_folders = (const char *const *) g_strdupv ((GStrv) options->include_folders);
  job->options.overlays = g_ptr_array_new_with_free_func ((GDestroyNotify) sw_source_unref);
  for (guint i = 0; (document = sw_project_get_nth_document (self->project, i)) != NULL; i++)
    g_ptr_array_add (job->options.overlays, sw_source_ref (sw_document_get_source (document)));
  if (!needs_all_files (query))
    job->roots = ref_known_roots (self, place.source, options->include_folders);
  sw_job_start (&self->jobs[query], &type, job, self, 0);
}

void
sw_assistant_cancel (SwAssistant *self, SwQuery query)
{
  sw_job_cancel (&self->jobs[query]);
}

gboolean
sw_assistant_is_busy (SwAssistant *self)
{
  for (SwQuery query = 0; query < SW_N_QUERIES; query++)
    if (self->jobs[query] != NULL)
      return TRUE;
  return FALSE;
}

guint
sw_assistant_rename (SwAssistant *self, const SwQueryResult *result, GError **error)
{
  if (result->error != NULL)
    {
      g_propagate_error (error, g_error_copy (result->error));
      return 0;
    }

  g_autoptr (GPtrArray) sources = sw_edit_list_sources (result->edit);
  g_autoptr (SwEdit) edit = sw_edit_new (g_strdup (result->edit->title));
  gboolean is_current = !result->is_stale;

  for (guint i = 0; is_current && i < sources->len; i++)
    {
      SwSource *source = sources->pdata[i];
      SwSource *own = sw_document_get_source (sw_project_open_source (self->project, source));

      is_current = sw_sources_have_same_bytes (own, source);
      for (guint r = 0; is_current && r < result->edit->replacements->len; r++)
        {
          const SwReplacement *replacement = sw_edit_get_replacement (result->edit, r);
          SwSpan span = replacement->span;

          if (span.source == source)
            sw_edit_replace (edit, (SwSpan){ own, span.start, span.end }, replacement->text);
        }
    }
  if (is_current && sw_project_change_documents (self->project, edit))
    return sources->len;
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                       _ ("A file has changed meanwhile. Try again."));
  return 0;
}

SwAssistant *
sw_assistant_new (SwProject *project)
{
  SwAssistant *self = g_object_new (SW_TYPE_ASSISTANT, NULL);

  self->project = project;
  sw_listen (project, "document-changed", on_document_changed, self);
  return self;
}

static void
sw_assistant_dispose (GObject *object)
{
  SwAssistant *self = SW_ASSISTANT (object);

  for (SwQuery query = 0; query < SW_N_QUERIES; query++)
    sw_assistant_cancel (self, query);
  self->is_closed = TRUE;
  G_OBJECT_CLASS (sw_assistant_parent_class)->dispose (object);
}

static void
sw_assistant_finalize (GObject *object)
{
  g_hash_table_unref (SW_ASSISTANT (object)->roots);
  g_strfreev (SW_ASSISTANT (object)->roots_folders);
  G_OBJECT_CLASS (sw_assistant_parent_class)->finalize (object);
}

static void
sw_assistant_class_init (SwAssistantClass *class)
{
  G_OBJECT_CLASS (class)->dispose = sw_assistant_dispose;
  G_OBJECT_CLASS (class)->finalize = sw_assistant_finalize;
  sw_signal_new_with_value (class, "query-finished", G_TYPE_POINTER);
}

static void
sw_assistant_init (SwAssistant *self)
{
  self->roots =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) sw_roots_unref);
}
