#include "ui/model/source/project.h"

#include "ui/model/base/job.h"
#include "ui/model/base/signals.h"

/* Short enough to feel immediate, and long enough to take a held key or a paste as one edit. */
#define EDIT_DELAY_MS 10

struct _SwProject
{
  GObject parent_instance;

  GListStore *documents;
  SwCompileOptions options;   /* its spec and entry are interned, so a copy stays valid */
  GPtrArray *include_folders; /* ends with NULL */

  SwCompilation *latest;
  SwCompilation *good;
  SwMachine *origins[SW_ORIGINS_APART + 1]; /* its machine, as built in each mode */

  SwJob *compiling;
  SwJob *building_origins;
  gboolean is_closed;
};

G_DEFINE_FINAL_TYPE (SwProject, sw_project, G_TYPE_OBJECT)

/* Documents */

static void
on_document_changed (SwProject *self, SwDocument *document)
{
  g_signal_emit_by_name (self, "document-changed", document);
}

static void
add_document (SwProject *self, SwDocument *document)
{
  sw_listen (document, "changed", sw_project_compile, self);
  sw_listen (document, "status-changed", on_document_changed, self);
  g_list_store_append (self->documents, document);
  on_document_changed (self, document);
}

SwDocument *
sw_project_get_nth_document (SwProject *self, guint index)
{
  g_autoptr (SwDocument) document = g_list_model_get_item (G_LIST_MODEL (self->documents), index);
  return document; /* the store keeps it */
}

SwDocument *
sw_project_find_document (SwProject *self, const SwSource *source)
{
  SwDocument *document;
  for (guint i = 0; (document = sw_project_get_nth_document (self, i)) != NULL; i++)
    if (sw_document_is_file_of (document, source))
      return document;
  return NULL;
}

void
sw_project_share_documents (SwProject *self, SwProject *other)
{
  SwDocument *document;
  for (guint i = 1; (document = sw_project_get_nth_document (other, i)) != NULL; i++)
    {
      add_document (self, document);
      sw_project_compile (self);
    }
}

SwDocument *
sw_project_show_document (SwProject *self, SwSource *source)
{
  SwDocument *found = sw_project_find_document (self, source);
  if (found != NULL)
    return found;

  g_autoptr (SwDocument) document = sw_document_new (source, self->options.limits);
  sw_document_set_read_only (document, TRUE);
  add_document (self, document);
  return document; /* the store keeps it */
}

static SwSource *
find_version (const GPtrArray *sources, SwDocument *document)
{
  for (guint i = 0; i < sources->len; i++)
    if (sw_document_is_file_of (document, sources->pdata[i]))
      return sources->pdata[i];
  return NULL;
}

gboolean
sw_project_reads (SwProject *self, SwDocument *document)
{
  if (self->latest == NULL || self->latest->file == NULL)
    return !sw_document_is_read_only (document);
  return document == sw_project_get_document (self)
         || find_version (self->latest->file->sources, document) != NULL;
}

SwSpan
sw_project_find_compiled_span (SwProject *self, SwSpan span)
{
  SwDocument *document = sw_project_find_document (self, span.source);
  SwSource *own = self->good != NULL && document != NULL
                      ? find_version (self->good->machine->sources, document)
                      : NULL;

  return own != NULL && sw_sources_have_same_bytes (own, span.source)
             ? (SwSpan){ own, span.start, span.end }
             : (SwSpan){ 0 };
}

char *
sw_project_dup_place (SwProject *self, SwSpan span)
{
  if (span.source == NULL)
    return g_strdup ("");

  SwDocument *document = sw_project_get_document (self);
  SwPosition position = sw_span_get_position (span);
  if (sw_document_is_file_of (document, span.source))
    return g_strdup_printf ("%u:%u", position.line, position.column);

  g_autofree char *name = sw_dup_file_name (span.source->path);
  return g_strdup_printf ("%s:%u:%u", name, position.line, position.column);
}

void
sw_project_reveal (SwProject *self, SwSpan span)
{
  if (span.source != NULL)
    g_signal_emit_by_name (self, "reveal", &span);
}

static void
adopt_source (SwProject *self, SwSource *source, SwCompilation *compilation)
{
  if (source != NULL && source != compilation->source)
    sw_document_set_read_only (sw_project_show_document (self, source), FALSE);
}

/* After a syntax error there is no tree, but the diagnostics name the file at fault. */
static void
adopt_included_files (SwProject *self, SwCompilation *compilation)
{
  for (guint i = 0; compilation->file != NULL && i < compilation->file->sources->len; i++)
    adopt_source (self, compilation->file->sources->pdata[i], compilation);
  for (guint i = 0; i < compilation->diagnostics->len; i++)
    {
      const SwDiagnostic *diagnostic = compilation->diagnostics->pdata[i];
      adopt_source (self, diagnostic->span.source, compilation);
    }
}

/* Origins: the places in the source that each edge came from. They take longer than the machine,
 * so it is built again with them afterwards. */

typedef struct
{
  SwCompilation *compilation;
  SwOriginMode mode;
  const SwLimits *limits;
  SwMachine *machine;
} OriginsJob;

