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
    write_document (self, NULL, TRUE);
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
    {
      g_autofree char *body = g_strdup_printf (
          _ ("Another program has changed “%s” since it was read. Saving replaces those changes."),
          sw_document_get_name (self->document));
      gtk_window_present (GTK_WINDOW (
          sw_ask_about_loss (self->window, _ ("Replace the File?"), body, _ ("_Replace"),
                             G_CALLBACK (on_overwrite_answered), self)));
    }
  else
    sw_show_failure (self->window, _ ("Could Not Save"), error->message);
}

static void
write_document (SwSaver *self, const char *path, gboolean overwrite)
{
  self->is_writing = TRUE;
  g_object_ref (self->window);
  g_application_hold (g_application_get_default ());
  sw_document_save (self->document, path, overwrite, on_written, self);
}

static void
on_path_chosen (gpointer self, const char *path)
{
  write_document (self, path, TRUE);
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
  self->closes_after = FALSE;
  if (sw_document_get_path (sw_source_view_get_document (self->view)) == NULL)
    save_document (self, sw_source_view_get_document (self->view), TRUE);
  else
    save_next (self);
}

void
sw_saver_save_as (SwSaver *self)
{
  self->closes_after = FALSE;
  save_document (self, sw_source_view_get_document (self->view), TRUE);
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
