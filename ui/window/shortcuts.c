#include "ui/window/shortcuts.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

/* An item with neither an action nor keys starts a group. */
static const struct
{
  const char *title;
  const char *action;
  const char *keys; /* those that a widget handles itself */
} items[] = {
  { NC_ ("shortcut", "Stepping"), NULL, NULL },
  { NC_ ("shortcut", "Step"), "run.step", "Right" },
  { NC_ ("shortcut", "Step back"), "run.back", "Left" },
  { NC_ ("shortcut", "Go to the start"), "run.first", "Home" },
  { NC_ ("shortcut", "Go to the end"), "run.last", "End" },
  { NC_ ("shortcut", "Play or pause"), "run.play", "space" },
  { NC_ ("shortcut", "Go to the first error"), "run.first-error", NULL },
  { NC_ ("shortcut", "Type an input"), "win.focus-input", NULL },
  { NC_ ("shortcut", "Show the tape in hex"), "win.hex", NULL },
  { NC_ ("shortcut", "Choose where runs start"), "win.choose-start", NULL },

  { NC_ ("shortcut", "Debugging"), NULL, NULL },
  { NC_ ("shortcut", "Toggle a breakpoint"), "run.break-here", NULL },
  { NC_ ("shortcut", "Continue"), "run.continue", NULL },
  { NC_ ("shortcut", "Continue backwards"), "run.continue-back", NULL },
  { NC_ ("shortcut", "Step over a call"), "run.over", NULL },
  { NC_ ("shortcut", "Step out of a call"), "run.out", NULL },
  { NC_ ("shortcut", "Assume the checks pass"), "run.assume-ok", NULL },
  { NC_ ("shortcut", "Next action"), "run.next-action", NULL },
  { NC_ ("shortcut", "Previous action"), "run.previous-action", NULL },
  { NC_ ("shortcut", "Next token"), "run.next-token", NULL },
  { NC_ ("shortcut", "Previous token"), "run.previous-token", NULL },

  { NC_ ("shortcut", "Chart"), NULL, NULL },
  { NC_ ("shortcut", "Go to the chart"), "win.focus-chart", NULL },
  { NC_ ("shortcut", "Select the next state"), NULL, "<Shift>Left <Shift>Right" },
  { NC_ ("shortcut", "Run to the selection"), NULL, "Return" },
  { NC_ ("shortcut", "Pan"), NULL, "<Control>Left <Control>Right" },
  { NC_ ("shortcut", "Zoom in"), "win.zoom-in", NULL },
  { NC_ ("shortcut", "Zoom out"), "win.zoom-out", NULL },
  { NC_ ("shortcut", "Fit the chart"), "win.zoom-fit", NULL },
  { NC_ ("shortcut", "Put the chart above the source"), "win.stack", NULL },
  { NC_ ("shortcut", "Find a state, rule or action"), "win.search", NULL },
  { NC_ ("shortcut", "Copy the chart"), "win.copy-chart", NULL },

  { NC_ ("shortcut", "Source and Checks"), NULL, NULL },
  { NC_ ("shortcut", "Go to the source"), "win.focus-source", NULL },
  { NC_ ("shortcut", "Leave the source"), NULL, "<Control>Tab" },
  { NC_ ("shortcut", "Find"), "win.find", NULL },
  { NC_ ("shortcut", "Go to a declaration"), "machine.reveal-declaration", NULL },
  { NC_ ("shortcut", "Undo"), NULL, "<Control>z" },
  { NC_ ("shortcut", "Redo"), NULL, "<Control><Shift>z" },
  { NC_ ("shortcut", "Next finding"), "win.next-finding", NULL },
  { NC_ ("shortcut", "Previous finding"), "win.previous-finding", NULL },
  { NC_ ("shortcut", "Save the run as a case"), "cases.save", NULL },
  { NC_ ("shortcut", "Compare with the saved version"), "win.compare-saved", NULL },

  { NC_ ("shortcut", "Files"), NULL, NULL },
  { NC_ ("shortcut", "Open a grammar or a table"), "win.open", NULL },
  { NC_ ("shortcut", "Open an input file"), "win.open-input", NULL },
  { NC_ ("shortcut", "Save"), "win.save", NULL },
  { NC_ ("shortcut", "Save as"), "win.save-as", NULL },
  { NC_ ("shortcut", "Export this step"), "win.export::step", NULL },

  { NC_ ("shortcut", "Windows"), NULL, NULL },
  { NC_ ("shortcut", "Open the main menu"), NULL, "F10" },
  { NC_ ("shortcut", "New window"), "app.new-window", NULL },
  { NC_ ("shortcut", "Close the window"), "window.close", NULL },
  { NC_ ("shortcut", "Keyboard shortcuts"), "win.shortcuts", NULL },
  { NC_ ("shortcut", "Quit"), "app.quit", NULL },
};

static GtkWidget *
new_row (GtkApplication *application, const char *title, const char *action, const char *own_keys)
{
  g_auto (GStrv) accelerators =
      action != NULL ? gtk_application_get_accels_for_action (application, action) : NULL;
  g_autofree char *keys = g_strjoin (" ", own_keys != NULL ? own_keys : "",
                                     accelerators != NULL ? accelerators[0] : NULL, NULL);
  g_autofree char *markup = g_markup_escape_text (title, -1);
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", markup, NULL);
  GtkWidget *label = gtk_shortcut_label_new (g_strstrip (keys));

  gtk_widget_set_valign (label, GTK_ALIGN_CENTER);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), label);
  gtk_accessible_update_relation (GTK_ACCESSIBLE (row), GTK_ACCESSIBLE_RELATION_DESCRIBED_BY, label,
                                  NULL, -1);
  return row;
}

/* GTK's own window for this does not fit a small screen. */
GtkWindow *
sw_shortcuts_window_new (GtkApplication *application)
{
  AdwPreferencesWindow *window =
      g_object_new (ADW_TYPE_PREFERENCES_WINDOW, "title", _ ("Keyboard Shortcuts"),
                    "search-enabled", FALSE, NULL);
  AdwPreferencesPage *page = ADW_PREFERENCES_PAGE (adw_preferences_page_new ());
  AdwPreferencesGroup *group = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (items); i++)
    {
      const char *title = g_dpgettext2 (GETTEXT_PACKAGE, "shortcut", items[i].title);
      if (items[i].action == NULL && items[i].keys == NULL)
        {
          group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", title, NULL);
          adw_preferences_page_add (page, group);
        }
      else
        adw_preferences_group_add (group,
                                   new_row (application, title, items[i].action, items[i].keys));
    }
  adw_preferences_window_add (window, page);
  gtk_widget_add_css_class (GTK_WIDGET (window), "keys");
  return GTK_WINDOW (window);
}