static void build_origins (SwProject *self, SwOriginMode mode);

static void
origins_job_free (gpointer data)
{
  OriginsJob *job = data;

  g_clear_pointer (&job->machine, sw_machine_unref);
  sw_compilation_unref (job->compilation);
  g_free (job);
}

static void
origins_job_work (gpointer data, GCancellable *cancellable)
{
  OriginsJob *job = data;

  job->machine = sw_compilation_rebuild (job->compilation, job->mode, job->limits, cancellable);
}

static void
origins_job_done (gpointer owner, gpointer data)
{
  SwProject *self = owner;
  OriginsJob *job = data;

  if (job->machine != NULL)
    {
      self->origins[job->mode] = g_steal_pointer (&job->machine);
      if (job->mode == SW_ORIGINS_MERGED && self->good->has.grammar)
        build_origins (self, SW_ORIGINS_APART);
      g_signal_emit_by_name (self, "origins-changed");
    }
  origins_job_free (job);
}

static void
build_origins (SwProject *self, SwOriginMode mode)
{
  static const SwJobType type = { origins_job_work, origins_job_done, origins_job_free };
  OriginsJob *job = g_new (OriginsJob, 1);

  *job = (OriginsJob){ sw_compilation_ref (self->good), mode, self->options.limits, NULL };
  sw_job_start (&self->building_origins, &type, job, self, 0);
}

static void
forget_origins (SwProject *self)
{
  sw_job_cancel (&self->building_origins);
  for (guint i = 0; i < G_N_ELEMENTS (self->origins); i++)
    g_clear_pointer (&self->origins[i], sw_machine_unref);
}

/* Compiling */

/* A copy of all that a compile reads, since the settings may change while it runs. */
typedef struct
{
  SwSource *source;
  SwCompileOptions options;
  GStrv include_folders;
  SwCompilation *compilation;
} CompileJob;

static CompileJob *
compile_job_new (SwProject *self)
{
  CompileJob *job = g_new0 (CompileJob, 1);
  SwDocument *document = sw_project_get_document (self);

  job->source = sw_source_ref (sw_document_get_source (document));
  job->include_folders = g_strdupv ((GStrv) self->include_folders->pdata);
  job->options = self->options;
  job->options.include_folders = (const char *const *) job->include_folders;
  job->options.overlays = g_ptr_array_new_with_free_func ((GDestroyNotify) sw_source_unref);
  for (guint i = 0; (document = sw_project_get_nth_document (self, i)) != NULL; i++)
    g_ptr_array_add (job->options.overlays, sw_source_ref (sw_document_get_source (document)));
  return job;
}

static void
compile_job_free (gpointer data)
{
  CompileJob *job = data;
  g_clear_pointer (&job->compilation, sw_compilation_unref);
  sw_source_unref (job->source);
  g_ptr_array_unref (job->options.overlays);
  g_strfreev (job->include_folders);
  g_free (job);
}

static void
compile_job_work (gpointer data, GCancellable *cancellable)
{
  CompileJob *job = data;

  job->options.cancellable = cancellable;
  job->compilation = sw_compile (job->source, &job->options);
}

static void
compile_job_done (gpointer owner, gpointer data)
{
  SwProject *self = owner;
  SwCompilation *compilation = ((CompileJob *) data)->compilation;

  g_clear_pointer (&self->latest, sw_compilation_unref);
  self->latest = sw_compilation_ref (compilation);
  compile_job_free (data);
  adopt_included_files (self, compilation);
  if (compilation->machine != NULL)
    {
      g_autoptr (SwCompilation) old = self->good; /* handlers may still look at its machine */
      forget_origins (self);
      self->good = sw_compilation_ref (compilation);
      g_signal_emit_by_name (self, "machine-changed");
      build_origins (self, SW_ORIGINS_MERGED);
    }
  g_signal_emit_by_name (self, "compiled");
  g_signal_emit_by_name (self, "busy-changed");
}

static void
start_compiling (SwProject *self, guint delay_ms)
{
  static const SwJobType type = { compile_job_work, compile_job_done, compile_job_free };

  if (self->is_closed || sw_project_get_document (self) == NULL)
    return;
  sw_job_start (&self->compiling, &type, compile_job_new (self), self, delay_ms);
  g_signal_emit_by_name (self, "busy-changed");
}

void
sw_project_compile (SwProject *self)
{
  start_compiling (self, EDIT_DELAY_MS);
}

void
sw_project_cancel (SwProject *self)
{
  sw_job_interrupt (self->compiling);
}

void
sw_project_open (SwProject *self, SwDocument *document)
{
  g_return_if_fail (sw_project_get_document (self) == NULL);

  add_document (self, document);
  start_compiling (self, 0);
}

/* Settings */

static void
set_text (SwProject *self, const char **field, const char *text)
{
  if (g_strcmp0 (*field, text) == 0)
    return;
  *field = g_intern_string (text);
  sw_project_compile (self);
}

void
sw_project_set_host (SwProject *self, SwHost host)
{
  if (self->options.host == host)
    return;
  self->options.host = host;
  sw_project_compile (self);
}

