#include "ui/model/storage/autosave.h"

#include "ui/model/storage/drafts.h"
#include "ui/model/storage/file-state.h"
#include "ui/model/storage/recent-files.h"

#include <glib/gi18n-lib.h>

/* From the first change, so that steady typing is kept too. */
#define DRAFT_DELAY_MS 250
#define STATE_DELAY_MS 2000
#define RETRY_MS 1000

struct SwAutosave
{
  SwWorkspace *workspace;
  SwProject *project;
  GHashTable *changed; /* of the documents whose drafts are out of date */
  char *noted_path;    /* among the recent files */
  guint n_restored;    /* the documents whose drafts have been looked for */
  guint restore_id;
  guint draft_id;
  guint state_id;
  gboolean draft_failed; /* the last try failed, which is said once */
  gboolean state_failed;
};

/* The message without its leading path, which is an internal one and would fill the toast. */
static const char *
get_cause (const GError *error)
{
  const char *colon = g_strrstr (error->message, ": ");

  return colon != NULL ? colon + 2 : error->message;
}

static gboolean
write_drafts (gpointer data)
{
  SwAutosave *self = data;
  g_autoptr (GError) error = NULL;
  GHashTableIter iter;
  gpointer document;

  g_hash_table_iter_init (&iter, self->changed);
  while (g_hash_table_iter_next (&iter, &document, NULL))
    if (sw_drafts_write (document, error == NULL ? &error : NULL))
      g_hash_table_iter_remove (&iter);

  if (error != NULL && !self->draft_failed)
    sw_workspace_show_message (self->workspace, _ ("Unsaved edits would not outlast a crash: %s"),
                               get_cause (error));
  self->draft_failed = error != NULL;
  self->draft_id = error != NULL ? g_timeout_add (RETRY_MS, write_drafts, self) : 0;
  return G_SOURCE_REMOVE;
}

static gboolean
restore_drafts (gpointer data)
{
  SwAutosave *self = data;
  SwDocument *document;

  for (; (document = sw_project_get_nth_document (self->project, self->n_restored)) != NULL;
       self->n_restored++)
    if (sw_drafts_restore (document))
      sw_workspace_show_message (self->workspace, _ ("Unsaved edits to “%s” were recovered."),
                                 sw_document_get_name (document));
  self->restore_id = 0;
  return G_SOURCE_REMOVE;
}

static void
on_document_changed (SwAutosave *self, SwDocument *document)
{
  /* The project adds a document in the middle of its own work, which an edit must not cut into. */
  if (self->restore_id == 0)
    self->restore_id = g_idle_add_full (G_PRIORITY_HIGH, restore_drafts, self, NULL);
  g_hash_table_add (self->changed, document);
  if (self->draft_id == 0)
    self->draft_id = g_timeout_add (DRAFT_DELAY_MS, write_drafts, self);
}

static void
note_recent (SwAutosave *self)
{
  SwDocument *document = sw_project_get_document (self->project);
  const char *path = document != NULL ? sw_document_get_path (document) : NULL;

  if (path == NULL || sw_document_get_disk_state (document) == SW_DISK_NEW
      || g_strcmp0 (path, self->noted_path) == 0)
    return;
  g_free (self->noted_path);
  self->noted_path = g_strdup (path);
  sw_recent_add (path);
}

static gboolean
store_state (gpointer data)
{
  SwAutosave *self = data;
  g_autoptr (GError) error = NULL;

  note_recent (self);
  if (!sw_file_state_store (self->workspace, &error) && !self->state_failed)
    sw_workspace_show_message (self->workspace,
                               _ ("The input and the breakpoints cannot be remembered: %s"),
                               get_cause (error));
  self->state_failed = error != NULL;
  self->state_id = 0;
  return G_SOURCE_REMOVE;
}

static void
on_state_changed (SwAutosave *self)
{
  if (self->state_id == 0)
    self->state_id = g_timeout_add (STATE_DELAY_MS, store_state, self);
}

SwAutosave *
sw_autosave_new (SwWorkspace *workspace)
{
  SwAutosave *self = g_new0 (SwAutosave, 1);

  self->workspace = workspace;
  self->project = workspace->project;
  self->changed = g_hash_table_new (NULL, NULL);
  g_signal_connect_swapped (self->project, "document-changed", G_CALLBACK (on_document_changed),
                            self);
  g_signal_connect_swapped (workspace->input_editor, "changed", G_CALLBACK (on_state_changed),
                            self);
  g_signal_connect_swapped (workspace->breakpoints, "changed", G_CALLBACK (on_state_changed), self);
  g_signal_connect_swapped (self->project, "compiled", G_CALLBACK (on_state_changed), self);
  g_signal_connect_swapped (self->project, "document-changed", G_CALLBACK (on_state_changed), self);
  return self;
}

void
sw_autosave_free (SwAutosave *self)
{
  g_signal_handlers_disconnect_by_data (self->project, self);
  g_signal_handlers_disconnect_by_data (self->workspace->input_editor, self);
  g_signal_handlers_disconnect_by_data (self->workspace->breakpoints, self);
  note_recent (self);
  for (guint i = 0; i < self->n_restored; i++)
    sw_drafts_delete (sw_project_get_nth_document (self->project, i));
  g_clear_handle_id (&self->restore_id, g_source_remove);
  g_clear_handle_id (&self->draft_id, g_source_remove);
  g_clear_handle_id (&self->state_id, g_source_remove);
  g_hash_table_unref (self->changed);
  g_free (self->noted_path);
  g_free (self);
}
