#include "ui/window/widgets/dialogs.h"

#include "engine/base/escape.h"

#include <glib/gi18n-lib.h>

/* A window holds its one open chooser under this key. */
#define CHOOSER_KEY "file-chooser"

typedef struct
{
  GtkWidget *widget;
  SwChosenFunc chosen;
  gpointer user_data;
} Callback;

static void
on_response (GtkNativeDialog *dialog, int response, const Callback *callback)
{
  g_autoptr (GtkNativeDialog) held =
      g_object_steal_data (G_OBJECT (gtk_widget_get_root (callback->widget)), CHOOSER_KEY);
  if (response != GTK_RESPONSE_ACCEPT)
    return;

  g_autoptr (GFile) file = gtk_file_chooser_get_file (GTK_FILE_CHOOSER (dialog));
  if (file != NULL && g_file_peek_path (file) != NULL)
    callback->chosen (callback->user_data, g_file_peek_path (file));
  else
    sw_show_failure (callback->widget, _ ("Not a Local File"),
                     _ ("Statewalk reads and writes only files that are on this computer."));
}

static void
add_filters (GtkFileChooser *chooser, const SwFileRequest *request)
{
  g_autoptr (GtkFileFilter) own = gtk_file_filter_new ();
  g_autoptr (GtkFileFilter) all = gtk_file_filter_new ();
  g_auto (GStrv) suffixes = g_strsplit (request->suffixes, " ", 0);

  gtk_file_filter_set_name (own, request->filter_title);
  for (guint i = 0; suffixes[i] != NULL; i++)
    gtk_file_filter_add_suffix (own, suffixes[i]);
  gtk_file_filter_set_name (all, _ ("All Files"));
  gtk_file_filter_add_pattern (all, "*");
  gtk_file_chooser_add_filter (chooser, own);
  gtk_file_chooser_add_filter (chooser, all);
}

void
sw_choose_file (gpointer widget, const SwFileRequest *request, SwChosenFunc chosen,
                gpointer user_data)
{
  GtkWindow *window = GTK_WINDOW (gtk_widget_get_root (widget));
  GtkFileChooserNative *dialog =
      gtk_file_chooser_native_new (request->title, window, request->action, NULL, NULL);
  g_autofree char *start =
      request->beside != NULL ? g_path_get_dirname (request->beside) : g_get_current_dir ();
  g_autoptr (GFile) folder = g_file_new_for_path (start);
  Callback *callback = g_new (Callback, 1);

  if (request->filter_title != NULL)
    add_filters (GTK_FILE_CHOOSER (dialog), request);
  gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (dialog), folder, NULL);
  if (request->name != NULL)
    gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (dialog), request->name);

  *callback = (Callback){ widget, chosen, user_data };
  g_object_set_data_full (G_OBJECT (dialog), "callback", callback, g_free);
  g_object_set_data_full (G_OBJECT (window), CHOOSER_KEY, dialog, g_object_unref);
  g_signal_connect (dialog, "response", G_CALLBACK (on_response), callback);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (dialog), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (dialog));
}

void
sw_show_failure (gpointer widget, const char *heading, const char *reason)
{
  g_autofree char *body = sw_printable (reason, -1);
  GtkWidget *dialog =
      adw_message_dialog_new (GTK_WINDOW (gtk_widget_get_root (widget)), heading, body);

  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _ ("_Close"));
  adw_message_dialog_set_default_response (ADW_MESSAGE_DIALOG (dialog), "close");
  gtk_window_present (GTK_WINDOW (dialog));
}

/* The answer may close the window while a key still holds the dialog's button, and GTK 4.8 would
 * leave the dialog pointing at it. */
static void
unset_parent (GtkWindow *dialog)
{
  gtk_window_set_transient_for (dialog, NULL);
}

AdwMessageDialog *
sw_ask_about_loss (gpointer window, const char *heading, const char *body, const char *lose,
                   GCallback answered, gpointer user_data)
{
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (GTK_WINDOW (window), heading, body));

  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "lose", lose, NULL);
  adw_message_dialog_set_response_appearance (dialog, "lose", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_close_response (dialog, "cancel");
  adw_message_dialog_set_default_response (dialog, "cancel");
  g_signal_connect (dialog, "response", G_CALLBACK (unset_parent), NULL);
  g_signal_connect_swapped (dialog, "response", answered, user_data);
  return dialog;
}
