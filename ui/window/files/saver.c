#include "ui/window/files/saver.h"

#include "ui/window/widgets/dialogs.h"

#include <glib/gi18n-lib.h>

/* Documents are saved one at a time, and any failure or refusal ends it all. */
struct SwSaver
{
  GtkWindow *window;
  SwProject *project;
  SwSourceView *view;
  SwDocument *document; /* the one being saved */
  const char *path;     /* where to, if not to its own file; interned */
  gboolean is_writing;
  gboolean closes_after;
  gboolean may_discard;
};

static void save_next (SwSaver *self);
static void write_document (SwSaver *self, const char *path, gboolean overwrite);

SwSaver *
sw_saver_new (GtkWindow *window, SwProject *project, SwSourceView *view)
{
  return g_memdup2 (&(SwSaver){ .window = window, .project = project, .view = view },
                    sizeof (SwSaver));
}

/* The text of a file that has gone from the disk is the only copy, edited or not. */
static SwDocument *
find_unsaved (SwSaver *self)
{
  SwDocument *document;

  for (guint i = 0; (document = sw_project_get_nth_document (self->project, i)) != NULL; i++)
    if (sw_document_is_modified (document)
        || sw_document_get_disk_state (document) == SW_DISK_MISSING)
      return document;
  return NULL;
}

static void
on_overwrite_answered (SwSaver *self, const char *response)
{
  if (g_str_equal (response, "lose"))
    write_document (self, self->path, TRUE);
}

/* The format takes the file's name. */
static void
ask_to_replace (SwSaver *self, const char *format)
{
  g_autofree char *name =
      sw_dup_file_name (self->path != NULL ? self->path : sw_document_get_path (self->document));
  g_autofree char *body = g_strdup_printf (format, name);

  gtk_window_present (
      GTK_WINDOW (sw_ask_about_loss (self->window, _ ("Replace the File?"), body, _ ("_Replace"),
                                     G_CALLBACK (on_overwrite_answered), self)));
}

static void
on_written (gpointer user_data, const GError *error)
{
  SwSaver *self = user_data;
  g_autoptr (GtkWindow) held = self->window;

  self->is_writing = FALSE;
  g_application_release (g_application_get_default ());
  if (!gtk_widget_get_realized (GTK_WIDGET (held)))
    return;
  if (error == NULL)
    save_next (self);
  else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG))
    ask_to_replace (
        self,
        _ ("Another program has changed “%s” since it was read. Saving replaces those changes."));
  else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_EXISTS))
    ask_to_replace (self, _ ("“%s” exists already."));
  else
    sw_show_failure (self->window, _ ("Could Not Save"), error->message);
}

static void
write_document (SwSaver *self, const char *path, gboolean overwrite)
{
  self->path = g_intern_string (path);
  self->is_writing = TRUE;
  g_object_ref (self->window);
  g_application_hold (g_application_get_default ());
  sw_document_save (self->document, path, overwrite, on_written, self);
}

/* Two documents of one file would each undo the other's edits. */
static gboolean
is_other_document (SwSaver *self, const char *path)
{
  g_autoptr (SwSource) source = sw_source_new (path, "", 0);
  SwDocument *document = sw_project_find_document (self->project, source);

  return document != NULL && document != self->document;
}

/* The extension tells the notation, so a name with none keeps the old one. The chooser has asked
 * only about the name that was typed. */
static void
on_path_chosen (gpointer data, const char *typed)
{
  SwSaver *self = data;
  const char *name = sw_document_get_name (self->document);
  gboolean is_whole = strchr (strrchr (typed, '/'), '.') != NULL || !sw_path_may_be_machine (name)
                      || g_file_test (typed, G_FILE_TEST_EXISTS);
  g_autofree char *path = g_strconcat (typed, is_whole ? "" : strrchr (name, '.'), NULL);

  if (is_other_document (self, path))
    sw_show_failure (self->window, _ ("Could Not Save"),
                     _ ("That file is open in this window. Choose another name."));
  else
    write_document (self, path, is_whole);
}

static void
save_document (SwSaver *self, SwDocument *document, gboolean asks_for_path)
{
  SwFileRequest request = { .action = GTK_FILE_CHOOSER_ACTION_SAVE,
                            .title = _ ("Save As"),
                            .beside = sw_document_get_path (document),
                            .name = sw_document_get_name (document) };

  if (self->is_writing)
    return;
  self->document = document;
  if (asks_for_path || request.beside == NULL)
    sw_choose_file (self->window, &request, on_path_chosen, self);
  else
    write_document (self, NULL, FALSE);
}

static void
save_next (SwSaver *self)
{
  SwDocument *document = find_unsaved (self);

  if (document != NULL)
    save_document (self, document, FALSE);
  else if (self->closes_after)
    gtk_window_close (self->window);
}

void
sw_saver_save (SwSaver *self)
{
  SwDocument *first = sw_project_get_document (self->project);

  self->closes_after = FALSE;
  if (sw_document_get_path (first) == NULL || sw_document_get_disk_state (first) == SW_DISK_NEW)
    save_document (self, first, FALSE);
  else
    save_next (self);
}

void
sw_saver_save_as (SwSaver *self)
{
  SwDocument *shown = sw_source_view_get_document (self->view);

  self->closes_after = FALSE;
  save_document (self,
                 sw_document_is_read_only (shown) ? sw_project_get_document (self->project) : shown,
                 TRUE);
}

static void
on_closing_answered (SwSaver *self, const char *response)
{
  self->closes_after = g_str_equal (response, "save");
  self->may_discard = g_str_equal (response, "lose");
  if (self->closes_after)
    save_next (self);
  else if (self->may_discard)
    gtk_window_close (self->window);
}

gboolean
sw_saver_ask_before_closing (SwSaver *self)
{
  SwDocument *document = find_unsaved (self);
  if (document == NULL || self->may_discard)
    return FALSE;

  g_autofree char *body =
      g_strdup_printf (_ ("“%s” has text that is not on disk, and closing loses it."),
                       sw_document_get_name (document));
  AdwMessageDialog *dialog =
      sw_ask_about_loss (self->window, _ ("Save Changes?"), body, _ ("_Discard"),
                         G_CALLBACK (on_closing_answered), self);
  adw_message_dialog_add_response (dialog, "save", _ ("_Save"));
  adw_message_dialog_set_response_appearance (dialog, "save", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "save");
  gtk_window_present (GTK_WINDOW (dialog));
  return TRUE;
}
