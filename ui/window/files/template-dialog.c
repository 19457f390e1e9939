#include "ui/window/files/template-dialog.h"

#include "ui/model/storage/bundle.h"
#include "ui/window/widgets/widgets.h"

#define FILE_KEY "file"

static GtkWidget *
new_row (const char *file)
{
  g_autofree char *title =
      g_markup_escape_text (sw_bundle_get_title (SW_BUNDLE_TEMPLATES, file), -1);
  g_autofree char *summary =
      g_markup_escape_text (sw_bundle_get_summary (SW_BUNDLE_TEMPLATES, file), -1);
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", title, "subtitle", summary,
                                 "activatable", TRUE, NULL);

  adw_action_row_add_suffix (ADW_ACTION_ROW (row),
                             g_object_new (GTK_TYPE_IMAGE, "icon-name", "go-next-symbolic",
                                           "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION,
                                           NULL));
  g_object_set_data (G_OBJECT (row), FILE_KEY, (gpointer) g_intern_string (file));
  return row;
}

static void
on_row_activated (GtkWindow *dialog, GObject *row)
{
  GtkWindow *window = gtk_window_get_transient_for (dialog);
  const char *file = g_object_get_data (row, FILE_KEY);

  gtk_window_close (dialog);
  gtk_widget_activate_action (GTK_WIDGET (window), "win.new-from-template", "s", file);
}

void
sw_ask_for_template (GtkWindow *window)
{
  g_autoptr (GtkBuilder) builder = gtk_builder_new ();
  g_auto (GStrv) files = sw_bundle_list (SW_BUNDLE_TEMPLATES);

  gtk_builder_add_from_resource (builder, SW_RESOURCE ("files/template-dialog.ui"), NULL);

  GtkWindow *dialog = GTK_WINDOW (gtk_builder_get_object (builder, "dialog"));
  GtkListBox *list = GTK_LIST_BOX (gtk_builder_get_object (builder, "list"));
  for (guint i = 0; files[i] != NULL; i++)
    gtk_list_box_append (list, new_row (files[i]));
  sw_listen (list, "row-activated", on_row_activated, dialog);
  gtk_window_set_transient_for (dialog, window);
  gtk_window_set_focus (dialog, GTK_WIDGET (gtk_list_box_get_row_at_index (list, 0)));
  gtk_window_present (dialog);
}
