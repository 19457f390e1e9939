#include "ui/window/model/project.h"

#include "ui/window/model/signals.h"

/* Short enough to feel immediate, and long enough to take a held key or a paste as one edit. */
#define EDIT_DELAY_MS 10

struct _SwProject
{
  GObject parent_instance;

  GListStore *documents;
  SwCompileOptions options;
  GPtrArray *include_folders; /* ends with NULL */
  char *spec;
  char *entry;

  SwCompilation *latest;
  SwCompilation *good;
  SwMachine *origins[SW_ORIGINS_APART + 1];

  /* At most one compile runs. An edit cancels it, and the next starts when it has returned. */
  guint delay_id;
  GCancellable *compiling;
  gboolean is_outdated;
  GCancellable *rebuilding;
  gboolean is_closed;
};

G_DEFINE_FINAL_TYPE (SwProject, sw_project, G_TYPE_OBJECT)

enum
{
  MACHINE_CHANGED,
  COMPILED,
  ORIGINS_CHANGED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];
static GParamSpec *busy_property;

/* Origins */

typedef struct
{
  SwCompilation *compilation;
  SwOriginMode mode;
  SwLimits limits;
} RebuildJob;

static void rebuild (SwProject *self, SwOriginMode mode);

static void
rebuild_job_free (gpointer data)
{
  RebuildJob *job = data;
  sw_compilation_unref (job->compilation);
  g_free (job);
}

static void
rebuild_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  RebuildJob *job = data;
  SwMachine *machine =
      sw_compilation_rebuild (job->compilation, job->mode, &job->limits, cancellable);
  g_task_return_pointer (task, machine, machine ? (GDestroyNotify) sw_machine_unref : NULL);
}

static void
on_rebuilt (GObject *object, GAsyncResult *result, gpointer user_data)
{
  if (g_task_had_error (G_TASK (result)))
    return;

  SwProject *self = SW_PROJECT (object);
  const RebuildJob *job = g_task_get_task_data (G_TASK (result));
  self->origins[job->mode] = g_task_propagate_pointer (G_TASK (result), NULL);
  g_clear_object (&self->rebuilding);
  if (self->origins[job->mode] == NULL)
    return;

  if (job->mode == SW_ORIGINS_MERGED && self->good->table == NULL)
    rebuild (self, SW_ORIGINS_APART);
  g_signal_emit (self, signals[ORIGINS_CHANGED], 0);
}

static void
rebuild (SwProject *self, SwOriginMode mode)
{
  RebuildJob *job = g_new (RebuildJob, 1);
  *job = (RebuildJob){ sw_compilation_ref (self->good), mode, *self->options.limits };

  self->rebuilding = g_cancellable_new ();
  g_autoptr (GTask) task = g_task_new (self, self->rebuilding, on_rebuilt, NULL);
  g_task_set_task_data (task, job, rebuild_job_free);
  g_task_run_in_thread (task, rebuild_in_thread);
}

static void
forget_origins (SwProject *self)
{
  g_cancellable_cancel (self->rebuilding);
  g_clear_object (&self->rebuilding);
  for (guint i = 0; i < G_N_ELEMENTS (self->origins); i++)
    g_clear_pointer (&self->origins[i], sw_machine_unref);
}

/* Documents */

static void
add_document (SwProject *self, SwDocument *document)
{
  g_signal_connect_object (document, "changed", G_CALLBACK (sw_project_compile), self,
                           G_CONNECT_SWAPPED);
  g_list_store_append (self->documents, document);
}

static SwDocument *
get_document (SwProject *self, guint index)
{
  g_autoptr (SwDocument) document = g_list_model_get_item (G_LIST_MODEL (self->documents), index);
  return document; /* the store keeps it */
}

SwDocument *
sw_project_find_document (SwProject *self, const SwSource *source)
{
  SwDocument *document;
  for (guint i = 0; (document = get_document (self, i)) != NULL; i++)
    if (sw_document_is_file_of (document, source))
      return document;
  return NULL;
}

void
sw_project_share_documents (SwProject *self, SwProject *other)
{
  SwDocument *document;
  for (guint i = 1; (document = get_document (other, i)) != NULL; i++)
    {
      add_document (self, document);
      sw_project_compile (self);
    }
}

