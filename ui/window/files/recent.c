#include "ui/window/files/recent.h"

#include "engine/base/escape.h"
#include "ui/model/base/disk-file.h"
#include "ui/model/storage/recent-files.h"
#include "ui/model/storage/settings.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

#define MAX_ROWS 4
#define OPEN_ACTION "win.open-path"

/* As it is shown, with ~ for the home folder. */
static char *
dup_folder (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  const char *home = g_get_home_dir ();
  const char *rest = g_str_has_prefix (folder, home) ? folder + strlen (home) : NULL;
  gboolean is_at_home = rest != NULL && (*rest == '\0' || *rest == '/');
  g_autofree char *shown = is_at_home ? g_strconcat ("~", rest, NULL) : g_strdup (folder);

  return sw_printable (shown, -1);
}

static void
update_menu (GMenu *menu)
{
  g_auto (GStrv) uris = sw_recent_list_uris ();

  g_menu_remove_all (menu);
  for (guint i = 0; uris[i] != NULL; i++)
    {
      g_autofree char *path = g_filename_from_uri (uris[i], NULL, NULL);
      g_autofree char *name = sw_dup_file_name (path);
      g_autofree char *folder = dup_folder (path);
      g_autofree char *folder_name = g_path_get_basename (folder);
      g_autofree char *label = g_strdup_printf ("%s (%s)", name, folder_name);

      sw_menu_append_path (menu, label, OPEN_ACTION, path);
    }
  if (uris[0] != NULL)
    g_menu_append (menu, _ ("C_lear Recent Files"), "win.clear-recent");
}

void
sw_recent_fill_menu (GMenu *menu)
{
  sw_listen (sw_settings_get (), "changed::" SW_RECENT_FILES_KEY, update_menu, menu);
  update_menu (menu);
}

static GtkWidget *
new_row (gpointer uri, G_GNUC_UNUSED gpointer data)
{
  g_autofree char *path = g_filename_from_uri (gtk_string_object_get_string (uri), NULL, NULL);
  g_autofree char *name = sw_dup_file_name (path);
  g_autofree char *folder = dup_folder (path);
  g_autofree char *title = g_markup_escape_text (name, -1);
  g_autofree char *subtitle = g_markup_escape_text (folder, -1);

  return g_object_new (ADW_TYPE_ACTION_ROW, "title", title, "subtitle", subtitle, "activatable",
                       TRUE, "action-target", g_variant_new_bytestring (path), "action-name",
                       OPEN_ACTION, NULL);
}

static void
update_model (GtkStringList *model)
{
  g_auto (GStrv) uris = sw_recent_list_uris ();

  gtk_string_list_splice (model, 0, g_list_model_get_n_items (G_LIST_MODEL (model)),
                          (const char *const *) uris);
}

void
sw_recent_fill_list (GtkListBox *list, GtkWidget *container)
{
  GtkStringList *uris = gtk_string_list_new (NULL);
  g_autoptr (GListModel) newest =
      G_LIST_MODEL (gtk_slice_list_model_new (G_LIST_MODEL (uris), 0, MAX_ROWS));

  sw_listen (sw_settings_get (), "changed::" SW_RECENT_FILES_KEY, update_model, uris);
  update_model (uris);
  gtk_list_box_bind_model (list, newest, new_row, NULL, NULL);
  g_object_bind_property (newest, "n-items", container, "visible", G_BINDING_SYNC_CREATE);
}
