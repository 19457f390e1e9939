/* Which window a file opens in, and with what is remembered of it. window.h declares these. */
#include "ui/model/storage/bundle.h"
#include "ui/model/storage/drafts.h"
#include "ui/model/storage/file-state.h"
#include "ui/window/widgets/dialogs.h"
#include "ui/window/window.h"

#include <glib/gi18n-lib.h>

static SwProject *
get_project (SwWindow *self)
{
  return sw_window_get_workspace (self)->project;
}

static const SwLimits *
get_limits (SwWindow *self)
{
  return sw_project_get_limits (get_project (self));
}

static SwWindow *
find_window_of (SwWindow *self, const SwSource *source)
{
  GtkApplication *application = gtk_window_get_application (GTK_WINDOW (self));

  for (GList *item = gtk_application_get_windows (application); item != NULL; item = item->next)
    {
      SwDocument *document =
          SW_IS_WINDOW (item->data) ? sw_project_get_document (get_project (item->data)) : NULL;
      if (document != NULL && sw_document_get_path (document) != NULL
          && sw_document_is_file_of (document, source))
        return item->data;
    }
  return NULL;
}

static SwWindow *
find_empty_window (SwWindow *self)
{
  if (sw_project_get_document (get_project (self)) == NULL)
    return self;
  return sw_window_new (gtk_window_get_application (GTK_WINDOW (self)), get_limits (self));
}

/* What is remembered about a path where there is no file was of another text. */
static void
open_document (SwWindow *self, SwDocument *document)
{
  SwWorkspace *workspace = sw_window_get_workspace (self);

  if (sw_document_get_path (document) != NULL
      && sw_document_get_disk_state (document) != SW_DISK_NEW)
    sw_file_state_restore (workspace, sw_document_get_path (document));
  if (!sw_runner_has_input (workspace->runner))
    sw_bundle_suggest_input (document, workspace);
  sw_workspace_open (workspace, document);
}

void
sw_window_open_source (SwWindow *self, SwSource *source)
{
  g_autoptr (SwDocument) document = sw_document_new (source, get_limits (self));

  open_document (self, document);
}

void
sw_window_start_file (SwWindow *self, SwSource *source)
{
  g_autoptr (SwDocument) document = sw_document_new_unwritten (source, get_limits (self));

  open_document (self, document);
}

void
sw_window_recover_drafts (SwWindow *self)
{
  g_autoptr (GPtrArray) documents = sw_drafts_open_orphans (get_limits (self));

  for (guint i = 0; i < documents->len; i++)
    {
      SwWindow *window = find_empty_window (self);

      open_document (window, documents->pdata[i]);
      gtk_window_present (GTK_WINDOW (window));
    }
}

SwWindow *
sw_window_open_path (SwWindow *self, const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SwSource) source = sw_source_load (path, get_limits (self), &error);
  if (source == NULL)
    {
      sw_show_failure (self, _ ("Could Not Open the File"), error->message);
      return NULL;
    }

  SwWindow *window = find_window_of (self, source);
  if (window == NULL)
    {
      window = find_empty_window (self);
      sw_window_open_source (window, source);
    }
  gtk_window_present (GTK_WINDOW (window));
  return window;
}

static SwWindow *
open_bundled (SwWindow *self, SwBundle bundle, const char *file)
{
  SwWindow *window = find_empty_window (self);

  sw_bundle_open (bundle, file, sw_window_get_workspace (window));
  gtk_window_present (GTK_WINDOW (window));
  return window;
}

SwWindow *
sw_window_open_example (SwWindow *self, const char *file)
{
  return open_bundled (self, SW_BUNDLE_EXAMPLES, file);
}

SwWindow *
sw_window_open_template (SwWindow *self, const char *file)
{
  return open_bundled (self, SW_BUNDLE_TEMPLATES, file);
}