static void
adopt_source (SwProject *self, SwSource *source, SwCompilation *compilation)
{
  if (source == NULL || source == compilation->source
      || sw_project_find_document (self, source) != NULL)
    return;
  g_autoptr (SwDocument) document = sw_document_new (source, self->options.limits);
  add_document (self, document);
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

/* Compiling */

/* A copy of all that a compile reads, since the settings may change while it runs. */
typedef struct
{
  SwSource *source;
  SwCompileOptions options;
  SwLimits limits;
  GStrv include_folders;
  char *spec;
  char *entry;
} CompileJob;

static CompileJob *
compile_job_new (SwProject *self)
{
  CompileJob *job = g_new0 (CompileJob, 1);
  job->source = sw_source_ref (sw_document_get_source (get_document (self, 0)));
  job->limits = *self->options.limits;
  job->include_folders = g_strdupv ((GStrv) self->include_folders->pdata);
  job->spec = g_strdup (self->spec);
  job->entry = g_strdup (self->entry);

  job->options = self->options;
  job->options.limits = &job->limits;
  job->options.include_folders = (const char *const *) job->include_folders;
  job->options.spec = job->spec;
  job->options.entry = job->entry;
  job->options.overlays = g_ptr_array_new_with_free_func ((GDestroyNotify) sw_source_unref);

  SwDocument *document;
  for (guint i = 0; (document = get_document (self, i)) != NULL; i++)
    g_ptr_array_add (job->options.overlays, sw_source_ref (sw_document_get_source (document)));
  return job;
}

static void
compile_job_free (gpointer data)
{
  CompileJob *job = data;
  sw_source_unref (job->source);
  g_ptr_array_unref (job->options.overlays);
  g_strfreev (job->include_folders);
  g_free (job->spec);
  g_free (job->entry);
  g_free (job);
}

static void
compile_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  CompileJob *job = data;
  job->options.cancellable = cancellable;
  g_task_return_pointer (task, sw_compile (job->source, &job->options),
                         (GDestroyNotify) sw_compilation_unref);
}

static void start_compiling (SwProject *self);

static void
on_compiled (GObject *object, GAsyncResult *result, gpointer user_data)
{
  SwProject *self = SW_PROJECT (object);
  g_autoptr (SwCompilation) compilation = g_task_propagate_pointer (G_TASK (result), NULL);

  g_clear_object (&self->compiling);
  if (self->is_closed)
    return;
  if (self->is_outdated)
    {
      if (self->delay_id == 0)
        start_compiling (self);
      return;
    }

  g_clear_pointer (&self->latest, sw_compilation_unref);
  self->latest = sw_compilation_ref (compilation);
  adopt_included_files (self, compilation);
  if (compilation->machine != NULL)
    {
      g_autoptr (SwCompilation) old = self->good; /* handlers may still look at its machine */
      forget_origins (self);
      self->good = sw_compilation_ref (compilation);
      g_signal_emit (self, signals[MACHINE_CHANGED], 0);
      rebuild (self, SW_ORIGINS_MERGED);
    }
  g_signal_emit (self, signals[COMPILED], 0);
  g_object_notify_by_pspec (G_OBJECT (self), busy_property);
}

static void
start_compiling (SwProject *self)
{
  self->is_outdated = FALSE;
  self->compiling = g_cancellable_new ();

  g_autoptr (GTask) task = g_task_new (self, self->compiling, on_compiled, NULL);
  g_task_set_check_cancellable (task, FALSE); /* a cancelled compilation says so itself */
  g_task_set_task_data (task, compile_job_new (self), compile_job_free);
  g_task_run_in_thread (task, compile_in_thread);
}

static gboolean
on_delay_over (gpointer user_data)
{
  SwProject *self = user_data;
  self->delay_id = 0;
  if (self->compiling == NULL)
    start_compiling (self);
  return G_SOURCE_REMOVE;
}

