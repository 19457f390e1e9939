#include "ui/window/desktop/desktop.h"

#include "config.h"
#include "ui/model/base/action-map.h"
#include "ui/model/storage/autosave.h"
#include "ui/model/storage/drafts.h"
#include "ui/model/storage/file-state.h"
#include "ui/model/storage/recent-files.h"
#include "ui/window/arrangement.h"
#include "ui/window/files/drop.h"
#include "ui/window/files/exporter.h"
#include "ui/window/files/recent.h"
#include "ui/window/run/copy-trace.h"
#include "ui/window/run/narration.h"
#include "ui/window/shortcuts.h"
#include "ui/window/source/find-bar.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

#define FIND_BAR_KEY "find-bar"
#define AUTOSAVE_KEY "autosave"

static void
open_path (gpointer window, GVariant *parameter)
{
  g_autofree char *path = g_variant_dup_bytestring (parameter, NULL);

  if (sw_window_open_path (window, path) == NULL)
    sw_recent_remove (path);
}

static void
show_shortcuts (gpointer window)
{
  GtkWindow *shortcuts = sw_shortcuts_window_new (gtk_window_get_application (window));

  gtk_window_set_transient_for (shortcuts, window);
  gtk_window_set_destroy_with_parent (shortcuts, TRUE);
  gtk_window_present (shortcuts);
}

static void
show_about (gpointer window)
{
  adw_show_about_window (window, "application-name", "Statewalk", "application-icon",
                         SW_APPLICATION_ID, "version", SW_VERSION, "developer-name",
                         _ ("The Statewalk authors"), "comments",
                         _ ("Step through state machines on a live chart"), "license-type",
                         GTK_LICENSE_MIT_X11, "translator-credits",
                         /* Translators: say who made the translation, or that a machine did. */
                         _ ("translator-credits"), "destroy-with-parent", TRUE, NULL);
}

static void
find (gpointer window)
{
  SwSourcePane *pane = sw_window_get_parts (window)->source;

  if (g_object_get_data (window, FIND_BAR_KEY) == NULL)
    {
      GtkWidget *bar = sw_find_bar_new (GTK_SOURCE_VIEW (sw_source_pane_get_view (pane)));
      sw_source_pane_add_bar (pane, bar);
      g_object_set_data (window, FIND_BAR_KEY, bar);
    }
  gtk_widget_set_visible (GTK_WIDGET (pane), TRUE);
  sw_find_bar_open (g_object_get_data (window, FIND_BAR_KEY));
}

static void
copy_trace (gpointer window)
{
  sw_copy_trace (sw_window_get_workspace (window), gtk_widget_get_clipboard (window));
}

static void
on_opened (SwWindow *window)
{
  static const SwActionEntry entries[] = {
    { SW_ACTION ("find", find) },
    { SW_ACTION ("copy-chart", sw_exporting_copy) },
    { SW_ACTION ("copy-trace", copy_trace) },
  };

  sw_actions_add (window, entries, G_N_ELEMENTS (entries), window);
}

static void
on_closed (SwWindow *window)
{
  g_object_set_data (G_OBJECT (window), AUTOSAVE_KEY, NULL);
}

/* libadwaita 1.2 gives a split button's halves no names for a screen reader. */
static void
name_halves (GtkWidget *open_button)
{
  sw_widget_set_name (gtk_widget_get_first_child (open_button), _ ("Open a File"));
  sw_widget_set_name (gtk_widget_get_last_child (open_button), _ ("Examples and Recent Files"));
}

void
sw_desktop_attach (SwWindow *window)
{
  static const SwActionEntry entries[] = {
    { SW_ACTION ("open-path", open_path), .parameter_type = "ay" },
    { SW_ACTION ("clear-recent", sw_recent_clear) },
    { SW_ACTION ("shortcuts", show_shortcuts) },
    { SW_ACTION ("about", show_about) },
  };
  SwWorkspace *workspace = sw_window_get_workspace (window);
  const SwWindowParts *parts = sw_window_get_parts (window);

  sw_actions_add (window, entries, G_N_ELEMENTS (entries), window);
  g_object_set_data_full (G_OBJECT (window), AUTOSAVE_KEY, sw_autosave_new (workspace),
                          g_object_unref);
  name_halves (parts->open_button);
  sw_arrangement_attach (window);
  sw_drop_attach (window);
  sw_narration_follow (GTK_WINDOW (window), workspace);
  sw_recent_fill_menu (parts->recent_menu);

  g_signal_connect (window, "unrealize", G_CALLBACK (on_closed), NULL);
  sw_listen (workspace, "opened", on_opened, window);
}

void
sw_desktop_recover (SwWindow *window)
{
  SwApplication *application = SW_APPLICATION (gtk_window_get_application (GTK_WINDOW (window)));
  g_autoptr (GPtrArray) documents =
      sw_drafts_open_orphans (sw_application_get_limits (application));

  for (guint i = 0; i < documents->len; i++)
    {
      SwWindow *next = i == 0 ? window : sw_window_new (application);
      const char *path = sw_document_get_path (documents->pdata[i]);

      if (path != NULL)
        sw_file_state_restore (sw_window_get_workspace (next), path);
      sw_workspace_open (sw_window_get_workspace (next), documents->pdata[i]);
      gtk_window_present (GTK_WINDOW (next));
    }
}