void
sw_project_set_spec (SwProject *self, const char *spec)
{
  if (g_strcmp0 (self->options.spec, spec) != 0)
    set_text (self, &self->options.entry, NULL);
  set_text (self, &self->options.spec, spec);
}

void
sw_project_set_entry (SwProject *self, const char *entry)
{
  set_text (self, &self->options.entry, entry);
}

static gboolean
find_include_folder (SwProject *self, const char *folder, guint *index)
{
  return g_ptr_array_find_with_equal_func (self->include_folders, folder, g_str_equal, index);
}

void
sw_project_add_include_folder (SwProject *self, const char *folder)
{
  if (find_include_folder (self, folder, NULL))
    return;
  g_ptr_array_add (self->include_folders, g_strdup (folder));
  sw_project_compile (self);
}

void
sw_project_remove_include_folder (SwProject *self, const char *folder)
{
  guint index;
  if (!find_include_folder (self, folder, &index))
    return;
  g_ptr_array_remove_index (self->include_folders, index);
  sw_project_compile (self);
}

void
sw_project_set_notation (SwProject *self, const SwNotationOptions *notation)
{
  if (sw_notation_options_equal (&self->options.notation, notation))
    return;
  self->options.notation = *notation;
  sw_project_compile (self);
}

void
sw_project_set_unmatched (SwProject *self, SwUnmatched unmatched)
{
  SwNotationOptions notation = self->options.notation;

  notation.unmatched = unmatched;
  sw_project_set_notation (self, &notation);
}

const SwCompileOptions *
sw_project_get_options (SwProject *self)
{
  self->options.include_folders = (const char *const *) self->include_folders->pdata;
  return &self->options;
}

/* Results */

const SwLimits *
sw_project_get_limits (SwProject *self)
{
  return self->options.limits;
}

SwDocument *
sw_project_get_document (SwProject *self)
{
  return sw_project_get_nth_document (self, 0);
}

GListModel *
sw_project_get_documents (SwProject *self)
{
  return G_LIST_MODEL (self->documents);
}

SwCompilation *
sw_project_get_latest (SwProject *self)
{
  return self->latest;
}

SwCompilation *
sw_project_get_compilation (SwProject *self)
{
  return self->good;
}

SwMachine *
sw_project_get_machine (SwProject *self)
{
  SwMachine *merged = sw_project_get_origins (self, SW_ORIGINS_MERGED);

  if (merged != NULL)
    return merged;
  return self->good != NULL ? self->good->machine : NULL;
}

SwMachine *
sw_project_get_origins (SwProject *self, SwOriginMode mode)
{
  return self->origins[mode];
}

gboolean
sw_project_is_stale (SwProject *self)
{
  return self->good != NULL && self->good != self->latest;
}

gboolean
sw_project_is_busy (SwProject *self)
{
  return self->compiling != NULL;
}

gboolean
sw_project_is_working (SwProject *self)
{
  return sw_project_is_busy (self) || self->building_origins != NULL;
}

gboolean
sw_diagnostic_is_question (const SwDiagnostic *diagnostic)
{
  return diagnostic->cause == SW_CAUSE_UNCLEAR_HOST || diagnostic->cause == SW_CAUSE_UNCLEAR_SPEC
         || diagnostic->cause == SW_CAUSE_FRAGMENT;
}

SwProject *
sw_project_new (const SwLimits *limits)
{
  SwProject *self = g_object_new (SW_TYPE_PROJECT, NULL);
  self->options.limits = limits;
  return self;
}

/* Other models hold the project, so its owner disposes of it to end its work. */
static void
sw_project_dispose (GObject *object)
{
  SwProject *self = SW_PROJECT (object);

  sw_job_cancel (&self->compiling);
  forget_origins (self);
  self->is_closed = TRUE;
  G_OBJECT_CLASS (sw_project_parent_class)->dispose (object);
}

static void
sw_project_finalize (GObject *object)
{
  SwProject *self = SW_PROJECT (object);

  g_clear_pointer (&self->latest, sw_compilation_unref);
  g_clear_pointer (&self->good, sw_compilation_unref);
  g_object_unref (self->documents);
  g_ptr_array_unref (self->include_folders);
  G_OBJECT_CLASS (sw_project_parent_class)->finalize (object);
}

static void
sw_project_class_init (SwProjectClass *class)
{
  G_OBJECT_CLASS (class)->dispose = sw_project_dispose;
  G_OBJECT_CLASS (class)->finalize = sw_project_finalize;
  sw_signal_new (class, "busy-changed");
  sw_signal_new (class, "machine-changed");
  sw_signal_new_with_value (class, "document-changed", SW_TYPE_DOCUMENT);
  sw_signal_new_with_value (class, "reveal", G_TYPE_POINTER);
  sw_signal_new (class, "compiled");
  sw_signal_new (class, "origins-changed");
}

static void
sw_project_init (SwProject *self)
{
  self->documents = g_list_store_new (SW_TYPE_DOCUMENT);
  self->include_folders = g_ptr_array_new_null_terminated (1, g_free, TRUE);
}