void
sw_project_compile (SwProject *self)
{
  if (self->is_closed || get_document (self, 0) == NULL)
    return;

  self->is_outdated = TRUE;
  g_cancellable_cancel (self->compiling);
  g_clear_handle_id (&self->delay_id, g_source_remove);
  self->delay_id = g_timeout_add (EDIT_DELAY_MS, on_delay_over, self);
  g_object_notify_by_pspec (G_OBJECT (self), busy_property);
}

void
sw_project_cancel (SwProject *self)
{
  g_cancellable_cancel (self->compiling);
}

void
sw_project_open (SwProject *self, SwDocument *document)
{
  g_return_if_fail (get_document (self, 0) == NULL);

  add_document (self, document);
  if (self->delay_id == 0)
    start_compiling (self);
  g_object_notify_by_pspec (G_OBJECT (self), busy_property);
}

/* Settings */

static void
set_text (SwProject *self, char **field, const char *text)
{
  if (g_strcmp0 (*field, text) == 0)
    return;
  g_free (*field);
  *field = g_strdup (text);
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
  if (g_strcmp0 (self->spec, spec) != 0)
    set_text (self, &self->entry, NULL);
  set_text (self, &self->spec, spec);
}

void
sw_project_set_entry (SwProject *self, const char *entry)
{
  set_text (self, &self->entry, entry);
}

static gboolean
find_include_folder (SwProject *self, const char *folder, guint *index)
{
  for (*index = 0; self->include_folders->pdata[*index] != NULL; ++*index)
    if (g_str_equal (self->include_folders->pdata[*index], folder))
      return TRUE;
  return FALSE;
}

void
sw_project_add_include_folder (SwProject *self, const char *folder)
{
  guint index;
  if (find_include_folder (self, folder, &index))
    return;
  g_ptr_array_insert (self->include_folders, (int) index, g_strdup (folder));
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
sw_project_set_reject_unmatched (SwProject *self, gboolean reject)
{
  if (self->options.reject_unmatched == reject)
    return;
  self->options.reject_unmatched = reject;
  sw_project_compile (self);
}

const SwCompileOptions *
sw_project_get_options (SwProject *self)
{
  self->options.include_folders = (const char *const *) self->include_folders->pdata;
  self->options.spec = self->spec;
  self->options.entry = self->entry;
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
  return get_document (self, 0);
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
  if (self->origins[SW_ORIGINS_MERGED] != NULL)
    return self->origins[SW_ORIGINS_MERGED];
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
  return self->delay_id != 0 || self->compiling != NULL;
}

gboolean
sw_project_is_working (SwProject *self)
{
  return sw_project_is_busy (self) || self->rebuilding != NULL;
}

SwProject *
sw_project_new (const SwLimits *limits)
{
  SwProject *self = g_object_new (SW_TYPE_PROJECT, NULL);
  self->options.limits = limits;
  return self;
}

/* Running tasks hold the project, so its owner disposes of it to end them. */
static void
sw_project_dispose (GObject *object)
{
  SwProject *self = SW_PROJECT (object);

  g_clear_handle_id (&self->delay_id, g_source_remove);
  g_cancellable_cancel (self->compiling);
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
  g_free (self->spec);
  g_free (self->entry);
  G_OBJECT_CLASS (sw_project_parent_class)->finalize (object);
}

static void
sw_project_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_boolean (value, sw_project_is_busy (SW_PROJECT (object)));
}

static void
sw_project_class_init (SwProjectClass *class)
{
  GObjectClass *object_class = G_OBJECT_CLASS (class);

  object_class->dispose = sw_project_dispose;
  object_class->finalize = sw_project_finalize;
  object_class->get_property = sw_project_get_property;
  busy_property =
      g_param_spec_boolean ("busy", NULL, NULL, FALSE, G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property (object_class, 1, busy_property);
  signals[MACHINE_CHANGED] = sw_signal_new (class, "machine-changed");
  signals[COMPILED] = sw_signal_new (class, "compiled");
  signals[ORIGINS_CHANGED] = sw_signal_new (class, "origins-changed");
}

static void
sw_project_init (SwProject *self)
{
  self->documents = g_list_store_new (SW_TYPE_DOCUMENT);
  self->include_folders = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (self->include_folders, NULL);
}
