#include "ui/window/files/saver.h"

#include "ui/window/widgets/dialogs.h"

#include <glib/gi18n-lib.h>

/* Kept on the window. Documents are saved one at a time, and any failure or refusal ends it all. */
typedef struct
{
  SwDocument *document; /* the one being saved */
  gboolean closes_after;
  gboolean may_discard;
} Saving;

static void save_next (SwWindow *window);

static Saving *
get_saving (SwWindow *window)
{
  if (g_object_get_data (G_OBJECT (window), "saving") == NULL)
    g_object_set_data_full (G_OBJECT (window), "saving", g_new0 (Saving, 1), g_free);
  return g_object_get_data (G_OBJECT (window), "saving");
}

static SwDocument *
get_shown (SwWindow *window)
{
  return sw_source_view_get_document (
      sw_source_pane_get_view (sw_window_get_parts (window)->source));
}

/* The text of a file that has gone from the disk is the only copy, edited or not. */
static SwDocument *
find_unsaved (SwWindow *window)
{
  GListModel *documents =
      sw_project_get_documents (sw_workspace_get_project (sw_window_get_workspace (window)));

  for (guint i = 0; i < g_list_model_get_n_items (documents); i++)
    {
      g_autoptr (SwDocument) document = g_list_model_get_item (documents, i);
      if (gtk_text_buffer_get_modified (GTK_TEXT_BUFFER (document))
          || sw_document_get_disk_state (document) == SW_DISK_MISSING)
        return document; /* the project keeps it */
    }
  return NULL;
}

static void write_document (SwWindow *window, const char *path, gboolean overwrite);

static void
on_overwrite_answered (SwWindow *window, const char *response)
{
  if (g_str_equal (response, "lose"))
    write_document (window, NULL, TRUE);
}

static void
on_written (GObject *object, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (SwWindow) window = user_data;
  g_autoptr (GError) error = NULL;
  SwDocument *document = SW_DOCUMENT (object);
  gboolean is_saved = sw_document_save_finish (document, result, &error);

  g_application_release (g_application_get_default ());
  if (!gtk_widget_get_realized (GTK_WIDGET (window))
      || g_error_matches (error, G_IO_ERROR, G_IO_ERROR_PENDING))
    return;
  if (is_saved)
    save_next (window);
  else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG))
    {
      g_autofree char *body = g_strdup_printf (
          _ ("Another program has changed “%s” since it was read. Saving replaces those changes."),
          sw_document_get_name (document));
      gtk_window_present (
          GTK_WINDOW (sw_ask_about_loss (window, _ ("Replace the File?"), body, _ ("_Replace"),
                                         G_CALLBACK (on_overwrite_answered))));
    }
  else
    sw_show_failure (window, _ ("Could Not Save"), error->message);
}

static void
write_document (SwWindow *window, const char *path, gboolean overwrite)
{
  g_application_hold (g_application_get_default ());
  sw_document_save_async (get_saving (window)->document, path, overwrite, on_written,
                          g_object_ref (window));
}

static void
on_path_chosen (gpointer window, const char *path, G_GNUC_UNUSED gpointer user_data)
{
  write_document (window, path, TRUE);
}

static void
save_document (SwWindow *window, SwDocument *document, gboolean asks_for_path)
{
  SwFileRequest request = { .action = GTK_FILE_CHOOSER_ACTION_SAVE,
                            .title = _ ("Save As"),
                            .beside = sw_document_get_path (document),
                            .name = sw_document_get_name (document) };

  get_saving (window)->document = document;
  if (asks_for_path || request.beside == NULL)
    sw_choose_file (window, &request, on_path_chosen, NULL);
  else
    write_document (window, NULL, FALSE);
}

static void
save_next (SwWindow *window)
{
  SwDocument *document = find_unsaved (window);

  if (document != NULL)
    save_document (window, document, FALSE);
  else if (get_saving (window)->closes_after)
    gtk_window_close (GTK_WINDOW (window));
}

void
sw_saving_save (SwWindow *window)
{
  get_saving (window)->closes_after = FALSE;
  if (sw_document_get_path (get_shown (window)) == NULL)
    save_document (window, get_shown (window), TRUE);
  else
    save_next (window);
}

void
sw_saving_save_as (SwWindow *window)
{
  get_saving (window)->closes_after = FALSE;
  save_document (window, get_shown (window), TRUE);
}

static void
on_closing_answered (SwWindow *window, const char *response)
{
  Saving *saving = get_saving (window);

  saving->closes_after = g_str_equal (response, "save");
  saving->may_discard = g_str_equal (response, "lose");
  if (saving->closes_after)
    save_next (window);
  else if (saving->may_discard)
    gtk_window_close (GTK_WINDOW (window));
}

gboolean
sw_saving_ask_before_closing (SwWindow *window)
{
  SwDocument *document = find_unsaved (window);
  if (document == NULL || get_saving (window)->may_discard)
    return FALSE;

  g_autofree char *body =
      g_strdup_printf (_ ("“%s” has text that is not on disk, and closing loses it."),
                       sw_document_get_name (document));
  AdwMessageDialog *dialog = sw_ask_about_loss (window, _ ("Save Changes?"), body, _ ("_Discard"),
                                                G_CALLBACK (on_closing_answered));
  adw_message_dialog_add_response (dialog, "save", _ ("_Save"));
  adw_message_dialog_set_response_appearance (dialog, "save", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "save");
  gtk_window_present (GTK_WINDOW (dialog));
  return TRUE;
}
