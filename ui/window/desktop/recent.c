#include "ui/window/desktop/recent.h"

#include "engine/base/escape.h"
#include "ui/model/wording.h"
#include "ui/window/desktop/settings.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

#define KEY "recent-files"
#define MAX_FILES 10
#define MAX_ROWS 4
#define OPEN_ACTION "win.open-path"

static void
change (const char *path, gboolean adds)
{
  g_auto (GStrv) old = g_settings_get_strv (sw_settings_get (), KEY);
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *uri = g_file_get_uri (file);
  const char *uris[MAX_FILES + 1] = { NULL };
  guint n = 0;

  if (adds)
    uris[n++] = uri;
  for (guint i = 0; old[i] != NULL && n < MAX_FILES; i++)
    if (!g_str_equal (old[i], uri))
      uris[n++] = old[i];
  if (!g_strv_equal (uris, (const char *const *) old))
    g_settings_set_strv (sw_settings_get (), KEY, uris);
}

void
sw_recent_add (const char *path)
{
  change (path, TRUE);
}

void
sw_recent_remove (const char *path)
{
  change (path, FALSE);
}

void
sw_recent_clear (void)
{
  g_settings_reset (sw_settings_get (), KEY);
}

typedef struct
{
  char *path;
  char *name; /* both for people */
  char *folder;
} Entry;

static void
clear_entry (gpointer data)
{
  Entry *entry = data;

  g_free (entry->path);
  g_free (entry->name);
  g_free (entry->folder);
}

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

/* Whether a file is still there shows when it is opened, since its disk may be slow to answer. */
static GArray *
list_entries (void)
{
  g_auto (GStrv) uris = g_settings_get_strv (sw_settings_get (), KEY);
  GArray *entries = g_array_new (FALSE, FALSE, sizeof (Entry));

  g_array_set_clear_func (entries, clear_entry);
  for (guint i = 0; uris[i] != NULL; i++)
    {
      char *path = g_filename_from_uri (uris[i], NULL, NULL);
      if (path == NULL)
        continue;
      Entry entry = { path, sw_dup_file_name (path), dup_folder (path) };
      g_array_append_val (entries, entry);
    }
  return entries;
}

static void
fill_menu (GMenu *menu)
{
  g_autoptr (GArray) entries = list_entries ();

  g_menu_remove_all (menu);
  for (guint i = 0; i < entries->len; i++)
    {
      const Entry *entry = &g_array_index (entries, Entry, i);
      g_autofree char *folder = g_path_get_basename (entry->folder);
      g_autofree char *label = g_strdup_printf ("%s (%s)", entry->name, folder);

      sw_menu_append_path (menu, label, OPEN_ACTION, entry->path);
    }
  if (entries->len > 0)
    g_menu_append (menu, _ ("C_lear Recent Files"), "win.clear-recent");
}

void
sw_recent_follow (GMenu *menu)
{
  sw_listen (sw_settings_get (), "changed::" KEY, fill_menu, menu);
  fill_menu (menu);
}

static void
fill_list (AdwBin *bin)
{
  g_autoptr (GArray) entries = list_entries ();
  GtkWidget *group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ ("Recent Files"), NULL);

  for (guint i = 0; i < MIN (entries->len, MAX_ROWS); i++)
    {
      const Entry *entry = &g_array_index (entries, Entry, i);
      g_autofree char *name = g_markup_escape_text (entry->name, -1);
      g_autofree char *folder = g_markup_escape_text (entry->folder, -1);
      GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", name, "subtitle", folder,
                                     "activatable", TRUE, NULL);

      gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "^ay", entry->path);
      gtk_actionable_set_action_name (GTK_ACTIONABLE (row), OPEN_ACTION);
      adw_preferences_group_add (ADW_PREFERENCES_GROUP (group), row);
      sw_widget_set_name (gtk_widget_get_parent (row), _ ("Recent Files"));
    }
  adw_bin_set_child (bin, group);
  gtk_widget_set_visible (GTK_WIDGET (bin), entries->len > 0);
}

GtkWidget *
sw_recent_list_new (void)
{
  GtkWidget *bin = adw_bin_new ();

  sw_listen (sw_settings_get (), "changed::" KEY, fill_list, bin);
  fill_list (ADW_BIN (bin));
  return bin;
}
