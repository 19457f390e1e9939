#include "ui/window/header/header-bar.h"

#include "engine/base/escape.h"
#include "ui/model/run/wording.h"
#include "ui/model/source/starts.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

static SwProject *
get_project (SwWindow *window)
{
  return sw_workspace_get_project (sw_window_get_workspace (window));
}

static void
show_name (SwWindow *window)
{
  GListModel *documents = sw_project_get_documents (get_project (window));
  const char *name = sw_document_get_name (sw_project_get_document (get_project (window)));
  gboolean is_modified = FALSE;

  for (guint i = 0; i < g_list_model_get_n_items (documents); i++)
    {
      g_autoptr (GObject) document = g_list_model_get_item (documents, i);
      is_modified |= gtk_text_buffer_get_modified (GTK_TEXT_BUFFER (document));
    }

  g_autofree char *title = g_strconcat (is_modified ? "• " : "", name, NULL);
  g_autofree char *full = g_strconcat (title, " – Statewalk", NULL);
  adw_window_title_set_title (sw_window_get_parts (window)->title, title);
  gtk_window_set_title (GTK_WINDOW (window), full);
}

static void
on_documents_added (SwWindow *window, guint position, G_GNUC_UNUSED guint removed, guint added,
                    GListModel *documents)
{
  for (guint i = position; i < position + added; i++)
    {
      g_autoptr (SwDocument) document = g_list_model_get_item (documents, i);
      sw_listen (document, "modified-changed", show_name, window);
      sw_listen (document, "notify::name", show_name, window);
    }
  show_name (window);
}

static char *
dup_subtitle (const SwCompilation *compilation)
{
  const SwMachine *machine = compilation->machine;
  GString *text = g_string_new (NULL);

  if (compilation->spec != NULL)
    g_string_append_printf (text, "%s · ", compilation->spec->name);
  if (compilation->table != NULL)
    g_string_append (text, _ ("Transition table"));
  else if (compilation->host != SW_HOST_UNKNOWN)
    g_string_append_printf (text, _ ("%s host code"), sw_host_get_title (compilation->host));
  if (machine != NULL)
    {
      guint n_states = machine->n_states - (machine->error != SW_NONE ? 1 : 0);
      g_string_append_printf (g_string_append (text, " · "),
                              ngettext ("%u state", "%u states", n_states), n_states);
    }
  return g_string_free (text, FALSE);
}

static void
list_folders (GMenu *menu, const char *const *folders)
{
  g_menu_remove_all (menu);
  for (guint i = 0; folders[i] != NULL; i++)
    {
      g_autofree char *name = sw_printable (folders[i], -1);
      g_autofree char *label = g_strdup_printf (_ ("Remove %s"), name);

      sw_menu_append_path (menu, label, "machine.remove-include-folder", folders[i]);
    }
}

static void
show_machine (SwWindow *window)
{
  const SwWindowParts *parts = sw_window_get_parts (window);
  SwProject *project = get_project (window);
  const SwCompileOptions *options = sw_project_get_options (project);
  const SwCompilation *compilation = sw_project_is_stale (project)
                                         ? sw_project_get_compilation (project)
                                         : sw_project_get_latest (project);

  g_autofree char *subtitle = dup_subtitle (compilation);
  g_autofree char *label = sw_starts_dup_title (compilation, options->entry);

  adw_window_title_set_subtitle (parts->title, subtitle);
  gtk_label_set_text (GTK_LABEL (gtk_menu_button_get_child (parts->start_button)), label);
  gtk_widget_set_visible (GTK_WIDGET (parts->start_button), TRUE);
  list_folders (parts->folder_menu, options->include_folders);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  g_autofree char *first = sw_dup_file_name ((*(SwSource *const *) a)->path);
  g_autofree char *second = sw_dup_file_name ((*(SwSource *const *) b)->path);

  return strcmp (first, second);
}

/* An edit seldom changes the list, and a menu is slow to fill. */
static void
list_host_files (SwWindow *window, SwRunner *runner)
{
  GMenu *menu = sw_window_get_parts (window)->host_file_menu;
  const GPtrArray *read = sw_runner_get_effects (runner)->sources;
  g_autoptr (GPtrArray) sources = g_ptr_array_new ();
  g_autoptr (GString) paths = g_string_new (NULL);

  for (guint i = 0; i < read->len; i++)
    {
      g_ptr_array_add (sources, read->pdata[i]);
      g_string_append_printf (paths, "%s\n", ((SwSource *) read->pdata[i])->path);
    }
  if (g_strcmp0 (g_object_get_data (G_OBJECT (menu), "paths"), paths->str) == 0)
    return;
  g_object_set_data_full (G_OBJECT (menu), "paths", g_strdup (paths->str), g_free);
  g_ptr_array_sort (sources, compare_names);
  g_menu_remove_all (menu);
  for (guint i = 0; i < sources->len; i++)
    {
      const char *path = ((SwSource *) sources->pdata[i])->path;
      g_autofree char *name = sw_dup_file_name (path);

      sw_menu_append_path (menu, name, "machine.show-file", path);
    }
  if (sources->len == 0)
    g_menu_append (menu, _ ("No Other File Is Read"), "machine.show-nothing");
}

void
sw_heading_follow (SwWindow *window)
{
  sw_listen (sw_project_get_documents (get_project (window)), "items-changed", on_documents_added,
             window);
  sw_listen (get_project (window), "compiled", show_machine, window);
  sw_listen (sw_workspace_get_runner (sw_window_get_workspace (window)), "effects-changed",
             list_host_files, window);
}
